"""A screen held in memory, on virtual time, with its own record of the truth."""
