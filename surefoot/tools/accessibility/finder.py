"""Which items of a tree a target matches."""

from collections.abc import Iterator
from typing import TypeAlias

from surefoot.core.names import NameMatch, counts_alike, has_words, likeness
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.nodes import CONTROLS, ENTRIES, FIELDS, MENU_ITEMS, TOGGLES
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.ocr_result import in_reading_order

_ALSO = {
    "cell": {"gridcell"},
    "gridcell": {"cell"},
    "checkbox": {"switch", "menuitemcheckbox"},
    "switch": {"checkbox"},
    "radio": {"menuitemradio"},
    "menuitem": MENU_ITEMS,
    "textbox": {"spinbutton"},
    "searchbox": {"textbox"},
    "heading": {"text"},
    "dialog": {"alertdialog", "window"},
    "group": {"generic"},
    "image": {"img"},
    "listitem": {"option"},
    "treeitem": {"cell"},
}
"""Other roles that toolkits give to the same thing."""
_WATCHING = (Purpose.SEE, Purpose.COUNT)
_TIE = 3.0

_Rank: TypeAlias = tuple[int, int, int]
"""How well an item suits the use, how much its own the name is, and how well that fits."""


def find(tree: ScreenTree, query: ElementQuery) -> list[Item]:
    """The equally good matches, in reading order. Those in front hide all others."""
    target, use = query.target, query.use
    if use is not Purpose.OPTION and (same := tree.by_handle.get(query.handle or "")):
        return [same]
    if target == Target():
        return [] if query.handle else focus_of(tree, use)
    ranks = dict(_candidates(tree, query))
    if target.inside:
        anchors = _anchors(tree, target.inside)
        ranks = {it: ranks[it] for anchor in anchors for it in _inside(anchor, list(ranks))}
    if use not in _WATCHING:
        ranks = {item: rank for item, rank in ranks.items() if item in tree.top} or ranks
    best = max(ranks.values(), default=None)
    items = [item for item, rank in ranks.items() if rank == best or use is Purpose.COUNT]
    holders = {holder for item in items for holder in _holders(item)}
    items = [item for item in items if item not in holders]
    if target.near:
        items = _nearest(_anchors(tree, Target.named(target.near)), items)
    items = in_reading_order(items)
    return items[target.nth - 1 : target.nth] if target.nth else items


def takes_text(item: Item) -> bool:
    if item.role == "combobox":
        return any(child.role == "textbox" for child in item.children)
    is_part = item.parent is not None and item.parent.role in ("combobox", "spinbutton")
    return item.role in FIELDS | {"gridcell"} and not is_part


def editor_of(item: Item) -> Item | None:
    """What a click on it gives the caret to: a field, a paragraph, or the editor of a line."""
    if item.role in FIELDS or item.is_editable_text:
        return item
    return item.within("textbox") if item.role == "text" else None


def is_toggle(item: Item) -> bool:
    return item.role in TOGGLES or bool({"checkable", "checked"} & item.node.states)


def _holders(item: Item) -> Iterator[Item]:
    """Those that only wrap it: a cell and its text are one match."""
    return (it for it in item.ancestors() if it.role != "tab" and it.name == item.name != "")


def focus_of(tree: ScreenTree, use: Purpose = Purpose.TYPE) -> list[Item]:
    if (item := tree.focused) is None:
        return []
    if item.parent and item.parent.role in ("combobox", "spinbutton"):
        item = item.parent
    if item.role == "grid" or item.is_editable_text:
        cells = [it for it in tree.items if it.role == "gridcell"]
        current = [it for it in cells if (it.value or "") != it.text]
        for state in ("focused", "selected"):
            current = current or [it for it in cells if state in it.node.states]
        item = current[0] if len(current) == 1 else item
    return [item] if use is not Purpose.TYPE or takes_text(item) else []


def _candidates(tree: ScreenTree, query: ElementQuery) -> Iterator[tuple[Item, _Rank]]:
    target, use = query.target, query.use
    if target.css or target.test_id or target.image:
        return
    for item in tree.at_point(target.at) if target.at else tree.items:
        if item.window.tooltip and use not in (Purpose.SEE, Purpose.READ):
            continue
        if not (suits := _suitability(item, query)):
            continue
        if target.at:
            yield item, (0, 0, 0)
            return
        if not (target.names or target.has_pattern):
            yield item, (suits, item.role == target.role, 0)
        elif fit := _fit(item, query):
            yield item, (suits, *fit)


