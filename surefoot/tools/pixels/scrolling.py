"""Turning the wheel in search of a target that is not on the screen."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from surefoot.core.geometry import Point
from surefoot.tools.pixels.rect import Rect

if TYPE_CHECKING:
    from surefoot.tools.pixels.items import ScreenModel

_SCROLLER = 90
_MOST_SCROLLERS = 4
_STEP = 0.7


class WheelSearch:
    """Goes to the end of each thing that may scroll, then to its start, then tries the next."""

    def __init__(self) -> None:
        self._turn = 0
        self._idle = 0

    def next_turn(self, spots: Sequence[tuple[Rect, Point]]) -> tuple[Point, float] | None:
        """Where to put the pointer, and how far to scroll down there."""
        if not spots:
            return None
        area, point = spots[self._turn // 2 % len(spots)]
        return point, area.height * _STEP * (-1 if self._turn % 2 else 1)

    def turned(self, *, moved: bool) -> None:
        """One idle turn is not yet the end: a busy program scrolls late."""
        self._idle = 0 if moved else self._idle + 1
        if self._idle == 2:
            self._turn, self._idle = self._turn + 1, 0


def bare_spots(page: "ScreenModel", within: Rect | None) -> Iterator[tuple[Rect, Point]]:
    """On a desktop the wheel changes the list, slider or tab under it, so only bare spots do."""
    ocr = page.ocr
    whole = within or Rect.whole(ocr.image)
    boxes = [p for p in ocr.panels if whole.holds(p) and min(p.width, p.height) >= _SCROLLER]
    boxes = [box for box in boxes if not box.about(whole) and len(ocr.lines_in(box)) > 2]
    taken = [item.rect for item in page.items if item.rect.height < _SCROLLER]
    taken += [*ocr.drawings, *(p for p in ocr.panels if p.height < 60 and p.width < 400)]
    for area in (whole, *boxes[:_MOST_SCROLLERS]):
        points = (
            Point(area.left + area.width * across, area.top + area.height * down)
            for down in (0.5, 0.65, 0.35)
            for across in (0.6, 0.8, 0.4, 0.04)
        )
        bare = (point for point in points if not any(rect.grown(4).has(point) for rect in taken))
        if point := next(bare, None):
            yield area, point
