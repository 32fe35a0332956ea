"""Choosing which pictures of a run to keep.

A picture arrives some time after the moment it shows, and a moment is known to matter only when
its step ends. So recent pictures wait in memory, and moments wait for their pictures.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable
from dataclasses import dataclass

from surefoot.core.observation import ScreenImage

MOST_HELD = 48
MOST_ROUTINE = 120
"""Pictures stored for steps that went as planned. The rest of `MOST_STORED` is for trouble."""
MOST_STORED = 200
_MOST_WAITING = 32
_MOST_MARKS = 24
_NEWEST_SPARED = 6


@dataclass(slots=True)
class _Held:
    picture: ScreenImage
    stored: bool = False


@dataclass(frozen=True, slots=True)
class _Moment:
    at: float
    also_next: bool
    budget: int


def _time(held: _Held) -> float:
    return held.picture.at


class FrameBuffer:
    def __init__(self, store: Callable[[ScreenImage], None]) -> None:
        self._store = store
        self._held: list[_Held] = []
        self._waiting: list[_Moment] = []
        self._marks: list[float] = []
        self._stored = 0

    def add(self, picture: ScreenImage) -> None:
        insort(self._held, _Held(picture), key=_time)
        self._waiting = [moment for moment in self._waiting if not self._serve(moment)]
        if len(self._held) > MOST_HELD:
            del self._held[self._most_redundant()]

    def mark(self, at: float) -> None:
        """This moment may be wanted later: spare the pictures on both sides of it."""
        self._marks = [*self._marks[1 - _MOST_MARKS :], at]

    def want(self, at: float, *, also_next: bool = False, trouble: bool = False) -> None:
        """Store the picture that was showing at that moment, and maybe the one painted next."""
        moment = _Moment(at, also_next, MOST_STORED if trouble else MOST_ROUTINE)
        if not self._serve(moment):
            self._waiting = [*self._waiting[1 - _MOST_WAITING :], moment]

    def close(self) -> None:
        """Store the last picture, whatever the budget, and let go of the rest."""
        if self._held:
            self._keep(self._held[-1], self._stored + 1)
        self._held, self._waiting = [], []

    def _serve(self, moment: _Moment) -> bool:
        """Store the best pictures so far. True once no better one can come."""
        later = bisect_right(self._held, moment.at, key=_time)
        if later > 0:
            self._keep(self._held[later - 1], moment.budget)
        if later < len(self._held) and moment.also_next:
            self._keep(self._held[later], moment.budget)
        return later < len(self._held)

    def _keep(self, held: _Held, budget: int) -> None:
        if not held.stored and self._stored < budget:
            held.stored = True
            self._stored += 1
            self._store(held.picture)

    def _most_redundant(self) -> int:
        """The picture whose loss leaves the shortest gap, so an animation goes before a flash."""
        times = list(map(_time, self._held))

        def worth(index: int) -> tuple[bool, float]:
            start, end = times[index - 1], times[index + 1]
            marked = bisect_left(self._marks, start) < bisect_right(self._marks, end)
            return marked, end - start

        return min(range(1, len(times) - _NEWEST_SPARED), key=worth)
