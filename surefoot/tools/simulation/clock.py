"""Time that passes only when someone waits."""

import heapq
import itertools
from collections.abc import Callable


class VirtualClock:
    """A `core.clock.Clock` for one task: a sleep runs what falls due, and returns at once."""

    def __init__(self, start: float = 0.0) -> None:
        self._now = start
        self._due: list[tuple[float, int, Callable[[], object]]] = []
        self._order = itertools.count()

    def now(self) -> float:
        return self._now

    async def sleep(self, seconds: float) -> None:
        self.advance(seconds)

    def advance(self, seconds: float) -> None:
        end = self._now + seconds
        while self._due and self._due[0][0] <= end:
            self._now, _, callback = heapq.heappop(self._due)
            callback()
        self._now = end

    def call_later(self, seconds: float, callback: Callable[[], object]) -> None:
        heapq.heappush(self._due, (self._now + seconds, next(self._order), callback))
