"""Owns a run: reads state, calls the agent and asks for the verdict."""
