"""What a page's console and network said during one visit."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from playwright.async_api import ConsoleMessage as BrowserMessage
from playwright.async_api import Error, Frame, Page, Request, Response

from surefoot.core.sweep import ConsoleMessage, FailedRequest, RouteResponse
from surefoot.core.urls import origin_of

_Item = TypeVar("_Item")

_MOST_KEPT = 2000
_LONGEST_MESSAGE = 4000
_DATA = ("fetch", "xhr")
_NEVER_AWAITED = ("eventsource", "media", "ping", "manifest", "websocket")
_ROUNDS = 3  # A request that has been answered this often is a poll.
_BODY_SECONDS = 0.5  # A stream never ends, and nor does a body that the page does not read.
_CHANNEL_SECONDS = 0.5  # Time for a socket or a worker to bring its first news.
_FORMAT_MARKS = re.compile(r"^(?:%[sdoOc]\s*)+")
_STACK_URL = re.compile(r"(https?://[^\s)]+?):\d+:\d+")


class VisitLog:
    """Listens from `start` to `stop`. What the tab's last page says on its way out is ignored."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.arrived = False
        self._answered: Counter[tuple[str, str]] = Counter()
        self._seen: dict[Request, int | None] = {}
        self._awaited: set[object] = set()
        self._channels = 0
        self._console: dict[ConsoleMessage, None] = {}
        self._exceptions: dict[ConsoleMessage, None] = {}
        self._failed: dict[FailedRequest, None] = {}
        self.answers: list[RouteResponse] = []
        self.navigation_failure: str | None = None
        self.flooded = False
        """Something was not kept, for lack of room."""
        self.activity = 0
        """Grows whenever something that is waited for starts or ends."""
        self._listeners = {
            "framenavigated": self._on_navigated,
            "request": self._on_request,
            "response": self._on_response,
            "requestfinished": self._release,
            "requestfailed": self._on_failed,
            "console": self._on_console,
            "pageerror": self._on_exception,
            "websocket": self._on_channel,
            "worker": self._on_channel,
        }

    def start(self) -> None:
        for event, listener in self._listeners.items():
            self._page.on(event, listener)  # type: ignore[call-overload]

    def stop(self) -> None:
        for event, listener in self._listeners.items():
            self._page.remove_listener(event, listener)

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    @property
    def console(self) -> tuple[ConsoleMessage, ...]:
        return self._own(self._console)

    @property
    def exceptions(self) -> tuple[ConsoleMessage, ...]:
        return self._own(self._exceptions)

    @property
    def failed_requests(self) -> tuple[FailedRequest, ...]:
        """Data may be slow on purpose, as a long poll is. A part of the page may not."""
        late = (r for r in self._unanswered() if r.resource_type not in (*_DATA, "other"))
        return (
            *self._failed,
            *(FailedRequest(r.url, r.resource_type, None, "no answer") for r in late),
        )

    @property
    def open_requests(self) -> tuple[str, ...]:
        return tuple(sorted(r.url for r in self._unanswered() if r.resource_type in _DATA))

    def _unanswered(self) -> list[Request]:
        return [r for r, status in self._seen.items() if status is None and r in self._awaited]

    def _own(self, messages: Iterable[ConsoleMessage]) -> tuple[ConsoleMessage, ...]:
        """Without those of a frame that is embedded from another origin."""
        urls = [frame.url for frame in self._page.frames if frame.url.startswith("http")]
        foreign = set(map(origin_of, urls)) - {origin_of(self._page.url)}
        return tuple(
            m for m in messages if not m.source.startswith(tuple(f"{o}/" for o in foreign))
        )

    def _is_document(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame == self._page.main_frame

    def _on_navigated(self, frame: Frame) -> None:
        self.arrived |= frame == self._page.main_frame and bool(self.answers)

    def _on_request(self, request: Request) -> None:
        if self._is_document(request):
            self._awaited.clear()  # The requests of a page that is left may never end.
        elif not self.arrived or not request.url.startswith("http"):
            return
        self._seen[request] = None
        if request.resource_type == "eventsource":
            self._on_channel(request)
        if request.resource_type not in _NEVER_AWAITED and self._answered[_kind(request)] < _ROUNDS:
            self._awaited.add(request)
            self.activity += 1

    def _on_response(self, response: Response) -> None:
        request = response.request
        if request not in self._seen:
            return
        self._seen[request] = response.status
        self._answered[_kind(request)] += 1
        if self._is_document(request):
            self.answers.append(RouteResponse(response.url, response.status))
        elif response.status >= 400:
            self._keep_failure(request, response.status)
        elif request.resource_type == "stylesheet" and _is_page(response):
            # A server that answers every path with the app's page hides a missing file.
            self._keep_failure(request, None, "HTML, not CSS")
        if request.resource_type in (*_DATA, "other"):
            asyncio.get_running_loop().call_later(_BODY_SECONDS, self._release, request)

    def _on_failed(self, request: Request) -> None:
        self._release(request)
        cause = request.failure or "failed"
        if request not in self._seen or "ERR_ABORTED" in cause or (self._seen[request] or 0) >= 400:
            return
        if self._is_document(request):
            self.navigation_failure = cause
        else:
            self._keep_failure(request, None, cause)

    def _on_channel(self, channel: object) -> None:
        self._channels += 1
        if self.arrived and self._channels <= _ROUNDS:
            self._awaited.add(channel)
            self.activity += 1
            asyncio.get_running_loop().call_later(_CHANNEL_SECONDS, self._release, channel)

    def _release(self, awaited: object) -> None:
        if awaited in self._awaited:
            self._awaited.remove(awaited)
            self.activity += 1

    def _on_console(self, message: BrowserMessage) -> None:
        # The browser's own note of a failed request says less than the request does.
        about_request = message.text.startswith("Failed to load resource") and not message.args
        if self.arrived and message.type in ("error", "assert") and not about_request:
            text = _FORMAT_MARKS.sub("", message.text[:_LONGEST_MESSAGE])
            self._keep(self._console, ConsoleMessage(text, message.location.get("url", "")))

    def _on_exception(self, error: Error) -> None:
        if self.arrived:
            text = f"{error.name}: {error.message}" if error.name else error.message
            source = _STACK_URL.search(error.stack or "")
            message = ConsoleMessage(text[:_LONGEST_MESSAGE], source[1] if source else "")
            self._keep(self._exceptions, message)

    def _keep_failure(self, request: Request, status: int | None, cause: str = "") -> None:
        self._keep(self._failed, FailedRequest(request.url, request.resource_type, status, cause))

    def _keep(self, kept: dict[_Item, None], item: _Item) -> None:
        if item in kept or len(kept) < _MOST_KEPT:
            kept[item] = None
        else:
            self.flooded = True


def _kind(request: Request) -> tuple[str, str]:
    """What makes two requests rounds of one poll. Pictures may differ by their query alone."""
    polled = request.resource_type in _DATA
    return request.method, request.url.partition("?")[0] if polled else request.url


def _is_page(response: Response) -> bool:
    return response.status == 200 and "text/html" in response.headers.get("content-type", "")
