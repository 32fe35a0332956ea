"""Readers of stored state: HTTP, SQL, files, commands and Python functions."""
