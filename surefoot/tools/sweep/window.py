"""A page in a browser context of its own, which cannot be led out of the sweep's bounds."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from playwright.async_api import Browser, BrowserContext, CDPSession, Dialog, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.bundles import bundle
from surefoot.core.geometry import Size
from surefoot.core.scenario import BasicAuth

_CLOSE_SECONDS = 3.0


@dataclass(frozen=True, slots=True, kw_only=True)
class TabSettings:
    origin: str
    objection: Callable[[str], str | None]
    """Why the browser must not be led to a URL."""
    within: float
    """For a loaded page to settle, and for its late content."""
    timeout: float
    """For a page to load, and for the browser to answer."""
    with_links: bool = False
    state: Mapping[str, Any] | None = field(default=None, repr=False)
    auth: BasicAuth | None = None


class Window:
    def __init__(
        self, page: Page, session: CDPSession, frame_id: str, settings: TabSettings
    ) -> None:
        self.page = page
        self.session = session
        self.frame_id = frame_id
        self.viewport = Size(0, 0)
        self.barred: str | None = None
        """The objection to the last navigation that was stopped."""
        self._objection = settings.objection
        self._route: str | None = None

    @classmethod
    async def open(cls, browser: Browser, settings: TabSettings) -> Self:
        options: dict[str, Any] = {"storage_state": settings.state}
        if auth := settings.auth:
            login = {"username": auth.user, "password": auth.password, "origin": settings.origin}
            options["http_credentials"] = login
        context = await browser.new_context(no_viewport=True, accept_downloads=False, **options)
        try:
            await context.add_init_script(bundle("sweep_hooks"))
            page = await context.new_page()
            session = await context.new_cdp_session(page)
            frame_id = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
            window = cls(page, session, frame_id, settings)
            page.on("dialog", _dismiss)
            page.on("popup", _close_popup)
            session.on("Fetch.requestPaused", window._guard)
            await session.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]})
            await _hide_toolbar(session)
        except BaseException:
            await _close(context)
            raise
        return window

    async def close(self) -> None:
        await _close(self.page.context)

    async def resize(self, viewport: Size) -> None:
        if viewport == self.viewport:
            return
        size = {"width": viewport.width, "height": viewport.height}
        screen = {"screenWidth": viewport.width, "screenHeight": viewport.height}
        metrics = {**size, **screen, "deviceScaleFactor": 1, "mobile": False}
        await self.session.send("Emulation.setDeviceMetricsOverride", metrics)
        self.viewport = viewport

    def admit_next(self) -> None:
        """The next navigation is to a route, which may be any that was asked for."""
        self._route = self.barred = None

    async def _guard(self, event: dict[str, Any]) -> None:
        """Sees each hop of a redirect before it is sent, which Playwright's routes do not."""
        objection = None
        if event.get("frameId") == self.frame_id:
            url = event["request"]["url"]
            self._route = self._route or url.rstrip("/")
            objection = None if url.rstrip("/") == self._route else self._objection(url)
            self.barred = objection or self.barred
        paused = {"requestId": event["requestId"]}
        with contextlib.suppress(PlaywrightError):  # The tab may have closed meanwhile.
            if objection:
                await self.session.send("Fetch.failRequest", paused | {"errorReason": "Aborted"})
            else:
                await self.session.send("Fetch.continueRequest", paused)


async def _hide_toolbar(session: CDPSession) -> None:
    """Even a headless window spends time on drawing its toolbar and spinner."""
    with contextlib.suppress(PlaywrightError):
        window = (await session.send("Browser.getWindowForTarget"))["windowId"]
        bounds = {"windowState": "fullscreen"}
        await session.send("Browser.setWindowBounds", {"windowId": window, "bounds": bounds})


async def _close(context: BrowserContext) -> None:
    with contextlib.suppress(PlaywrightError, TimeoutError):
        await asyncio.wait_for(context.close(), _CLOSE_SECONDS)


async def _dismiss(dialog: Dialog) -> None:
    with contextlib.suppress(PlaywrightError):
        await (dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss())


async def _close_popup(popup: Page) -> None:
    with contextlib.suppress(PlaywrightError):
        await popup.close()
