"""Keeps a context's tabs and frames from loading pages that are not allowed.

It listens on the browser itself: Playwright's `route` does not see the target of a redirect, and
a session on a page comes too late for the first request of a new tab.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import BrowserContext, CDPSession, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.errors import SetupError
from surefoot.core.geometry import Box
from surefoot.tools.browser.wire import Wire

_DOCUMENTS = {"patterns": [{"resourceType": "Document", "requestStage": "Request"}]}
_CALL_SECONDS = 5.0


class CdpNavigationFilter:
    def __init__(
        self, context: BrowserContext, session: CDPSession, allows: Callable[[str], bool]
    ) -> None:
        self._context = context
        self._session = session
        self._allows = allows
        self._context_id: str | None = None
        self._others: set[str] = set()
        """Tabs that were elsewhere already. In an attached browser they are the user's own."""
        self._blocked: list[str] = []

    async def start(self) -> None:
        page = next((p for p in self._context.pages if self._allows(p.url)), self._context.pages[0])
        own = await _ask_page(page, "Target.getTargetInfo")
        self._context_id = own["targetInfo"].get("browserContextId")
        targets = (await self._session.send("Target.getTargets"))["targetInfos"]
        self._others = {
            target["targetId"]
            for target in targets
            if target["type"] == "page" and not self._allows(target["url"])
        }
        self._session.on("Fetch.requestPaused", self._on_request)
        await self._session.send("Fetch.enable", _DOCUMENTS)

    def turned_back(self) -> list[str]:
        """The pages that tabs were kept from since the last call."""
        urls, self._blocked = self._blocked, []
        return urls

    async def foreign_frame_at(self, box: Box) -> str | None:
        """The URL of a frame from elsewhere that lies at this place."""
        for page in self._own_pages():
            for frame in page.frames[1:]:
                if self._allows(frame.url):
                    continue
                try:
                    async with asyncio.timeout(_CALL_SECONDS):
                        place = await (await frame.frame_element()).bounding_box()
                except (PlaywrightError, TimeoutError):
                    return frame.url
                if place and (
                    Box(**place).contains(box.center) or box.contains(Box(**place).center)
                ):
                    return frame.url
        return None

    def _own_pages(self) -> list[Page]:
        return [page for page in self._context.pages if self._allows(page.url)]

    async def _on_request(self, event: Wire) -> None:
        url = event["request"]["url"]
        with suppress(PlaywrightError):  # The tab or the filter has gone.
            if self._allows(url):
                await _answer(self._session, event, allow=True)
                return
            target = await self._target_of(event["frameId"])
            is_ours = await self._is_ours(event["frameId"], target)
            is_tab = is_ours and target is not None and target["type"] == "page"
            if is_tab:
                self._blocked.append(url)
            await _answer(self._session, event, allow=not is_ours)
            if target and is_tab and _is_new(target):
                await self._session.send("Target.closeTarget", {"targetId": target["targetId"]})

    async def _target_of(self, frame_id: str) -> Wire | None:
        """None for a frame that runs in its parent's process."""
        with suppress(PlaywrightError):
            found = await self._session.send("Target.getTargetInfo", {"targetId": frame_id})
            return dict(found["targetInfo"])
        return None

    async def _is_ours(self, frame_id: str, target: Wire | None) -> bool:
        if target is not None:
            is_other = {frame_id, target.get("parentId")} & self._others
            return target.get("browserContextId") == self._context_id and not is_other
        try:
            async with asyncio.timeout(_CALL_SECONDS):
                trees = [await _ask_page(page, "Page.getFrameTree") for page in self._own_pages()]
        except (PlaywrightError, TimeoutError):
            return True
        return any(frame_id in frame_ids(tree["frameTree"]) for tree in trees)


@asynccontextmanager
async def filter_context(
    context: BrowserContext, allows: Callable[[str], bool]
) -> AsyncIterator[CdpNavigationFilter]:
    """Raises SetupError: a model does not drive without the filter."""
    session = None
    try:
        try:
            async with asyncio.timeout(4 * _CALL_SECONDS):
                if context.browser is None:
                    raise SetupError("This browser cannot be held to the allowed origins.")
                session = await context.browser.new_browser_cdp_session()
                navigation_filter = CdpNavigationFilter(context, session, allows)
                await navigation_filter.start()
        except (PlaywrightError, TimeoutError, IndexError):
            raise SetupError("The browser could not be held to the allowed origins.") from None
        yield navigation_filter
    finally:
        if session:
            with suppress(PlaywrightError, TimeoutError):
                await asyncio.wait_for(session.detach(), 1.0)


async def filter_frame(session: CDPSession, frame_id: str, allows: Callable[[str], bool]) -> None:
    """A session on the tab will do here, and spares the other tabs a pause at each request."""

    async def on_request(event: Wire) -> None:
        allow = event.get("frameId") != frame_id or allows(event["request"]["url"])
        with suppress(PlaywrightError):  # The tab may have closed meanwhile.
            await _answer(session, event, allow=allow)

    session.on("Fetch.requestPaused", on_request)
    await session.send("Fetch.enable", _DOCUMENTS)


async def _answer(session: CDPSession, paused: Wire, *, allow: bool) -> None:
    request = {"requestId": paused["requestId"]}
    if allow:
        await session.send("Fetch.continueRequest", request)
    else:  # Unlike other failures, this one leaves the tab on the page that it has.
        await session.send("Fetch.failRequest", {**request, "errorReason": "Aborted"})


def _is_new(tab: Wire) -> bool:
    """It was opened for this very page, and would stay empty."""
    return "openerId" in tab and tab["url"] in ("", "about:blank")


async def _ask_page(page: Page, method: str) -> Wire:
    session = await page.context.new_cdp_session(page)
    try:
        return await session.send(method)
    finally:
        await session.detach()


def frame_ids(tree: Wire) -> Iterator[str]:
    yield tree["frame"]["id"]
    for child in tree.get("childFrames", ()):
        yield from frame_ids(child)
