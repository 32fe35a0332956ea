"""A tree as `look` and agents get it: only what can be named, and what holds that."""

from collections.abc import Iterator

from surefoot.core.observation import ListedElement
from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.nodes import CONTROLS, ENTRIES, FIELDS, TABLES
from surefoot.tools.accessibility.observer import TreeObserver
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.ocr_result import in_reading_order

_HOLDERS = TABLES | {"dialog", "alertdialog", "window", "row", "menubar", "toolbar", "menu"}
_TOLD = ("disabled", "selected", "expanded", "collapsed")


def list_tree(tree: ScreenTree, observer: TreeObserver) -> list[ListedElement]:
    """Windows that a modal dialog blocks are left out."""
    modal = [at for at, root in enumerate(tree.roots) if "modal" in root.node.states]
    roots = [root for root in tree.roots[max(modal, default=0) :] if not root.window.tooltip]
    labels = {
        (it.window, name) for it in tree.items if it.role in CONTROLS for name in it.names[:1]
    }

    def listed(item: Item, depth: int, inside: str | None) -> Iterator[ListedElement]:
        is_label = item.role == "text" and (item.window, item.text) in labels
        is_shown = _is_worth_listing(item) and not is_label
        if is_shown:
            states = tuple(state for state in _TOLD if state in item.node.states)
            yield ListedElement(observer.element(item), inside, depth, states)
        if item.role == "row":
            inside = next((it.text for it in item.walk() if it.text), None)
        elif item.role == "generic" and item.name:
            inside = item.name
        if item.role not in FIELDS or "multiline" not in item.node.states:
            for child in in_reading_order(item.children):
                yield from listed(child, depth + (is_shown and item.role != "tab"), inside)

    return [each for root in roots for each in listed(root, 0, None)]


def _is_worth_listing(item: Item) -> bool:
    if item.parent and item.parent.role in FIELDS and item.role in CONTROLS:
        return False
    if item.role in _HOLDERS:
        return any(it.text or it.role in CONTROLS for it in item.walk())
    if item.role == "gridcell":  # An empty one is found by its address.
        return bool(item.value) or bool({"focused", "selected"} & item.node.states)
    if item.role == "cell" and not item.text:
        return not item.children and item.parent is not None and item.parent.role == "row"
    return item.role in CONTROLS or bool(item.text) or (item.role in ENTRIES and bool(item.name))
