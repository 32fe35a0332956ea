"""Measurements of the route sweep: the labelled set, its speed and its steadiness."""
