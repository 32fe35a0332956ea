"""The places that are read from pixels: a browser tab, and a desktop. Needs their extras."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from playwright.async_api import BrowserContext

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import Evidence, Scrutiny
from surefoot.core.inputs import InputResult
from surefoot.core.observation import Query, ScreenImage
from surefoot.core.scenario import Scenario
from surefoot.runner.options import Options
from surefoot.runner.venue import Venue
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.browser.opening import page_for
from surefoot.tools.pixels.browser_screen import BrowserScreen
from surefoot.tools.pixels.ocr import shared_ocr
from surefoot.tools.pixels.preflight import is_desktop
from surefoot.tools.pixels.reloading import read_reloaded
from surefoot.tools.pixels.screen import Screen
from surefoot.tools.pixels.surface import PixelSurface

_FIRST_LOOK_SECONDS = 5.0


class PixelBrowserVenue(Venue):
    def __init__(
        self, surface: PixelSurface, screen: BrowserScreen, aside: Callable[[Screen], PixelSurface]
    ) -> None:
        super().__init__(surface)
        self._screen = screen
        self._aside = aside
        self.context: BrowserContext = screen.page.context

    async def open(self, url: str, deadline: Deadline) -> InputResult:
        receipt = await super().open(url, deadline)
        if not receipt.problem:
            await _first_look(self, deadline.clock)
        return receipt

    def url(self) -> str | None:
        with suppress(SurfaceError):
            return self._screen.page.url
        return None

    async def read_reloaded(
        self, url: str, query: Query, deadline: Deadline, scrutiny: Scrutiny | None = None
    ) -> Evidence:
        return await read_reloaded(self._screen.page, self._aside, url, query, deadline, scrutiny)


@asynccontextmanager
async def open_pixel_venue(
    scenario: Scenario,
    chromium: Chromium,
    options: Options,
    clock: Clock,
    on_frame: Callable[[ScreenImage], None] | None,
) -> AsyncIterator[Venue]:
    ocr = await asyncio.to_thread(shared_ocr)

    def surface_on(
        screen: Screen, frames: Callable[[ScreenImage], None] | None = None
    ) -> PixelSurface:
        return PixelSurface(screen, ocr, clock, scenario.secrets, scenario.popups, frames)

    if is_desktop(scenario):
        from surefoot.tools.desktop.opening import open_desktop  # Its extra is a further one.

        async with open_desktop(scenario) as desktop:
            venue = Venue(surface_on(desktop, on_frame))
            await _first_look(venue, clock)
            yield venue
        return
    async with page_for(scenario, chromium, options.page) as page:
        tab = BrowserScreen(page)
        try:
            yield PixelBrowserVenue(surface_on(tab, on_frame), tab, surface_on)
        finally:
            await tab.release()


async def _first_look(venue: Venue, clock: Clock) -> None:
    """All the text is new to it, so it is the slowest. It is not charged to the first step."""
    await venue.surface.look(Query(), Deadline.after(clock, _FIRST_LOOK_SECONDS))
