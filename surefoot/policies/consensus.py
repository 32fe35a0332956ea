"""When to believe a noisy observer."""

from collections import deque
from collections.abc import Hashable

from surefoot.core.geometry import Box, Point
from surefoot.core.observation import ClickPoint

_RECALLED = 2
"""An answer stands when it is given in two of three looks, so one bad look delays it by one."""
_SLACK = 6.0
"""Pixels by which two good looks may differ, and by which a control may exceed what is seen."""


class Consensus:
    """Recent answers to a few questions. An exact observer is always believed."""

    def __init__(self, *, noisy: bool) -> None:
        self._noisy = noisy
        self._answers: dict[Hashable, deque[Hashable]] = {}
        self._places: dict[Hashable, deque[Point]] = {}

    def on(self, question: Hashable, answer: Hashable, *, alone: bool = False) -> bool:
        """Note the answer, and say if it stands. With `alone`, so does one that is the first."""
        if not self._noisy:
            return True
        earlier = self._answers.setdefault(question, deque(maxlen=_RECALLED))
        stands = answer in earlier if earlier else alone
        earlier.append(answer)
        return stands

    def on_place(self, question: Hashable, control: ClickPoint, *, alone: bool = False) -> bool:
        """As `on`, for where something is."""
        if not self._noisy:
            return True
        box, point = control.element.box, control.point
        reach = max(_SLACK, min(box.width, box.height) / 3)
        earlier = self._places.setdefault(question, deque(maxlen=_RECALLED))
        near = any(max(abs(point.x - p.x), abs(point.y - p.y)) <= reach for p in earlier)
        stands = near if earlier else alone
        earlier.append(point)
        return stands


def clearly_off(point: Point, box: Box) -> bool:
    """A point on the very edge may have hit, whatever the looks say."""
    grown = Box(box.x - _SLACK, box.y - _SLACK, box.width + 2 * _SLACK, box.height + 2 * _SLACK)
    return not grown.contains(point)
