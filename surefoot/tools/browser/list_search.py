"""Searching a tab's scrolling lists and feeds, over all of its frames."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.evidence import PageSearch, Place
from surefoot.core.observation import Matches, Observation
from surefoot.core.targets import ElementQuery, Purpose
from surefoot.tools.browser.fresh_load import mark_incomplete, startup_script
from surefoot.tools.browser.observer import DomObserver, FrameReply
from surefoot.tools.browser.page import DocumentGoneError
from surefoot.tools.browser.wire import (
    SurveyAnswer,
    SurveyProgress,
    WirePlace,
    decode_element,
)

SEARCH_SECONDS = 30.0
"""How long a list that has an end is searched, unless the check's `within` is longer."""
_FEED_SECONDS = 10.0
"""The same for a feed that keeps growing."""
_LEAST_SECONDS = 3.0
"""The same once the search has passed the place where the thing stood."""
_TURN_MS = 250
_UNFINISHED = "a list or feed could not be searched to its end"
_UNSURE = "the rows of a list that draws only some of them could not be told apart"


@dataclass
class _SearchedDocument:
    reply: FrameReply
    progress: SurveyProgress

    @property
    def name(self) -> str:
        """The same each time the page is loaded."""
        return _name_of(self.reply)


class ListSearch:
    """`seen` is the observer's last look. Without `loads_more`, feeds are taken as they stand."""

    def __init__(
        self, observer: DomObserver, page_search: PageSearch, seen: Observation, *, loads_more: bool
    ) -> None:
        self._page = observer.page
        self._observer = observer
        self._page_search = page_search
        self._seen = seen
        self._loads_more = loads_more
        self._queries = list(seen.found)
        self._sought = [
            query
            for query, matches in seen.found.items()
            if query in page_search.absent or (loads_more and not matches.count)
        ]
        self._documents: list[_SearchedDocument] = []

    async def begin(self, deadline: Deadline) -> bool:
        """Take in the documents that are new, and tell whether there is a list to scroll."""
        known = {document.reply.frame for document in self._documents}
        for reply in self._observer.replies if self._sought else ():
            if reply.frame not in known:
                args = {
                    "queries": [
                        reply.queries[self._queries.index(query)] for query in self._sought
                    ],
                    "places": [self._place_in(reply, query) for query in self._sought],
                    "loadsMore": self._loads_more,
                }
                progress = await self._page.call(reply.frame, "beginSurvey", args, deadline)
                self._documents.append(_SearchedDocument(reply, progress))
        return bool(self._unfinished()) and not all(map(self._is_found, self._sought))

    async def search(
        self, deadline: Deadline, look_again: Callable[[], Awaitable[Observation | None]]
    ) -> None:
        began = deadline.clock.now()
        while await self.begin(deadline) and await self.scroll(deadline, began):
            again = await look_again()
            if again is None or again.url != self._seen.url:
                self._seen = replace(self._seen, url=again.url if again else self._seen.url)
                return
            found = {
                query: was if was.count else again.found[query]
                for query, was in self._seen.found.items()
            }
            self._seen = replace(self._seen, found=found)

    async def scroll(self, deadline: Deadline, began: float) -> bool:
        """Go on until all is found or the time is up. True if every list was finished first."""
        while unfinished := self._unfinished():
            for document in unfinished:
                turn = Deadline.after(deadline.clock, _LEAST_SECONDS)
                document.progress = await self._page.call(
                    document.reply.frame, "continueSurvey", {"milliseconds": _TURN_MS}, turn
                )
            is_late = deadline.expired and deadline.clock.now() > began + self._seconds_allowed()
            if all(map(self._is_found, self._sought)) or (is_late and self._unfinished()):
                return False
        return True

    async def restore_scroll(self, deadline: Deadline) -> None:
        for document in self._documents:
            if document.progress["hasTracks"]:
                with suppress(DocumentGoneError):
                    await self._page.call(document.reply.frame, "endSurvey", {}, deadline)

    def result(self) -> Observation:
        found = {query: self._matches(query) for query in self._sought}
        return replace(self._seen, found={**self._seen.found, **found})

    def places(self) -> dict[ElementQuery, Place]:
        return {
            query: Place(document.name, **answer["place"])
            for query in self._sought
            for document, answer in self._answers(query)
            if "place" in answer
        }

    def _seconds_allowed(self) -> float:
        if not any(self._why_incomplete(query) for query in self._sought):
            has_end = not all(document.progress["isGrowing"] for document in self._unfinished())
            is_missing = any(query not in self._page_search.absent for query in self._sought)
            return SEARCH_SECONDS if has_end and is_missing else _LEAST_SECONDS
        is_feed = all(document.progress["isGrowing"] for document in self._unfinished())
        is_known = any(query in self._page_search.places for query in self._sought)
        return _FEED_SECONDS if is_feed and not is_known else SEARCH_SECONDS

    def _place_in(self, reply: FrameReply, query: ElementQuery) -> WirePlace | None:
        place = self._page_search.places.get(query)
        if place is None or place.frame != _name_of(reply):
            return None
        return {"track": place.track, "position": place.position}

    def _unfinished(self) -> list[_SearchedDocument]:
        return [document for document in self._documents if not document.progress["isDone"]]

    def _answers(self, query: ElementQuery) -> list[tuple[_SearchedDocument, SurveyAnswer]]:
        at = self._sought.index(query)
        answers = ((document, document.progress["answers"][at]) for document in self._documents)
        return [(document, answer) for document, answer in answers if answer]

    def _is_found(self, query: ElementQuery) -> bool:
        return query.use is not Purpose.COUNT and self._count(query) > 0

    def _count(self, query: ElementQuery) -> int:
        drawn = self._seen.found[query].count
        if drawn and (query.use is not Purpose.COUNT or query.target.nth):
            return drawn
        return max(drawn, sum(answer["count"] for _, answer in self._answers(query)))

    def _why_incomplete(self, query: ElementQuery) -> str | None:
        if query not in self._page_search.absent or self._is_found(query):
            return None
        answers = self._answers(query)
        if any(answer["isUnsure"] for _, answer in answers):
            return _UNSURE
        if all(document.progress["isDone"] for document, _ in answers):
            return None
        has_passed = any(answer["hasPassed"] for _, answer in answers)
        may_go_on = any(answer["inUnfinished"] for _, answer in answers)
        return None if has_passed and not may_go_on else _UNFINISHED

    def _matches(self, query: ElementQuery) -> Matches:
        drawn = self._seen.found[query]
        elements = drawn.elements or tuple(
            decode_element(data, document.reply.placement)
            for document, answer in self._answers(query)
            for data in answer["elements"]
        )
        return Matches(
            elements, self._count(query), drawn.incomplete_because or self._why_incomplete(query)
        )


def _name_of(reply: FrameReply) -> str:
    return re.sub(r"\d+", "", urlsplit(reply.data["url"]).path) if reply.parent else ""


async def search_screen(
    observer: DomObserver, seen: Observation, page_search: PageSearch, deadline: Deadline | None
) -> Observation:
    """Complete the last look at the run's own tab, and leave its lists where they stood."""
    calls = deadline or Deadline.after(SystemClock(), 0)
    if all(
        seen.found[query].incomplete_because for query in page_search.absent if query in seen.found
    ):
        return seen
    lists = ListSearch(observer, page_search, seen, loads_more=False)
    try:
        if await lists.begin(calls) and deadline:
            for frame in observer.page.playwright.frames:
                with suppress(DocumentGoneError):
                    await observer.page.bounded(frame.evaluate(startup_script()), calls)
            try:
                await lists.scroll(deadline, deadline.clock.now())
            finally:
                await lists.restore_scroll(calls)
    except DocumentGoneError:
        return mark_incomplete(seen, "the page changed while its lists were searched")
    return lists.result()
