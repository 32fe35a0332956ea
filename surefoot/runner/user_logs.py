"""One log and one timeline, from the browser contexts of several users."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from surefoot.core.clock import Clock, Deadline
from surefoot.core.observation import Effects
from surefoot.core.page_log import NetworkRequest, PageException, PageLog, PageLogEntry
from surefoot.core.rules import TimelineSample, TimelineSource


class JoinedPageLog:
    """A `PageLog`."""

    def __init__(self) -> None:
        self._logs: list[PageLog] = []
        """The present user's is the last."""
        self._for_each: list[Callable[[PageLog], None]] = []

    def go_on_with(self, log: PageLog) -> None:
        for apply in () if log in self._logs else self._for_each:
            apply(log)
        self._logs = [*(other for other in self._logs if other is not log), log]

    def subscribe(self, listener: Callable[[PageException | NetworkRequest], None]) -> None:
        self._apply(lambda log: log.subscribe(listener))

    def record(self, store: Callable[[PageLogEntry], None]) -> None:
        self._apply(lambda log: log.record(store))

    async def flush(self, deadline: Deadline, *, failed: bool) -> None:
        await asyncio.gather(*(log.flush(deadline, failed=failed) for log in self._logs))

    async def error_texts(self, deadline: Deadline) -> list[str]:
        return await self._logs[-1].error_texts(deadline)

    def _apply(self, apply: Callable[[PageLog], None]) -> None:
        self._for_each.append(apply)
        for log in self._logs:
            apply(log)


class JoinedTimeline:
    """A `TimelineSource`. Another user's tabs are like tabs in the background."""

    def __init__(
        self, on_sample: Callable[[TimelineSample], None], clock: Clock, user: str
    ) -> None:
        self.sources: list[TimelineSource] = []
        self._on_sample = on_sample
        self._clock = clock
        self._user = user
        self._tab_numbers: dict[tuple[str, int], int] = {}
        self._in_front: dict[str, TimelineSample] = {}
        self._latest = 0.0

    def listener(self, user: str) -> Callable[[TimelineSample], None]:
        return lambda sample: self._note(user, sample)

    def go_on_as(self, user: str) -> None:
        is_other, self._user = user != self._user, user
        if is_other and (last := self._in_front.get(user)):
            seen = replace(last.seen, effects=Effects(exceptions=()))
            self._note(user, replace(last, at=self._clock.now(), seen=seen))

    async def catch_up(self) -> None:
        await asyncio.gather(*(source.catch_up() for source in self.sources))

    def _note(self, user: str, sample: TimelineSample) -> None:
        if sample.in_front:
            self._in_front[user] = sample
        self._latest = max(self._latest, sample.at)
        tab = self._tab_numbers.setdefault((user, sample.tab), len(self._tab_numbers))
        in_front = sample.in_front and user == self._user
        self._on_sample(replace(sample, at=self._latest, tab=tab, in_front=in_front))