def _suitability(item: Item, query: ElementQuery) -> int:
    """Higher is better. 0 when this kind of item cannot be meant."""
    role, wanted = item.role, query.target.role
    if wanted and role != wanted and role not in _ALSO.get(wanted, ()):
        return 0
    match query.use:
        case Purpose.TYPE:
            return int(takes_text(item))
        case Purpose.SELECT:
            return int(role == "combobox")
        case Purpose.TOGGLE:  # Qt does not say that a menu's item can be ticked until it is.
            return 2 if is_toggle(item) else int(role == "menuitem" and item.window.floating)
        case Purpose.OPTION:
            return int(item.window.floating and role in ENTRIES | MENU_ITEMS | {"text"})
        case Purpose.UPLOAD:
            return 0
        case Purpose.READ if item.value is not None:
            return 6
        case Purpose.SEE | Purpose.COUNT:
            return int(bool(wanted or item.text or role in CONTROLS or query.target.at))
    if role in FIELDS:
        return 2
    if role in CONTROLS:
        return 5 if item.text else 3  # Words come before an icon of the same name.
    if role in ENTRIES | {"columnheader", "rowheader"}:
        return 4
    return int(bool(wanted or item.text or role == "img" or query.target.at))


def _fit(item: Item, query: ElementQuery) -> tuple[int, int] | None:
    target, use = query.target, query.use
    by_words = use in (Purpose.SEE, Purpose.READ) and not target.role
    names = [(2 if name != item.node.hint else 1, name) for name in item.names]
    if use in _WATCHING and not target.role:
        # A field is not one more match for its own label, and an icon's name is not drawn.
        names = [(2, item.text)] if item.text else [(0, item.name)] * (item.role not in FIELDS)
    elif item.role in ENTRIES:
        names += [(2, item.text), *([(1, _column_of(item))] if target.inside else ())]
    names = [(own, name) for own, name in names if name]
    if target.has_pattern:
        return max(((own, 0) for own, name in names if target.fits_pattern(name)), default=None)
    fits = [(own, _likeness(wanted, name, item)) for wanted in target.names for own, name in names]
    if best := max((fit for fit in fits if fit[1]), default=None):
        return (best[0], 0) if use is Purpose.SEE else best
    if by_words and item.text and any(has_words(item.text, name) for name in target.names):
        is_placed = "unread" not in item.node.states
        return (2, 0) if use is Purpose.SEE else (0, 0) if is_placed else None
    return None


def _likeness(wanted: str, name: str, item: Item) -> NameMatch:
    """In a list, "Report (1)" is not "Report", unless the other entries carry counts too."""
    counted = item.role not in ENTRIES | {"text"}
    if not counted and name.endswith((")", "]")) and (held := item.within("listbox", "menu")):
        others = [it.text for it in held.walk() if it.text and it is not item]
        counted = bool(others) and counts_alike(name, others)
    return likeness(wanted, name, toggle=is_toggle(item), counted=counted)


def _column_of(cell: Item) -> str:
    table = cell.within("table", "tree")
    headers = table.children[0].children if table else ()
    over = (it for it in headers if it.rect.left <= cell.rect.center.x <= it.rect.right)
    return next((it.name for it in over if it.role == "columnheader"), "")


def _anchors(tree: ScreenTree, target: Target) -> list[Item]:
    """A group or a window counts by its name, though it may draw none."""
    found = find(tree, ElementQuery(target, Purpose.COUNT))
    if target.is_bare_name:
        named = (it for it in tree.items if it.children or it.role == "gridcell")
        found += [
            it for it in named if any(likeness(n, it.name, counted=False) for n in target.names)
        ]
    return found or find(tree, ElementQuery(target, Purpose.SEE))


def _inside(anchor: Item, items: list[Item]) -> list[Item]:
    """What it holds, or else its row. A row that lacks a "Delete" borrows no other's."""
    if held := [item for item in items if anchor in item.ancestors()]:
        return held
    if row := anchor.within("row", "option"):
        return [item for item in items if row in item.ancestors()]
    if anchor.children and anchor.role not in CONTROLS:
        return []
    beside = (it for it in items if it is not anchor and it.window == anchor.window)
    return [it for it in beside if it.rect.height < 60 and it.rect.in_row_with(anchor.rect)]


def _nearest(anchors: list[Item], items: list[Item]) -> list[Item]:
    """The closest item, or all that are as close."""
    anchors = [it for it in anchors if it.text or not it.children] or anchors
    distances = {
        item: min(item.rect.distance(anchor.rect) for anchor in together)
        for item in items
        if item not in anchors and (together := [it for it in anchors if it.window == item.window])
    }
    least = min(distances.values(), default=0)
    return [item for item, away in distances.items() if away <= least + _TIE]
