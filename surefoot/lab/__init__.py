"""The moved-button experiment: what looking and checking buy, and what they cost."""
