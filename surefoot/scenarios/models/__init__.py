"""The scenario format as it is written. Each model checks one part and builds its core value."""
