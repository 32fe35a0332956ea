"""Chromium as a surface: its tabs, and which of them the run is in."""

import asyncio
import time
import uuid
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

from playwright.async_api import Dialog, Download, Page, WebSocket
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock, Deadline
from surefoot.core.evidence import Evidence, Scrutiny
from surefoot.core.inputs import Delivery, Input, InputResult, Navigate
from surefoot.core.observation import (
    Actionability,
    Capabilities,
    ListedElement,
    Matches,
    Observation,
    Query,
    Reaction,
    ScreenImage,
    Write,
)
from surefoot.core.rules import Rule, TimelineSample, TimelineSource
from surefoot.core.scenario import Scenario
from surefoot.core.targets import ElementQuery
from surefoot.tools.browser.cdp.page import CdpPage, DocumentGoneError, TabSetup
from surefoot.tools.browser.cdp.screenshots import Camera
from surefoot.tools.browser.effects import EffectLog
from surefoot.tools.browser.input import BrowserInput
from surefoot.tools.browser.navigation import navigate
from surefoot.tools.browser.network import WriteLog
from surefoot.tools.browser.observer import DomObserver, unseen
from surefoot.tools.browser.page_surface import PageSurface
from surefoot.tools.browser.reload import DomReload
from surefoot.tools.browser.scripts import observer_script
from surefoot.tools.browser.survey import search_screen
from surefoot.tools.browser.tabs import OpenTab, OpenTabs
from surefoot.tools.browser.timeline import PageWatcher
from surefoot.tools.browser.wire import Wire, encode_probe

_POLL_SECONDS = 0.025
"""For what no event announces: a value set by script, a CSS rule, the end of a transition."""
_SHORTEST_REST, _LONGEST_REST = 0.005, 0.25
_OPENING_SECONDS = 5.0
_SCROLL_MS = 200


