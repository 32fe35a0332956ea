"""Parts of a snapshot's tree, for a reader that does not want it whole."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import dropwhile, takewhile

from surefoot.core.names import normalise
from surefoot.core.snapshot import Snapshot, ancestors, parents_of
from surefoot.core.targets import Purpose
from surefoot.policies.selectors import use_of

_MOST_MATCHES = 20


def subtree(snapshot: Snapshot, ref: str) -> Snapshot:
    """The item and all that it holds. It is empty if no item has this reference."""
    rest = list(dropwhile(lambda it: it.ref != ref, snapshot.items))
    items = [*rest[:1], *takewhile(lambda it: it.depth > rest[0].depth, rest[1:])]
    return replace(
        snapshot, items=tuple(replace(it, depth=it.depth - rest[0].depth) for it in items)
    )


def interactive(snapshot: Snapshot) -> Snapshot:
    elements = enumerate(it.element for it in snapshot.items)
    acts = (at for at, it in elements if use_of(it) is not Purpose.SEE or it.role == "clickable")
    return _in_context(snapshot, acts)


def best_matches(snapshot: Snapshot, description: str) -> Snapshot:
    """Those with most of its words. A word counts for less, the more items have it."""
    words = set(re.findall(r"\w+", normalise(description)))
    elements = (it.element for it in snapshot.items)
    texts = (normalise(f"{it.role} {it.name} {it.text}") for it in elements)
    # A short word, such as "to", is part of too many others.
    has = [
        {
            word
            for word in words
            if word in (text if len(word) > 2 or not word.isascii() else text.split())
        }
        for text in texts
    ]
    spread = Counter(word for found in has for word in found)
    scores = [sum(spread[word] ** -0.5 for word in found) for found in has]
    ranked = sorted(range(len(scores)), key=lambda at: -scores[at])[:_MOST_MATCHES]
    return _in_context(snapshot, (at for at in ranked if scores[at]))


def _in_context(snapshot: Snapshot, found: Iterable[int]) -> Snapshot:
    """With the rest of their rows, which tells one "Delete" from another, and what holds them."""
    items = snapshot.items
    parents = parents_of([item.depth for item in items])
    rows = [
        next((it for it in ancestors(parents, at) if items[it].element.role == "row"), None)
        for at in range(len(items))
    ]
    kept = set(found)
    whole_rows = {rows[at] for at in kept} - {None}
    kept |= {at for at, row in enumerate(rows) if row in whole_rows}
    kept |= {at for index in kept for at in ancestors(parents, index)}
    return replace(snapshot, items=tuple(items[at] for at in sorted(kept)))
