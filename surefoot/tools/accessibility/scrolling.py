"""Where to turn the wheel in search of a target that is not in view."""

from collections.abc import Iterator

from surefoot.core.geometry import Point
from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.rect import Rect

_TURNED_BY_WHEEL = frozenset({"combobox", "spinbutton", "slider", "tab", "button"})
_SMALLEST = 60


def wheel_spots(tree: ScreenTree) -> Iterator[tuple[Rect, Point]]:
    """Each thing in front that may scroll, with a point where the wheel changes no value."""
    panes: list[Rect] = [window.rect for window in tree.menus[-1:]]
    for item in sorted(tree.top, key=lambda it: (-it.rect.area, it.rect)):
        rect = item.rect
        if item.role == "scrollbar" and rect.height > rect.width:
            if not any(pane.grown(4).holds(rect) for pane in panes):
                panes.append(rect)
        elif _scrolls(item) and not any(rect.about(pane, 24) for pane in panes):
            panes.append(rect)
    for pane in panes:
        points = (
            Point(pane.left + pane.width * across, pane.top + pane.height * down)
            for across in (0.5, 0.97, 0.02)
            for down in (0.5, 0.7, 0.3)
        )
        if point := next((it for it in points if _is_bare(tree, pane, it)), None):
            yield pane, point


def _scrolls(item: Item) -> bool:
    is_editor = item.role == "textbox" and "multiline" in item.node.states
    return (is_editor or "scrolls" in item.node.states) and item.rect.height >= _SMALLEST


def _is_bare(tree: ScreenTree, pane: Rect, point: Point) -> bool:
    """Also in its column, since what scrolls under the pointer gets the next notch."""
    column = (it for it in tree.top if it.rect.left <= point.x <= it.rect.right)
    return not any(it.role in _TURNED_BY_WHEEL and pane.overlaps(it.rect) for it in column)
