"""Reading a page afresh in a tab of its own, so that the run's tab is left as it is."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import Evidence, PageReading, Scrutiny, Unreadable
from surefoot.core.observation import Observation, Query
from surefoot.tools.browser.cdp.page import CdpPage, DocumentGoneError
from surefoot.tools.browser.fresh_load import LEAST_SECONDS, FreshLoad, doubting_absence
from surefoot.tools.browser.navigation import navigate
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.startup import STARTUP_SECONDS, PendingWork, Startup, startup_script
from surefoot.tools.browser.surface import BrowserSurface
from surefoot.tools.browser.survey import SEARCH_SECONDS, Survey

_STILL_MS = 120
_RESTLESS_SECONDS = 2.0
"""A page that only keeps ticking or polling is read after this long."""


async def read_reloaded(
    surface: BrowserSurface,
    url: str,
    query: Query,
    deadline: Deadline,
    scrutiny: Scrutiny | None = None,
) -> Evidence:
    """Without `scrutiny`, the page is read as it first comes to rest."""
    deadline = Deadline.after(deadline.clock, max(deadline.remaining, LEAST_SECONDS))
    further = STARTUP_SECONDS + SEARCH_SECONDS + 2 * LEAST_SECONDS if scrutiny else 0
    page: Page | None = None
    try:
        async with asyncio.timeout(deadline.remaining + further + 1):
            page = await surface.page.context.new_page()
            surface.writes.foreign_pages.add(page)
            tab = CdpPage(page, replace(surface.setup, on_report=_ignore, on_event=_ignore))
            await tab.attach()
            if scrutiny:
                await page.add_init_script(startup_script())
            load = FreshLoad(page, url, surface.writes.is_ignored)
            await tab.session.send("Network.enable")
            await tab.session.send("Network.setCacheDisabled", {"cacheDisabled": True})
            if failure := load.failure_in(await navigate(tab, url, deadline)):
                return failure
            evidence = await _Reader(tab, query, load, deadline).read(scrutiny)
            return evidence or Unreadable(f"{url} did not finish loading")
    except (PlaywrightError, SurfaceError, TimeoutError, DocumentGoneError) as error:
        return Unreadable(f"{url} could not be read again: {str(error) or 'it did not answer'}")
    finally:
        with suppress(PlaywrightError, TimeoutError):
            await asyncio.wait_for(page.close(), 1) if page else None


def _ignore(_: object) -> None:
    """Nothing that happens in this tab is an effect of the run."""


class _Reader:
    def __init__(self, tab: CdpPage, query: Query, load: FreshLoad, deadline: Deadline) -> None:
        self._tab = tab
        self._query = replace(query, thorough=True)
        self._load = load
        self._deadline = deadline
        self._observer = DomObserver(tab)
        self._startup = Startup(load, self._pending_work, deadline)
        self._restless = Deadline.after(deadline.clock, _RESTLESS_SECONDS)
        self._had_data = False

    async def read(self, scrutiny: Scrutiny | None) -> Evidence | None:
        seen = await self._at_rest(self._deadline)
        if seen is None:
            return None
        first = self._doubted(seen, data_arrived=self._had_data)
        if scrutiny is None or scrutiny.suffices(first):
            return first
        while await self._startup.goes_on():
            seen = await self._at_rest(self._startup.deadline) or seen
            if scrutiny.suffices(now := self._doubted(seen, data_arrived=self._had_data)):
                return PageReading(now, first)
        survey = Survey(self._tab, self._observer, scrutiny, seen, loads_more=True)
        if not self._load.doubt_about(seen, data_arrived=True):
            await survey.search(self._deadline, self._look_after_scrolling)
        return self._startup.reading(survey.result(), first, survey.places(), scrutiny)

    async def _look_after_scrolling(self) -> Observation | None:
        """Scrolling may have brought a frame, or a part of the page, into being."""
        return await self._at_rest(Deadline.after(self._deadline.clock, LEAST_SECONDS))

    def _doubted(self, seen: Observation, *, data_arrived: bool) -> Observation:
        doubt = self._load.doubt_about(seen, data_arrived=data_arrived)
        return doubting_absence(seen, doubt) if doubt else seen

    async def _pending_work(self) -> list[PendingWork]:
        try:
            return [
                PendingWork(**await self._tab.call(view.world, "pendingWork", {}, self._deadline))
                for view in self._observer.views
            ]
        except DocumentGoneError:
            return [PendingWork(timers=1)]  # The next document has its start before it.

    async def _at_rest(self, deadline: Deadline) -> Observation | None:
        """A page's first paint often shows defaults, and its stored values come a moment later."""
        load, observer = self._load, self._observer
        seen, calm_looks = None, 0
        while calm_looks < 2 and not (seen and deadline.expired):
            await asyncio.sleep(0.04)
            had_data = not load.awaits_data  # What comes during a look is not on the page it saw.
            try:
                seen = await observer.look(self._query, 0, deadline)
                calm = await self._tab.call(observer.views[0].world, "stillness", {}, deadline)
            except DocumentGoneError:
                if deadline.expired:
                    return None
                continue
            is_still = calm["stillFor"] > _STILL_MS and not calm["timers"]
            self._had_data = had_data and not load.awaits_data
            is_calm = (is_still or self._restless.expired) and self._had_data and not seen.loading
            calm_looks = calm_looks + 1 if is_calm else 0
        return seen