class BrowserSurface(PageSurface):
    """Reads the DOM. The run goes on in the newest tab that is still open."""

    capabilities = Capabilities(all_effects=True, noisy=False)

    def __init__(
        self, scenario: Scenario, clock: Clock, on_frame: Callable[[ScreenImage], None] | None
    ) -> None:
        self._clock = clock
        self._on_frame = on_frame
        self._woken = asyncio.Event()
        self._writes = WriteLog(scenario.ignore_requests, self._woken.set)
        self._setup = TabSetup(
            f"surefoot-{uuid.uuid4().hex[:8]}",
            observer_script(scenario.secrets),
            self._on_report,
            self._on_event,
        )
        self._tabs = OpenTabs()
        self._listeners = ExitStack()
        self._effects = EffectLog(self._writes, self._woken.set)
        self._input: BrowserInput | None = None
        self._tabs_attaching = 0
        self._opening_until = 0.0
        self._opening_apart = False
        """The tab that is opening has no opener to announce it."""
        self._look_seconds = 0.0

    @property
    def page(self) -> Page:
        return self._current.tab.page

    async def start(self, page: Page) -> None:
        self._context = context = page.context
        self._writes.foreign_pages.update(other for other in context.pages if other is not page)
        self._listen(context, "request", self._writes.on_request)
        self._listen(context, "response", self._writes.on_response)
        self._listen(context, "requestfailed", self._writes.on_failure)
        self._listen(context, "page", self._on_page)
        await self._adopt(page)

    async def release(self) -> None:
        """Leave the pages as they are, with nothing of ours listening."""
        self._listeners.close()
        for each in self._tabs.all:
            await each.tab.detach()

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        self._woken.clear()
        current = self._current
        settled = self._effects.settled_writes()
        told: list[Wire] = []
        if (
            query.reuse or query.prefetch
        ) and self._writes.pending():  # Its answer may change the page.
            query = replace(query, reuse=False, prefetch=None)
        try:
            if self._tabs_attaching or time.monotonic() < self._opening_until:
                raise DocumentGoneError
            seen = await current.observer.look(query, self._writes.action, deadline)
            seen = await self._among_rivals(seen, query, deadline)
            told = [view.data["effects"] for view in current.observer.views]
            if self._input and self._input.lost_its_frame(current.observer.views):
                self._effects.react(Reaction.FRAME_NAVIGATED)
        except DocumentGoneError:
            seen = unseen(query, current.tab.page.url, "the next page has not arrived")
        self._tabs.note_look(query, seen)
        self._look_seconds = current.observer.busy_seconds if told else 0.0
        return replace(seen, effects=self._effects.joined(told, settled))

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        current = self._current
        self._effects.begin_input(event.dialog)
        self._tabs.begin_input()
        self._input = None
        if isinstance(event.gesture, Navigate):
            return await navigate(current.tab, event.gesture.url, deadline)
        if not current.observer.views:
            return InputResult(Delivery.STOPPED, problem="the page has not arrived")
        self._input = BrowserInput(
            current.tab, current.observer.views, self._writes.action, deadline
        )
        return replace(await self._input.send(event), number=self._writes.action)

    async def open(self, url: str, deadline: Deadline) -> InputResult:
        result = await navigate(self._current.tab, url, deadline)
        self._effects.forget()
        return result

    async def changed(self, deadline: Deadline) -> None:
        self._tabs.try_next()
        # Looks slow a page that is at work. The longer the wait, the less a rest adds to it.
        waited = self._effects.seconds_since_input
        rest = max(self._look_seconds / 2, min(4 * self._look_seconds, waited / 20))
        if rest > _SHORTEST_REST:
            await asyncio.sleep(min(rest, deadline.remaining, _LONGEST_REST))
        with suppress(TimeoutError):
            async with asyncio.timeout(min(_POLL_SECONDS, deadline.remaining)):
                await self._woken.wait()

    async def scroll_to_find(self, query: ElementQuery, deadline: Deadline) -> None:
        current = self._current
        given = {
            "probe": encode_probe(query),
            "action": self._writes.action,
            "milliseconds": _SCROLL_MS,
        }
        for view in current.observer.views:
            with suppress(DocumentGoneError):
                await current.tab.call(view.world, "explore", given, deadline)

    async def list_elements(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        observer = self._current.observer
        with suppress(DocumentGoneError):
            await observer.look(Query(), self._writes.action, deadline)
            return await observer.offers(deadline)
        return ()

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        current = self._current
        if not still:
            return await current.camera.picture(deadline)

        async def tell(name: str) -> None:
            for view in current.observer.views:
                with suppress(DocumentGoneError):
                    await current.tab.call(view.world, name, {}, deadline)

        await tell("holdStill")
        try:
            return await current.camera.picture(deadline)
        finally:
            await tell("letGo")

    def writes(self) -> list[Write]:
        return self._writes.of_run()

    def pending_writes(self) -> list[Write]:
        return self._writes.pending()

    async def reload(
        self, url: str, query: Query, deadline: Deadline, scrutiny: Scrutiny | None = None
    ) -> Evidence:
        return await DomReload(self._setup, self._writes, query, scrutiny, deadline).read(self, url)

    async def search_lists(
        self, seen: Observation, scrutiny: Scrutiny, deadline: Deadline | None
    ) -> Observation:
        return await search_screen(self._current, seen, scrutiny, deadline)

    @asynccontextmanager
    async def timeline(
        self,
        rules: Sequence[Rule],
        on_sample: Callable[[TimelineSample], None],
        *,
        skip_this_page: bool,
    ) -> AsyncIterator[TimelineSource]:
        watcher = PageWatcher(rules, self._clock, on_sample)
        try:
            await watcher.start(self.page, skip_this_page=skip_this_page)
            yield watcher
        finally:
            await watcher.stop()

    @property
    def _current(self) -> OpenTab:
        return self._tabs.current

    async def _among_rivals(
        self, seen: Observation, query: Query, deadline: Deadline
    ) -> Observation:
        """A target that is in two new tabs is as ambiguous as one that is twice in a page."""
        if not (seen.aim and seen.aim.matches.count):
            return seen
        elements = seen.aim.matches.elements
        for rival in self._tabs.rivals:
            there = await rival.observer.look(Query(query.aim), self._writes.action, deadline)
            if there.loading:
                raise DocumentGoneError
            found = there.aim.matches.elements if there.aim else ()
            elements += tuple(replace(each, place=f"the tab {there.url}") for each in found)
        if elements == seen.aim.matches.elements:
            return seen
        return replace(seen, aim=Actionability(Matches(elements, len(elements))))

    async def _adopt(self, page: Page) -> None:
        tab = CdpPage(page, self._setup)
        self._listen(page, "popup", self._on_popup)
        self._listen(page, "close", lambda _: self._effects.react(Reaction.TAB_CLOSED))
        self._listen(page, "dialog", self._on_dialog)
        self._listen(page, "download", lambda download: self._on_download(tab, download))
        self._listen(page, "websocket", self._on_socket)
        await tab.attach()
        opened = OpenTab(tab, DomObserver(tab), Camera(tab, self._clock))
        self._tabs.add(opened)
        if on_frame := self._on_frame:

            def take(picture: ScreenImage) -> None:
                if self._tabs.is_current(opened):
                    on_frame(picture)

            await opened.camera.stream(take)

    def _listen(self, emitter: Any, event: str, listener: Callable[[Any], Any]) -> None:
        emitter.on(event, listener)
        self._listeners.callback(emitter.remove_listener, event, listener)

    def _on_report(self, report: Wire) -> None:
        if "receipt" in report and self._input:
            self._input.on_receipt(report["receipt"])
        elif "held" in report:
            self._effects.held_back(report["held"])
        elif "sent" in report:
            self._writes.on_announced(**report["sent"])
        elif report.get("unprompted") == self._writes.action:
            self._writes.navigates_by_itself = True
        self._woken.set()

    def _on_event(self, event: str) -> None:
        if event == "rerouted" and self._input:
            self._effects.rerouted()
        elif event in ("navigated", "rerouted") and not self._writes.navigates_by_itself:
            self._effects.react(Reaction.NAVIGATED)
        elif event in ("opening", "opening apart"):
            self._opening_apart = event == "opening apart"
            self._opening_until = time.monotonic() + _OPENING_SECONDS
            self._effects.react(Reaction.TAB_OPENED)
        self._woken.set()

    async def _on_page(self, page: Page) -> None:
        is_awaited = self._opening_apart and time.monotonic() < self._opening_until
        if is_awaited and await page.opener() is None:
            await self._on_popup(page)

    async def _on_popup(self, page: Page) -> None:
        self._tabs_attaching += 1
        self._opening_until = 0.0
        try:
            with suppress(PlaywrightError, TimeoutError):  # It closed again at once, or hangs.
                await asyncio.wait_for(self._adopt(page), _OPENING_SECONDS)
        finally:
            self._tabs_attaching -= 1
            self._effects.react(Reaction.TAB_OPENED)

    async def _on_dialog(self, dialog: Dialog) -> None:
        if not await self._effects.answer(dialog) and dialog.type == "beforeunload":
            for each in self._tabs.all:
                if each.tab.page is dialog.page:
                    each.tab.stay()

    async def _on_download(self, tab: CdpPage, download: Download) -> None:
        self._opening_until = 0.0
        tab.stay()
        await self._effects.follow(download)

    def _on_socket(self, socket: WebSocket) -> None:
        self._writes.loaded_resources = True
        socket.on("framesent", lambda payload: self._writes.on_socket_message(socket.url, payload))
