"""Reading Linux programs' trees over AT-SPI. Calls overlap, and what does not show is skipped."""

import asyncio
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from surefoot.core.clock import Deadline
from surefoot.tools.accessibility.nodes import CONTROLS, FIELDS, TABLES, TOGGLES, Node, ScreenChange
from surefoot.tools.desktop.atspi_bus import DESKTOP, Address, AtspiBus, Notices, address_in
from surefoot.tools.desktop.atspi_cache import NodeCache, is_leaf
from surefoot.tools.desktop.atspi_tables import CellSweep
from surefoot.tools.desktop.atspi_terms import LABELLED_BY, ROLES, Bit, states_of
from surefoot.tools.desktop.atspi_text import lines_in_view, text_of
from surefoot.tools.pixels.rect import Rect

_MOST_NODES = 6000
_MOST_CHILDREN = 500
_DEEPEST = 60
_STRAGGLERS = 1.0
"""How long other programs on a display get, once one has shown its windows."""
_LABELLED = FIELDS | TOGGLES | TABLES | {"button", "slider"}
_MEASURES = ("spinbutton", "slider", "progressbar")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


@dataclass(frozen=True, slots=True)
class _Kind:
    """What stays the same about an object."""

    role: int
    has_text: bool
    has_value: bool
    is_table: bool


