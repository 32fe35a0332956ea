"""What a text widget holds, and which of its lines are in view."""

import asyncio
import itertools
import re

from surefoot.tools.accessibility.nodes import Node
from surefoot.tools.desktop.atspi_bus import Address, AtspiBus
from surefoot.tools.pixels.rect import Rect

_LONGEST = 100_000
_MOST_LINES = 150
_SHORT = 60
"""With no more lines than this, each is asked for its place."""
_INSET = 6


async def text_of(bus: AtspiBus, at: Address, *, hidden: bool) -> str | None:
    length = await bus.get(at, "Text.CharacterCount")
    if length is None or length > _LONGEST:
        return None
    if hidden or length <= 0:
        return "•" * int(length)
    text: str | None = await bus.call(at, "Text.GetText", "ii", 0, length)
    return text


async def lines_in_view(bus: AtspiBus, at: Address, node: Node, view: Rect) -> None:
    """Give the node a child for each."""
    start, text = 0, node.text
    if text is None or text.count("\n") > _SHORT:
        corners = (
            (view.left + _INSET, view.top + _INSET),
            (view.right - _INSET, view.bottom - _INSET),
        )
        start, end = [await bus.call(at, "Text.GetOffsetAtPoint", "iiu", *it, 0) for it in corners]
        if start is None or end is None or not 0 <= start <= end <= start + _LONGEST:
            node.states |= {"unread"}
            return
        text = await bus.call(at, "Text.GetText", "ii", start, end) or ""
    lines = list(re.finditer(r"\S(?:[^\n\u2029]*\S)?", text))
    spans = [(start + line.start(), start + line.end()) for line in lines[:_MOST_LINES]]
    places = await asyncio.gather(
        *(bus.call(at, "Text.GetRangeExtents", "iiu", *span, 0) for span in spans)
    )
    for line, place in zip(lines, places, strict=False):
        if place and min(place[2:]) > 0:
            handle = f"{node.handle}@{start + line.start()}"
            node.children.append(Node(handle, "text", Rect.sized(*place), line[0]))
    # Qt's plain editor puts every line at its top.
    rects = [line.rect for line in node.children]
    is_piled = any(upper.top >= lower.top for upper, lower in itertools.pairwise(rects))
    if lines and (len(lines) > _MOST_LINES or is_piled or not rects):
        node.children, node.states = [], node.states | {"unread"}
