"""Reading a page afresh from its pixels, in a tab of its own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import Evidence, Scrutiny, Unreadable
from surefoot.core.observation import Query
from surefoot.tools.browser.fresh_load import LEAST_SECONDS, FreshLoad, doubting_absence
from surefoot.tools.browser.startup import Startup, startup_script
from surefoot.tools.pixels.browser_screen import BrowserScreen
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


async def read_reloaded(
    beside: Page,
    surface_on: Callable[[BrowserScreen], PixelSurface],
    url: str,
    query: Query,
    deadline: Deadline,
    scrutiny: Scrutiny | None = None,
) -> Evidence:
    """Without `scrutiny`, the page is read in one picture as it first comes to rest."""
    deadline = Deadline.after(deadline.clock, max(deadline.remaining, LEAST_SECONDS))
    page: Page | None = None
    try:
        page = await bounded(beside.context.new_page(), deadline)
        width = beside.viewport_size["width"] if beside.viewport_size else 1280
        await bounded(page.set_viewport_size({"width": width, "height": _HEIGHT}), deadline)
        screen = BrowserScreen(page)
        await bounded(screen.bypass_cache(), deadline)
        if scrutiny:
            await bounded(page.add_init_script(startup_script()), deadline)
        return await _read(screen, surface_on(screen), url, query, deadline, scrutiny)
    except (PlaywrightError, SurfaceError) as error:
        return Unreadable(f"{url} could not be read again: {error}")
    finally:
        if page:
            with suppress(PlaywrightError, TimeoutError):
                await asyncio.wait_for(page.close(), 1)


async def _read(
    screen: BrowserScreen,
    surface: PixelSurface,
    url: str,
    query: Query,
    deadline: Deadline,
    scrutiny: Scrutiny | None,
) -> Evidence:
    load = FreshLoad(screen.page, url)
    receipt = await bounded(screen.navigate(url, deadline.remaining), deadline)
    if failure := load.failure_in(receipt):
        return failure
    startup: Startup = Startup(load, lambda: pending_work(screen.page, startup.deadline), deadline)
    arrived = await _data_arrives(screen.page, load, deadline)
    seen = await surface.look(query, deadline)
    doubt = load.doubt_about(seen, data_arrived=arrived) or await _unread(screen, surface, deadline)
    first = doubting_absence(seen, doubt) if doubt else seen
    if scrutiny is None or scrutiny.suffices(first):
        return first
    while await startup.goes_on():  # noqa: ASYNC110 - No event tells of a page's timers.
        await asyncio.sleep(_PAINT_SECONDS)
    last_look = Deadline.after(deadline.clock, max(deadline.remaining, LEAST_SECONDS))
    seen = await surface.look(query, last_look)
    unread = await _unread(screen, surface, last_look)
    pager = Pager(screen.page, surface, scrutiny, seen)
    if not load.doubt_about(seen, data_arrived=True):
        seen = await pager.search(deadline)
    if unread and (unread == _NO_TEXT or not pager.turns):
        seen = replace(doubting_absence(seen, unread), doubt=None)  # What shows can be believed.
    return startup.reading(seen, first, pager.places, scrutiny)


async def _data_arrives(page: Page, load: FreshLoad, deadline: Deadline) -> bool:
    """A page's first paint often shows defaults, and its stored values come a moment later."""
    with suppress(PlaywrightError):
        await page.wait_for_load_state("networkidle", timeout=_IDLE_MS)
    while load.awaits_data:
        if deadline.expired:
            return False
        await asyncio.sleep(0.02)
    await asyncio.sleep(_PAINT_SECONDS)
    return True


async def _unread(screen: BrowserScreen, surface: PixelSurface, deadline: Deadline) -> str | None:
    """Why the picture may not be all of the page."""
    tops = [offer.element.box.y for offer in await surface.list_elements(deadline)]
    if not tops:
        return _NO_TEXT
    if await bounded(screen.height(), deadline) > _HEIGHT + _FOOT or _runs_off_the_foot(tops):
        return "the page goes on below what was read"
    return None


def _runs_off_the_foot(tops: list[float]) -> bool:
    """As a long list does in a box that scrolls. A lone footer is no sign of more."""
    return max(tops) > _HEIGHT - _FOOT and sum(top > _HEIGHT / 2 for top in tops) > 8
