"""The parts of a tree that need no new reading: no event names them, and they look the same."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from surefoot.tools.accessibility.nodes import Node
from surefoot.tools.desktop.atspi_bus import Address
from surefoot.tools.pixels.rect import Rect

_KEPT = 1.0
"""Seconds until all is read again, since a program may change its tree and give no sign."""


class _CachedNode(NamedTuple):
    node: Node
    view: Rect | None
    bounds: Rect
    """Of all below it too, since a tab's page lies outside the tab."""


class NodeCache:
    def __init__(self) -> None:
        self._nodes: dict[Address, _CachedNode] = {}
        self._parents: dict[Address, Address] = {}
        self._cleared_at = 0.0

    def clear(self) -> None:
        self._nodes, self._parents, self._cleared_at = {}, {}, time.monotonic()

    def drop_changed(self, named: Iterable[Address], repainted: Callable[[Rect], bool]) -> None:
        if time.monotonic() - self._cleared_at > _KEPT:
            self.clear()
        dropped: set[Address] = set()
        for at in named:
            while at not in dropped:
                dropped.add(at)
                at = self._parents.get(at, at)
        self._nodes = {
            at: it
            for at, it in self._nodes.items()
            if at not in dropped and not repainted(it.bounds)
        }

    def note_child(self, at: Address, parent: Address) -> None:
        self._parents[at] = parent

    def get(self, at: Address, view: Rect | None) -> Node | None:
        cached = self._nodes.get(at)
        return cached.node if cached and cached.view == view else None

    def put(self, at: Address, view: Rect | None, node: Node) -> None:
        if places := [it.rect for it in node.walk() if it.rect.area]:
            self._nodes[at] = _CachedNode(node, view, Rect.around(places))
