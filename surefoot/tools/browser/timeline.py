"""Turning what `page/watcher.js` reports, from every frame and tab, into a timeline."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from playwright.async_api import CDPSession, Download, Frame, Page, Response
from playwright.async_api import Error as PlaywrightError

from surefoot.core.bundles import bundle
from surefoot.core.clock import Clock
from surefoot.core.conditions import AllOf, Requested, TitleHas, leaves, probes_of
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import Effects, Matches, Observation, Write
from surefoot.core.rules import Rule, TimelineSample
from surefoot.core.urls import url_fits
from surefoot.tools.browser.wire import Placement, Wire, decode_element, encode_probe

_WORLD = "surefoot-rules"
_ANSWER_SECONDS = 5.0
_SKEW_SECONDS = 2.0  # A browser on another machine has another clock.


@dataclass(eq=False)
class _Tab:
    number: int
    documents: dict[tuple[CDPSession, int], Wire] = field(default_factory=dict)
    foreign: set[Frame] = field(default_factory=set)
    leaving: bool = False

    @property
    def top(self) -> Wire | None:
        return next((state for state in self.documents.values() if state["isTop"]), None)


class PageWatcher:
    """It has DevTools sessions of its own, so the run's looks neither wait for it nor feed it."""

    def __init__(
        self, rules: Sequence[Rule], clock: Clock, on_moment: Callable[[TimelineSample], None]
    ) -> None:
        conditions = AllOf(tuple(rule.condition for rule in rules))
        self._probes = probes_of(conditions)
        self._requests = [leaf for leaf in leaves(conditions) if isinstance(leaf, Requested)]
        wanted = {
            "probes": list(map(encode_probe, self._probes)),
            "withTitle": any(isinstance(leaf, TitleHas) for leaf in leaves(conditions)),
        }
        self._script = f"(() => {{\n{bundle('timeline')}\nwatchRules({json.dumps(wanted)});\n}})();"
        self._clock = clock
        self._on_moment = on_moment
        self._tabs: list[_Tab] = []
        self._opened = 0
        self._sessions: list[CDPSession] = []
        self._listeners = ExitStack()
        self._latest = 0.0

    async def start(self, page: Page, *, skip_this_page: bool) -> None:
        """`skip_this_page`: what the tab shows now is from before the run. Raises SurfaceError."""
        try:
            await asyncio.wait_for(
                self._watch(page, at_once=not skip_this_page), _ANSWER_SECONDS * 4
            )
        except (PlaywrightError, TimeoutError):
            raise SurfaceError("the page cannot be watched for its rules") from None

    async def catch_up(self) -> None:
        """When this returns, the timeline reaches to now."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._tell_all("sampleNow()"), _ANSWER_SECONDS)

    async def stop(self) -> None:
        """For a page that outlives the run."""
        self._listeners.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await self._tell_all("stopWatching()")
                await asyncio.gather(*(s.detach() for s in self._sessions), return_exceptions=True)

    async def _tell_all(self, expression: str) -> None:
        calls = [
            session.send("Runtime.evaluate", {"expression": expression, "contextId": context})
            for tab in self._tabs
            if not tab.leaving  # Chromium answers nothing while the next page is being fetched.
            for session, context in tab.documents
        ]
        await asyncio.gather(*calls, return_exceptions=True)

    async def _watch(self, page: Page, *, at_once: bool = True) -> None:
        tab = _Tab(self._opened)
        self._opened += 1
        self._tabs.append(tab)
        self._listen(page, "popup", self._on_popup)
        self._listen(page, "close", lambda _: self._on_close(tab))
        self._listen(page, "framenavigated", partial(self._on_frame, tab))
        self._listen(page, "download", partial(self._on_download, tab))
        if self._requests:
            self._listen(page, "response", partial(self._on_response, tab))
        session = await page.context.new_cdp_session(page)
        main = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        for event, leaving in (("frameStartedNavigating", True), ("frameStoppedLoading", False)):
            self._listen(session, f"Page.{event}", partial(self._on_leaving, tab, main, leaving))
        await self._inject(tab, session, at_once=at_once)
        for frame in page.frames[1:]:
            await self._on_frame(tab, frame)

    async def _inject(self, tab: _Tab, session: CDPSession, *, at_once: bool = True) -> None:
        self._sessions.append(session)
        self._listen(session, "Runtime.bindingCalled", partial(self._on_sample, tab, session))
        forget = partial(self._forget, tab, session)
        self._listen(
            session, "Runtime.executionContextDestroyed", lambda e: forget(e["executionContextId"])
        )
        for event in ("Runtime.executionContextsCleared", "close"):
            self._listen(session, event, lambda _: forget(None))
        script = {"source": self._script, "worldName": _WORLD, "runImmediately": at_once}
        await asyncio.gather(
            session.send("Page.enable"),
            session.send("Runtime.enable"),
            session.send(
                "Runtime.addBinding", {"name": "surefootSample", "executionContextName": _WORLD}
            ),
            session.send("Page.addScriptToEvaluateOnNewDocument", script),
        )

    def _listen(self, emitter: Any, event: str, listener: Callable[[Any], Any]) -> None:
        emitter.on(event, listener)
        self._listeners.callback(emitter.remove_listener, event, listener)

    async def _on_popup(self, page: Page) -> None:
        with suppress(PlaywrightError):  # It closed again at once.
            await self._watch(page)

    async def _on_frame(self, tab: _Tab, frame: Frame) -> None:
        """A frame from another site runs in another process, and needs a session of its own."""
        if frame.parent_frame is None or frame in tab.foreign:
            return
        with suppress(PlaywrightError):  # It shares its parent's session.
            session = await frame.page.context.new_cdp_session(frame)
            tab.foreign.add(frame)
            self._listen(session, "close", lambda _: tab.foreign.discard(frame))
            await self._inject(tab, session)

    def _on_close(self, tab: _Tab) -> None:
        self._tabs.remove(tab)
        if self._tabs:
            self._note(self._tabs[-1])

    def _on_leaving(self, tab: _Tab, main: str, leaving: bool, event: Wire) -> None:
        stays = "samedocument" in event.get("navigationType", "").lower()
        if event["frameId"] == main and not stays and tab.leaving != leaving:
            tab.leaving = leaving
            self._note(tab)

    def _on_sample(self, tab: _Tab, session: CDPSession, event: Wire) -> None:
        if event["name"] != "surefootSample":
            return
        sample, key = json.loads(event["payload"]), (session, event["executionContextId"])
        if sample["state"]["isTop"] and key not in tab.documents:
            tab.leaving = False
        tab.documents[key] = sample["state"]
        self._note(tab, at=sample["at"])

    def _forget(self, tab: _Tab, session: CDPSession, context: int | None) -> None:
        gone = [key for key in tab.documents if key[0] is session and context in (None, key[1])]
        for key in gone:
            del tab.documents[key]
        if gone and not tab.leaving:
            self._note(tab)

    def _on_response(self, tab: _Tab, response: Response) -> None:
        method, url = response.request.method, response.url
        if any(
            each.method in (None, method) and url_fits(each.url, url) for each in self._requests
        ):
            write = Write(method, url, traced=True, status=response.status)
            self._note(tab, Effects(writes=(write,)))

    def _on_download(self, tab: _Tab, download: Download) -> None:
        self._note(tab, Effects(downloads=(download.suggested_filename,)))

    def _note(self, tab: _Tab, effects: Effects | None = None, at: float = 0.0) -> None:
        now, top = self._clock.now(), tab.top
        if top is None and effects is None:
            return
        self._latest = max(self._latest, at if 0 <= now - at < _SKEW_SECONDS else now)
        loading = top is None or top["loading"] or tab.leaving
        states = list(tab.documents.values())
        incomplete_because = "the page is still loading" if loading else None
        found = {
            probe: _merged([state["found"][index] for state in states], incomplete_because)
            for index, probe in enumerate(self._probes)
        }
        url, title, document = (
            (top["url"], top["title"], top["document"]) if top else (None, None, "")
        )
        seen = Observation(url, title, loading, found=found, effects=effects or Effects())
        in_front = self._tabs[-1:] == [tab]
        self._on_moment(TimelineSample(self._latest, seen, tab.number, in_front, document))


def _merged(answers: Sequence[Wire], incomplete_because: str | None) -> Matches:
    elements = tuple(decode_element(a["element"], Placement()) for a in answers if "element" in a)
    invalid = next(
        (answer["incompleteBecause"] for answer in answers if "incompleteBecause" in answer), None
    )
    return Matches(
        elements, sum(answer["count"] for answer in answers), invalid or incomplete_because
    )
