"""The state checks, one a file. "Could not be read" is never the same as false."""
