"""Searching a tab's scrolling lists and feeds, over all of its frames."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.evidence import Place, Scrutiny
from surefoot.core.observation import Matches, Observation
from surefoot.core.targets import ElementQuery, Purpose
from surefoot.tools.browser.cdp.page import CdpPage, DocumentGoneError
from surefoot.tools.browser.fresh_load import doubting_absence
from surefoot.tools.browser.observer import DomObserver, FrameReply
from surefoot.tools.browser.startup import startup_script
from surefoot.tools.browser.tabs import OpenTab
from surefoot.tools.browser.wire import Wire, decode_element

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
class _Document:
    view: FrameReply
    progress: Wire

    @property
    def name(self) -> str:
        """The same each time the page is loaded."""
        return _name_of(self.view)


class Survey:
    """`seen` is the observer's last look. Without `loads_more`, feeds are taken as they stand."""

    def __init__(
        self,
        tab: CdpPage,
        observer: DomObserver,
        scrutiny: Scrutiny,
        seen: Observation,
        *,
        loads_more: bool,
    ) -> None:
        self._tab = tab
        self._observer = observer
        self._scrutiny = scrutiny
        self._seen = seen
        self._loads_more = loads_more
        self._probes = list(seen.found)
        self._sought = [
            probe
            for probe, matches in seen.found.items()
            if probe in scrutiny.absent or (loads_more and not matches.count)
        ]
        self._documents: list[_Document] = []

    async def begin(self, deadline: Deadline) -> bool:
        """Take in the documents that are new, and tell whether there is a list to scroll."""
        known = {document.view.world for document in self._documents}
        for view in self._observer.views if self._sought else ():
            if view.world not in known:
                given = {
                    "probes": [view.probes[self._probes.index(probe)] for probe in self._sought],
                    "places": [self._place_in(view, probe) for probe in self._sought],
                    "loadsMore": self._loads_more,
                }
                progress = await self._tab.call(view.world, "beginSurvey", given, deadline)
                self._documents.append(_Document(view, progress))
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
                probe: was if was.count else again.found[probe]
                for probe, was in self._seen.found.items()
            }
            self._seen = replace(self._seen, found=found)

    async def scroll(self, deadline: Deadline, began: float) -> bool:
        """Go on until all is found or the time is up. True if every list was finished first."""
        while unfinished := self._unfinished():
            for document in unfinished:
                turn = Deadline.after(deadline.clock, _LEAST_SECONDS)
                document.progress = await self._tab.call(
                    document.view.world, "continueSurvey", {"milliseconds": _TURN_MS}, turn
                )
            is_late = deadline.expired and deadline.clock.now() > began + self._seconds_allowed()
            if all(map(self._is_found, self._sought)) or (is_late and self._unfinished()):
                return False
        return True

    async def put_back(self, deadline: Deadline) -> None:
        for document in self._documents:
            if document.progress["hasTracks"]:
                with suppress(DocumentGoneError):
                    await self._tab.call(document.view.world, "endSurvey", {}, deadline)

    def result(self) -> Observation:
        found = {probe: self._matches(probe) for probe in self._sought}
        return replace(self._seen, found={**self._seen.found, **found})

    def places(self) -> dict[ElementQuery, Place]:
        return {
            probe: Place(document.name, **answer["place"])
            for probe in self._sought
            for document, answer in self._answers(probe)
            if "place" in answer
        }

    def _seconds_allowed(self) -> float:
        if not any(self._doubt(probe) for probe in self._sought):
            has_end = not all(document.progress["isGrowing"] for document in self._unfinished())
            is_missing = any(probe not in self._scrutiny.absent for probe in self._sought)
            return SEARCH_SECONDS if has_end and is_missing else _LEAST_SECONDS
        is_feed = all(document.progress["isGrowing"] for document in self._unfinished())
        is_known = any(probe in self._scrutiny.places for probe in self._sought)
        return _FEED_SECONDS if is_feed and not is_known else SEARCH_SECONDS

    def _place_in(self, view: FrameReply, probe: ElementQuery) -> Wire | None:
        place = self._scrutiny.places.get(probe)
        if place is None or place.frame != _name_of(view):
            return None
        return {"track": place.track, "position": place.position}

    def _unfinished(self) -> list[_Document]:
        return [document for document in self._documents if not document.progress["isDone"]]

    def _answers(self, probe: ElementQuery) -> list[tuple[_Document, Wire]]:
        at = self._sought.index(probe)
        answers = ((document, document.progress["answers"][at]) for document in self._documents)
        return [(document, answer) for document, answer in answers if answer]

    def _is_found(self, probe: ElementQuery) -> bool:
        return probe.use is not Purpose.COUNT and self._count(probe) > 0

    def _count(self, probe: ElementQuery) -> int:
        drawn = self._seen.found[probe].count
        if drawn and (probe.use is not Purpose.COUNT or probe.target.nth):
            return drawn
        return max(drawn, sum(answer["count"] for _, answer in self._answers(probe)))

    def _doubt(self, probe: ElementQuery) -> str | None:
        if probe not in self._scrutiny.absent or self._is_found(probe):
            return None
        answers = self._answers(probe)
        if any(answer["isUnsure"] for _, answer in answers):
            return _UNSURE
        if all(document.progress["isDone"] for document, _ in answers):
            return None
        has_passed = any(answer["hasPassed"] for _, answer in answers)
        may_go_on = any(answer["inUnfinished"] for _, answer in answers)
        return None if has_passed and not may_go_on else _UNFINISHED

    def _matches(self, probe: ElementQuery) -> Matches:
        drawn = self._seen.found[probe]
        elements = drawn.elements or tuple(
            decode_element(data, document.view.placement)
            for document, answer in self._answers(probe)
            for data in answer["elements"]
        )
        return Matches(elements, self._count(probe), drawn.incomplete_because or self._doubt(probe))


def _name_of(view: FrameReply) -> str:
    return re.sub(r"\d+", "", urlsplit(view.data["url"]).path) if view.parent else ""


async def search_screen(
    window: OpenTab, seen: Observation, scrutiny: Scrutiny, deadline: Deadline | None
) -> Observation:
    """Complete the last look at the run's own tab, and leave its lists where they stood."""
    calls = deadline or Deadline.after(SystemClock(), 0)
    if all(
        seen.found[probe].incomplete_because for probe in scrutiny.absent if probe in seen.found
    ):
        return seen
    survey = Survey(window.tab, window.observer, scrutiny, seen, loads_more=False)
    try:
        if await survey.begin(calls) and deadline:
            for frame in window.tab.page.frames:
                with suppress(DocumentGoneError):
                    await window.tab.bounded(frame.evaluate(startup_script()), calls)
            try:
                await survey.scroll(deadline, deadline.clock.now())
            finally:
                await survey.put_back(calls)
    except DocumentGoneError:
        return doubting_absence(seen, "the page changed while its lists were searched")
    return survey.result()
