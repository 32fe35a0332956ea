"""What `surefoot explore` can do on a screen, and what it does next."""
