"""Finding, starting and stopping Chromium."""

import asyncio
import os
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from playwright.async_api import Browser, Playwright, async_playwright

from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt
from surefoot.tools.browser.pulse import Heartbeat
from surefoot.tools.browser.remains import ProcessCleanup

INSTALL_ADVICE = (
    "Run `surefoot doctor --install`, or install Chromium with your package manager "
    "(`apt-get install chromium`), or set SUREFOOT_BROWSER to the program's path."
)
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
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


def find_chromium(playwright: Playwright) -> str:
    """`SUREFOOT_BROWSER`, then Playwright's own build, then the PATH."""
    if named := os.environ.get("SUREFOOT_BROWSER"):
        if found := shutil.which(os.path.expanduser(named)):  # noqa: PTH111 - which() takes text
            return found
        raise SetupError(
            f'SUREFOOT_BROWSER is "{named}", which is not a program. '
            "Set it to Chromium's path, or unset it."
        )
    if Path(playwright.chromium.executable_path).exists():
        return playwright.chromium.executable_path
    for program in _PROGRAMS:
        if found := shutil.which(program):
            return found
    raise SetupError(f"No Chromium was found. {INSTALL_ADVICE}")


class _Instance:
    """Playwright's driver and one browser. They start together, and end together."""

    def __init__(self, *, headed: bool, attach: str | None) -> None:
        self.pulse: Heartbeat | None = None
        self._remains = ProcessCleanup()
        self._driver = asyncio.create_task(async_playwright().start())
        self.started = asyncio.create_task(self._start(headed, attach))

    @property
    def lost(self) -> bool:
        return self.started.done() and (self.pulse is None or self.pulse.lost)

    async def end(self) -> None:
        self.started.cancel()
        if self.pulse:
            self.pulse.stop()
        # A driver that is cancelled as it starts can no longer be stopped.
        await asyncio.wait([self._driver], timeout=_STOP_SECONDS)
        stopping = asyncio.create_task(self._stop_driver())
        await asyncio.sleep(0)  # Once it is told to stop, Playwright takes the kill calmly.
        await self._remains.remove()  # The user's own browser lacks the flag, so it is not found.
        await asyncio.gather(self.started, stopping, return_exceptions=True)

    async def _stop_driver(self) -> None:
        async with asyncio.timeout(_STOP_SECONDS):
            await (await self._driver).stop()

    async def _start(self, headed: bool, attach: str | None) -> Browser:
        async with asyncio.timeout(_START_SECONDS):
            playwright = await asyncio.shield(self._driver)
            if attach is not None:
                browser = await playwright.chromium.connect_over_cdp(
                    attach, artifacts_dir=self._remains.downloads
                )
            else:
                browser = await playwright.chromium.launch(
                    executable_path=find_chromium(playwright),
                    headless=not headed,
                    args=(*_FLAGS, self._remains.flag),
                    artifacts_dir=self._remains.downloads,
                    # The run ends itself on a signal, and keeps its results.
                    handle_sigint=False,
                    handle_sigterm=False,
                )
                self._remains.locate()
        self.pulse = Heartbeat(browser, self._remains.are_busy)
        return browser


class Chromium:
    """One browser for many runs. It starts on first use, and again if it has died or frozen."""

    def __init__(self, *, headed: bool = False, attach: str | None = None) -> None:
        self._headed = headed
        self._attach = attach
        self._instance: _Instance | None = None
        self._ending: set[asyncio.Task[None]] = set()
        self._failures: list[tuple[float, str]] = []

    @property
    def attached(self) -> bool:
        """The browser is the user's own, and is never closed or killed."""
        return self._attach is not None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        await self.close()

    def start_soon(self) -> None:
        """Let it start while the caller does something else."""
        self._current()

    async def browser(self) -> Browser:
        """Raises SetupError."""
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

    @asynccontextmanager
    async def watched(self, seconds: float) -> AsyncIterator[None]:
        """Raises TimeoutError after that long, or as soon as the browser is lost.

        For opening and closing pages. In between, only a step's own deadline counts.
        """
        instance = self._instance
        async with asyncio.timeout(seconds) as limit:
            if instance is None or (pulse := instance.pulse) is None:
                yield
                return

            async def watch() -> None:
                await pulse.until_lost()
                self._discard(instance)
                with suppress(RuntimeError):  # The time ran out just now.
                    limit.reschedule(0)

            watching = asyncio.create_task(watch())
            try:
                yield
            finally:
                watching.cancel()

    async def look_for_loss(self) -> None:
        """After a call has failed: if the browser is dead, the next use will know."""
        if self._instance and self._instance.pulse:
            await self._instance.pulse.settle()

    async def close(self) -> None:
        """It is quick, so not even a cancellation cuts it short."""
        self._discard(self._instance)
        if ending := set(self._ending):
            try:
                await asyncio.wait(ending)
            finally:
                await asyncio.wait(ending)

    def _current(self) -> _Instance:
        if self._instance and self._instance.lost:
            self._discard(self._instance)
        self._instance = self._instance or _Instance(headed=self._headed, attach=self._attach)
        return self._instance

    def _discard(self, instance: _Instance | None) -> None:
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
