"""What each item is called, and what it holds. Trees often leave a field's label to the eye."""

import re
from collections.abc import Sequence

from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.nodes import CONTROLS, ENTRIES, FIELDS, TABLES, TOGGLES

_CAPTIONED = FIELDS | TOGGLES | TABLES | {"button", "slider"}
_ABOVE = 28
_ALIGNED = 18
_TALL = 60
_NUMBER = re.compile(r"[^\d-]*(-?\d[\d.,]*)\D*")
_LETTER = 5.0
"""The least width that a letter takes."""


def name_items(items: Sequence[Item]) -> None:
    for item in items:
        _read_own(item)
    by_handle = {item.node.handle: item for item in items}
    neighbours = [it for it in items if it.role in _CAPTIONED or (it.role == "text" and it.text)]
    for item in neighbours:
        if item.role in _CAPTIONED:
            item.names = _control_names(item, by_handle, neighbours)
    for item in items:
        if item.role == "textbox" and item.parent and item.parent.role == "combobox":
            item.parent.names += tuple(it for it in item.names if it not in item.parent.names)
    _show_cell_editors(items)


def _read_own(item: Item) -> None:
    node, role = item.node, item.role
    if role == "combobox":
        entry = next((it.node for it in item.children if it.role == "textbox"), None)
        item.value = entry.text if entry else node.text if node.text is not None else node.name
    elif role in FIELDS | {"gridcell", "slider", "progressbar"}:
        item.value = node.text
    if role in FIELDS or role == "gridcell":
        is_told_by_lines = role == "textbox" and item.children and "unread" not in node.states
        item.text = "" if is_told_by_lines or "password" in node.states else item.value or ""
    elif role in ("text", "heading", "cell", "status"):
        item.text = node.text or node.name
    elif role in CONTROLS | ENTRIES | {"columnheader", "rowheader", "tooltip"}:
        item.text = item.text or ("" if _is_icon(item) else node.name)
    if role == "spinbutton" and (number := _NUMBER.fullmatch(item.value or "")):
        item.value = number[1]  # Without its unit, which cannot be typed.
    own = node.name if role != "combobox" or node.name != item.value else ""
    own = own or ("" if role in FIELDS else item.text)
    item.names = tuple(filter(None, [own or (node.hint if role == "img" else "")]))


def _is_icon(item: Item) -> bool:
    """It has a name that it has no room to draw."""
    name, rect = item.node.name, item.node.rect
    is_square = rect.width < 1.3 * rect.height < 60 and len(name) > 3
    too_small = is_square or (rect.height < 44 and rect.width < _LETTER * len(name))
    return item.role in ("button", "checkbox", "radio", "switch") and too_small


def _control_names(
    item: Item, by_handle: dict[str, Item], neighbours: list[Item]
) -> tuple[str, ...]:
    related = [by_handle[it] for it in item.node.labelled_by if it in by_handle]
    labels = [it.text for it in related if it.text]
    # Qt names every field of a group box after the box.
    groups = {it.node.name for it in related if not it.text}
    own = [name for name in item.names if name not in groups]
    is_labelled = bool(labels or (own and (item.role not in FIELDS or item.node.labelled_by)))
    if item.role in FIELDS and related and all(it.rect.left >= item.rect.right for it in related):
        is_labelled = False  # A label after a field is its unit.
    is_tool = (
        item.role not in FIELDS and item.node.hint and item.rect.width < 1.5 * item.rect.height
    )
    caption = None if is_labelled or is_tool else _caption(item, neighbours)
    if not (own or is_tool) and item.role in ("button", *TOGGLES) and not (labels or caption):
        holder = next((it for it in item.ancestors() if it.node.name), None)
        own = [holder.node.name] if holder and holder.rect.about(item.rect) else []
    names = (*labels, *own, *([caption] if caption else ()), item.node.hint)
    return tuple(dict.fromkeys(filter(None, names)))


def _caption(item: Item, neighbours: list[Item]) -> str | None:
    """The text before it in its row, or else right above it."""
    rect = item.rect
    if item.parent and item.parent.role == "combobox":
        return None
    if row := item.within("row"):
        return next((it.text for it in row.walk() if it.text and it is not item), None)
    peers = [it for it in neighbours if it is not item and _are_together(item, it)]
    line = rect._replace(bottom=min(rect.bottom, rect.top + _TALL // 2)) if _is_tall(item) else rect
    level = [it for it in peers if it.rect.in_row_with(line) and not _is_tall(it)]
    before = max(
        (it for it in level if it.rect.right <= rect.left + 2),
        key=lambda it: it.rect.right,
        default=None,
    )
    may_name = ("text", "checkbox", "radio") if item.role in FIELDS else ("text",)
    if before and before.role in may_name and before.text:
        return before.text
    if item.role in TOGGLES:
        after = [it for it in level if it.role == "text" and 0 <= it.rect.left - rect.right < 32]
        return after[0].text if after else None
    above = [
        it
        for it in peers
        if it.role == "text"
        and -3 <= rect.top - it.rect.bottom <= _ABOVE
        and abs(it.rect.left - rect.left) <= _ALIGNED
        and not any(_follows(it, other) for other in peers if other.role in FIELDS)
    ]
    return max(above, key=lambda it: it.rect.bottom).text if above else None


def _follows(label: Item, field: Item) -> bool:
    return 0 <= field.rect.left - label.rect.right < _TALL and field.rect.in_row_with(label.rect)


def _is_tall(item: Item) -> bool:
    return item.rect.height > _TALL


def _are_together(one: Item, other: Item) -> bool:
    """In one window, with no list, editor or side pane holding only one of them."""

    def pane(item: Item) -> Item | None:
        panes = (it for it in item.ancestors() if it.rect.area > 2 * item.rect.area)
        return next((it for it in panes if "scrolls" in it.node.states or it.role in FIELDS), None)

    return one.window == other.window and pane(one) is pane(other)


def _show_cell_editors(items: Sequence[Item]) -> None:
    """While a spreadsheet's cell is edited, its text is in an editor that lies over it."""
    for editor in items:
        if editor.is_editable_text and "focused" in editor.node.states:
            start = (editor.parent or editor).rect
            spot = start._replace(right=start.left + 8).center
            for cell in items:
                if cell.role == "gridcell" and cell.rect.has(spot):
                    cell.value = editor.text
                    return
