"""The parts of a tree that need no new reading: no event names them, and they look the same."""

from collections.abc import Iterable, KeysView, Sequence
from typing import NamedTuple

from surefoot.core.geometry import Point
from surefoot.tools.accessibility.nodes import Node
from surefoot.tools.desktop.atspi_bus import Address
from surefoot.tools.pixels.rect import Rect

_RING = 4
"""How far a control may draw outside its box."""


class CachedNode(NamedTuple):
    node: Node
    view: Rect | None
    bounds: Rect
    """Of all below it too, since a tab's page lies outside the tab."""


def is_leaf(node: Node) -> bool:
    """The lines of an editor are no objects of their own."""
    return not node.children or (node.role == "textbox" and "multiline" in node.states)


class NodeCache:
    def __init__(self) -> None:
        self._nodes: dict[Address, CachedNode] = {}
        self._parents: dict[Address, Address] = {}

    def clear(self) -> None:
        self._nodes, self._parents = {}, {}

    def drop_changed(self, named: Iterable[Address], repainted: Sequence[Rect]) -> None:
        dropped: set[Address] = set()
        for at in named:
            while at not in dropped:
                dropped.add(at)
                at = self._parents.get(at, at)
        self._nodes = {
            at: it
            for at, it in self._nodes.items()
            if at not in dropped and not it.bounds.overlaps_any(repainted)
        }

    def drop_lists(self) -> None:
        """Qt says that the entries of a closed list show, and not that they have a new place."""
        lists = (it.node for it in self._nodes.values() if it.node.role == "combobox")
        self.drop_changed(self._addresses_of(node for each in lists for node in each.walk()), ())

    def keep_only(self, nodes: Iterable[Node]) -> None:
        """What comes back after it was hidden may have changed unseen."""
        self._nodes = {at: self._nodes[at] for at in self._addresses_of(nodes)}

    def leaves_behind(
        self, named: Iterable[Address], repainted: Sequence[Rect]
    ) -> dict[Address, CachedNode] | None:
        """Those that all of these changes are in. None if any is elsewhere."""
        found = {at: self._nodes[at] for at in named if at in self._nodes}
        if not all(is_leaf(it.node) for it in found.values()):
            return None
        leaves = ((at, it) for at, it in self._nodes.items() if is_leaf(it.node))
        found |= {at: it for at, it in leaves if it.bounds.grown(_RING).overlaps_any(repainted)}
        boxes = [it.node.rect.grown(_RING) for it in found.values()]
        ends = (Point(*end) for place in repainted for end in (place[:2], place[2:]))
        return found if all(any(box.has(end) for box in boxes) for end in ends) else None

    def overlapping(self, place: Rect) -> dict[Address, Node]:
        return {at: it.node for at, it in self._nodes.items() if it.node.rect.overlaps(place)}

    def note_child(self, at: Address, parent: Address) -> None:
        self._parents[at] = parent

    def addresses(self) -> KeysView[Address]:
        return self._nodes.keys()

    def get(self, at: Address, view: Rect | None) -> Node | None:
        cached = self._nodes.get(at)
        return cached.node if cached and cached.view == view else None

    def put(self, at: Address, view: Rect | None, node: Node) -> None:
        if places := [it.rect for it in node.walk() if it.rect.area]:
            self._nodes[at] = CachedNode(node, view, Rect.around(places))

    def replace(self, new: dict[str, Node]) -> None:
        """By handle, each in the same place as before."""
        self._nodes = {
            at: it._replace(node=new.get(it.node.handle, it.node)) for at, it in self._nodes.items()
        }

    def _addresses_of(self, nodes: Iterable[Node]) -> list[Address]:
        handles = {node.handle for node in nodes}
        return [at for at, it in self._nodes.items() if it.node.handle in handles]
