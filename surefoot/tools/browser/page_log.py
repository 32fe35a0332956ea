"""A browser's console messages, uncaught exceptions and requests. No step waits for them."""

import asyncio
import re
from collections.abc import Callable
from contextlib import ExitStack, suppress

from playwright.async_api import BrowserContext, ConsoleMessage, Request, Response, WebError
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock, Deadline
from surefoot.core.credentials import Credentials
from surefoot.core.inputs import EnterText, Input
from surefoot.core.page_log import (
    ConsoleEntry,
    NetworkRequest,
    OmittedEntries,
    PageException,
    PageLogEntry,
    UrlChange,
)
from surefoot.core.secrets import Secrets
from surefoot.tools.browser.error_texts import ErrorTexts
from surefoot.tools.browser.log_limits import Entry, LogQuota, storable, text_of_html
from surefoot.tools.browser.network import WriteLog, page_of

_BATCH_SECONDS = 0.25
_COOKIES_SECONDS = 1.5
_LARGEST_BODY = 256_000
_MOST_OPEN = 2000
_MOST_QUOTED = 3
_LONGEST_QUOTE = 300
_DATA_KINDS = ("document", "fetch", "xhr")
"""Asked for the body of any other kind, Playwright may send the request a second time."""
_TEXT_TYPE = re.compile(r"json|xml$|text/(?:plain|csv)|urlencoded")


