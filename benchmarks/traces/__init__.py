"""What a trace costs, and how true its snapshots are."""
