"""Reading the state checks: before the run, before its last step, and after it."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urljoin

from surefoot.checks.absence import absent_probes, rests_on_absence, rests_on_state
from surefoot.checks.conditions import judge
from surefoot.checks.state import describe_check, judge_store
from surefoot.core.clock import Clock, Deadline
from surefoot.core.conditions import probes_of
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import (
    CheckOutcome,
    Evidence,
    FunctionAnswer,
    PageCheck,
    PageReading,
    ReloadCheck,
    Scrutiny,
    StateCheck,
    Unreadable,
)
from surefoot.core.observation import NativeDialog, Observation, Query
from surefoot.core.protocols import Tracer
from surefoot.core.results import CheckResult
from surefoot.core.scenario import Scenario
from surefoot.core.variables import UnboundError, bind
from surefoot.runner.venue import Venue
from surefoot.tools.state.reader import StateReader

_FIRST_PAUSE, _LONGEST_PAUSE = 0.005, 0.2
_SLOW_ROUND = 0.5
"""A round that takes longer is not begun again once the deadline has passed."""
_LAST_READ_SECONDS = 2.0
"""How far past the deadline a read may go on."""
_EARLIER_WRITE_SECONDS = 1.0
_NOT_READ = Unreadable("it was not read")


@dataclass(frozen=True)
class _Reading:
    check: StateCheck
    evidence: Evidence
    finding: CheckOutcome
    page: str | None = None
    """The URL that a `reload` read. A reading of another page says nothing about this one."""
    timed_out: bool = False

    def is_comparable_to(self, earlier: "_Reading") -> bool:
        """A reading that neither waited nor scrolled would have missed what took that to find."""
        if earlier.page != self.page:
            return False
        if isinstance(self.evidence, PageReading) and isinstance(earlier.evidence, Observation):
            assert isinstance(self.check, ReloadCheck)
            at_first = judge(self.check.condition, self.evidence.at_first)
            return bool(earlier.finding.holds) or at_first.holds == self.finding.holds
        return True


class CheckRunner:
    """Holds the evidence of one run. `variables` is live: `read` steps add to it."""

    def __init__(
        self,
        scenario: Scenario,
        venue: Venue,
        clock: Clock,
        recorder: Tracer,
        variables: Mapping[str, str],
    ) -> None:
        self._checks = scenario.verify
        self._first_url = scenario.url
        self._venue = venue
        self._clock = clock
        self._recorder = recorder
        self._variables = variables
        self._reader = StateReader(scenario, venue.cookies)
        self._before: dict[int, _Reading] = {}
        self._false_before_last: _Reading | None = None
        self._last_round: list[_Reading] = []
        self.open_writes: tuple[str, ...] = ()
        self.late_dialog: NativeDialog | None = None
        """One that nobody announced, and that no step's look saw."""

    async def aclose(self) -> None:
        await self._reader.aclose()

    async def read_before_run(self) -> None:
        await self._reader.prepare(self._checks)
        stored = {at: c for at, c in enumerate(self._checks) if not isinstance(c, PageCheck)}
        readings = await asyncio.gather(*(self._read(c, self._first_url) for c in stored.values()))
        self._before |= zip(stored, readings, strict=True)

    async def read_first_page(self) -> None:
        for at, check in enumerate(self._checks):
            if isinstance(check, PageCheck):
                self._before[at] = await self._read(check)
        self.late_dialog = None

    async def read_before_last_step(self) -> None:
        """One false check is enough, so the dear ones are read only if the others all hold."""
        self._false_before_last = None  # A driver that cannot know its last step asks each time.
        # An earlier step's write that lands late must not be taken for the last step's.
        if await self._unanswered_after(_EARLIER_WRITE_SECONDS, lookups=False):
            return
        dear_last = sorted(
            enumerate(self._checks), key=lambda c: c[1].kind in ("command", "reload")
        )
        for at, check in dear_last:
            silent = at in self._before and self._before[at].timed_out
            if not (silent or isinstance(check, PageCheck)):
                reading = await self._read(check)
                if reading.finding.holds is False:
                    self._false_before_last = reading
                    return

    @property
    def changed_with_last_step(self) -> bool:
        """A check was false just before the last step, on the evidence that it ended on."""
        was = self._false_before_last
        return was is not None and any(
            now.check == was.check and now.is_comparable_to(was) for now in self._last_round
        )

    async def read_after_run(self, *, wait: bool) -> tuple[CheckResult, ...]:
        """Read whole rounds until every check holds in one. Without patience, one quick round."""
        started, pause = self._clock.now(), _FIRST_PAUSE
        if wait:
            longest = max(check.within for check in self._checks)
            self.open_writes = await self._unanswered_after(longest, lookups=True)
        answered = self._clock.now()
        while True:
            begun = self._clock.now()
            since = started if self.open_writes else answered
            self._last_round = await self._round(begun - since, wait=wait)
            waiting = [r.check for r in self._last_round if not r.finding.holds]
            if wait and not waiting:
                await self.catch_up()
            # A write that began during the round may yet undo what the round saw.
            unsettled = not self.open_writes and bool(self._venue.pending_writes())
            ended = self._clock.now()
            asked_at = ended if ended > begun + _SLOW_ROUND else begun
            overdue = any(asked_at >= since + check.within for check in waiting or self._checks)
            if not wait or overdue or not (waiting or unsettled):
                break
            await self._clock.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE)
        self.open_writes = tuple(map(str, self._venue.pending_writes()))
        return tuple(self._result(at, reading) for at, reading in enumerate(self._last_round))

    async def catch_up(self) -> None:
        """A page answers a look only after it has told of the writes and dialogs before it."""
        if not self._venue.surface.capabilities.noisy:
            with suppress(SurfaceError):
                await self._look(Query(), Deadline.after(self._clock, 0))

    async def _unanswered_after(self, seconds: float, *, lookups: bool) -> tuple[str, ...]:
        """Wait at most that long for the writes to be answered, and name those that are not."""
        deadline = Deadline.after(self._clock, seconds)
        while True:
            waiting = [w for w in self._venue.pending_writes() if lookups or not w.is_lookup]
            if not waiting or deadline.expired:
                return tuple(map(str, waiting))
            await self._clock.sleep(0.002)

    async def _round(self, spent: float, *, wait: bool) -> list[_Reading]:
        longest = max((check.within for check in self._checks), default=0)
        seconds = max(longest - spent, 0) + _LAST_READ_SECONDS
        with self._recorder.span("check", {"surefoot.check": "state"}):
            reads = (
                self._read(check, at_most=seconds if wait else 0, since=self._before.get(at))
                for at, check in enumerate(self._checks)
            )
            return list(await asyncio.gather(*reads))

    async def _read(
        self,
        check: StateCheck,
        page: str | None = None,
        *,
        at_most: float = math.inf,
        since: _Reading | None = None,
    ) -> _Reading:
        """Without `since` it is a reading from before, which is false only if it surely is."""
        try:
            check = bind(check, self._variables)
        except UnboundError as error:
            return _Reading(check, Unreadable(str(error)), CheckOutcome(None, str(error)))
        deadline = Deadline.after(self._clock, min(check.within, at_most))
        if not isinstance(check, ReloadCheck | PageCheck):
            evidence = await self._reader.read(check, deadline)
            finding = judge_store(check, evidence, since.evidence if since else None)
            timed_out = isinstance(evidence, Unreadable) and deadline.expired
            return _Reading(check, evidence, finding, None, timed_out)
        if isinstance(check, PageCheck):
            may_scroll = bool(at_most) and (since is not None or check.must_change)
            evidence = await self._read_screen(check, deadline, may_scroll=may_scroll)
        else:
            page = urljoin(page or self._venue.url() or "", check.url or "")
            evidence = await self._reload(check, page, deadline, since) if at_most else _NOT_READ
        return _Reading(check, evidence, _judge_screen(check, evidence), page)

    async def _reload(
        self, check: ReloadCheck, page: str, deadline: Deadline, since: _Reading | None
    ) -> Evidence:
        query, needs_absence = _query(check), rests_on_absence(check.condition)
        if not (needs_absence or since or check.must_change):
            return await self._venue.read_reloaded(page, query, deadline)
        if needs_absence:  # A last round that was cut short would turn false into unreadable.
            deadline = Deadline.after(self._clock, check.within)
        scrutiny = _scrutiny(check)
        if since and since.page == page and isinstance(since.evidence, PageReading):
            scrutiny = replace(scrutiny, places=since.evidence.places)
        evidence = await self._venue.read_reloaded(page, query, deadline, scrutiny)
        is_last_chance = since and deadline.expired and isinstance(evidence, PageReading)
        if is_last_chance and not (needs_absence or _judge_screen(check, evidence).holds):
            # The search used up the time in which the state may have become right.
            again = await self._venue.read_reloaded(page, query, deadline)
            return again if _judge_screen(check, again).holds else evidence
        return evidence

    async def _read_screen(
        self, check: PageCheck, deadline: Deadline, *, may_scroll: bool
    ) -> Evidence:
        query, scrutiny = _query(check), _scrutiny(check)
        try:
            while (seen := await self._look(query, deadline)).loading and not deadline.expired:
                await self._venue.surface.changed(deadline)
            if scrutiny.absent:
                return await self._venue.search_lists(
                    seen, scrutiny, deadline if may_scroll else None
                )
        except SurfaceError as error:
            return Unreadable(str(error))
        return seen

    async def _look(self, query: Query, deadline: Deadline) -> Observation:
        seen = await self._venue.surface.look(query, deadline)
        self.late_dialog = self.late_dialog or seen.effects.unannounced_dialog
        return seen

    def _result(self, at: int, reading: _Reading) -> CheckResult:
        before = self._before.get(at)
        comparable = before is not None and reading.is_comparable_to(before)
        earlier = before.finding if before and comparable else None
        return _result(reading.check, reading.finding, earlier)


