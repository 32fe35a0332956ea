"""A tab's DevTools session: where its navigation stands, and calls that cannot hang."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from playwright.async_api import CDPSession, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.tools.browser.page import DocumentGoneError, PageEvent, PageEventKind, PageHungError
from surefoot.tools.browser.wire import Wire

_Result = TypeVar("_Result")

_GRACE_SECONDS = 2.5
"""How far past its deadline a call may run before the page counts as hung."""
_GRACE_WHEN_HUNG = 0.25
"""Until it answers again, so that the looks and pictures at the end of a run do not add up."""
_ASK_BROWSER_SECONDS = 1.0
_REQUEST_SECONDS = 0.5
"""A navigation that was asked for and has not started by then was called off."""
_NO_DETAILS = PageEvent()


class CdpConnection:
    def __init__(self, page: Page) -> None:
        self.playwright = page
        self.loading = False
        self._session: CDPSession | None = None
        self._attaching = asyncio.Lock()
        self._main_frame = ""
        self._listeners: defaultdict[str, list[Callable[[PageEvent], object]]] = defaultdict(list)
        self._page_listeners = ExitStack()
        self._frames_following_links: set[str] = set()
        """Or forms, unlike a frame that loads or refreshes by itself."""
        self._navigating_until = 0.0
        self._crashed = False
        self._disconnected = False
        self._hung = False
        self._interrupted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.on_page("crash", self._on_crash)
        self.on_page("close", lambda _: self._interrupt())
        self.on_page("download", lambda _: self.cancel_navigation())

    @property
    def navigating(self) -> bool:
        return time.monotonic() < self._navigating_until

    def on(self, kind: PageEventKind, listener: Callable[[PageEvent], object]) -> None:
        self._listeners[kind].append(listener)

    def on_page(self, event: str, listener: Callable[[Any], object]) -> None:
        self.playwright.on(event, listener)  # type: ignore[call-overload]
        self._page_listeners.callback(self.playwright.remove_listener, event, listener)

    def remove_listeners(self) -> None:
        self._listeners.clear()
        self._page_listeners.close()

    def cancel_navigation(self) -> None:
        self._navigating_until = 0.0
        self._emit("changed")

    async def bounded(self, call: Awaitable[_Result], deadline: Deadline) -> _Result:
        grace = _GRACE_WHEN_HUNG if self._hung else _GRACE_SECONDS
        try:
            async with asyncio.timeout(deadline.remaining + grace):
                answer = await call
        except TimeoutError:
            if self.navigating:
                raise DocumentGoneError from None
            self._hung = True
            raise PageHungError("the page stopped answering") from None
        except PlaywrightError as error:
            await self._require_alive_after(error)
            raise DocumentGoneError(error.message) from None
        self._hung = False
        return answer

    def require_alive(self) -> None:
        browser = self.playwright.context.browser
        if self._disconnected or (browser is not None and not browser.is_connected()):
            raise SurfaceError("the browser was closed or killed")
        if self._crashed:
            raise SurfaceError("the page crashed")

    async def _require_alive_after(self, error: PlaywrightError) -> None:
        """When Playwright's driver dies, no event says so: calls just fail as on a closed tab."""
        browser = self.playwright.context.browser
        if browser is not None and "has been closed" in error.message:
            try:
                async with asyncio.timeout(_ASK_BROWSER_SECONDS):
                    await (await browser.new_browser_cdp_session()).detach()
            except PlaywrightError:
                self._disconnected = True
            except TimeoutError:
                pass
        self.require_alive()

    async def _ask(self, call: Callable[[], Awaitable[_Result]], deadline: Deadline) -> _Result:
        """Gives up as soon as the document is being left, since it would never answer."""
        self.require_alive()
        if self.navigating or self.playwright.is_closed():
            raise DocumentGoneError
        sent = asyncio.ensure_future(call())
        try:
            either: list[asyncio.Future[Any]] = [sent, self._interrupted]
            await self.bounded(asyncio.wait(either, return_when="FIRST_COMPLETED"), deadline)
            if sent.done():
                return await self.bounded(sent, deadline)
        finally:
            sent.cancel()
        self.require_alive()
        raise DocumentGoneError

    async def _send(self, method: str, params: Wire | None = None) -> Wire:
        return await (await self._attach()).send(method, params)

    async def _attach(self) -> CDPSession:
        async with self._attaching:
            self._session = self._session or await self._open_session()
        return self._session

    async def _open_session(self) -> CDPSession:
        session = await self.playwright.context.new_cdp_session(self.playwright)
        session.on("Page.frameRequestedNavigation", self._on_requested)
        session.on("Page.frameStartedNavigating", self._on_started)
        session.on("Page.frameNavigated", lambda e: self._on_arrived(e["frame"]["id"], e["frame"]))
        session.on("Page.navigatedWithinDocument", lambda e: self._on_arrived(e["frameId"], None))
        session.on("Page.frameStartedLoading", self._on_loading)
        session.on("Page.frameStoppedLoading", self._on_stopped)
        session.on("Page.javascriptDialogClosed", self._on_dialog_closed)
        replies = await asyncio.gather(*map(session.send, ("Page.getFrameTree", "Page.enable")))
        self._main_frame = replies[0]["frameTree"]["frame"]["id"]
        return session

    def _emit(self, kind: PageEventKind, event: PageEvent = _NO_DETAILS) -> None:
        for listener in self._listeners[kind]:
            listener(event)

    def _on_requested(self, event: Wire) -> None:
        self._emit("requested", PageEvent(event["url"]))
        if event["disposition"] in ("newTab", "newWindow"):
            self._emit("opening apart")
        elif event["frameId"] != self._main_frame:
            if event["reason"] in ("anchorClick", "formSubmissionGet"):
                self._frames_following_links.add(event["frameId"])
        elif event["disposition"] == "currentTab":
            until = time.monotonic() + _REQUEST_SECONDS
            self._navigating_until = max(self._navigating_until, until)
            self._interrupt()

    def _on_started(self, event: Wire) -> None:
        if event["frameId"] != self._main_frame:
            return
        how = event["navigationType"].lower()
        stays, in_history = "samedocument" in how, how.startswith("history")
        if not stays:
            self._navigating_until = float("inf")
            self._interrupt()
        started = PageEvent(event["url"], same_document=stays, through_history=in_history)
        self._emit("started", started)

    def _on_arrived(self, frame_id: str, document: Wire | None) -> None:
        if frame_id == self._main_frame:
            self._navigating_until = 0.0
            if document:
                self._emit("navigated", PageEvent(failed="unreachableUrl" in document))
            else:
                self._emit("rerouted")
        elif frame_id in self._frames_following_links:
            self._frames_following_links.remove(frame_id)
            self._emit("frame navigated")

    def _on_loading(self, event: Wire) -> None:
        self.loading |= event["frameId"] == self._main_frame

    def _on_stopped(self, event: Wire) -> None:
        if event["frameId"] == self._main_frame:
            self.loading = False
            self._emit("stopped")
            if self._navigating_until == float("inf"):  # It was refused, or had no content.
                self.cancel_navigation()

    def _on_dialog_closed(self, event: Wire) -> None:
        answer = PageEvent(accepted=event["result"], text=event.get("userInput", ""))
        self._emit("dialog closed", answer)

    def _on_crash(self, _: Page) -> None:
        self._crashed = True
        self._interrupt()

    def _interrupt(self) -> None:
        self._interrupted.set_result(None)
        self._interrupted = asyncio.get_running_loop().create_future()
        self._emit("changed")
