"""Turning what the timeline script reports, from every frame and tab, into a timeline."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from playwright.async_api import Download, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.bundles import bundle
from surefoot.core.clock import Clock, Deadline
from surefoot.core.conditions import AllOf, Requested, Threw, TitleHas, leaves, queries_of
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import Effects, Matches, Observation, Write
from surefoot.core.page_log import NetworkRequest, PageException
from surefoot.core.rules import Rule, TimelineSample
from surefoot.tools.browser.page import BrowserPage, FrameRef, PageEvent, PageScript
from surefoot.tools.browser.wire import (
    Placement,
    TimelineAnswer,
    TimelineState,
    decode_element,
    encode_query,
)

_ANSWER_SECONDS = 5.0
_SKEW_SECONDS = 2.0  # A browser on another machine has another clock.


@dataclass(eq=False)
class _WatchedTab:
    page: BrowserPage
    number: int
    documents: dict[FrameRef, TimelineState] = field(default_factory=dict)
    leaving: bool = False

    @property
    def top(self) -> TimelineState | None:
        return next((state for state in self.documents.values() if state["isTop"]), None)


class PageWatcher:
    """It wraps each tab afresh, so the run's looks neither wait for it nor feed it."""

    def __init__(
        self, rules: Sequence[Rule], clock: Clock, on_sample: Callable[[TimelineSample], None]
    ) -> None:
        conditions = AllOf(tuple(rule.condition for rule in rules))
        self._queries = queries_of(conditions)
        self._requests = [leaf for leaf in leaves(conditions) if isinstance(leaf, Requested)]
        self._errors = [leaf.text for leaf in leaves(conditions) if isinstance(leaf, Threw)]
        wanted = {
            "queries": list(map(encode_query, self._queries)),
            "withTitle": any(isinstance(leaf, TitleHas) for leaf in leaves(conditions)),
        }
        body = f"{bundle('timeline')}\nwatchRules({json.dumps(wanted)});"
        self._script = PageScript(f"(() => {{\n{body}\n}})();", binding="surefootSample")
        self._clock = clock
        self._on_sample = on_sample
        self._tabs: list[_WatchedTab] = []
        self._opened = 0
        self._latest = 0.0

    async def start(self, page: BrowserPage, *, skip_this_page: bool) -> None:
        """`skip_this_page`: what the tab shows now is from before the run. Raises SurfaceError."""
        try:
            async with asyncio.timeout(_ANSWER_SECONDS * 4):
                await self._watch(page.wrap(page.playwright), now=not skip_this_page)
        except (PlaywrightError, TimeoutError):
            raise SurfaceError("the page cannot be watched for its rules") from None

    async def catch_up(self) -> None:
        """When this returns, the timeline reaches to now."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._call_everywhere("sampleNow"), _ANSWER_SECONDS)

    def go_on_in(self, page: Page) -> None:
        self._tabs.sort(key=lambda tab: tab.page.playwright is page)
        for tab in self._tabs[-1:]:
            self._note(tab)

    async def stop(self) -> None:
        """For a page that outlives the run."""
        for tab in self._tabs:
            tab.page.remove_listeners()
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await self._call_everywhere("stopWatching")
                await asyncio.gather(*(tab.page.detach() for tab in self._tabs))

    async def _call_everywhere(self, name: str) -> None:
        deadline = Deadline.after(self._clock, _ANSWER_SECONDS)
        calls = [
            tab.page.call(frame, name, None, deadline)
            for tab in self._tabs
            for frame in tab.documents
        ]
        await asyncio.gather(*calls, return_exceptions=True)

    async def _watch(self, page: BrowserPage, *, now: bool = True) -> None:
        self._tabs.append(tab := _WatchedTab(page, self._opened))
        self._opened += 1
        page.on_page("popup", partial(self._on_popup, page))
        page.on_page("close", lambda _: self._on_close(tab))
        page.on_page("download", partial(self._on_download, tab))
        page.on("started", partial(self._on_leaving, tab, True))
        page.on("stopped", partial(self._on_leaving, tab, False))
        page.on("report", partial(self._on_report, tab))
        page.on("unloaded", partial(self._on_unloaded, tab))
        await page.install(self._script, now=now)
        page.on_page("framenavigated", lambda _: page.install_in_frames())
        await page.install_in_frames()

    async def _on_popup(self, opener: BrowserPage, popup: Page) -> None:
        with suppress(PlaywrightError):  # It closed again at once.
            await self._watch(opener.wrap(popup))

    def _on_close(self, tab: _WatchedTab) -> None:
        self._tabs.remove(tab)
        if self._tabs:
            self._note(self._tabs[-1])

    def _on_leaving(self, tab: _WatchedTab, leaving: bool, event: PageEvent) -> None:
        if not event.same_document and tab.leaving != leaving:
            tab.leaving = leaving
            self._note(tab)

    def _on_report(self, tab: _WatchedTab, event: PageEvent) -> None:
        if (
            event.frame is None
        ):  # It is from another run's script, or from a document that has gone.
            return
        if event.data["state"]["isTop"] and event.frame not in tab.documents:
            tab.leaving = False
        tab.documents[event.frame] = event.data["state"]
        self._note(tab, at=event.data["at"])

    def _on_unloaded(self, tab: _WatchedTab, event: PageEvent) -> None:
        if event.frame and tab.documents.pop(event.frame, None) and not tab.leaving:
            self._note(tab)

    def on_logged(self, entry: PageException | NetworkRequest) -> None:
        """From any tab or frame, even one that is not watched yet."""
        if not self._tabs:
            return
        if isinstance(entry, PageException):
            if any(text in entry.text for text in self._errors):
                self._note(self._tabs[-1], Effects(exceptions=(entry.text,)))
        elif entry.status and any(it.fits(entry.method, entry.url) for it in self._requests):
            write = Write(entry.method, entry.url, traced=True, status=entry.status)
            self._note(self._tabs[-1], Effects(writes=(write,)))

    def _on_download(self, tab: _WatchedTab, download: Download) -> None:
        self._note(tab, Effects(downloads=(download.suggested_filename,)))

    def _note(self, tab: _WatchedTab, effects: Effects | None = None, at: float = 0.0) -> None:
        now, top = self._clock.now(), tab.top
        if top is None and effects is None:
            return
        self._latest = max(self._latest, at if 0 <= now - at < _SKEW_SECONDS else now)
        loading = top is None or top["loading"] or tab.leaving
        states = list(tab.documents.values())
        incomplete_because = "the page is still loading" if loading else None
        found = {
            query: _merged([state["found"][index] for state in states], incomplete_because)
            for index, query in enumerate(self._queries)
        }
        url, title, document = (
            (top["url"], top["title"], top["document"]) if top else (None, None, "")
        )
        effects = effects or Effects()
        effects = replace(effects, exceptions=effects.exceptions or ())
        seen = Observation(url, title, loading, found=found, effects=effects)
        in_front = self._tabs[-1:] == [tab]
        self._on_sample(TimelineSample(self._latest, seen, tab.number, in_front, document))


def _merged(answers: Sequence[TimelineAnswer], incomplete_because: str | None) -> Matches:
    elements = tuple(decode_element(a["element"], Placement()) for a in answers if "element" in a)
    invalid = next(
        (answer["incompleteBecause"] for answer in answers if "incompleteBecause" in answer), None
    )
    return Matches(
        elements, sum(answer["count"] for answer in answers), invalid or incomplete_because
    )
