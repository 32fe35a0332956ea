"""Waiting until a page that was loaded afresh has done what it does by itself at its start."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

from surefoot.core.clock import Deadline
from surefoot.core.evidence import PageReading, Place, Scrutiny
from surefoot.core.observation import Observation
from surefoot.core.targets import ElementQuery
from surefoot.tools.browser.fresh_load import LEAST_SECONDS, FreshLoad, doubting_absence
from surefoot.tools.browser.scripts import once

STARTUP_SECONDS = 12.0
"""How long a chain of timers is followed, unless the check's `within` is longer."""
_FIRST_ROUNDS_SECONDS = 3.0
"""A request that is sent again this early may be a second part of the start, and no poll."""
_PAUSE_SECONDS = 0.04
_BUSY = "a part of the page is marked as busy"
_TIMERS = "the page's start-up timers have not ended"


def startup_script() -> str:
    return once("startup")


@dataclass(frozen=True, slots=True)
class PendingWork:
    """What one document has yet to do."""

    timers: int = 0
    """Those that run once."""
    rounds: int = 0
    """Early rounds of polls. They are waited for, but leave no doubt."""
    busy: bool = False


class Startup:
    """Make it when the page has arrived."""

    def __init__(
        self, load: FreshLoad, ask: Callable[[], Awaitable[list[PendingWork]]], deadline: Deadline
    ) -> None:
        self.deadline = deadline
        """Moves on while timers are pending, so that what they load has time to come."""
        self._load = load
        self._ask = ask
        self._limit = Deadline.after(deadline.clock, STARTUP_SECONDS)
        self._requests_count_until = time.monotonic() + _FIRST_ROUNDS_SECONDS
        self._had_timers = False
        self._is_read = False
        self._unfinished: frozenset[str] = frozenset()

    async def goes_on(self) -> bool:
        """Wait a little. False once the page has been read after its start, or out of time."""
        work = await self._ask()
        has_timers = any(each.timers or each.rounds for each in work)
        if (has_timers or self._had_timers) and not self._limit.expired:
            least = max(self.deadline.remaining, LEAST_SECONDS)
            self.deadline = Deadline.after(self.deadline.clock, least)
            self._requests_count_until = max(self._requests_count_until, time.monotonic())
        self._had_timers = has_timers
        marks = {_TIMERS: any(e.timers for e in work), _BUSY: any(e.busy for e in work)}
        self._unfinished = self._load.awaited | {why for why, is_so in marks.items() if is_so}
        is_loading = self._load.awaits_data or self._load.may_get_more(self._requests_count_until)
        if self.deadline.expired:
            return False
        if has_timers or is_loading or _BUSY in self._unfinished:
            self._is_read = False
            await asyncio.sleep(_PAUSE_SECONDS)
            return True
        # The last timer may have run between the last look and this question.
        was_read, self._is_read = self._is_read, True
        return not was_read

    def reading(
        self,
        seen: Observation,
        first: Observation,
        places: Mapping[ElementQuery, Place],
        scrutiny: Scrutiny,
    ) -> PageReading:
        """What never ended leaves a doubt, unless each thing showed without it before the run."""
        earlier = [scrutiny.places.get(probe) for probe in scrutiny.absent]
        excused = [place.shown_despite if place else frozenset() for place in earlier]
        left = self._unfinished - (frozenset.intersection(*excused) if excused else frozenset())
        doubt = self._load.doubt_about(seen, data_arrived=left <= {_TIMERS, _BUSY})
        doubt = doubt or min(left, default=None)
        places = {p: replace(at, shown_despite=self._unfinished) for p, at in places.items()}
        return PageReading(doubting_absence(seen, doubt) if doubt else seen, first, places)