class BrowserPageLog:
    """A `core.page_log.PageLog`."""

    def __init__(
        self,
        context: BrowserContext,
        writes: WriteLog,
        secrets: Secrets,
        clock: Clock,
        error_texts: ErrorTexts | None = None,
    ) -> None:
        """Without `error_texts`, the document is never read."""
        self._context = context
        self._writes = writes
        self._clock = clock
        self._error_texts = error_texts
        self._credentials = Credentials(secrets)
        self._listeners: list[Callable[[PageException | NetworkRequest], None]] = []
        self._store: Callable[[PageLogEntry], None] | None = None
        self._input_times: dict[int | None, float] = {}
        self._thrown: list[str] = []
        self._url: str | None = None
        self._open: dict[Request, NetworkRequest] = {}
        self._responses: dict[Request, Response] = {}
        self._routine, self._important = LogQuota(), LogQuota()
        self._ready: list[Entry] = []
        self._omitted: dict[int, OmittedEntries] = {}
        self._body_reads: set[asyncio.Task[None]] = set()
        self._batch: asyncio.Task[None] | None = None

    def listen(self, listeners: ExitStack) -> None:
        for event, listener in {
            "console": self._on_console,
            "weberror": self._on_error,
            "request": self._on_request,
            "response": self._on_response,
            "requestfinished": self._on_finished,
            "requestfailed": self._on_failed,
        }.items():
            self._context.on(event, listener)  # type: ignore[call-overload]
            listeners.callback(self._context.remove_listener, event, listener)

    def subscribe(self, listener: Callable[[PageException | NetworkRequest], None]) -> None:
        self._listeners.append(listener)

    def record(self, store: Callable[[PageLogEntry], None]) -> None:
        self._store = store

    async def flush(self, deadline: Deadline, *, failed: bool) -> None:
        if (store := self._store) is None:
            return
        try:
            if self._body_reads:
                await asyncio.wait(self._body_reads, timeout=deadline.remaining)
            for request in list(self._open):
                self._close(request)
            for quota in (self._routine, self._important):
                while quota.held:
                    (self._ready.append if failed else self._omit)(quota.held.popleft())
            await self._store_ready()
        finally:
            self._store = None
            if self._error_texts:
                self._error_texts.stop()
            for task in filter(None, (self._batch, *self._body_reads)):
                task.cancel()
        for omitted in self._omitted.values():
            store(omitted)

    async def error_texts(self, deadline: Deadline) -> list[str]:
        texts = await self._error_texts.read(deadline) if self._error_texts else []
        return self._quote(texts) if texts and await self._read_cookies() else []

    def begin_input(self, event: Input) -> None:
        self._input_times[self._writes.action] = self._clock.now()
        self._thrown = []
        self._routine.begin_input()
        self._important.begin_input()
        if self._error_texts and self._store:
            self._error_texts.begin_input()
        gesture = event.gesture
        if isinstance(gesture, EnterText) and gesture.on.element.widget == "password":
            self._credentials.add_password(gesture.text)

    def thrown(self) -> tuple[str, ...]:
        """The first uncaught exceptions since the last input."""
        return tuple(self._quote(self._thrown))

    def note_url(self, url: str | None) -> None:
        if url and url != self._url:
            self._url = url
            self._keep(UrlChange(at=self._clock.now(), url=url))

    def _quote(self, texts: list[str]) -> list[str]:
        return [self._credentials.hide(text, _LONGEST_QUOTE) for text in texts[:_MOST_QUOTED]]

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.page not in self._writes.foreign_pages:
            place = message.location
            source = f"{place['url']}:{place['lineNumber'] + 1}" if place["url"] else None
            now = self._clock.now()
            self._keep(ConsoleEntry(at=now, level=message.type, text=message.text, source=source))

    def _on_error(self, event: WebError) -> None:
        if event.page in self._writes.foreign_pages:
            return
        error = event.error
        text = ": ".join(filter(None, (error.name, error.message)))
        lines = (error.stack or "").splitlines()
        stack = "\n".join(line.strip() for line in lines if line.startswith("    at "))
        thrown = PageException(at=self._clock.now(), text=text, stack=stack)
        if len(self._thrown) < _MOST_QUOTED and text not in self._thrown:
            self._thrown.append(text)
        self._tell(thrown)
        self._keep(thrown)

    def _on_request(self, request: Request) -> None:
        if not request.url.startswith("http") or page_of(request) in self._writes.foreign_pages:
            return
        self._credentials.add_headers(request.headers)
        if len(self._open) >= _MOST_OPEN:
            self._close(next(iter(self._open)))
        self._open[request] = NetworkRequest(
            at=self._clock.now(), method=request.method, url=request.url, kind=request.resource_type
        )

    def _on_response(self, response: Response) -> None:
        request, content_type = response.request, response.headers.get("content-type")
        if request in self._open:
            self._responses[request] = response
        self._answered(request, status=response.status, content_type=content_type)

    def _on_failed(self, request: Request) -> None:
        if request not in self._responses:  # A page may drop an answer that it has no use for.
            self._answered(request, failure=request.failure or "failed")
        self._close(request)

    def _answered(self, request: Request, **answer: object) -> None:
        if page_of(request) in self._writes.foreign_pages or not request.url.startswith("http"):
            return
        now = self._clock.now()
        entry = self._open.get(request) or NetworkRequest(
            at=now, method=request.method, url=request.url, kind=request.resource_type
        )
        timing = {"duration_ms": round((now - entry.at) * 1000), "input_at": self._cause(request)}
        self._open[request] = entry = entry.model_copy(update={**answer, **timing})
        self._tell(entry)

    def _on_finished(self, request: Request) -> None:
        entry, response = self._open.get(request), self._responses.get(request)
        is_wanted = self._store and entry and _has_text(entry, request)
        if is_wanted and entry and response and self._quota_of(entry).take_body():
            task = asyncio.create_task(self._read_body(entry, response))
            self._body_reads.add(task)
            task.add_done_callback(self._body_reads.discard)
        else:
            self._close(request)

    async def _read_body(self, entry: NetworkRequest, response: Response) -> None:
        request, body = response.request, None
        with suppress(PlaywrightError, ValueError):  # The browser drops it when the page goes.
            length = response.headers.get("content-length")
            if int(length or (await request.sizes())["responseBodySize"]) <= _LARGEST_BODY:
                text = (await response.body())[:_LARGEST_BODY].decode(errors="replace")
                if entry.went_wrong:  # An error page may quote a cookie that has gone since.
                    self._credentials.add_headers(await request.all_headers())
                body = text_of_html(text) if _is_html(entry) else text
        self._close(request, body)

    def _close(self, request: Request, body: str | None = None) -> None:
        self._responses.pop(request, None)
        if entry := self._open.pop(request, None):
            bodies = {"request_body": _sent_text(request), "response_body": body or None}
            self._keep(entry.model_copy(update={**bodies, "input_at": self._cause(request)}))

    def _cause(self, request: Request) -> float | None:
        return self._input_times.get(self._writes.action_behind(request))

    def _tell(self, event: PageException | NetworkRequest) -> None:
        for listener in self._listeners:
            listener(event)

    def _quota_of(self, entry: Entry) -> LogQuota:
        match entry:
            case ConsoleEntry():
                return self._important if entry.level == "error" else self._routine
            case NetworkRequest():
                return self._important if entry.is_write or entry.went_wrong else self._routine
        return self._important

    def _keep(self, entry: Entry) -> None:
        if self._store is None:
            return
        quota = self._quota_of(entry)
        # A URL is noted at most once a look, and a missing one would leave a wrong one standing.
        if isinstance(entry, UrlChange) or quota.take(entry):
            self._ready.append(entry)
            self._batch = self._batch or asyncio.create_task(self._store_soon())
            return
        if len(quota.held) == quota.held.maxlen:
            self._omit(quota.held[0])
        quota.held.append(entry)

    def _omit(self, entry: Entry) -> None:
        """Counted by the input that it followed."""
        times = reversed(self._input_times.items())
        action = next((action for action, at in times if at <= entry.at), None) or 0
        before = self._omitted.get(action) or OmittedEntries(at=entry.at, count=0)
        self._omitted[action] = OmittedEntries(at=before.at, count=before.count + 1)

    async def _store_soon(self) -> None:
        while self._ready:
            await asyncio.sleep(_BATCH_SECONDS)
            await self._store_ready()
        self._batch = None

    async def _store_ready(self) -> None:
        """An entry waits for the cookies of its time, and is left out if they cannot be read."""
        last = self._ready[-1] if self._ready else None
        is_safe = last is not None and await self._read_cookies()
        # A flush may have stored some meanwhile, and later ones wait for the next reading.
        count = next((at for at, entry in enumerate(self._ready, 1) if entry is last), 0)
        batch, self._ready = self._ready[:count], self._ready[count:]
        for entry in batch:
            if is_safe and self._store:
                self._store(storable(entry, self._credentials))
            else:
                self._omit(entry)

    async def _read_cookies(self) -> bool:
        with suppress(PlaywrightError, TimeoutError):
            for cookie in await asyncio.wait_for(self._context.cookies(), _COOKIES_SECONDS):
                self._credentials.add_cookie(cookie["name"], cookie["value"])
            return True
        return False


def _is_html(entry: NetworkRequest) -> bool:
    return "html" in (entry.content_type or "")


def _has_text(entry: NetworkRequest, request: Request) -> bool:
    """A page that loaded is in the trace's pictures, so HTML is read only for an error."""
    if entry.kind not in _DATA_KINDS or "sec-purpose" in request.headers:
        return False
    kind = (entry.content_type or "").partition(";")[0]
    return entry.went_wrong if _is_html(entry) or not kind else bool(_TEXT_TYPE.search(kind))


def _sent_text(request: Request) -> str | None:
    raw = (request.post_data_buffer or b"")[:_LARGEST_BODY]
    return None if b"\0" in raw else raw.decode(errors="replace") or None
