"""One reading of a desktop: its picture, its items, and what the tree does not tell of."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from surefoot.core.geometry import Point
from surefoot.tools.accessibility.items import Item, place
from surefoot.tools.accessibility.names import name_items
from surefoot.tools.accessibility.nodes import ENTRIES, FIELDS, MENU_ITEMS, TABLES, Node
from surefoot.tools.pixels.rect import Image, Rect
from surefoot.tools.pixels.screen import Capture, ScreenWindow

_ICON = 40
"""Nothing so small is searched for words."""
_BORDER = 3
_EDGE = 40
_LEAST_MARKS = 12
_MAY_BE_DRAWN = TABLES | {"generic", "window", "dialog", "alertdialog", "img", "menu", "tablist"}


class ScreenTree:
    def __init__(self, trees: Sequence[Node], capture: Capture, at: float) -> None:
        self.capture = capture
        self.at = at
        self.screen = Rect.whole(capture.image).scaled(1 / capture.scale)
        self.roots = place(trees, capture.stack, self.screen)
        self.items = [item for root in self.roots for item in root.walk()]
        self.by_handle = {item.node.handle: item for item in self.items}
        self.windows = [it for it in capture.stack if not it.tooltip]
        """From the bottom up."""
        name_items(self.items)

    def above(self, window: ScreenWindow) -> list[ScreenWindow]:
        return self.windows[self.windows.index(window) + 1 :] if window in self.windows else []

    def items_of(self, window: ScreenWindow) -> list[Item]:
        return [item for item in self.items if item.window == window]

    def root_of(self, window: ScreenWindow) -> Item | None:
        return next((root for root in self.roots if root.window == window), None)

    @cached_property
    def menus(self) -> list[ScreenWindow]:
        """The open menus and lists. They take every click and key until they close."""
        listing = {it.window for it in self.items if it.role in MENU_ITEMS | ENTRIES}
        return [it for it in self.windows if it.floating and it in listing]

    @cached_property
    def top(self) -> set[Item]:
        """What is in front: the last menu, or a popover, or else the topmost window."""
        framed = [it for it in self.windows if not it.floating]
        front = self.menus[-1:] or framed[-1:]
        items = self.items_of(front[0]) if front else []
        popovers = [it for it in items if it.parent and "modal" in it.node.states]
        return set(popovers[-1].walk() if popovers else items)

    @cached_property
    def focused(self) -> Item | None:
        """Qt calls several things focused, and each window has its own."""
        active = [root for root in self.roots if "active" in root.node.states]
        having = [it for root in active for it in root.walk() if "focused" in it.node.states]
        fields = [it for it in having if it.role in FIELDS]
        return (fields or having)[-1] if having else None

    def at_point(self, point: Point) -> list[Item]:
        """Smallest first, and a child before a parent of its size."""
        window = next((it for it in reversed(self.windows) if it.rect.has(point)), None)
        there = [it for it in self.items if it.window == window and it.rect.has(point)]
        return sorted(there, key=lambda it: -it.rect.area)[::-1]

    @cached_property
    def untold_windows(self) -> list[ScreenWindow]:
        told = {item.window for item in self.items}
        return [window for window in self.windows if window not in told]

    @property
    def is_untold(self) -> bool:
        """No window has a tree worth the name."""
        return bool(self.windows) and len(self.items) == len(self.roots)

    @cached_property
    def drawn_places(self) -> list[Rect]:
        """Where something is drawn that may be words or controls, and the tree says nothing."""
        return [rect for rect, _ in self._drawn]

    def drawn_only(self, image: Image) -> Image:
        """A picture of this screen with nothing else on it."""
        kept = np.full_like(image, 255)
        for rect, shows in self._drawn:
            place = rect.scaled(self.capture.scale)
            np.copyto(place.cut(kept), place.cut(image), where=shows[..., None])
        return kept

    @cached_property
    def _drawn(self) -> list[tuple[Rect, Image]]:
        found, scale = [], self.capture.scale
        for rect, window in self._untold():
            place = rect.scaled(scale)
            picture = place.cut(self.capture.image)
            shows = np.ones(picture.shape[:2], bool)
            told = (it.rect for it in self.items if it.text and it.window == window)
            for other in (*told, *(it.rect for it in self.above(window))):
                if other.overlaps(rect):
                    other.scaled(scale).moved(-place.left, -place.top).cut(shows)[:] = False
            if _has_marks(picture, shows):
                found.append((rect, shows))
        return found

    def _untold(self) -> Iterator[tuple[Rect, ScreenWindow]]:
        for window in self.untold_windows:
            yield window.rect.clipped(self.screen), window
        for item in self.items:
            is_mute = item.role in ("button", "combobox") and not (item.node.name or item.text)
            rect, is_leaf = item.rect, not item.children and (item.role in _MAY_BE_DRAWN or is_mute)
            is_unread = "unread" in item.node.states and not item.text
            is_large = max(rect.width, rect.height) > _ICON and min(rect.width, rect.height) >= 12
            if (is_leaf or is_unread) and is_large and not item.window.tooltip:
                yield rect, item.window


def _has_marks(picture: Image, shows: Image) -> bool:
    """Corners, as letters have. Borders, rules and gradients have next to none."""
    inner = (slice(_BORDER, -_BORDER),) * 2
    grey, shows = picture[inner][..., 1].astype(np.int16), shows[inner]
    if min(grey.shape) < 2:
        return False
    corners = np.abs(np.diff(np.diff(grey, axis=0), axis=1)) > _EDGE
    return int((corners & shows[1:, 1:] & shows[:-1, :-1]).sum()) >= _LEAST_MARKS
