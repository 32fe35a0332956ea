"""Reading a page afresh from its pixels, in a tab of its own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import Observation, Query
from surefoot.core.state import Evidence, FunctionAnswer, Unreadable
from surefoot.tools.pixels.chromium import ChromiumScreen
from surefoot.tools.pixels.screen import bounded
from surefoot.tools.pixels.surface import PixelSurface

_HEIGHT = 2400
"""The tab is this tall, so that most pages show whole."""
_FOOT = 150
_LEAST_SECONDS = 3.0
_IDLE_MS = 2500
"""A page that only keeps polling is read after this long."""


async def read_reloaded(
    beside: Page,
    surface_on: Callable[[ChromiumScreen], PixelSurface],
    url: str,
    query: Query,
    deadline: Deadline,
) -> Evidence:
    deadline = Deadline.after(deadline.clock, max(deadline.remaining, _LEAST_SECONDS))
    page: Page | None = None
    try:
        page = await bounded(beside.context.new_page(), deadline)
        width = beside.viewport_size["width"] if beside.viewport_size else 1280
        await bounded(page.set_viewport_size({"width": width, "height": _HEIGHT}), deadline)
        screen = ChromiumScreen(page)
        await bounded(screen.bypass_cache(), deadline)
        return await _read(screen, surface_on(screen), url, query, deadline)
    except (PlaywrightError, SurfaceError) as error:
        return Unreadable(f"{url} could not be read again: {error}")
    finally:
        with suppress(PlaywrightError, TimeoutError):
            await asyncio.wait_for(page.close(), 1) if page else None


async def _read(
    screen: ChromiumScreen, surface: PixelSurface, url: str, query: Query, deadline: Deadline
) -> Evidence:
    receipt = await bounded(screen.navigate(url, deadline.remaining), deadline)
    if receipt.status in (404, 410):
        return FunctionAnswer(False, f"the page answered {receipt.status}")
    if receipt.problem or (receipt.status or 0) >= 400:
        return Unreadable(receipt.problem or f"{url} answered {receipt.status}")
    # A page's first paint often shows defaults, and its stored values come a moment later.
    with suppress(PlaywrightError):
        await screen.page.wait_for_load_state("networkidle", timeout=_IDLE_MS)
    seen = await surface.look(query, deadline)
    if urlsplit(seen.url or url).path.rstrip("/") != urlsplit(url).path.rstrip("/"):
        return _doubting_absence(seen, f"the page led on to {seen.url}")
    boxes = [offer.element.box for offer in await surface.offers(deadline)]
    if not boxes:
        return _doubting_absence(seen, "the page shows no text")
    if sum(box.y > _HEIGHT - _FOOT for box in boxes) and sum(b.y > _HEIGHT / 2 for b in boxes) > 8:
        return _doubting_absence(seen, "the page goes on below what was read")
    return seen


def _doubting_absence(seen: Observation, why: str) -> Observation:
    found = {probe: replace(matches, blind_spot=why) for probe, matches in seen.found.items()}
    return replace(seen, found=found)
