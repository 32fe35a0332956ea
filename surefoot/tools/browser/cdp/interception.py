"""Pauses every request of a context, and does with it what a handler says.

It listens on the browser itself. Playwright's `route` misses the later hops of a redirect, carries
added headers on to other origins, and grants every CORS preflight.
"""

import asyncio
import base64
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.async_api import Browser, CDPSession, Frame, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.errors import SetupError
from surefoot.core.interception import Abort, Fulfill, Handling, PageRequest, PassOn
from surefoot.tools.browser.cdp.navigation_filter import frame_ids
from surefoot.tools.browser.page import TabRequestHandler
from surefoot.tools.browser.wire import Wire

_START_SECONDS = 20.0
_CALL_SECONDS = 2.0
_OF_THE_WIRE = ("content-encoding", "content-length", "transfer-encoding")


@dataclass(frozen=True, slots=True)
class _Sender:
    is_ours: bool
    tab: Page | None = None


class _Interceptor:
    def __init__(
        self, page: Page, browser: Browser, session: CDPSession, handler: TabRequestHandler
    ) -> None:
        self._context = page.context
        self._browser = browser
        self._session = session
        self._handler = handler
        self._others = {other for other in page.context.pages if other is not page}
        """Tabs that were open already are the user's own."""
        self._context_id: str | None = None
        self._senders: dict[str, asyncio.Task[_Sender]] = {}
        self._detaching: set[asyncio.Task[None]] = set()
        self._awaiting_reply: dict[str, tuple[Callable[[Fulfill], None], list[str]]] = {}
        """Each with the cookies from before its request."""
        self._paused: dict[asyncio.Task[None], Wire] = {}

    async def start(self, page: Page) -> None:
        self._session.on("Fetch.requestPaused", self._on_request)
        own = await self._context.new_cdp_session(page)
        target = (await own.send("Target.getTargetInfo"))["targetInfo"]
        self._context_id = target.get("browserContextId")
        await self._session.send("Fetch.enable")
        # A document that is loaded already is covered only once its own settings change.
        await own.send("Fetch.enable", {"patterns": [{"urlPattern": "none:"}]})
        await own.detach()

    async def stop(self) -> None:
        """What still waits is aborted, since the browser would send it on."""
        for task, paused in list(self._paused.items()):
            task.cancel()
            sender = self._senders.get(paused["frameId"])
            if sender and sender.done() and sender.result().is_ours:
                await self._answer(paused, Abort())

    def _on_request(self, paused: Wire) -> None:
        task = asyncio.create_task(self._handle(paused))
        self._paused[task] = paused
        task.add_done_callback(self._paused.pop)

    async def _handle(self, paused: Wire) -> None:
        if "responseStatusCode" in paused or "responseErrorReason" in paused:
            await self._hand_over_reply(paused)
            return
        handling: Handling = PassOn()
        try:
            if (sender := await self._sender(paused["frameId"])).is_ours:
                handling = await self._handler(_request_of(paused), sender.tab)
            if isinstance(handling, PassOn) and handling.twice:
                await self._send_copy(_request_of(paused), handling.headers)
        except Exception:
            await self._answer(paused, Abort())
            raise
        await self._answer(paused, handling)

    async def _send_copy(self, request: PageRequest, added: Mapping[str, str]) -> None:
        with suppress(PlaywrightError):  # The page's own request then fails too.
            await self._context.request.fetch(
                request.url,
                method=request.method,
                headers={**request.headers, **added},
                data=request.body,
                max_redirects=0,
            )

    async def _hand_over_reply(self, paused: Wire) -> None:
        params, body = {"requestId": paused["requestId"]}, b""
        on_reply, before = self._awaiting_reply.pop(paused["requestId"], (None, []))
        if on_reply and (status := paused.get("responseStatusCode")):
            with suppress(PlaywrightError):  # A redirect has no body.
                read = await self._session.send("Fetch.getResponseBody", params)
                body = (
                    base64.b64decode(read["body"])
                    if read["base64Encoded"]
                    else read["body"].encode()
                )
            headers = _joined(paused.get("responseHeaders", ()))
            if new := [it for it in await self._cookies(paused) if it not in before]:
                headers["set-cookie"] = "\n".join(new)  # The browser has taken it out by now.
            on_reply(Fulfill(status, headers, body))
        with suppress(PlaywrightError):
            await self._session.send("Fetch.continueRequest", params)

    async def _cookies(self, paused: Wire) -> list[str]:
        """For the request's host, as they would be set."""
        host = urlsplit(paused["request"]["url"]).hostname or ""
        with suppress(PlaywrightError):
            return [
                f"{it['name']}={it['value']}; Path={it['path']}" + "; HttpOnly" * it["httpOnly"]
                for it in await self._context.cookies()
                if host.endswith(it["domain"].lstrip("."))
            ]
        return []

    async def _answer(self, paused: Wire, handling: Handling) -> None:
        params: Wire = {"requestId": paused["requestId"]}
        match handling:
            case PassOn(added, on_reply):
                if on_reply:
                    self._awaiting_reply[paused["requestId"]] = (
                        on_reply,
                        await self._cookies(paused),
                    )
                    params |= {"interceptResponse": True}
                method, replaced = "continueRequest", {name.lower() for name in added}
                sent = paused["request"]["headers"].items()
                kept = {name: value for name, value in sent if name.lower() not in replaced}
                params |= {"headers": _entries({**kept, **added})} if added else {}
            case Fulfill(status, headers, body):
                method = "fulfillRequest"
                params |= {"responseCode": status, "responsePhrase": "Mocked"}
                params |= {"responseHeaders": _entries(headers)}
                params |= {"body": base64.b64encode(body).decode()}
            case Abort():
                method = "failRequest"
                params |= {"errorReason": "Failed"}
        try:
            await self._session.send(f"Fetch.{method}", params)
        except PlaywrightError:  # The request has gone, or the browser refuses a header.
            if not isinstance(handling, Abort):
                await self._answer(paused, Abort())

    async def _sender(self, frame_id: str) -> _Sender:
        if frame_id not in self._senders:
            self._senders[frame_id] = asyncio.create_task(self._find_sender(frame_id))
        return await asyncio.shield(self._senders[frame_id])

    async def _find_sender(self, frame_id: str) -> _Sender:
        try:
            found = await self._session.send("Target.getTargetInfo", {"targetId": frame_id})
        except PlaywrightError:  # It is a frame that runs in its parent's process.
            if tab := await self._tab_holding(frame_id):
                return _Sender(tab not in self._others, tab)
            return _Sender(self._browser.contexts in ([self._context], []) and not self._others)
        target = found["targetInfo"]
        if target.get("browserContextId") != self._context_id:
            return _Sender(is_ours=False)
        if parent := target.get("parentId") or target.get("parentFrameId"):
            return await self._sender(parent)
        for tab in reversed(self._context.pages):
            info = await self._ask(tab.main_frame, "Target.getTargetInfo")
            if info and info["targetInfo"]["targetId"] == frame_id:
                return _Sender(tab not in self._others, tab)
        return _Sender(is_ours=True)

    async def _tab_holding(self, frame_id: str) -> Page | None:
        """All are asked at once, since a tab that is busy does not answer."""

        async def search(frame: Frame) -> Page | None:
            tree = await self._ask(frame, "Page.getFrameTree")
            return frame.page if tree and frame_id in frame_ids(tree["frameTree"]) else None

        tabs = self._context.pages
        for frames in ([t.main_frame for t in tabs], [f for t in tabs for f in t.frames[1:]]):
            for searched in asyncio.as_completed(list(map(search, frames))):
                if tab := await searched:
                    return tab
        return None

    async def _ask(self, frame: Frame, method: str) -> Wire | None:
        """None if the frame has no process of its own, has gone, or is busy."""
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(_CALL_SECONDS):
                session = await self._context.new_cdp_session(frame)
                try:
                    return await session.send(method)
                finally:  # That waits for a navigation, which may wait for this answer.
                    self._detaching.add(detaching := asyncio.create_task(_detach(session)))
                    detaching.add_done_callback(self._detaching.discard)
        return None


