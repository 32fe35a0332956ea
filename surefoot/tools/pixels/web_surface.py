"""A browser that is read from its pixels, also when a page is loaded afresh for a check."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from surefoot.core.clock import Clock, Deadline
from surefoot.core.downloads import DownloadedFile
from surefoot.core.evidence import Evidence, PageSearch
from surefoot.core.inputs import Input, InputResult, MoveInHistory
from surefoot.core.interception import RequestHandler
from surefoot.core.observation import Observation, Query, ScreenImage
from surefoot.core.scenario import Scenario
from surefoot.core.web_surface import OpenTab
from surefoot.tools.browser.fresh_load import LEAST_SECONDS, PendingWork, mark_incomplete
from surefoot.tools.browser.history import History
from surefoot.tools.browser.network import WriteLog
from surefoot.tools.browser.opening import page_for
from surefoot.tools.browser.page import BrowserLauncher, BrowserPage
from surefoot.tools.browser.page_log import BrowserPageLog
from surefoot.tools.browser.page_surface import PageSurface, describe_tabs
from surefoot.tools.browser.reload import Reload
from surefoot.tools.pixels.browser_screen import BrowserScreen
from surefoot.tools.pixels.ocr import Ocr, shared_ocr
from surefoot.tools.pixels.paging import Pager, pending_work
from surefoot.tools.pixels.screen import bounded
from surefoot.tools.pixels.surface import PixelSurface

_HEIGHT = 2400
"""The tab is this tall, so that most pages show whole."""
_FOOT = 150
"""A layout that fills its window may overhang it by this much, with a margin or a header."""
_IDLE_MS = 2500
"""A page that only keeps polling is read after this long."""
_PAINT_SECONDS = 0.05
_NO_TEXT = "the page shows no text"


@asynccontextmanager
async def open_pixel_surface(
    scenario: Scenario,
    launcher: BrowserLauncher,
    clock: Clock,
    given: Page | None,
    on_frame: Callable[[ScreenImage], None] | None,
    on_request: RequestHandler | None = None,
) -> AsyncIterator["PixelWebSurface"]:
    ocr = await asyncio.to_thread(shared_ocr)
    async with page_for(scenario, launcher, given, on_request) as page:
        surface = PixelWebSurface(launcher.wrap(page), ocr, clock, scenario, on_frame)
        try:
            with ExitStack() as listeners:
                surface.page_log.listen(listeners)
                surface.history.listen(page.context, listeners)
                yield surface
        finally:
            await surface.screen.release()


class PixelWebSurface(PixelSurface, PageSurface):
    page_log: BrowserPageLog
    """For the trace. No look learns anything from it."""

    def __init__(
        self,
        page: BrowserPage,
        ocr: Ocr,
        clock: Clock,
        scenario: Scenario,
        on_frame: Callable[[ScreenImage], None] | None = None,
    ) -> None:
        self.screen = BrowserScreen(page)
        super().__init__(self.screen, ocr, clock, scenario.secrets, scenario.popups, on_frame)
        self.in_tab = partial(PixelWebSurface, ocr=ocr, clock=clock, scenario=scenario)
        self._first_page = page
        self.history = History()
        context, writes = page.playwright.context, WriteLog((), lambda: None)
        self.foreign_pages = writes.foreign_pages
        self.foreign_pages.update(set(context.pages) - {page.playwright})
        self.page_log = BrowserPageLog(context, writes, scenario.secrets, clock)

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        seen = await super().look(query, deadline)
        self.page_log.note_url(seen.url)
        return replace(seen, effects=replace(seen.effects, thrown=self.page_log.thrown()))

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        self.page_log.begin_input(event)
        result = await super().send(event, deadline)
        if isinstance(event.gesture, MoveInHistory):
            return await self.history.move(self.browser_page, event.gesture.direction, deadline)
        return result

    async def tabs(self, deadline: Deadline) -> list[OpenTab]:
        async def select(page: BrowserPage) -> None:
            self.screen.go_on_in(page)

        return await describe_tabs(self.screen.pages, select, deadline)

    @property
    def browser_page(self) -> BrowserPage:
        return self.screen.page

    def downloads(self) -> list[DownloadedFile]:
        return self.screen.downloads

    async def reload(
        self, url: str, query: Query, deadline: Deadline, page_search: PageSearch | None = None
    ) -> Evidence:
        return await PixelReload(self, query, page_search, deadline).read(self, url)


class PixelReload(Reload):
    _wait_until = "domcontentloaded"

    def __init__(
        self,
        beside: PixelWebSurface,
        query: Query,
        page_search: PageSearch | None,
        deadline: Deadline,
    ) -> None:
        super().__init__(query, page_search, deadline)
        self._beside = beside

    async def _prepare(self) -> None:
        self._beside.foreign_pages.add(self._page.playwright)
        size = self._beside.page.viewport_size
        width = size["width"] if size else 1280
        await self._page.playwright.set_viewport_size({"width": width, "height": _HEIGHT})
        self._surface = self._beside.in_tab(self._page)

    async def _pending_work(self) -> list[PendingWork]:
        return await pending_work(self._surface.page, self._startup.deadline)

    async def _first_look(self) -> Observation:
        arrived = await self._data_arrives()
        seen = await self._surface.look(self._query, self._deadline)
        why = self._load.why_incomplete(seen, data_arrived=arrived)
        why = why or await self._why_incomplete(self._deadline)
        return mark_incomplete(seen, why) if why else seen

    async def _search(self, first: Observation, page_search: PageSearch) -> Evidence:
        deadline, surface = self._deadline, self._surface
        while await self._startup.is_running():  # noqa: ASYNC110 - No event tells of a page's timers.
            await asyncio.sleep(_PAINT_SECONDS)
        last_look = Deadline.after(deadline.clock, max(deadline.remaining, LEAST_SECONDS))
        seen = await surface.look(self._query, last_look)
        why = await self._why_incomplete(last_look)
        pager = Pager(surface.page, surface, page_search, seen)
        if not self._load.why_incomplete(seen, data_arrived=True):
            seen = await pager.search(deadline)
        if why and (why == _NO_TEXT or not pager.scrolls):
            seen = replace(
                mark_incomplete(seen, why), uncertain_because=None
            )  # What shows can be believed.
        return self._startup.reading(seen, first, pager.places, page_search)

    async def _data_arrives(self) -> bool:
        """A page's first paint often shows defaults, and its stored values come a moment later."""
        with suppress(PlaywrightError):
            await self._surface.page.wait_for_load_state("networkidle", timeout=_IDLE_MS)
        while self._load.awaits_data:
            if self._deadline.expired:
                return False
            await asyncio.sleep(0.02)
        await asyncio.sleep(_PAINT_SECONDS)
        return True

    async def _why_incomplete(self, deadline: Deadline) -> str | None:
        """Why the picture may not be all of the page."""
        tops = [each.element.box.y for each in await self._surface.list_elements(deadline)]
        if not tops:
            return _NO_TEXT
        height = await bounded(self._surface.browser_page.content_height(), deadline)
        if height > _HEIGHT + _FOOT or _runs_off_the_foot(tops):
            return "the page goes on below what was read"
        return None


def _runs_off_the_foot(tops: list[float]) -> bool:
    """As a long list does in a box that scrolls. A lone footer is no sign of more."""
    return max(tops) > _HEIGHT - _FOOT and sum(top > _HEIGHT / 2 for top in tops) > 8
