"""Firefox, through those calls of Playwright that every browser has."""
