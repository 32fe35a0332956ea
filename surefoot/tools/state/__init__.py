"""Readers of stored state: HTTP, SQL, files and commands."""