def unread(checks: Sequence[StateCheck]) -> tuple[CheckResult, ...]:
    return tuple(_result(check, CheckOutcome(None, _NOT_READ.cause), None) for check in checks)


def _result(check: StateCheck, now: CheckOutcome, before: CheckOutcome | None) -> CheckResult:
    subject, expected = describe_check(check)
    return CheckResult(
        kind=check.kind,
        holds=now.holds,
        held_before=before.holds if before else None,
        subject=subject,
        expected=expected,
        seen=now.seen,
        seen_before=before.seen if before else None,
        must_change=check.must_change,
        weak=isinstance(check, PageCheck),
        location=check.location,
    )


def _query(check: ReloadCheck | PageCheck) -> Query:
    return Query(probes=probes_of(check.condition), thorough=True)


def _scrutiny(check: ReloadCheck | PageCheck) -> Scrutiny:
    condition = check.condition
    return Scrutiny(
        lambda seen: not rests_on_absence(condition) and bool(judge(condition, seen).holds),
        absent_probes(condition),
    )


def _judge_screen(check: ReloadCheck | PageCheck, evidence: Evidence) -> CheckOutcome:
    match evidence:
        case Observation():
            return judge(check.condition, evidence)
        case PageReading(seen):
            finding = judge(check.condition, seen)
            if seen.doubt and finding.holds and rests_on_state(check.condition):
                return CheckOutcome(None, f"{finding.seen}, but {seen.doubt}")
            return finding
        case FunctionAnswer(holds, detail):
            return CheckOutcome(holds, detail)
    assert isinstance(evidence, Unreadable)
    return CheckOutcome(None, evidence.cause)
