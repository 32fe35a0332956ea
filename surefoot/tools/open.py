"""Opens the browser and the surface that a run calls for.

Each is imported when it is asked for, since Playwright and the extras take time to load.
"""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

from surefoot.core.clock import Clock
from surefoot.core.errors import SetupError
from surefoot.core.interception import RequestHandler
from surefoot.core.observation import ScreenImage
from surefoot.core.scenario import Scenario
from surefoot.core.web_surface import WebSurface
from surefoot.tools.pixels.preflight import has_extra, is_desktop, require_extras

if TYPE_CHECKING:
    from playwright.async_api import Page

    from surefoot.tools.browser.page import BrowserLauncher


def open_launcher(*, headed: bool = False, attach: str | None = None) -> "BrowserLauncher":
    """The browser starts on first use. `attach` is the DevTools address of one that runs."""
    from surefoot.tools.browser.cdp.launcher import Chromium

    def open_firefox(_: str) -> "BrowserLauncher":
        from surefoot.tools.browser.portable.launcher import Firefox

        return Firefox(headed=headed)

    return Chromium(headed=headed, attach=attach, others=None if attach else open_firefox)


def open_surface(
    scenario: Scenario,
    launcher: "BrowserLauncher",
    clock: Clock,
    *,
    pixels: bool = False,
    tree_only: bool = False,
    page: "Page | None" = None,
    on_frame: Callable[[ScreenImage], None] | None = None,
    on_request: RequestHandler | None = None,
) -> AbstractAsyncContextManager[WebSurface]:
    """In `page`, or else in a new one. The scenario's `url` is not opened. Raises SetupError."""
    if is_desktop(scenario):
        require_extras(desktop=True, pixels=pixels)
        from surefoot.tools.desktop.opening import open_desktop_surface

        tree = not pixels and has_extra("atspi")
        pixels = not tree_only and has_extra("pixels")
        return open_desktop_surface(scenario, clock, on_frame, tree=tree, pixels=pixels)
    launcher = launcher.for_browser(scenario.browser_settings.browser)
    if pixels:
        if (device := scenario.browser_settings.device) and device.touch:
            raise SetupError(
                "The pixels observer cannot tap. Give `viewport` in place of `device`."
            )
        require_extras(desktop=False)
        from surefoot.tools.pixels.web_surface import open_pixel_surface

        return open_pixel_surface(scenario, launcher, clock, page, on_frame, on_request)
    from surefoot.tools.browser.opening import open_dom_surface

    return open_dom_surface(scenario, launcher, clock, page, on_frame, on_request)
