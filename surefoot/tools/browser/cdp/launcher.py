"""Starting and stopping Chromium."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Browser, Page, async_playwright

from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt
from surefoot.tools.browser.cdp.page import CdpPage
from surefoot.tools.browser.cdp.processes import Heartbeat, ProcessCleanup
from surefoot.tools.browser.install import INSTALL_ADVICE, find_chromium
from surefoot.tools.browser.page import BrowserLauncher, BrowserPage

_FEATURES_OFF = (
    # Each of these starts a renderer that no run needs, which doubles the cost of a context.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    "RenderDocument",
    # Only the last --disable-features counts, so those that Playwright relies on are repeated.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"),
    *("HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "PaintHolding"),
    *("SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning", "AimEnabled"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "TcpPortRandomizationWin", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch", "Translate"),
)
_FLAGS = (
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
_START_SECONDS = 60.0
_STOP_SECONDS = 2.0
_MOST_FAILED_STARTS = 3
_REST_SECONDS = 60.0
"""After that many failures in a row, a large suite gets the same answer without a new try."""


class _RunningBrowser:
    """Playwright's driver and one browser. They start together, and end together."""

    def __init__(self, *, headed: bool, attach: str | None) -> None:
        self.heartbeat: Heartbeat | None = None
        self._cleanup = ProcessCleanup()
        self._driver = asyncio.create_task(async_playwright().start())
        self.started = asyncio.create_task(self._start(headed, attach))

    @property
    def lost(self) -> bool:
        return self.started.done() and (self.heartbeat is None or self.heartbeat.lost)

    async def end(self) -> None:
        self.started.cancel()
        if self.heartbeat:
            self.heartbeat.stop()
        # A driver that is cancelled as it starts can no longer be stopped.
        await asyncio.wait([self._driver], timeout=_STOP_SECONDS)
        stopping = asyncio.create_task(self._stop_driver())
        await asyncio.sleep(0)  # Once it is told to stop, Playwright takes the kill calmly.
        await self._cleanup.remove()  # The user's own browser lacks the flag, so it is not found.
        await asyncio.gather(self.started, stopping, return_exceptions=True)

    async def _stop_driver(self) -> None:
        async with asyncio.timeout(_STOP_SECONDS):
            await (await self._driver).stop()

    async def _start(self, headed: bool, attach: str | None) -> Browser:
        async with asyncio.timeout(_START_SECONDS):
            playwright = await asyncio.shield(self._driver)
            if attach is not None:
                browser = await playwright.chromium.connect_over_cdp(
                    attach, artifacts_dir=self._cleanup.downloads
                )
            else:
                browser = await playwright.chromium.launch(
                    executable_path=find_chromium(playwright),
                    headless=not headed,
                    args=(*_FLAGS, self._cleanup.flag),
                    artifacts_dir=self._cleanup.downloads,
                    # The run ends itself on a signal, and keeps its results.
                    handle_sigint=False,
                    handle_sigterm=False,
                )
                self._cleanup.locate()
        self.heartbeat = Heartbeat(browser, self._cleanup.are_busy)
        return browser


class Chromium(BrowserLauncher):
    def __init__(self, *, headed: bool = False, attach: str | None = None) -> None:
        self._headed = headed
        self._attach = attach
        self._instance: _RunningBrowser | None = None
        self._ending: set[asyncio.Task[None]] = set()
        self._failures: list[tuple[float, str]] = []

    @property
    def attached(self) -> bool:
        return self._attach is not None

    def start_soon(self) -> None:
        self._current()

    async def browser(self) -> Browser:
        if len(self._failures) >= _MOST_FAILED_STARTS:
            failed_at, message = self._failures[-1]
            if time.monotonic() < failed_at + _REST_SECONDS:
                raise SetupError(message)
        started = self._current().started
        await asyncio.wait([started])  # A caller that is cancelled leaves it starting for others.
        if started.cancelled():
            raise SetupError("Chromium was closed as it started.")
        if error := started.exception():
            message = str(error) if isinstance(error, SetupError) else self._start_failure(error)
            self._failures.append((time.monotonic(), message))
            raise SetupError(message)
        self._failures.clear()
        return started.result()

    async def version(self) -> str:
        return f"Chromium {(await self.browser()).version}"

    def wrap(self, page: Page) -> BrowserPage:
        return CdpPage(page)

    @asynccontextmanager
    async def watched(self, seconds: float) -> AsyncIterator[None]:
        instance = self._instance
        async with asyncio.timeout(seconds) as limit:
            if instance is None or (heartbeat := instance.heartbeat) is None:
                yield
                return

            async def watch() -> None:
                await heartbeat.until_lost()
                self._discard(instance)
                with suppress(RuntimeError):  # The time ran out just now.
                    limit.reschedule(0)

            watching = asyncio.create_task(watch())
            try:
                yield
            finally:
                watching.cancel()

    async def look_for_loss(self) -> None:
        if self._instance and self._instance.heartbeat:
            await self._instance.heartbeat.settle()

    async def close(self) -> None:
        self._discard(self._instance)
        if ending := set(self._ending):
            try:
                await asyncio.wait(ending)
            finally:
                await asyncio.wait(ending)

    def _current(self) -> _RunningBrowser:
        if self._instance and self._instance.lost:
            self._discard(self._instance)
        self._instance = self._instance or _RunningBrowser(headed=self._headed, attach=self._attach)
        return self._instance

    def _discard(self, instance: _RunningBrowser | None) -> None:
        if instance is not None and instance is self._instance:
            self._instance = None
            self._ending.add(ending := asyncio.create_task(instance.end()))
            ending.add_done_callback(self._ending.discard)

    def _start_failure(self, error: BaseException) -> str:
        cause = excerpt(str(error).partition("\n")[0], 200) or "it did not answer"
        if self._attach is not None:
            return (
                f"No Chromium answers at {self._attach} ({cause}). "
                "Start it with --remote-debugging-port and give that address."
            )
        advice = "A browser with a window needs a display." if self._headed else INSTALL_ADVICE
        return f"Chromium did not start ({cause}). {advice}"
