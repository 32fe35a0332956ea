"""A surface that knows a screen only by its pixels. Its modules need the `pixels` extra."""
