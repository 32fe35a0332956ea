"""A small settings site, and five scenarios that show what Surefoot is for."""
