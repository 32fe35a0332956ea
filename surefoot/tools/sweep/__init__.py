"""Gathering the evidence for a sweep in a browser. Nothing here judges it."""
