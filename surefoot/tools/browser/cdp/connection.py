"""A tab's DevTools session, and what it tells of the tab's navigation."""

import asyncio
import time

from playwright.async_api import CDPSession, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.tools.browser.connection import REQUEST_SECONDS, PageConnection
from surefoot.tools.browser.page import PageEvent
from surefoot.tools.browser.wire import Wire

_ASK_BROWSER_SECONDS = 1.0


class CdpConnection(PageConnection):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._session: CDPSession | None = None
        self._attaching = asyncio.Lock()
        self._main_frame = ""
        self._frames_following_links: set[str] = set()
        """Or forms, unlike a frame that loads or refreshes by itself."""

    async def _require_alive_after(self, error: PlaywrightError) -> None:
        """When Playwright's driver dies, no event says so: calls just fail as on a closed tab."""
        if self._browser is not None and "has been closed" in error.message:
            try:
                async with asyncio.timeout(_ASK_BROWSER_SECONDS):
                    await (await self._browser.new_browser_cdp_session()).detach()
            except PlaywrightError:
                self._disconnected = True
            except TimeoutError:
                pass
        self.require_alive()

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

    def _on_requested(self, event: Wire) -> None:
        self._emit("requested", PageEvent(event["url"]))
        if event["disposition"] in ("newTab", "newWindow"):
            self._emit("opening apart")
        elif event["frameId"] != self._main_frame:
            if event["reason"] in ("anchorClick", "formSubmissionGet"):
                self._frames_following_links.add(event["frameId"])
        elif event["disposition"] == "currentTab":
            until = time.monotonic() + REQUEST_SECONDS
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
