"""A model as a driver: its loop, its tools, saved steps and repairs."""
