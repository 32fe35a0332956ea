"""What a screen shows, as a driver gets it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from surefoot.core.names import normalise
from surefoot.core.observation import Element
from surefoot.core.targets import Target

REFERENCE = re.compile(r"ref_\d+")


@dataclass(frozen=True, slots=True)
class SnapshotItem:
    element: Element
    target: Target | None
    """For `act`: its reference. In a durable list, one that matches it alone, or None."""
    ref: str = ""
    """Such as "ref_7". It stays while the item does, and is never given to another."""
    depth: int = 0
    """It is in the last item before it that has a lower depth."""
    states: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    in_view: bool = True
    has_code: bool = False


@dataclass(frozen=True, slots=True)
class Snapshot:
    url: str | None
    title: str | None
    items: tuple[SnapshotItem, ...]
    """In reading order. A durable list has controls, then headings and other text."""
    late_dialog: str | None = None
    """In words, a native dialog that came after the last step had ended. That step has failed."""

    def containing(self, words: str) -> "Snapshot":
        """What has all of these words, with what it holds, its row, and what holds that."""
        wanted, items = normalise(words).split(), self.items
        parents = parents_of([item.depth for item in items])
        is_found = [False] * len(items)
        for index, item in enumerate(items):
            element = item.element
            said = normalise(f"{element.role} {element.name} {element.text} {element.value or ''}")
            options = [it for it in item.options if all(w in normalise(it) for w in wanted)]
            if all(word in said for word in wanted) or options:
                around = (at for at in ancestors(parents, index) if items[at].element.role == "row")
                is_found[next(around, index)] = True
            if options:
                items = (*items[:index], replace(item, options=tuple(options)), *items[index + 1 :])
        kept = {
            at
            for at in range(len(items))
            if any(is_found[it] for it in (at, *ancestors(parents, at)))
        }
        kept.update(at for index in list(kept) for at in ancestors(parents, index))
        return replace(self, items=tuple(items[at] for at in sorted(kept)))


def parents_of(depths: Sequence[int]) -> list[int | None]:
    """For each item of a tree in reading order, the index of the one that holds it."""
    parents: list[int | None] = []
    path: list[int] = []
    for index, depth in enumerate(depths):
        while path and depths[path[-1]] >= depth:
            path.pop()
        parents.append(path[-1] if path else None)
        path.append(index)
    return parents


def ancestors(parents: Sequence[int | None], index: int) -> Iterable[int]:
    """The nearest first."""
    while (parent := parents[index]) is not None:
        yield (index := parent)
