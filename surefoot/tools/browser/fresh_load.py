"""How far a page that was loaded afresh for a `reload` check can be believed."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlsplit

from playwright.async_api import Page, Request, Response, WebSocket

from surefoot.core.evidence import NOT_ALLOWED, NOT_THERE, Evidence, FunctionAnswer, Unreadable
from surefoot.core.inputs import InputResult
from surefoot.core.observation import Observation

LEAST_SECONDS = 3.0
_SOCKET_SECONDS = 1.0
"""How long a new socket may take to answer. Many never say anything."""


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

    def may_get_more(self, sent_before: float) -> bool:
        """An event stream is new, or a request from before then is open, be it a poll or not."""
        is_new = any(time.monotonic() < due for due in self._streams.values())
        return is_new or any(sent <= sent_before for sent in self._open.values())

    def failure_in(self, receipt: InputResult) -> Evidence | None:
        """The evidence, if there is no page to read."""
        if receipt.status in NOT_THERE:
            return FunctionAnswer(False, f"the page answered {receipt.status}")
        if receipt.problem or (receipt.status or 0) >= 400:
            return Unreadable(receipt.problem or f"{self._url} answered {receipt.status}")
        return None

    def doubt_about(self, seen: Observation, *, data_arrived: bool) -> str | None:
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


def _asked_for(request: Request) -> tuple[str, bytes | None]:
    """Without the time stamp that keeps a poll out of caches."""
    return re.sub(r"=[\d.]{10,}", "=", request.url), request.post_data_buffer


def doubting_absence(seen: Observation, why: str) -> Observation:
    """What a sign-in page or an error page lacks proves nothing about the page that was meant."""
    found = {
        probe: replace(matches, incomplete_because=why) for probe, matches in seen.found.items()
    }
    return replace(seen, found=found, doubt=why)


def _path(url: str) -> str:
    """An app may route by the fragment, as in `/#/login`."""
    parts = urlsplit(url)
    route = parts.fragment.lstrip("!").partition("?")[0]
    return parts.path.rstrip("/") + (route.rstrip("/") if route.startswith("/") else "")
