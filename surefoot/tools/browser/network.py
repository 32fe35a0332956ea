"""Which requests are writes: those that the page was not already sending by itself."""

import contextlib
import itertools
import re
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from urllib.parse import urldefrag
from weakref import WeakKeyDictionary

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Request, Response

from surefoot.core.observation import Write
from surefoot.core.urls import is_ignored

_KINDS = frozenset({"document", "fetch", "xhr", "ping"})
_SOCKET, _BEACON = "SOCKET", "BEACON"
_MOST_KEPT = 2000
_PAIRING_SECONDS = 1.0
"""The page announces a request, and the browser reports it. They arrive in either order."""
_LOOKUP_SECONDS = 1.0
"""How long a GET that no action is known to have sent is waited for. It may be a long poll."""
_BURST_SECONDS = 0.1
_FIRST_DATA_SECONDS = 3.0
_DRAWING_SECONDS = 0.03
"""After an answer's headers, for the page to read it and to ask for what it needs next."""


@dataclass(slots=True)
class _LoggedRequest:
    action: int
    method: str
    url: str
    at: float
    traced_to: int | None = None
    signature: int | None = None
    """None until the browser has reported it."""
    page: Page | None = None
    navigation: bool = False
    is_document: bool = False
    beacon: bool = False
    """The page never learns its answer, so that says nothing about what the page shows."""
    open: bool = True
    status: int | None = None
    failure: str | None = None
    content_type: str | None = None
    ended_at: float | None = None
    number: int = field(default_factory=itertools.count().__next__)

    @property
    def is_traced(self) -> bool:
        """It descends from the input before it, unlike a poll that an earlier one began."""
        return self.traced_to == self.action

    def as_write(self, action: int) -> Write:
        unsent = self.signature is None and time.monotonic() - self.at > _PAIRING_SECONDS
        lost = unsent or (self.page is not None and self.page.is_closed())
        return Write(
            self.method,
            self.url,
            traced=self.traced_to == action and not self.beacon,
            open=self.open and not lost,
            status=self.status,
            failure=self.failure,
            navigation=self.navigation,
            content_type=self.content_type,
        )


