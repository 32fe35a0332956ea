"""Turning a recording into a scenario's steps, expectations and checks."""
