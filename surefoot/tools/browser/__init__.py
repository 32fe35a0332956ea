"""Chromium as a surface, read through its DOM."""
