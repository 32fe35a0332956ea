"""Reading the state checks: before the run, before its last step, and after it."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from surefoot.checks.state.http import HttpCheck
from surefoot.checks.state.page import PageCheck
from surefoot.checks.state.sql import SqlCheck
from surefoot.checks.state.user import UserCheck
from surefoot.core.checks import StateCheck
from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import CheckOutcome
from surefoot.core.forms import StoredState
from surefoot.core.observation import NativeDialog, Observation, Query
from surefoot.core.protocols import Surface, Tracer
from surefoot.core.results import CheckResult
from surefoot.core.scenario import Scenario
from surefoot.core.variables import UnboundError, bind
from surefoot.core.web_surface import WebSurface
from surefoot.runner.state_reader import (
    NOT_READ,
    CheckReading,
    LiveStateReader,
    ReadRequest,
    RunStateReader,
)
from surefoot.tools.state import sql

_FIRST_PAUSE, _LONGEST_PAUSE = 0.005, 0.2
_SLOW_ROUND = 0.5
"""A round that takes longer is not begun again once the deadline has passed."""
_LAST_READ_SECONDS = 2.0
"""How far past the deadline a read may go on."""
_EARLIER_WRITE_SECONDS = 1.0
_FOR_ANY_USER = ("sql", "file", "download", "command", "function")


class CheckRunner:
    """Holds the evidence of one run. `variables` is live: `read` steps add to it."""

    def __init__(
        self,
        scenario: Scenario,
        surface: Surface,
        web: WebSurface,
        clock: Clock,
        recorder: Tracer,
        variables: Mapping[str, str],
    ) -> None:
        self._checks = scenario.verify
        self._scenario = scenario
        self._surface = surface
        self._web = web
        self._clock = clock
        self._recorder = recorder
        self._variables = variables
        self._before: dict[int, CheckReading] = {}
        self._false_before_step: dict[int, tuple[int, CheckReading]] = {}
        self._stored: tuple[object, StoredState] | None = None
        self._last_round: list[CheckReading] = []
        self.open_writes: tuple[str, ...] = ()
        self.late_dialog: NativeDialog | None = None
        """One that nobody announced, and that no step's look saw."""

    async def read_before_run(self) -> None:
        for check in self._checks:
            await load_libraries(check)
        stored = [at for at, check in enumerate(self._checks) if not isinstance(check, PageCheck)]
        readings = await asyncio.gather(*(self._read(at, self._scenario.url) for at in stored))
        self._before |= zip(stored, readings, strict=True)

    def forget_other_user(self) -> None:
        """What one user was shown before the run says nothing of another."""
        self._before = {at: it for at, it in self._before.items() if it.check.kind in _FOR_ANY_USER}

    async def read_first_page(self) -> None:
        for at, check in enumerate(self._checks):
            if isinstance(check, PageCheck):
                self._before[at] = await self._read(at)
        self.late_dialog = None

    async def read_before_last_step(self, number: int) -> None:
        """One false check is enough, so the slow ones are read only if the others all hold."""
        self._false_before_step.pop(number, None)  # An agent's miss may have had this number.
        # An earlier step's write that lands late must not be taken for the last step's.
        if await self._unanswered_after(_EARLIER_WRITE_SECONDS, lookups=False):
            return
        slow_last = sorted(
            enumerate(self._checks), key=lambda c: c[1].kind in ("command", "reload")
        )
        for at, check in slow_last:
            silent = at in self._before and self._before[at].timed_out
            if not (silent or isinstance(check, PageCheck)):
                # A user's check may be false whenever it has nothing to compare with.
                reading = await self._read(at, compare=isinstance(check, UserCheck))
                if reading.outcome.holds is False:
                    self._false_before_step[number] = at, reading
                    return

    def changed_with_step(self, number: int) -> bool:
        """A check was false just before that step, on the evidence that it ended on."""
        if not (number in self._false_before_step and self._last_round):
            return False
        at, was = self._false_before_step[number]
        return (now := self._last_round[at]).check == was.check and now.is_comparable_to(was)

    async def read_stored(self, afresh: bool) -> StoredState:
        """The last reading stands until a write is sent, or the run is on another page."""
        writes = [write for write in self._web.writes() or () if not write.only_reads]
        moment = self._web.url(), writes
        if afresh or self._stored is None or self._stored[0] != moment:
            checks = [at for at, it in enumerate(self._checks) if not isinstance(it, PageCheck)]
            readings = await asyncio.gather(*(self._read(at, compare=True) for at in checks))
            self._stored = moment, tuple((it.outcome.holds, it.outcome.seen) for it in readings)
        return self._stored[1]

    async def read_after_run(self, *, wait: bool) -> tuple[CheckResult, ...]:
        """Read whole rounds until every check holds in one. Without `wait`, one quick round."""
        started, pause = self._clock.now(), _FIRST_PAUSE
        if wait:
            longest = max(check.within for check in self._checks)
            self.open_writes = await self._unanswered_after(longest, lookups=True)
        answered = self._clock.now()
        while True:
            begun = self._clock.now()
            since = started if self.open_writes else answered
            self._last_round = await self._round(begun - since, wait=wait)
            waiting = [r.check for r in self._last_round if not r.outcome.holds]
            if wait and not waiting:
                await self.catch_up()
            # A write that began during the round may yet undo what the round saw.
            unsettled = not self.open_writes and bool(self._web.pending_writes())
            ended = self._clock.now()
            asked_at = ended if ended > begun + _SLOW_ROUND else begun
            overdue = any(asked_at >= since + check.within for check in waiting or self._checks)
            if not wait or overdue or not (waiting or unsettled):
                break
            await self._clock.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE)
        self.open_writes = tuple(map(str, self._web.pending_writes()))
        return tuple(self._result(at, reading) for at, reading in enumerate(self._last_round))

    async def catch_up(self) -> None:
        """A page answers a look only after it has told of the writes and dialogs before it."""
        if not self._surface.capabilities.noisy:
            with suppress(SurfaceError):
                await self._look(Query(), Deadline.after(self._clock, 0))

    async def _unanswered_after(self, seconds: float, *, lookups: bool) -> tuple[str, ...]:
        """Wait at most that long for the writes to be answered, and name those that are not."""
        deadline = Deadline.after(self._clock, seconds)
        while True:
            waiting = [w for w in self._web.pending_writes() if lookups or not w.is_lookup]
            if not waiting or deadline.expired:
                return tuple(map(str, waiting))
            await self._clock.sleep(0.002)

    async def _round(self, spent: float, *, wait: bool) -> list[CheckReading]:
        longest = max((check.within for check in self._checks), default=0)
        seconds = max(longest - spent, 0) + _LAST_READ_SECONDS
        with self._recorder.span("check", {"surefoot.check": "state"}):
            reads = (
                self._read(at, at_most=seconds if wait else 0, compare=True)
                for at in range(len(self._checks))
            )
            return list(await asyncio.gather(*reads))

    async def _read(
        self, at: int, page: str | None = None, *, at_most: float = math.inf, compare: bool = False
    ) -> CheckReading:
        """`compare` gives the check its reading from before the run."""
        try:
            check = bind(self._checks[at], self._variables)
        except UnboundError as error:
            return CheckReading.unreadable(self._checks[at], str(error))
        deadline = Deadline.after(self._clock, min(check.within, at_most))
        before = self._before.get(at) if compare else None
        request = ReadRequest(check, deadline, before, page, quick=not at_most)
        if isinstance(check, PageCheck):
            return await LiveStateReader(
                request, self._scenario, self._web, self._look
            ).read_check()
        return await RunStateReader(request, self._scenario, self._web).read_check()

    async def _look(self, query: Query, deadline: Deadline) -> Observation:
        seen = await self._surface.look(query, deadline)
        self.late_dialog = self.late_dialog or seen.effects.unannounced_dialog
        return seen

    def _result(self, at: int, reading: CheckReading) -> CheckResult:
        before = self._before.get(at)
        comparable = before is not None and reading.is_comparable_to(before)
        earlier = before.outcome if before and comparable else None
        return _result(reading.check, reading.outcome, earlier)


async def load_libraries(check: StateCheck[Any]) -> None:
    """So that the first read has all of its time. That read reports any error."""
    with suppress(Exception):
        if isinstance(check, HttpCheck):
            from surefoot.tools.state import http

            await http.warm_up(check.url)
        elif isinstance(check, SqlCheck):
            sql.warm_up(check.database)


def unread(checks: Sequence[StateCheck[Any]]) -> tuple[CheckResult, ...]:
    return tuple(_result(check, CheckOutcome(None, NOT_READ.cause), None) for check in checks)


def _result(check: StateCheck[Any], now: CheckOutcome, before: CheckOutcome | None) -> CheckResult:
    return CheckResult(
        kind=check.kind,
        holds=now.holds,
        held_before=before.holds if before else None,
        subject=check.describe(),
        expected=check.expected(),
        seen=now.seen,
        seen_before=before.seen if before else None,
        must_change=check.must_change,
        weak=isinstance(check, PageCheck),
        location=check.location,
    )
