"""Surfaces, their observers, and the readers of state."""