class AtspiReader:
    def __init__(self, bus: AtspiBus) -> None:
        self._bus = bus
        self._kinds: dict[Address, _Kind] = {}
        self._cells = CellSweep(bus)
        self._cache = NodeCache()
        self._visited: set[Address] = set()
        self._last: list[Node] = []
        self._announced: set[Address] = set()
        """What came to show, and may be in no window's tree."""
        self._focused: Address | None = None

    @property
    def events(self) -> int:
        return self._bus.events

    async def wait_for_event(self, seconds: float) -> None:
        await self._bus.wait_for_event(seconds)

    async def has_moved(self, place: Rect, deadline: Deadline) -> bool:
        async def compare(there: dict[Address, Node]) -> bool:
            rects = await asyncio.gather(*map(self._bus.rect_of, there))
            return rects != [node.rect for node in there.values()]

        return await self._bus.bounded(compare(self._cache.overlapping(place)), deadline)

    async def read(
        self, deadline: Deadline, change: ScreenChange, *, afresh: bool
    ) -> Sequence[Node]:
        self._last = await self._bus.bounded(self._read(change, afresh=afresh), deadline)
        return self._last

    async def _read(self, change: ScreenChange, *, afresh: bool) -> list[Node]:
        notices, last = self._bus.take_notices(), self._last
        self._last = []  # A reading that is broken off leaves its notices unheeded.
        self._announced |= notices.shown
        self._focused = notices.focused or self._focused
        kept = set(self._cache.addresses())
        self._cells.drop_changed(change.repainted)
        if afresh or not last:
            self._cache.clear()
        elif change.has_other_windows:
            self._cache.drop_lists()
        elif patched := await self._with_leaves_read(last, notices, change.repainted):
            return patched
        self._cache.drop_changed(notices.named, change.repainted)
        # Qt gives the address of an object that has gone to a new one.
        known = (at for at in self._kinds if at in kept and at not in notices.shown)
        self._kinds, self._visited = {at: self._kinds[at] for at in known}, set()
        windows = await self._with_unlisted(await self._windows())
        self._cache.keep_only(_all_of(windows))
        return windows

    async def _with_leaves_read(
        self, last: list[Node], notices: Notices, repainted: Sequence[Rect]
    ) -> list[Node] | None:
        """Hovering, typing and ticking change single controls, and nothing that holds them."""
        is_focus_known = notices.focused is None or notices.focused in self._cache.addresses()
        if notices.shown or notices.has_new_parts or not is_focus_known:
            return None
        if (leaves := self._cache.leaves_behind(notices.named, repainted)) is None:
            return None
        self._visited = set(leaves)
        nodes = await asyncio.gather(
            *(self._read_node(at, it.view, 0) for at, it in leaves.items())
        )
        new: dict[str, Node] = {}
        for leaf, node in zip(leaves.values(), nodes, strict=True):
            if node is None or node.rect != leaf.node.rect or not is_leaf(node):
                return None
            new[node.handle] = node
        patched = [_patched(window, new) for window in last]
        self._cache.replace({node.handle: node for node in _all_of(patched)})
        return patched

    async def _with_unlisted(self, windows: list[Node]) -> list[Node]:
        """Only events tell of Qt's context menus, and of the editor that it lays over an entry."""
        listed = {node.handle for node in _all_of(windows)}

        async def read(at: Address, role: str) -> Node | None:
            kind = None if "".join(at) in listed else await self._kind(at)
            return await self._node(at, None, 0) if kind and ROLES.get(kind.role) == role else None

        announced = list(self._announced)
        menus = await asyncio.gather(*(read(at, "menu") for at in announced))
        self._announced -= {at for at, menu in zip(announced, menus, strict=True) if not menu}
        if self._focused and (editor := await read(self._focused, "textbox")):
            windows = [
                replace(it, children=[*it.children, editor]) if "active" in it.states else it
                for it in windows
            ]
        return [*windows, *filter(None, menus)]

    async def _windows(self) -> list[Node]:
        """A display may have other programs, and one that is frozen must not hold up the rest."""
        asked = [asyncio.create_task(self._children(it)) for it in await self._children(DESKTOP)]
        try:
            for answer in asyncio.as_completed(asked):
                if await answer:
                    await asyncio.wait(asked, timeout=_STRAGGLERS)
                    break
            windows = [window for task in asked if task.done() for window in task.result()]
        finally:
            for task in asked:
                task.cancel()
        return await self._nodes(windows, None, 0)

    async def _children(self, of: Address) -> list[Address]:
        children = [Address(*it) for it in await self._bus.call(of, "Accessible.GetChildren") or ()]
        for child in children:
            self._cache.note_child(child, of)
        return children

    async def _nodes(self, all_of: Iterable[Address], view: Rect | None, depth: int) -> list[Node]:
        nodes = await asyncio.gather(*(self._node(it, view, depth) for it in all_of))
        return [node for node in nodes if node]

    async def _node(self, at: Address, view: Rect | None, depth: int) -> Node | None:
        """`view` is the part of the screen that its ancestors leave it."""
        if at in self._visited:
            return None
        self._visited.add(at)
        if (node := self._cache.get(at, view)) is None and (
            node := await self._read_node(at, view, depth)
        ):
            self._cache.put(at, view, node)
        return node

    async def _read_node(self, at: Address, view: Rect | None, depth: int) -> Node | None:
        low, high = await self._bus.call(at, "Accessible.GetState") or (0, 0)
        bits = low | high << 32
        if not Bit.SHOWING.of(bits) or (kind := await self._kind(at)) is None:
            return None
        rect = await self._bus.rect_of(at)
        role = ROLES.get(kind.role, "generic")
        node = Node("".join(at), role, rect, states=states_of(kind.role, bits))
        is_popup = role in ("menu", "menuitem")
        view = (
            rect
            if view is None or is_popup
            else view.clipped(rect)
            if rect.width or rect.height
            else view
        )
        await self._describe(at, node, kind)
        if len(self._visited) > _MOST_NODES or depth > _DEEPEST:
            node.states |= {"unread"}
        elif view.area or is_popup:
            await self._fill(at, node, kind, view, depth + 1)
        return node

    async def _kind(self, at: Address) -> _Kind | None:
        if at not in self._kinds:
            if (role := await self._bus.call(at, "Accessible.GetRole")) is None:
                return None
            offered = await self._bus.call(at, "Accessible.GetInterfaces") or ()
            has = (f"org.a11y.atspi.{name}" in offered for name in ("Text", "Value", "Table"))
            self._kinds[at] = _Kind(role, *has)
        return self._kinds[at]

    async def _describe(self, at: Address, node: Node, kind: _Kind) -> None:
        bus, role = self._bus, node.role
        if role in ("separator", "scrollbar"):
            return
        node.name = _plain(await bus.get(at, "Accessible.Name"))
        if role in _LABELLED or (role == "img" and not node.name):
            node.hint = _plain(await bus.get(at, "Accessible.Description"))
        if role in FIELDS or (role in _LABELLED and not node.name):
            relations = await bus.call(at, "Accessible.GetRelationSet") or ()
            labels = (it for number, others in relations if number == LABELLED_BY for it in others)
            node.labelled_by = tuple(map("".join, labels))
        if role == "combobox":  # It is named after its choice, unless it was given a name.
            if chosen := address_in(await bus.call(at, "Selection.GetSelectedChild", "i", 0)):
                node.text = _plain(await bus.get(chosen, "Accessible.Name"))
            return
        if role == "cell" and not (node.name or kind.has_text):
            is_box = await bus.call(at, "Action.GetName", "i", 0) == "toggle"
            node.states |= {"checkable"} if is_box else set()
        is_field = role in FIELDS or "editable" in node.states
        if kind.has_text and (is_field or role == "cell" or not (node.name or role in CONTROLS)):
            node.text = await text_of(bus, at, hidden="password" in node.states)
        elif (
            kind.has_value
            and role in _MEASURES
            and (value := await bus.get(at, "Value.CurrentValue")) is not None
        ):
            node.text = f"{value:.10g}"
        if role == "textbox" and not (node.name or node.labelled_by):
            attributes = await bus.call(at, "Accessible.GetAttributes") or {}
            node.hint = attributes.get("placeholder-text") or node.hint

    async def _fill(self, at: Address, node: Node, kind: _Kind, view: Rect, depth: int) -> None:
        async def read_cell(cell: Address) -> Node | None:
            self._cache.note_child(cell, at)
            return await self._node(cell, view, depth)

        if kind.is_table and node.role in TABLES:
            await self._cells.fill(at, node, view, read_cell)
            return
        if node.role == "textbox" and "multiline" in node.states and kind.has_text:
            await lines_in_view(self._bus, at, node, view)
            return
        count = await self._bus.get(at, "Accessible.ChildCount") or 0
        if count > _MOST_CHILDREN and node.role != "menu":
            await self._cells.fill(at, node, view, read_cell)
        elif count > 0:
            leaves = node.role in ("menu", "menuitem", "combobox", "tab", "button")
            node.children = await self._nodes(
                await self._children(at), None if leaves else view, depth
            )


def _all_of(windows: Iterable[Node]) -> Iterator[Node]:
    return (node for window in windows for node in window.walk())


def _patched(node: Node, new: dict[str, Node]) -> Node:
    """Earlier readings keep their nodes, so what holds a new one is copied."""
    if node.handle in new:
        return new[node.handle]
    children = [_patched(child, new) for child in node.children]
    return node if children == node.children else replace(node, children=children)


def _plain(text: str | None) -> str:
    """Qt gives rich text as its HTML."""
    text = text or ""
    is_rich = text.lstrip().startswith("<") and "</" in text
    return (html.unescape(_TAG.sub(" ", text)) if is_rich else text).strip()
