"""One read of one check: what it may read, how long it may take, and what came of it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urljoin

from surefoot.checks.absence import absent_queries, rests_on_absence, rests_on_state
from surefoot.checks.conditions import judge
from surefoot.checks.state.user import UserCheck
from surefoot.core.checks import StateCheck
from surefoot.core.clock import Deadline
from surefoot.core.conditions import Condition, queries_of
from surefoot.core.downloads import name_fits
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import (
    CheckOutcome,
    Evidence,
    FileContent,
    PageReading,
    PageSearch,
    Unreadable,
    UnreadableError,
    readable,
)
from surefoot.core.observation import Observation, Query
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.core.threads import off_loop
from surefoot.core.web_surface import WebSurface
from surefoot.scenarios.loader import parse_reload
from surefoot.tools.state.reader import StorageReader

NOT_READ = Unreadable("it was not read")
_LEAST_SECONDS = 1.0
"""A read that starts at its deadline still gets this long, or its last poll would always fail."""
_GRACE = 0.5
"""For reads that stop by themselves at the deadline, and can then say why."""


@dataclass(frozen=True)
class _Reload:
    url: str
    condition: Condition
    evidence: Evidence

    @property
    def outcome(self) -> CheckOutcome:
        return _judge_page(self.condition, self.evidence)

    def is_comparable_to(self, earlier: "_Reload") -> bool:
        """A reading that neither waited nor scrolled would have missed what took that to find."""
        if earlier.url != self.url:
            return False
        if isinstance(self.evidence, PageReading) and isinstance(earlier.evidence, Observation):
            at_first = judge(self.condition, self.evidence.at_first)
            return bool(earlier.outcome.holds) or at_first.holds == self.outcome.holds
        return True


@dataclass(frozen=True)
class CheckReading:
    check: StateCheck[Any]
    evidence: object
    outcome: CheckOutcome
    reloads: tuple[_Reload, ...] = ()
    timed_out: bool = False

    @classmethod
    def unreadable(cls, check: StateCheck[Any], cause: str) -> "CheckReading":
        return cls(check, Unreadable(cause), CheckOutcome(None, cause))

    def is_comparable_to(self, earlier: "CheckReading") -> bool:
        """A reading of another page says nothing about this one."""
        return len(self.reloads) == len(earlier.reloads) and all(
            map(_Reload.is_comparable_to, self.reloads, earlier.reloads)
        )


@dataclass(frozen=True)
class ReadRequest:
    check: StateCheck[Any]
    deadline: Deadline
    before: CheckReading | None = None
    """Without it this is a reading from before, which is false only if it surely is."""
    page: str | None = None
    """What `reload` loads, if not the current page."""
    quick: bool = False
    """The run has failed already, so no page is loaded or scrolled."""


class RunStateReader(StorageReader):
    """The `StateReader` that a check gets."""

    def __init__(self, request: ReadRequest, scenario: Scenario, web: WebSurface) -> None:
        self._seconds = max(request.deadline.remaining, _LEAST_SECONDS)
        deadline = Deadline.after(request.deadline.clock, self._seconds)
        super().__init__(scenario, deadline, web.cookies)
        self._request = request
        self._web = web
        self._reloads: list[_Reload] = []
        self._reading_page = asyncio.Lock()

    async def read_check(self) -> CheckReading:
        """Never raises. It ends soon after the deadline, even if the check does not."""
        request, task = self._request, asyncio.create_task(self._read_and_judge())
        try:
            await asyncio.wait([task], timeout=self._seconds)
            async with self._reading_page:  # Reading a page has time limits of its own.
                await asyncio.wait([task], timeout=_GRACE)
            answered = task.done() and not task.cancelled()
        finally:
            if task.cancel():
                await asyncio.wait([task], timeout=_LEAST_SECONDS)  # To kill its command.
        silent = f"there was no answer within {self._seconds:.2g}s"
        reading = task.result() if answered else CheckReading.unreadable(request.check, silent)
        late = isinstance(reading.evidence, Unreadable) and request.deadline.expired
        return replace(reading, reloads=tuple(self._reloads), timed_out=late and not self._reloads)

    async def _read_and_judge(self) -> CheckReading:
        check, earlier = self._request.check, self._request.before
        before = earlier.evidence if earlier else None
        try:
            evidence = readable(await check.read(self, self._deadline))
            if isinstance(check, UserCheck):  # Its `judge` may never return.
                outcome = await off_loop(lambda: check.judge(evidence, before))
            else:
                outcome = check.judge(evidence, before)
        except UnreadableError as error:
            return CheckReading.unreadable(check, str(error))
        except (asyncio.CancelledError, KeyboardInterrupt):
            raise
        except BaseException as error:  # `sys.exit` and `pytest.fail` must not end the run.
            return CheckReading.unreadable(check, excerpt(f"{type(error).__name__}: {error}", 300))
        return CheckReading(check, evidence, outcome)

    async def read_download(self, pattern: str, *, content: bool = True) -> FileContent:
        if (downloads := self._web.downloads()) is None:
            raise UnreadableError("only a browser has downloads")
        fitting = [it for it in downloads if name_fits(pattern, it.name)]
        latest = max(fitting, key=lambda it: it.began, default=None)
        path = await latest.path() if latest else None
        if path is None:
            return FileContent(None)
        if (found := await self.read_file(path, content=content)).text is None:
            raise UnreadableError("the browser keeps its downloads on another machine")
        return found

    async def reload(
        self, condition: Condition | Mapping[str, Any], url: str | None = None
    ) -> CheckOutcome:
        if isinstance(condition, Mapping):
            condition = parse_reload(condition, self._scenario)
        url = urljoin(self._request.page or self._web.url() or "", url or "")
        async with self._reading_page:
            evidence = NOT_READ if self._request.quick else await self._load(condition, url)
        self._reloads.append(reload := _Reload(url, condition, evidence))
        if (outcome := reload.outcome).holds is None:
            raise UnreadableError(outcome.seen)
        return outcome

    async def _load(self, condition: Condition, url: str) -> Evidence:
        check, deadline, before = self._request.check, self._request.deadline, self._request.before
        query, needs_absence = _query(condition), rests_on_absence(condition)
        if not (needs_absence or before or check.must_change):
            return await self._web.reload(url, query, deadline)
        if needs_absence:  # A last round that was cut short would turn false into unreadable.
            deadline = Deadline.after(deadline.clock, check.within)
        search = _search_for(condition)
        for earlier in before.reloads if before else ():
            if earlier.url == url and isinstance(earlier.evidence, PageReading):
                search = replace(search, places={**search.places, **earlier.evidence.places})
        evidence = await self._web.reload(url, query, deadline, search)
        is_last_chance = before and deadline.expired and isinstance(evidence, PageReading)
        if is_last_chance and not (needs_absence or _judge_page(condition, evidence).holds):
            # The search used up the time in which the state may have become right.
            again = await self._web.reload(url, query, deadline)
            return again if _judge_page(condition, again).holds else evidence
        return evidence


class LiveStateReader(RunStateReader):
    """The reader of the `page` check, which alone sees the run's own screen."""

    def __init__(
        self,
        request: ReadRequest,
        scenario: Scenario,
        web: WebSurface,
        look: Callable[[Query, Deadline], Awaitable[Observation]],
    ) -> None:
        super().__init__(request, scenario, web)
        self._look = look

    async def look(self, condition: Condition) -> Observation | Unreadable:
        request, query, search = self._request, _query(condition), _search_for(condition)
        deadline = request.deadline
        may_scroll = not request.quick and (request.before or request.check.must_change)
        try:
            async with self._reading_page:
                while (seen := await self._look(query, deadline)).loading and not deadline.expired:
                    await self._web.changed(deadline)
                if not search.absent:
                    return seen
                scroll_until = deadline if may_scroll else None
                return await self._web.search_lists(seen, search, scroll_until)
        except SurfaceError as error:
            return Unreadable(str(error))


def _query(condition: Condition) -> Query:
    return Query(queries=queries_of(condition), thorough=True)


def _search_for(condition: Condition) -> PageSearch:
    return PageSearch(
        lambda seen: not rests_on_absence(condition) and bool(judge(condition, seen).holds),
        absent_queries(condition),
    )


def _judge_page(condition: Condition, evidence: Evidence) -> CheckOutcome:
    match evidence:
        case Observation():
            return judge(condition, evidence)
        case PageReading(seen):
            outcome = judge(condition, seen)
            if seen.uncertain_because and outcome.holds and rests_on_state(condition):
                return CheckOutcome(None, f"{outcome.seen}, but {seen.uncertain_because}")
            return outcome
        case Unreadable(cause):
            return CheckOutcome(None, cause)
    return evidence
