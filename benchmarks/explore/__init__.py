"""Seeded faults, for `surefoot explore` and for a peer."""
