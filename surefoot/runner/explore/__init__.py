"""`surefoot explore`: finding an app's faults with no script and no model."""
