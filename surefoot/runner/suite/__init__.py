"""Running many scenarios: which ones, where, and what is kept when that goes wrong."""
