"""Reading a page afresh in a tab of its own, so that the run's tab is left as it is."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import Observation, Query
from surefoot.core.state import Evidence, Unreadable
from surefoot.tools.browser.fresh_load import LEAST_SECONDS, FreshLoad, doubting_absence
from surefoot.tools.browser.navigation import navigate
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.surface import BrowserSurface
from surefoot.tools.browser.tab import DocumentGoneError, Tab

_STILL_MS = 120
_RESTLESS_SECONDS = 2.0
"""A page that only keeps ticking or polling is read after this long."""


async def read_reloaded(
    surface: BrowserSurface, url: str, query: Query, deadline: Deadline
) -> Evidence:
    deadline = Deadline.after(deadline.clock, max(deadline.remaining, LEAST_SECONDS))
    page: Page | None = None
    try:
        async with asyncio.timeout(deadline.remaining + 1):
            page = await surface.page.context.new_page()
            surface.writes.foreign_pages.add(page)
            tab = Tab(page, replace(surface.setup, on_report=_ignore, on_event=_ignore))
            await tab.attach()
            load = FreshLoad(page, url, surface.writes.is_ignored)
            return await _read(tab, url, query, load, deadline)
    except (PlaywrightError, SurfaceError, TimeoutError) as error:
        return Unreadable(f"{url} could not be read again: {error or 'it did not answer'}")
    finally:
        with suppress(PlaywrightError, TimeoutError):
            await asyncio.wait_for(page.close(), 1) if page else None


def _ignore(_: object) -> None:
    """Nothing that happens in this tab is an effect of the run."""


async def _read(tab: Tab, url: str, query: Query, load: FreshLoad, deadline: Deadline) -> Evidence:
    await tab.session.send("Network.enable")
    await tab.session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    if failure := load.failure_in(await navigate(tab, url, deadline)):
        return failure
    return await _settled(tab, query, load, deadline) or Unreadable(f"{url} did not finish loading")


async def _settled(
    tab: Tab, query: Query, load: FreshLoad, deadline: Deadline
) -> Observation | None:
    """A page's first paint often shows defaults, and its stored values come a moment later."""
    observer, restless = DomObserver(tab), Deadline.after(deadline.clock, _RESTLESS_SECONDS)
    seen, calm_looks, had_data = None, 0, False
    while calm_looks < 2 and not (seen and deadline.expired):
        await asyncio.sleep(0.04)
        had_data = not load.awaits_data  # What comes during a look is not on the page it saw.
        try:
            seen = await observer.look(replace(query, thorough=True), 0, deadline)
            calm = await tab.call(observer.views[0].world, "stillness", {}, deadline)
        except DocumentGoneError:
            if deadline.expired:
                return None
            continue
        is_still = restless.expired or (calm["stillFor"] > _STILL_MS and not calm["timers"])
        had_data = had_data and not load.awaits_data
        calm_looks = calm_looks + 1 if is_still and had_data and not seen.loading else 0
    doubt = seen and load.doubt_about(seen, data_arrived=had_data)
    return doubting_absence(seen, doubt) if seen and doubt else seen
