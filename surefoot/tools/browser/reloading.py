"""Reading a page afresh in a tab of its own, so that the run's tab is left as it is."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Request

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import Observation, Query
from surefoot.core.state import Evidence, FunctionAnswer, Unreadable
from surefoot.tools.browser.navigation import navigate
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.surface import BrowserSurface
from surefoot.tools.browser.tab import DocumentGoneError, Tab

_LEAST_SECONDS = 3.0
_STILL_MS = 120
_RESTLESS_SECONDS = 2.0
"""A page that only keeps ticking or polling is read after this long."""


async def read_reloaded(
    surface: BrowserSurface, url: str, query: Query, deadline: Deadline
) -> Evidence:
    deadline = Deadline.after(deadline.clock, max(deadline.remaining, _LEAST_SECONDS))
    page: Page | None = None
    try:
        async with asyncio.timeout(deadline.remaining + 1):
            page = await surface.page.context.new_page()
            surface.writes.foreign_pages.add(page)
            tab = Tab(page, replace(surface.setup, on_report=_ignore, on_event=_ignore))
            await tab.attach()
            return await _read(tab, url, query, deadline)
    except (PlaywrightError, SurfaceError, TimeoutError) as error:
        return Unreadable(f"{url} could not be read again: {error or 'it did not answer'}")
    finally:
        with suppress(PlaywrightError, TimeoutError):
            await asyncio.wait_for(page.close(), 1) if page else None


def _ignore(_: object) -> None:
    """Nothing that happens in this tab is an effect of the run."""


async def _read(tab: Tab, url: str, query: Query, deadline: Deadline) -> Evidence:
    loading: set[Request] = set()
    tab.page.on(
        "request",
        lambda r: loading.add(r) if r.resource_type in ("fetch", "xhr", "script") else None,
    )
    tab.page.on("requestfinished", loading.discard)
    tab.page.on("requestfailed", loading.discard)
    refused: list[str] = []
    tab.page.on(
        "requestfailed",
        lambda r: refused.append(r.url) if r.resource_type in ("fetch", "xhr") else None,
    )
    tab.page.on(
        "response",
        lambda r: (
            refused.append(r.url)
            if r.request in loading and (r.status == 401 or r.status >= 500)
            else None
        ),
    )
    await tab.session.send("Network.enable")
    await tab.session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    receipt = await navigate(tab, url, deadline)
    if receipt.status in (404, 410):
        return FunctionAnswer(False, f"the page answered {receipt.status}")
    if receipt.problem or (receipt.status or 0) >= 400:
        return Unreadable(receipt.problem or f"{url} answered {receipt.status}")
    seen = await _settled(tab, query, loading, deadline)
    if seen is None:
        return Unreadable(f"{url} did not finish loading")
    if urlsplit(seen.url or url).path.rstrip("/") != urlsplit(url).path.rstrip("/"):
        return _doubting_absence(seen, f"the page led on to {seen.url}")
    if refused:
        return _doubting_absence(seen, f"the page could not load {refused[0]}")
    return (
        _doubting_absence(seen, "the page is still loading data")
        if loading and deadline.expired
        else seen
    )


async def _settled(
    tab: Tab, query: Query, loading: set[Request], deadline: Deadline
) -> Observation | None:
    """A page's first paint often shows defaults, and its stored values come a moment later."""
    observer, restless = DomObserver(tab), Deadline.after(deadline.clock, _RESTLESS_SECONDS)
    seen, calm_looks = None, 0
    while calm_looks < 2 and not (seen and deadline.expired):
        await asyncio.sleep(0.04)
        try:
            seen = await observer.look(replace(query, thorough=True), 0, deadline)
            calm = await tab.call(observer.views[0].world, "stillness", {}, deadline)
        except DocumentGoneError:
            if deadline.expired:
                return None
            continue
        is_still = restless.expired or (calm["stillFor"] > _STILL_MS and not calm["timers"])
        calm_looks = calm_looks + 1 if is_still and not (loading or seen.loading) else 0
    return seen


def _doubting_absence(seen: Observation, why: str) -> Observation:
    """What a sign-in page or an error page lacks proves nothing about the page that was meant."""
    found = {probe: replace(matches, blind_spot=why) for probe, matches in seen.found.items()}
    return replace(seen, found=found)
