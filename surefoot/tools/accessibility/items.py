"""The nodes of a tree as they lie on the screen: in which window, and how much of each shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from surefoot.tools.accessibility.nodes import CONTROLS, MENU_ITEMS, Node
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import ScreenWindow

_SAME_WINDOW = 0.5
_NOT_CLIPPING = frozenset({"tab", "row", "option"})
"""A tab's page is its child."""
_SPELLED_BY_CHILDREN = CONTROLS - {"tab", "combobox", "textbox", "menuitem"}


@dataclass(slots=True, eq=False)
class Item:
    node: Node
    role: str
    rect: Rect
    """The part that is in view, though another window may lie over it."""
    window: ScreenWindow
    parent: "Item | None"
    names: tuple[str, ...] = ()
    """What it is called, best first."""
    text: str = ""
    """The words that it draws."""
    value: str | None = None
    children: list["Item"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    @property
    def is_editable_text(self) -> bool:
        """A document's paragraph, or the editor over a spreadsheet's cell."""
        return self.role == "text" and "editable" in self.node.states

    def ancestors(self) -> Iterator["Item"]:
        item = self
        while item.parent:
            yield (item := item.parent)

    def within(self, *roles: str) -> "Item | None":
        return next((it for it in self.ancestors() if it.role in roles), None)

    def walk(self) -> Iterator["Item"]:
        yield self
        for child in self.children:
            yield from child.walk()


def place(trees: Sequence[Node], stack: Sequence[ScreenWindow], screen: Rect) -> list[Item]:
    """The items of each tree that has a window here, from the bottom up."""
    placer, left, roots = _Placer(stack, screen), list(trees), []
    for window in reversed(stack):
        best = max(
            left, key=lambda it: (_likeness(it, window), "active" in it.states), default=None
        )
        if best and _likeness(best, window) >= _SAME_WINDOW:
            left.remove(best)
            roots += placer.items(best, None, window, window.rect.clipped(screen))
    return roots[::-1]


def _likeness(tree: Node, window: ScreenWindow) -> float:
    """A window manager's frame makes the window a little larger than its tree."""
    return round(
        tree.rect.clipped(window.rect).area / Rect.around((tree.rect, window.rect)).area, 2
    )


class _Placer:
    def __init__(self, stack: Sequence[ScreenWindow], screen: Rect) -> None:
        self._popups = [it for it in reversed(stack) if it.floating and not it.tooltip]
        self._screen = screen

    def items(
        self, node: Node, parent: Item | None, window: ScreenWindow, view: Rect
    ) -> list[Item]:
        """One, or else those of its children."""
        if parent and _opens_apart(node, parent):
            popup = next((it for it in self._popups if it.rect.has(node.rect.center)), None)
            if popup is None and node.role != "menu":
                return []
            if popup:
                window, view = popup, popup.rect.clipped(self._screen)
        rect = node.rect.clipped(view)
        if node.role == "text" and {"editable", "focused"} <= node.states and not rect.area:
            rect = view  # The editor over a cell misplaces text that is aligned to the right.
        has_place = node.rect.width or node.rect.height
        is_opener = node.role in ("menu", "menuitem", "combobox")
        if has_place and not rect.area and (node.role not in _NOT_CLIPPING or not node.children):
            return []
        item = Item(node, _role(node, parent), rect, window, parent)
        if item.role in _SPELLED_BY_CHILDREN:
            words = (it.name for it in node.walk() if it is not node and it.role == "text")
            item.text = " ".join(filter(None, words))
        inner = rect if has_place and node.role not in _NOT_CLIPPING and not is_opener else view
        for child in node.children:
            if not (item.text and (node.name in ("", item.text)) and item.role == "button"):
                item.children += self.items(child, item, window, inner)
        if rect.area and node.role != "separator":
            return [item]
        for orphan in item.children:
            orphan.parent = parent
        return item.children


def _opens_apart(node: Node, parent: Item) -> bool:
    """The entries of a menu or a list are in a window of their own, and only while that is open."""
    if parent.node.role == "combobox":
        return node.role in ("menu", "listbox", "table", "tree")
    return parent.node.role in ("menu", "menuitem") and node.role in MENU_ITEMS | {"menu"}


def _role(node: Node, parent: Item | None) -> str:
    if parent is None:
        return node.role if node.role != "generic" else "window"
    if node.role == "menu" and parent.node.role in ("menubar", "menu"):
        return "menuitem"
    if node.role in MENU_ITEMS and parent.within("combobox"):
        return "option"
    if node.role == "cell" and "checkable" in node.states:
        return "checkbox"
    return "generic" if node.role == "dialog" else node.role
