"""Recorded scenarios."""

import re


def confirmed(text):
    """What the person does: remove the comment marks below `verify`."""
    head, mark, check = text.rpartition("\nverify:\n")
    return head + mark + re.sub(r"(?m)^  # ", "  ", check)
