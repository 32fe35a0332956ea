"""Surefoot against plain Playwright and blind replay, and over long runs."""
