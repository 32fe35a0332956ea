"""Starting Chromium."""

import os
import sys
from contextlib import suppress
from functools import partial

from playwright.async_api import Browser, Page, Playwright
from playwright.async_api import Error as PlaywrightError

from surefoot.tools.browser.cdp.page import CdpPage
from surefoot.tools.browser.install import INSTALL_ADVICE, find_chromium
from surefoot.tools.browser.launching import PlaywrightLauncher
from surefoot.tools.browser.page import BrowserPage
from surefoot.tools.browser.processes import ProcessCleanup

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
    # With all of those it still asks its update server, and which Google accounts are signed in.
    "--component-updater=url-source=about:blank",
    "--gaia-url=http://accounts.invalid",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


class Chromium(PlaywrightLauncher):
    name = "Chromium"

    def wrap(self, page: Page) -> BrowserPage:
        return CdpPage(page)

    async def _start(self, playwright: Playwright, cleanup: ProcessCleanup) -> Browser:
        if self._attach is not None:
            return await playwright.chromium.connect_over_cdp(
                self._attach, artifacts_dir=cleanup.downloads
            )
        launch = partial(
            playwright.chromium.launch,
            executable_path=find_chromium(playwright),
            headless=not self._headed,
            args=(*_FLAGS, cleanup.flag),
            artifacts_dir=cleanup.downloads,
            # The run ends itself on a signal, and keeps its results.
            handle_sigint=False,
            handle_sigterm=False,
        )
        browser = None
        if sys.platform != "linux" or os.geteuid():  # Chromium has no sandbox for root.
            with suppress(PlaywrightError):  # Nor has it one in many containers.
                browser = await launch(chromium_sandbox=True)
        browser = browser or await launch()
        cleanup.locate()
        return browser

    def _start_failure(self, cause: str) -> str:
        if self._attach is not None:
            return (
                f"No Chromium answers at {self._attach} ({cause}). "
                "Start it with --remote-debugging-port and give that address."
            )
        advice = "A browser with a window needs a display." if self._headed else INSTALL_ADVICE
        return f"Chromium did not start ({cause}). {advice}"
