"""The scenario format, its loader and the bundled demo."""
