"""Reading a reloaded tab in several pictures, while its scroll bars have further to go."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from surefoot.core.clock import Deadline
from surefoot.core.evidence import PageSearch, Place
from surefoot.core.observation import Matches, Observation, Query
from surefoot.core.targets import ElementQuery, Purpose
from surefoot.tools.browser.fresh_load import LEAST_SECONDS, PendingWork
from surefoot.tools.pixels.screen import bounded
from surefoot.tools.pixels.surface import PixelSurface

SEARCH_SECONDS = 15.0
"""How long lists are searched, unless the check's `within` is longer."""
_MARGIN = 2
"""How many pictures are read past the one that showed the thing before the run."""
_DRAW_SECONDS = 0.3

_ASK = """(question) => {
  let answer = 0;
  const take = (event) => { answer = event.detail; };
  performance.addEventListener("surefoot:pending", take, { once: true });
  performance.dispatchEvent(new CustomEvent("surefoot:ask-pending", { detail: question }));
  return answer;
}"""
# A list that opens at its end, as a chat does, is scrolled towards its start.
_SCROLL = """() => {
  const ways = (window[Symbol.for("surefoot.ways")] ??= new WeakMap());
  const all = (root) =>
    [...root.querySelectorAll("*")].flatMap((e) => (e.shadowRoot ? [e, ...all(e.shadowRoot)] : e));
  const scrolls = (e) =>
    e.clientHeight > 0 && e.scrollHeight > e.clientHeight + 2 &&
    (e === document.scrollingElement || /auto|scroll/.test(getComputedStyle(e).overflowY));
  const moves = (e) => {
    const from = e.scrollTop;
    const by = (way) => {
      e.scrollBy({ top: way * 0.8 * e.clientHeight, behavior: "instant" });
      return e.scrollTop !== from && ways.set(e, way);
    };
    return ways.has(e) ? by(ways.get(e)) : by(1) || by(-1);
  };
  const lists = all(document).filter(scrolls);
  const inner = lists.filter((e) => e !== document.scrollingElement).filter(moves);
  return inner.length || lists.filter((e) => e === document.scrollingElement).filter(moves).length;
}"""


async def pending_work(page: Page, deadline: Deadline) -> list[PendingWork]:
    timers, rounds = [await _sum(page, deadline, _ASK, each) for each in ("timers", "rounds")]
    return [PendingWork(timers, rounds)]


async def _sum(page: Page, deadline: Deadline, script: str, given: Any = None) -> int:
    """Over all frames. A page that hangs raises SurfaceError."""
    total = 0
    for frame in page.frames:
        if frame.url:  # One that has not begun to load cannot answer.
            with suppress(PlaywrightError):
                total += await bounded(frame.evaluate(script, given), deadline)
    return total


class Pager:
    """`seen` is the first picture's reading."""

    def __init__(
        self, page: Page, surface: PixelSurface, page_search: PageSearch, seen: Observation
    ) -> None:
        self.scrolls = 0
        self.places = {p: Place("", "", 0) for p, found in seen.found.items() if found.count}
        self._page = page
        self._surface = surface
        self._page_search = page_search
        self._seen = seen
        self._found = dict(seen.found)
        self._is_finished = False

    async def search(self, deadline: Deadline) -> Observation:
        limit = Deadline.after(deadline.clock, SEARCH_SECONDS)
        while missing := self._missing():
            has_passed = all(map(self._has_passed, missing))
            if deadline.expired and (limit.expired or has_passed):
                break
            step = Deadline.after(deadline.clock, LEAST_SECONDS)
            if not await self._scroll(step):
                self._is_finished = True
                break
            self.scrolls += 1
            seen = await self._surface.look(Query(queries=tuple(missing), thorough=True), step)
            for query, found in seen.found.items():
                self._merge(query, found)
        return replace(self._seen, found={p: self._matches(p) for p in self._found})

    def _missing(self) -> list[ElementQuery]:
        """One scroll tells that a count cannot be made: pictures overlap, and rows look alike."""
        return [
            query
            for query, found in self._found.items()
            if not found.count or (query.use is Purpose.COUNT and not self.scrolls)
        ]

    async def _scroll(self, deadline: Deadline) -> bool:
        page = self._page
        await _sum(page, deadline, _ASK, "scrolling")
        if not await _sum(page, deadline, _SCROLL):
            return False
        await asyncio.sleep(_DRAW_SECONDS)
        await _sum(page, deadline, _ASK, "scrolled")
        idle_rounds = 0
        while idle_rounds < 2 and not deadline.expired:
            work = [await _sum(page, deadline, _ASK, q) for q in ("scrollRequests", "scrollTimers")]
            idle_rounds = 0 if any(work) else idle_rounds + 1
            await asyncio.sleep(0.03)
        if idle_rounds < 2:
            for query in self._missing():
                self._merge(query, Matches(incomplete_because="a list is still loading its rows"))
        return True

    def _merge(self, query: ElementQuery, found: Matches) -> None:
        known = self._found[query]
        if found.count > known.count:
            self._found[query] = found
            self.places[query] = Place("", "", self.scrolls)
        elif not known.count:
            why = known.incomplete_because or found.incomplete_because
            self._found[query] = replace(known, incomplete_because=why)

    def _has_passed(self, query: ElementQuery) -> bool:
        place = self._page_search.places.get(query)
        return place is not None and self.scrolls >= place.position + _MARGIN

    def _matches(self, query: ElementQuery) -> Matches:
        found = self._found[query]
        if query.use is Purpose.COUNT and found.count and (self.scrolls or not self._is_finished):
            why = "a page that scrolls cannot be counted from pixels"
            return replace(found, incomplete_because=why)
        is_whole = self._is_finished or self._has_passed(query)
        if found.count or is_whole or query not in self._page_search.absent:
            return found
        return replace(found, incomplete_because="a list or feed could not be searched to its end")
