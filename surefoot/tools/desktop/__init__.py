"""An X11 desktop as a screen for the pixel surface. Its modules need the `desktop` extra."""
