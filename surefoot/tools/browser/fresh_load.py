"""When a page that was loaded afresh for a `reload` check is complete, and can be believed."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from playwright.async_api import Page, Request, Response, WebSocket

from surefoot.core.clock import Deadline
from surefoot.core.evidence import (
    NOT_ALLOWED,
    NOT_THERE,
    CheckOutcome,
    Evidence,
    PageReading,
    PageSearch,
    Place,
    Unreadable,
)
from surefoot.core.inputs import InputResult
from surefoot.core.observation import Observation
from surefoot.core.targets import ElementQuery
from surefoot.tools.browser.scripts import once

LEAST_SECONDS = 3.0
_SOCKET_SECONDS = 1.0
"""How long a new socket may take to answer. Many never say anything."""
STARTUP_SECONDS = 12.0
"""How long a chain of timers is followed, unless the check's `within` is longer."""
_FIRST_ROUNDS_SECONDS = 3.0
"""A request that is sent again this early may be a second part of the start, and no poll."""
_PAUSE_SECONDS = 0.04
_BUSY = "a part of the page is marked as busy"
_STILL_LOADING = (
    "the page is still loading data from {path} (if it is a long poll, name it in ignore_requests)"
)
_TIMERS = "the page's start-up timers have not ended"


class FreshLoad:
    """Follows the requests by which the page gets what it shows. Make it before navigating."""

    def __init__(
        self, page: Page, url: str, is_ignored: Callable[[str], bool] = lambda _: False
    ) -> None:
        self._url = url
        self._is_ignored = is_ignored
        self._arrived: set[tuple[str, bytes | None]] = set()
        self._open: dict[Request, float] = {}
        """With the time at which each was sent."""
        self._refused: list[str] = []
        self._unanswered_sockets: dict[WebSocket, float] = {}
        self._streams: dict[str, float] = {}
        page.on("websocket", self._on_socket)
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfinished", self._on_finished)
        page.on("requestfailed", self._on_failure)

    @property
    def awaits_data(self) -> bool:
        """A request for what has come once already is a poll."""
        sockets = self._unanswered_sockets.values()
        return bool(self.awaited) or any(time.monotonic() < due for due in sockets)

    @property
    def awaited(self) -> frozenset[str]:
        """The URLs that have been asked for, and have never answered."""
        asked = map(_asked_for, self._open)
        return frozenset(each[0] for each in asked if each not in self._arrived)

    def turn_of(self, url: str) -> str:
        """An open request apart from its cursor or token, which differ from one load to the next.

        It counts those like it that have answered and are open, so page 1 never passes for page 2.
        """
        kind = _without_numbers(url)
        answered = sum(_without_numbers(each) == kind for each, _ in self._arrived)
        waiting = sum(_without_numbers(each.url) == kind for each in self._open)
        return f"{kind} {answered} {waiting}"

    def may_get_more(self, sent_before: float) -> bool:
        """An event stream is new, or a request from before then is open, be it a poll or not."""
        is_new = any(time.monotonic() < due for due in self._streams.values())
        return is_new or any(sent <= sent_before for sent in self._open.values())

    def failure_in(self, result: InputResult) -> Evidence | None:
        """The evidence, if there is no page to read."""
        if result.status in NOT_THERE:
            return CheckOutcome(False, f"the page answered {result.status}")
        if result.problem or (result.status or 0) >= 400:
            return Unreadable(result.problem or f"{self._url} answered {result.status}")
        return None

    def why_incomplete(self, seen: Observation, *, data_arrived: bool) -> str | None:
        if _path(seen.url or self._url) != _path(self._url):
            return f"the page led on to {seen.url}"
        if self._refused:
            return f"the page could not load {self._refused[0]}"
        return None if data_arrived else "the page is still loading data"

    def _on_request(self, request: Request) -> None:
        is_frame = request.resource_type == "document" and request.frame.parent_frame is not None
        is_data = request.resource_type in ("fetch", "xhr", "script")
        if (is_frame or is_data) and not self._is_ignored(request.url):
            self._open[request] = time.monotonic()
        elif request.resource_type == "eventsource" and not self._is_ignored(request.url):
            self._streams.setdefault(request.url, time.monotonic() + _SOCKET_SECONDS)

    def _on_socket(self, socket: WebSocket) -> None:
        if not self._is_ignored(socket.url):
            unanswered, due = self._unanswered_sockets, time.monotonic() + _SOCKET_SECONDS
            unanswered[socket] = due
            socket.on("framesent", lambda _: unanswered.update({socket: due}))
            socket.on("framereceived", lambda _: unanswered.update({socket: 0.0}))

    def _on_finished(self, request: Request) -> None:
        if request in self._open:
            del self._open[request]
            self._arrived.add(_asked_for(request))

    def _on_response(self, response: Response) -> None:
        is_refusal = response.status in NOT_ALLOWED or response.status >= 500
        if is_refusal and response.request in self._open:
            self._refused.append(response.url)

    def _on_failure(self, request: Request) -> None:
        if request in self._open and request.resource_type in ("fetch", "xhr"):
            self._refused.append(request.url)
        self._open.pop(request, None)


@dataclass(frozen=True, slots=True)
class PendingWork:
    """What one document has yet to do."""

    timers: int = 0
    """Those that run once."""
    rounds: int = 0
    """Early rounds of polls. They are waited for, but do not make a reading incomplete."""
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
        self._turns: dict[str, str] = {}

    async def is_running(self) -> bool:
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
        self._turns = {url: self._load.turn_of(url) for url in self._load.awaited}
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
        page_search: PageSearch,
    ) -> PageReading:
        """Unfinished work makes it incomplete, unless all showed despite it before the run."""
        earlier = [page_search.places.get(wanted) for wanted in page_search.absent]
        each = [place.shown_despite if place else frozenset() for place in earlier]
        excused = frozenset.intersection(*each) if each else frozenset()
        left = {work for work in self._unfinished - excused if self._turns.get(work) not in excused}
        why = self._load.why_incomplete(seen, data_arrived=True)
        if not why and (loading := left - {_TIMERS, _BUSY}):
            why = _STILL_LOADING.format(path=urlsplit(min(loading)).path)
        why = why or min(left, default=None)
        despite = self._unfinished.union(self._turns.values())
        places = {p: replace(at, shown_despite=despite) for p, at in places.items()}
        return PageReading(mark_incomplete(seen, why) if why else seen, first, places)


def startup_script() -> str:
    return once("startup")


def _asked_for(request: Request) -> tuple[str, bytes | None]:
    """Without the time stamp that keeps a poll out of caches."""
    return re.sub(r"=[\d.]{10,}", "=", request.url), request.post_data_buffer


def _without_numbers(url: str) -> str:
    """Without the values in its query that have a digit."""
    address, _, query = url.partition("?")
    pairs = (pair.partition("=") for pair in query.split("&"))
    kept = (name if re.search(r"\d", value) else f"{name}={value}" for name, _, value in pairs)
    return f"{address}?{'&'.join(kept)}"


def mark_incomplete(seen: Observation, why: str) -> Observation:
    """What a sign-in page or an error page lacks proves nothing about the page that was meant."""
    found = {
        wanted: replace(matches, incomplete_because=why) for wanted, matches in seen.found.items()
    }
    return replace(seen, found=found, uncertain_because=why)


def _path(url: str) -> str:
    """An app may route by the fragment, as in `/#/login`."""
    parts = urlsplit(url)
    route = parts.fragment.lstrip("!").partition("?")[0]
    return parts.path.rstrip("/") + (route.rstrip("/") if route.startswith("/") else "")