@asynccontextmanager
async def intercept_context(page: Page, handler: TabRequestHandler) -> AsyncIterator[None]:
    """Raises SetupError."""
    browser, session, interceptor = page.context.browser, None, None
    try:
        try:
            async with asyncio.timeout(_START_SECONDS):
                if browser is None:
                    raise SetupError("This browser's requests cannot be intercepted.")
                session = await browser.new_browser_cdp_session()
                interceptor = _Interceptor(page, browser, session, handler)
                await interceptor.start(page)
        except (PlaywrightError, TimeoutError):
            raise SetupError("The browser's requests could not be intercepted.") from None
        yield
    finally:
        if session and interceptor:
            with suppress(PlaywrightError, TimeoutError):
                async with asyncio.timeout(_CALL_SECONDS):
                    await interceptor.stop()
                    await session.detach()


async def _detach(session: CDPSession) -> None:
    with suppress(PlaywrightError):
        await session.detach()


def _request_of(paused: Wire) -> PageRequest:
    request = paused["request"]
    pieces = request.get("postDataEntries", ())
    return PageRequest(
        request["method"],
        request["url"],
        {name.lower(): value for name, value in request["headers"].items()},
        b"".join(base64.b64decode(piece.get("bytes", "")) for piece in pieces),
        navigation=paused["resourceType"] == "Document",
    )


def _entries(headers: Mapping[str, str]) -> list[Wire]:
    lines = ((name, line) for name, value in headers.items() for line in value.split("\n"))
    return [{"name": name, "value": line} for name, line in lines]


def _joined(entries: Iterable[Wire]) -> dict[str, str]:
    """The body is handed over decoded, so what describes it on the wire is left out."""
    headers: dict[str, list[str]] = {}
    for entry in entries:
        headers.setdefault(entry["name"].lower(), []).append(entry["value"])
    return {name: "\n".join(it) for name, it in headers.items() if name not in _OF_THE_WIRE}
