"""Opens the surface that a scenario and its options call for."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress

from playwright.async_api import BrowserContext
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SetupError, SurfaceError
from surefoot.core.evidence import Evidence, Scrutiny
from surefoot.core.inputs import InputResult
from surefoot.core.observation import Observation, Query, ScreenImage, Write
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.runner.options import Options
from surefoot.runner.rules import RuleMonitor
from surefoot.runner.venue import Venue
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.browser.opening import CLOSE_SECONDS, OPEN_SECONDS, page_for
from surefoot.tools.browser.reload import read_reloaded
from surefoot.tools.browser.scripts import hooks_script
from surefoot.tools.browser.surface import BrowserSurface
from surefoot.tools.browser.survey import search_screen
from surefoot.tools.browser.timeline import PageWatcher
from surefoot.tools.pixels.preflight import is_desktop, require_extras


class BrowserVenue(Venue):
    def __init__(self, surface: BrowserSurface) -> None:
        super().__init__(surface)
        self._browser = surface
        self.context: BrowserContext = surface.page.context

    async def open(self, url: str, deadline: Deadline) -> InputResult:
        return await self._browser.open(url, deadline)

    async def watch(self, keeper: RuleMonitor, stack: AsyncExitStack) -> None:
        watcher = PageWatcher(keeper.rules, keeper.clock, keeper.note)
        stack.push_async_callback(watcher.stop)
        await watcher.start(self._browser.page, skip_this_page=keeper.opens_a_page)
        keeper.watch_with(watcher, noisy=False)

    def writes(self) -> list[Write]:
        return self._browser.writes.of_run()

    def pending_writes(self) -> list[Write]:
        return self._browser.writes.pending()

    def url(self) -> str | None:
        with suppress(SurfaceError):
            return self._browser.page.url
        return None

    async def read_reloaded(
        self, url: str, query: Query, deadline: Deadline, scrutiny: Scrutiny | None = None
    ) -> Evidence:
        return await read_reloaded(self._browser, url, query, deadline, scrutiny)

    async def search_lists(
        self, seen: Observation, scrutiny: Scrutiny, deadline: Deadline | None
    ) -> Observation:
        return await search_screen(self._browser, seen, scrutiny, deadline)


@asynccontextmanager
async def open_venue(
    scenario: Scenario,
    chromium: Chromium,
    options: Options,
    clock: Clock,
    on_frame: Callable[[ScreenImage], None] | None = None,
) -> AsyncIterator[Venue]:
    """Raises SetupError. The scenario's first page is not opened yet."""
    async with AsyncExitStack() as stack:
        if options.observer == "pixels" or is_desktop(scenario):
            require_extras(desktop=is_desktop(scenario))
            from surefoot.runner.pixel_venues import open_pixel_venue  # It loads the extras.

            opening = open_pixel_venue(scenario, chromium, options, clock, on_frame)
            yield await stack.enter_async_context(opening)
            return
        page = await stack.enter_async_context(page_for(scenario, chromium, options.page))
        surface = BrowserSurface(scenario, clock, on_frame)
        try:
            async with chromium.watched(OPEN_SECONDS):
                # On the context, so that new tabs and foreign frames have it from their start.
                hooks = await page.context.add_init_script(hooks_script())
                if options.page or chromium.attached:
                    stack.push_async_callback(_leave, surface, hooks)
                await surface.start(page)
        except (PlaywrightError, TimeoutError) as error:
            cause = excerpt(str(error)) or "it did not answer"
            raise SetupError(f"The page cannot be driven: {cause}.") from None
        yield BrowserVenue(surface)


async def _leave(surface: BrowserSurface, hooks: AbstractAsyncContextManager[object]) -> None:
    with suppress(PlaywrightError, TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await surface.release()
            await hooks.__aexit__(None, None, None)
