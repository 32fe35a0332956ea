"""Reading a page afresh in a tab of its own, so that the run's tab is left as it is."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import Evidence, PageReading, PageSearch, Unreadable
from surefoot.core.observation import Observation, Query
from surefoot.tools.browser.fresh_load import (
    LEAST_SECONDS,
    STARTUP_SECONDS,
    FreshLoad,
    PendingWork,
    Startup,
    mark_incomplete,
    startup_script,
)
from surefoot.tools.browser.interception import check_tabs
from surefoot.tools.browser.list_search import SEARCH_SECONDS, ListSearch
from surefoot.tools.browser.network import WriteLog
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.page import BrowserPage, DocumentGoneError, PageScript
from surefoot.tools.browser.page_surface import PageSurface
from surefoot.tools.browser.session_storage import seed_sessions

_STILL_SECONDS = 0.12
_NEVER_STILL_SECONDS = 2.0
"""A page that only keeps ticking or polling is read after this long."""
_OPEN_GRACE = 3.0


def _with_least_time(deadline: Deadline) -> Deadline:
    return Deadline.after(deadline.clock, max(deadline.remaining, LEAST_SECONDS))


class Reload(ABC):
    """One reading of one page. The DOM and pixels differ only in how they look at the tab."""

    _page: BrowserPage
    _load: FreshLoad
    _startup: Startup
    _wait_until: Literal["commit", "domcontentloaded"] = "commit"

    def __init__(self, query: Query, page_search: PageSearch | None, deadline: Deadline) -> None:
        self._query = query
        self._page_search = page_search
        self._deadline = _with_least_time(deadline)

    async def read(self, beside: PageSurface, url: str) -> Evidence:
        page: Page | None = None
        try:
            async with asyncio.timeout(self._deadline.remaining + _OPEN_GRACE):
                page = await beside.page.context.new_page()
                self._page = beside.browser_page.wrap(page)
                check_tabs.add(page)
                await seed_sessions(page)
                await self._prepare()
                await self._page.configure(cache=False)
                if self._page_search:
                    await page.add_init_script(startup_script())
            self._deadline = _with_least_time(self._deadline)  # A new tab can take seconds.
            self._load = FreshLoad(page, url, self._is_ignored)
            async with asyncio.timeout(self._time_limit()):
                return await self._read(url)
        except (PlaywrightError, SurfaceError, TimeoutError, DocumentGoneError) as error:
            return Unreadable(f"{url} could not be read again: {str(error) or 'it did not answer'}")
        finally:
            with suppress(PlaywrightError, TimeoutError):
                await asyncio.wait_for(page.close(), 1) if page else None

    async def _read(self, url: str) -> Evidence:
        opened = await self._page.goto(url, self._deadline, self._wait_until)
        if failure := self._load.failure_in(opened):
            return failure
        self._startup = Startup(self._load, self._pending_work, self._deadline)
        if (first := await self._first_look()) is None:
            return Unreadable(f"{url} did not finish loading")
        if self._page_search is None or self._page_search.suffices(first):
            return first
        return await self._search(first, self._page_search)

    def _is_ignored(self, url: str) -> bool:
        return False

    def _time_limit(self) -> float | None:
        """Seconds for the whole reading. None if each of its calls has a limit of its own."""
        return None

    @abstractmethod
    async def _prepare(self) -> None:
        """Set up the new tab, which is still empty."""

    @abstractmethod
    async def _pending_work(self) -> list[PendingWork]: ...

    @abstractmethod
    async def _first_look(self) -> Observation | None:
        """The page as it first comes to rest."""

    @abstractmethod
    async def _search(self, first: Observation, page_search: PageSearch) -> Evidence:
        """Read on, past the page's start-up timers and through its lists."""


class DomReload(Reload):
    def __init__(
        self,
        script: PageScript,
        writes: WriteLog,
        query: Query,
        page_search: PageSearch | None,
        deadline: Deadline,
    ) -> None:
        super().__init__(replace(query, thorough=True), page_search, deadline)
        self._script = script
        self._writes = writes
        self._had_data = False

    def _is_ignored(self, url: str) -> bool:
        return self._writes.is_ignored(url)

    def _time_limit(self) -> float:
        further = STARTUP_SECONDS + SEARCH_SECONDS + 2 * LEAST_SECONDS if self._page_search else 0
        return self._deadline.remaining + further + 1

    async def _prepare(self) -> None:
        self._writes.foreign_pages.add(self._page.playwright)  # What it sends is not the run's.
        await self._page.install(self._script)
        self._observer = DomObserver(self._page)

    async def _first_look(self) -> Observation | None:
        self._never_still = Deadline.after(self._deadline.clock, _NEVER_STILL_SECONDS)
        if (seen := await self._at_rest(self._deadline)) is None:
            return None
        self._first_seen = seen
        return self._checked(seen)

    async def _search(self, first: Observation, page_search: PageSearch) -> Evidence:
        seen = self._first_seen
        while await self._startup.is_running():
            seen = await self._at_rest(self._startup.deadline) or seen
            if page_search.suffices(now := self._checked(seen)):
                return PageReading(now, first)
        lists = ListSearch(self._observer, page_search, seen, loads_more=True)
        if not self._load.why_incomplete(seen, data_arrived=True):
            await lists.search(self._deadline, self._look_after_scrolling)
        return self._startup.reading(lists.result(), first, lists.places(), page_search)

    async def _look_after_scrolling(self) -> Observation | None:
        """Scrolling may have brought a frame, or a part of the page, into being."""
        return await self._at_rest(Deadline.after(self._deadline.clock, LEAST_SECONDS))

    def _checked(self, seen: Observation) -> Observation:
        why = self._load.why_incomplete(seen, data_arrived=self._had_data)
        return mark_incomplete(seen, why) if why else seen

    async def _pending_work(self) -> list[PendingWork]:
        try:
            return [
                PendingWork(**await self._page.call(reply.frame, "pendingWork", {}, self._deadline))
                for reply in self._observer.replies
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
            except DocumentGoneError:
                if deadline.expired:
                    return None
                continue
            is_still = await observer.is_still(_STILL_SECONDS, deadline)
            self._had_data = had_data and not load.awaits_data
            is_calm = (
                (is_still or self._never_still.expired) and self._had_data and not seen.loading
            )
            calm_looks = calm_looks + 1 if is_calm else 0
        return seen