class WriteLog:
    def __init__(self, ignored: Sequence[str], on_change: Callable[[], None]) -> None:
        self.action = 0
        """The number of the last input, or 0 before the first."""
        self.foreign_pages: set[Page] = set()
        self.loaded_resources = False
        """An image, script or stream was fetched since the last input. That too can be an order."""
        self.sent_beacon = False
        """The last input did."""
        self.navigates_by_itself = False
        """The page said so, of a navigation since the last input."""
        self._ignored = ignored
        self._on_change = on_change
        self._entries: deque[_LoggedRequest] = deque(maxlen=_MOST_KEPT)
        self._unanswered: dict[Request, _LoggedRequest] = {}
        self._by_request: WeakKeyDictionary[Request, _LoggedRequest] = WeakKeyDictionary()
        self._scripts: dict[Request, _LoggedRequest] = {}
        """Those asked for since the last input."""
        self._background: set[int] = set()
        self._untraced: defaultdict[int, list[float]] = defaultdict(list)
        """When each signature was sent since the last input, by no known doing of it."""

    def begin(self, action: int, *, last_was_heard: bool) -> None:
        """What was sent while no input was being handled is the page's own doing."""
        if not last_was_heard:
            self._background.update(key for key, times in self._untraced.items() if times)
        self._untraced.clear()
        self._scripts.clear()
        self.action = action
        self.loaded_resources = self.sent_beacon = self.navigates_by_itself = False

    @property
    def awaits_earlier_reply(self) -> bool:
        """A handler may be waiting for it, to go on from there."""
        return any(entry.action != self.action for entry in self._unanswered.values())

    @property
    def is_fetching(self) -> bool:
        return any(not self._is_background(entry) for entry in self._unanswered.values())

    @property
    def is_loading_script(self) -> bool:
        return any(entry.open for entry in self._scripts.values())

    def awaits_data(self, *, is_target_new: bool, is_new_route: bool) -> bool:
        """Whether a new document has yet to get its first data, or the last input what it shows.

        A target that the input has drawn is what it shows, but a route's form may be drawn before
        its data. A long poll soon ceases to count.
        """
        recent = itertools.takewhile(lambda e: e.action == self.action, reversed(self._entries))
        loads = [entry for entry in recent if not self._is_background(entry)]
        arrived = next((entry.at for entry in loads if entry.navigation), None)
        if arrived is not None or not self.action:
            data = [e for e in loads if e.at > (arrived or 0) and not e.is_document]
            return any(_is_awaited(entry, _FIRST_DATA_SECONDS) for entry in data)
        gets = (e for e in loads if e.method == "GET" and not e.is_document)
        lookups = (e for e in gets if e.is_traced or is_new_route)
        patience = _FIRST_DATA_SECONDS if is_new_route else _LOOKUP_SECONDS
        return (is_new_route or not is_target_new) and any(
            _is_awaited(entry, patience) for entry in (*lookups, *self._scripts.values())
        )

    def writes(self, *, heard: bool) -> dict[int, Write]:
        """Since the last input, by number. If no listener heard it, only its own requests count."""
        recent = []
        for entry in reversed(self._entries):
            if entry.action != self.action or not self.action:
                break
            if entry.traced_to == self.action or (heard and not self._is_background(entry)):
                recent.append(entry)
        return {entry.number: entry.as_write(self.action) for entry in reversed(recent)}

    def of_run(self) -> list[Write]:
        """Every write since the first input, as it stands now."""
        sent = (e for e in self._entries if e.action and not self._is_background(e))
        return [entry.as_write(entry.action) for entry in sent]

    def pending(self) -> list[Write]:
        """The run's writes that have no answer yet."""
        waiting = [e for e in self._entries if e.open and e.action and not self._is_background(e)]
        writes = [(entry, entry.as_write(self.action)) for entry in waiting]
        return [
            write
            for entry, write in writes
            if write.open
            and (entry.is_traced or not write.is_lookup or _age(entry) < _LOOKUP_SECONDS)
        ]

    def action_behind(self, request: Request) -> int | None:
        """The number of the input that it descends from, if that is known."""
        entry = self._by_request.get(request)
        return entry.traced_to if entry else None

    def on_announced(self, action: int, method: str, url: str) -> None:
        """The page says that a task which descends from this action is sending a request."""
        beacon = method == _BEACON
        method, url = "POST" if beacon else method.upper(), urldefrag(url).url
        if self.is_ignored(url):
            return
        self.sent_beacon |= beacon and action == self.action
        entry = self._recent(
            method, url, lambda e: e.traced_to is None and e.action >= action and _age(e) < 0.1
        )
        if entry is None:
            entry = self._add(method, url)
        elif entry.signature is not None and action == entry.action:
            del self._untraced[entry.signature][-1:]
        entry.traced_to, entry.beacon = action, beacon

    def on_request(self, request: Request) -> None:
        page = page_of(request)
        url, method = urldefrag(request.url).url, request.method
        if page in self.foreign_pages or self.is_ignored(url):
            return
        if request.resource_type not in _KINDS and method == "GET":
            self.loaded_resources |= not url.endswith("/favicon.ico")
            if request.resource_type == "script":
                self._scripts[request] = _LoggedRequest(self.action, method, url, time.monotonic())
            return
        navigation = request.is_navigation_request() and not self.navigates_by_itself
        caused = navigation and (method != "GET" or page is None or not request.frame.parent_frame)
        entry = self._reported(method, url, request.post_data_buffer or b"", caused=caused)
        entry.page, entry.navigation = page, caused
        entry.is_document = request.resource_type == "document"
        self._unanswered[request] = self._by_request[request] = entry

    def on_socket_message(self, url: str, payload: str | bytes) -> None:
        if not self.is_ignored(url):
            body = payload.encode(errors="replace") if isinstance(payload, str) else payload
            self._reported(_SOCKET, url, body, caused=False)

    def on_response(self, response: Response) -> None:
        if entry := self._end(response.request):
            entry.status, entry.content_type = response.status, response.headers.get("content-type")

    def on_failure(self, request: Request) -> None:
        if entry := self._end(request):
            entry.failure = request.failure or "failed"

    def _end(self, request: Request) -> _LoggedRequest | None:
        if entry := self._unanswered.pop(request, None) or self._scripts.get(request):
            entry.open, entry.ended_at = False, time.monotonic()
            self._on_change()
        return entry

    def _reported(self, method: str, url: str, body: bytes, *, caused: bool) -> _LoggedRequest:
        announced = self._recent(method, url, lambda e: e.signature is None)
        entry = announced or self._add(method, url)
        # A poll varies in its counters and time stamps. A quantity in a body is no such thing.
        entry.signature = hash((method, re.sub(r"\d+", "", url), re.sub(rb"[\d.]{9,}", b"", body)))
        if caused and self.action:
            entry.traced_to = self.action
        if not entry.is_traced:
            self._untraced[entry.signature].append(entry.at)
        return entry

    def _recent(
        self, method: str, url: str, fits: Callable[[_LoggedRequest], bool]
    ) -> _LoggedRequest | None:
        for entry in reversed(self._entries):
            if _age(entry) > 5 * _PAIRING_SECONDS:
                break
            if (entry.method, entry.url) == (method, url) and fits(entry):
                return entry
        return None

    def _add(self, method: str, url: str) -> _LoggedRequest:
        entry = _LoggedRequest(self.action, method, url, time.monotonic(), open=method != _SOCKET)
        self._entries.append(entry)
        self._on_change()
        return entry

    def _is_background(self, entry: _LoggedRequest) -> bool:
        if entry.is_traced or entry.signature is None:
            return False
        # A queue is flushed once. A poll comes again.
        times = self._untraced.get(entry.signature, [])
        if len(times) >= 3 and times[-1] - times[0] > _BURST_SECONDS:
            self._background.add(entry.signature)
        return entry.signature in self._background

    def is_ignored(self, url: str) -> bool:
        return is_ignored(url, self._ignored)


def _age(entry: _LoggedRequest) -> float:
    return time.monotonic() - entry.at


def _is_awaited(entry: _LoggedRequest, longest: float) -> bool:
    just_ended = entry.ended_at is not None and time.monotonic() - entry.ended_at < _DRAWING_SECONDS
    return (entry.open or just_ended) and not entry.beacon and _age(entry) < longest


def page_of(request: Request) -> Page | None:
    """None for a service worker, and for the first request of a new tab."""
    with contextlib.suppress(PlaywrightError):
        return request.frame.page
    return None
