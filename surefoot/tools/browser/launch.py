"""Finding, starting and stopping Chromium."""

import asyncio
import contextlib
import os
import shutil
from pathlib import Path
from types import TracebackType
from typing import Self

import psutil
from playwright.async_api import Browser, Playwright, async_playwright
from playwright.async_api import Error as PlaywrightError

from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt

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
_PULSE_SECONDS = 1.0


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


class Chromium:
    """One browser for many runs. It starts on first use, and again if it has died."""

    def __init__(self, *, headed: bool = False, attach: str | None = None) -> None:
        self._headed = headed
        self._attach = attach
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._process: psutil.Process | None = None
        self._starting = asyncio.Lock()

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

    async def browser(self) -> Browser:
        async with self._starting:
            if self._browser is None or not self._browser.is_connected():
                self.kill()
                self._browser = await self._start()
            return self._browser

    async def kill_if_frozen(self) -> None:
        """A busy browser is left alone, since other runs may be using it."""
        if self._browser is None:
            return
        try:
            async with asyncio.timeout(_PULSE_SECONDS):
                await (await self._browser.new_browser_cdp_session()).detach()
        except (PlaywrightError, TimeoutError):
            self.kill()

    def kill(self) -> None:
        """End a browser that no longer answers, with all its processes."""
        process, self._process, self._browser = self._process, None, None
        if process is None:
            return
        with contextlib.suppress(psutil.Error):
            for member in (*process.children(recursive=True), process):
                with contextlib.suppress(psutil.Error):
                    member.kill()

    async def close(self) -> None:
        # Nothing in a private profile is worth an orderly shutdown, which can take a second.
        self.kill()
        playwright, self._playwright = self._playwright, None
        if playwright is not None:
            with contextlib.suppress(Exception):  # The driver may be gone already.
                await asyncio.wait_for(playwright.stop(), _STOP_SECONDS)

    async def _start(self) -> Browser:
        try:
            async with asyncio.timeout(_START_SECONDS):
                self._playwright = self._playwright or await async_playwright().start()
                if self._attach is not None:
                    return await self._playwright.chromium.connect_over_cdp(self._attach)
                return await self._launch(self._playwright)
        except (PlaywrightError, TimeoutError) as error:
            cause = excerpt(str(error).partition("\n")[0], 200) or "it did not answer"
            raise SetupError(self._start_failure(cause)) from None

    async def _launch(self, playwright: Playwright) -> Browser:
        browser = await playwright.chromium.launch(
            executable_path=find_chromium(playwright),
            headless=not self._headed,
            args=_FLAGS,
            # The run ends itself on a signal, and keeps its results.
            handle_sigint=False,
            handle_sigterm=False,
        )
        session = await browser.new_browser_cdp_session()
        processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
        await session.detach()
        with contextlib.suppress(psutil.Error, StopIteration):
            self._process = psutil.Process(
                next(p["id"] for p in processes if p["type"] == "browser")
            )
        return browser

    def _start_failure(self, cause: str) -> str:
        if self._attach is not None:
            return (
                f"No Chromium answers at {self._attach} ({cause}). "
                "Start it with --remote-debugging-port and give that address."
            )
        advice = "--headed needs a display." if self._headed else INSTALL_ADVICE
        return f"Chromium did not start ({cause}). {advice}"
