"""The cases that the name rules must pass, in Python and in the page alike."""

import json
from pathlib import Path

from surefoot.core.names import counts_alike, has_part, has_words, likeness

TABLE = json.loads((Path(__file__).parents[1] / "data" / "names.json").read_text(encoding="utf-8"))


def in_python(a, b):
    if isinstance(b, list):
        return {"alike": counts_alike(a, b)}
    return {
        "plain": likeness(a, b),
        "toggle": likeness(a, b, toggle=True),
        "uncounted": likeness(a, b, counted=False),
        "part": has_part(a, b),
        "words": has_words(a, b),
    }
