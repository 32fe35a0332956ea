"""Answering the executor's questions about a tree, in the core's words."""

from typing import Literal

from surefoot.core.geometry import Point
from surefoot.core.observation import Actionability, ClickPoint, Element, Matches, Overlay
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.accessibility.finder import find, is_toggle, takes_text
from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.nodes import FIELDS, TOGGLES
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.screen import ScreenWindow

UNTOLD = "the program draws a part of the screen that its accessibility tree does not tell of"
_LISTED = 10
_SLIVER = 8
"""Less of a control than this is not yet in view."""


class TreeObserver:
    def __init__(self) -> None:
        self.passwords: dict[str, str] = {}
        """What steps typed into fields that show only dots."""
        self.scrolls = 0
        self.own_windows: set[int] = set()
        """Those that a step opened or worked in."""
        self._seen_at: dict[Target, int] = {}
        self._seen_as_words: set[Target] = set()

    def items(self, tree: ScreenTree, query: ElementQuery) -> list[Item]:
        items = find(tree, query)
        if query.use is Purpose.SEE and query.target.is_bare_name:
            # Once a name has stood for words, a toolbar's icon does not keep it from going.
            if any(item.text for item in items):
                self._seen_as_words.add(query.target)
            elif query.target in self._seen_as_words:
                return []
        return items

    def matches(self, tree: ScreenTree, query: ElementQuery) -> Matches:
        items = self.items(tree, query)
        if items:
            self._seen_at[query.target] = self.scrolls
        elements = tuple(self.element(item, query.use) for item in items[:_LISTED])
        unsure = not items or query.use is Purpose.COUNT
        return Matches(elements, len(items), self.doubt(tree, query) if unsure else None)

    def has_seen(self, target: Target) -> bool:
        return target in self._seen_at

    def doubt(self, tree: ScreenTree, query: ElementQuery) -> str | None:
        target = query.target
        if target.css or target.test_id or target.image:
            return "an accessibility tree has no `css`, `test_id` or `image`"
        seen_at = self._seen_at.get(target)
        if query.use not in (Purpose.SEE, Purpose.COUNT):
            return UNTOLD if tree.untold_windows else None
        if seen_at not in (None, self.scrolls):
            return "the wheel has turned since it showed"
        is_the_trees = seen_at is not None and not tree.untold_windows
        return UNTOLD if tree.drawn_places and not is_the_trees else None

    def element(self, item: Item, use: Purpose | None = None) -> Element:
        node, value = item.node, item.value
        typed = self.passwords.get(node.handle)
        if "password" in node.states and typed is not None and len(typed) == len(value or ""):
            value = typed
        mixed = "mixed" in node.states and is_toggle(item)
        has_state = is_toggle(item) or (use is Purpose.TOGGLE and item.role == "menuitem")
        return Element(
            node.handle,
            item.role,
            item.name,
            item.rect.box,
            item.text,
            value,
            "checked" in node.states if has_state and not mixed else None,
            chosen=(item.text,) if item.text and item.role in ("combobox", "spinbutton") else (),
            widget=_widget(item, use),
            place=next((it.name for it in item.ancestors() if it.name), None),
            mixed=mixed,
            enabled="disabled" not in node.states,
            focused="focused" in node.states and _is_in_active_window(item),
        )

    def actionability(self, tree: ScreenTree, query: ElementQuery) -> Actionability:
        matches = self.matches(tree, query)
        if matches.only is None:
            return Actionability(matches)
        item = tree.by_handle[matches.only.handle]
        if query.target.at or query.target == Target() or query.use is Purpose.READ:
            return Actionability(matches, query.target.at or item.rect.center)
        point = free_point(tree, item, query.use)
        if cover := cover_of(tree, item, point):
            return Actionability(matches, overlay=self._overlay(tree, cover))
        if "disabled" in item.node.states and item.role != "text":
            return Actionability(matches, blocked_by="is disabled")
        return Actionability(matches, point)

    def _overlay(self, tree: ScreenTree, window: ScreenWindow) -> Overlay:
        items, root = tree.items_of(window), tree.root_of(window)
        is_menu = window in tree.menus
        return Overlay(
            f"window:{window.number}",
            "menu" if is_menu else "alert" if root and root.role == "alertdialog" else "dialog",
            " ".join(it.text for it in items if it.text and it.role not in FIELDS),
            window.rect.box,
            tuple(
                ClickPoint(self.element(it), it.rect.center, it.within("row", "option") is not None)
                for it in items
                if it.role == "button" and it.name and "disabled" not in it.node.states
            ),
            label=root.name if root else "",
            opened_by_step=window.number in self.own_windows,
            over_dialog=not is_menu,  # Escape answers a desktop's dialog, with no way to undo that.
        )


def free_point(tree: ScreenTree, item: Item, use: Purpose) -> Point:
    """Where to press: clear of a field's buttons, and of other windows if that can be had."""
    rect = item.rect
    x, y = rect.center.x, rect.center.y
    if item.role == "combobox" and takes_text(item):
        entry = next(it.rect for it in item.children if it.role == "textbox")
        x = entry.center.x if use is Purpose.TYPE else (entry.right + rect.right) / 2
    elif item.role == "spinbutton" or _starts_with_mark(item):
        inset = min(rect.width / 4, 40) if item.role == "spinbutton" else 12
        x, y = min(x, rect.left + inset), y if rect.height < 48 else rect.top + 12
    elif item.role == "textbox" and use is Purpose.TYPE:
        x = min(x, rect.left + 80)
    others = [Point(at, y) for at in (rect.left + _SLIVER, rect.right - _SLIVER)]
    others = others if item.role not in TOGGLES | {"combobox", "spinbutton"} else []
    covers = [window.rect for window in tree.above(item.window)]
    free = (it for it in (Point(x, y), *others) if not any(cover.has(it) for cover in covers))
    return next(free, Point(x, y))


def _starts_with_mark(item: Item) -> bool:
    """A tick or an arrow. The rest of its box may be blank, or hold what the arrow shows."""
    unfolds = item.role == "button" and bool({"collapsed", "expanded"} & item.node.states)
    return bool(item.text) and (unfolds or item.role in ("checkbox", "radio"))


def cover_of(tree: ScreenTree, item: Item, point: Point) -> ScreenWindow | None:
    """The window that would take a press meant for this item."""
    if tree.menus and not item.window.floating and not item.within("menubar"):
        return tree.menus[-1]
    for window in reversed(tree.above(item.window)):
        root = tree.root_of(window)
        if window.rect.has(point) or (root and "modal" in root.node.states and not window.floating):
            return window
    return None


def _widget(item: Item, use: Purpose | None) -> Literal["text", "password", "native_list", "other"]:
    if item.role == "combobox" and (use is not Purpose.TYPE or not takes_text(item)):
        return "native_list"
    if "password" in item.node.states:
        return "password"
    return "text" if takes_text(item) else "other"


def _is_in_active_window(item: Item) -> bool:
    """Each window keeps a focus of its own."""
    return any("active" in each.node.states for each in item.ancestors())
