"""The executor, the drivers and triage."""
