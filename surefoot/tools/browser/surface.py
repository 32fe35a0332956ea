"""A browser as a surface: its tabs, and which of them the run is in."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import cast

from playwright.async_api import Dialog, Download, Page, WebSocket
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock, Deadline
from surefoot.core.dom_snapshots import SnapshotStore
from surefoot.core.downloads import DownloadedFile
from surefoot.core.evidence import Evidence, PageSearch
from surefoot.core.inputs import Delivery, Input, InputResult, MoveInHistory, Navigate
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
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Target
from surefoot.core.web_surface import OpenTab
from surefoot.tools.browser.effects import EffectLog
from surefoot.tools.browser.error_texts import ErrorTexts
from surefoot.tools.browser.history import History
from surefoot.tools.browser.input import BrowserInput
from surefoot.tools.browser.list_search import search_screen
from surefoot.tools.browser.network import WriteLog
from surefoot.tools.browser.observer import DomObserver, unread_page
from surefoot.tools.browser.page import BrowserPage, DocumentGoneError, PageEvent, PageScript
from surefoot.tools.browser.page_log import BrowserPageLog
from surefoot.tools.browser.page_surface import PageSurface, describe_tabs, downloaded_file
from surefoot.tools.browser.reload import DomReload
from surefoot.tools.browser.scripts import hooks_script, observer_script
from surefoot.tools.browser.snapshots import DomSnapshots
from surefoot.tools.browser.tabs import OpenTabs
from surefoot.tools.browser.timeline import PageWatcher
from surefoot.tools.browser.tree import read_tree, suggest_targets
from surefoot.tools.browser.wire import PageReport, WireEffects, encode_query

_POLL_SECONDS = 0.025
"""For what no event announces: a value set by script, a CSS rule, the end of a transition."""
_SHORTEST_REST, _LONGEST_REST = 0.005, 0.25
_OPENING_SECONDS = 5.0
_SCROLL_MS = 200
_BLOCKED_SECONDS = 0.5
"""A look that takes this long was held up by the page's own scripts."""


class BrowserSurface(PageSurface):
    """Reads the DOM. The run goes on in the newest tab that is still open."""

    page_log: BrowserPageLog

    def __init__(
        self,
        page: BrowserPage,
        scenario: Scenario,
        clock: Clock,
        on_frame: Callable[[ScreenImage], None] | None,
    ) -> None:
        self.capabilities = Capabilities(all_effects=page.features.all_effects, noisy=False)
        self._first_page = page
        self._clock = clock
        self._touch = bool((device := scenario.browser_settings.device) and device.touch)
        self._woken = asyncio.Event()
        self._writes = WriteLog(scenario.ignore_requests, self._woken.set)
        self._script = PageScript(observer_script(scenario.secrets), hooks_script())
        if scenario.secrets and not page.features.isolated_world:
            # The page could read what our script is told, and a snapshot is masked by that script.
            self._script, on_frame = _without_secrets(scenario.secrets), None
        self._tabs = OpenTabs()
        self._snapshots = DomSnapshots(self._tabs.is_current, on_frame, clock)
        self._downloads: list[DownloadedFile] = []
        self._history = History()
        self._watcher: PageWatcher | None = None
        self._listeners = ExitStack()
        self._effects = EffectLog(self._writes, self._woken.set)
        errors = ErrorTexts(lambda: self._current, clock)
        self.page_log = BrowserPageLog(self._context, self._writes, scenario.secrets, clock, errors)
        self.page_log.subscribe(self._effects.on_logged)
        self._input: BrowserInput | None = None
        self._route_at_input = ""
        self._tabs_attaching = 0
        self._opening_until = 0.0
        self._opening_apart = False
        """The tab that is opening has no opener to announce it."""
        self._look_seconds = 0.0
        self._first_page_deadline: Deadline | None = None
        """Until the first input."""

    @property
    def browser_page(self) -> BrowserPage:
        return self._current.page

    async def start(self, *, skip_this_page: bool = False) -> None:
        """A blank page that is left at once needs no script."""
        context, own = self._context, self._first_page.playwright
        self._writes.foreign_pages.update(other for other in context.pages if other is not own)
        for event, listener in {
            "request": self._writes.on_request,
            "response": self._writes.on_response,
            "requestfailed": self._writes.on_failure,
            "page": self._on_page,
        }.items():
            context.on(event, listener)  # type: ignore[call-overload]
            self._listeners.callback(context.remove_listener, event, listener)
        self.page_log.listen(self._listeners)
        self._history.listen(context, self._listeners)
        await self._add_tab(self._first_page, now=not skip_this_page)

    async def release(self) -> None:
        """Leave the pages as they are, with nothing of ours listening."""
        self._listeners.close()
        for each in self._tabs.all:
            await each.page.detach()

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        self._woken.clear()
        current = self._current
        settled = self._effects.settled_writes()
        reported: list[WireEffects] = []
        if (query.reuse or query.prefetch) and self._writes.pending():
            # The answer to a pending write may change the page.
            query = replace(query, reuse=False, prefetch=None)
        began, first_page = self._clock.now(), self._first_page_deadline
        is_first_page = first_page is not None and not first_page.expired
        if first_page and first_page.at > deadline.at:
            deadline = first_page
        try:
            if self._tabs_attaching or time.monotonic() < self._opening_until:
                raise DocumentGoneError
            seen = await current.look(query, self._writes.action, deadline)
            seen = await self._across_new_tabs(seen, query, deadline)
            reported = [reply.data["effects"] for reply in current.replies]
            if self._input and self._input.lost_its_frame(current.replies):
                self._effects.react(Reaction.FRAME_NAVIGATED)
        except DocumentGoneError:
            seen = unread_page(query, current.page.playwright.url, "the next page has not arrived")
        self._tabs.note_look(query, seen)
        self._snapshots.note_look(current, was_read=bool(reported))
        self.page_log.note_url(seen.url)
        self._look_seconds = current.busy_seconds if reported else 0.0
        replies = [reply.data for reply in current.replies] if reported else []
        is_target_new = any(data["isTargetNew"] for data in replies)
        is_new_route = _route(seen.url) != self._route_at_input
        return replace(
            seen,
            effects=replace(self._effects.joined(reported, settled), thrown=self.page_log.thrown()),
            settling=any(data["settling"] for data in replies)
            or self._writes.awaits_data(is_target_new=is_target_new, is_new_route=is_new_route),
            starting=is_first_page
            and (
                seen.loading
                or self._writes.is_fetching
                or any(data["showsProgress"] for data in replies)
                or self._clock.now() - began - self._look_seconds > _BLOCKED_SECONDS
            ),
        )

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        current = self._current
        self._effects.begin_input(event.dialog)
        self._tabs.begin_input()
        self.page_log.begin_input(event)
        self._input = self._first_page_deadline = None
        self._route_at_input = _route(current.page.playwright.url)
        if isinstance(event.gesture, Navigate):
            return await current.page.goto(event.gesture.url, deadline)
        if isinstance(event.gesture, MoveInHistory):
            return await self._history.move(current.page, event.gesture.direction, deadline)
        if not current.replies:
            return InputResult(Delivery.STOPPED, problem="the page has not arrived")
        self._input = BrowserInput(
            current.page, current.replies, self._writes.action, deadline, touch=self._touch
        )
        return replace(await self._input.send(event), number=self._writes.action)

    async def open(self, url: str, deadline: Deadline) -> InputResult:
        self._first_page_deadline = deadline
        result = await self._current.page.goto(url, deadline)
        self._effects.forget()
        return result

    async def tabs(self, deadline: Deadline) -> list[OpenTab]:
        async def select(page: BrowserPage) -> None:
            self._tabs.go_on_in(page)
            if self._watcher:
                self._watcher.go_on_in(page.playwright)

        if self._tabs_attaching or time.monotonic() < self._opening_until:
            return []  # The one that is opening may fit too.
        return await describe_tabs([tab.page for tab in self._tabs.all], select, deadline)

    async def is_busy(self, deadline: Deadline, still_for: float | None) -> bool:
        if self._writes.is_fetching or self._writes.is_loading_script:
            return True
        return still_for is not None and not await self._current.is_still(still_for, deadline)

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
        self._snapshots.note_search()
        args = {"query": encode_query(query), "action": self._writes.action}
        await self._current.call_all("scrollToFind", {**args, "milliseconds": _SCROLL_MS}, deadline)

    async def list_elements(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        observer = self._current
        with suppress(DocumentGoneError):
            await observer.look(Query(), self._writes.action, deadline)
            return await observer.list_elements(deadline)
        return ()

    async def list_tree(self, deadline: Deadline) -> Sequence[ListedElement]:
        observer = self._current
        with suppress(DocumentGoneError):
            await observer.look(Query(), self._writes.action, deadline)
            return await read_tree(observer.page, observer.replies[0], deadline)
        return ()

    async def suggest_targets(self, query: ElementQuery, deadline: Deadline) -> Sequence[Target]:
        return await suggest_targets(self._current, query, deadline)

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        current = self._current
        if not still:
            return await current.page.screenshot(deadline)
        await current.call_all("freezeAnimations", {}, deadline)
        try:
            return await current.page.screenshot(deadline)
        finally:
            await current.call_all("resumeAnimations", {}, deadline)

    def writes(self) -> list[Write]:
        return self._writes.of_run()

    def downloads(self) -> list[DownloadedFile]:
        return self._downloads

    def snapshots(self, store: SnapshotStore) -> AbstractAsyncContextManager[None]:
        return self._snapshots.recording(store)

    def pending_writes(self) -> list[Write]:
        return self._writes.pending()

    async def reload(
        self, url: str, query: Query, deadline: Deadline, page_search: PageSearch | None = None
    ) -> Evidence:
        return await DomReload(self._script, self._writes, query, page_search, deadline).read(
            self, url
        )

    async def search_lists(
        self, seen: Observation, page_search: PageSearch, deadline: Deadline | None
    ) -> Observation:
        return await search_screen(self._current, seen, page_search, deadline)

    @asynccontextmanager
    async def timeline(
        self,
        rules: Sequence[Rule],
        on_sample: Callable[[TimelineSample], None],
        *,
        skip_this_page: bool,
    ) -> AsyncIterator[TimelineSource]:
        self._watcher = watcher = PageWatcher(rules, self._clock, on_sample)
        self.page_log.subscribe(watcher.on_logged)
        try:
            await watcher.start(self.browser_page, skip_this_page=skip_this_page)
            yield watcher
        finally:
            await watcher.stop()

    @property
    def _current(self) -> DomObserver:
        return self._tabs.current

    async def _across_new_tabs(
        self, seen: Observation, query: Query, deadline: Deadline
    ) -> Observation:
        """A target that is in two new tabs is as ambiguous as one that is twice in a page."""
        if not (seen.actionability and seen.actionability.matches.count):
            return seen
        elements = seen.actionability.matches.elements
        for other in self._tabs.other_candidates:
            there = await other.look(Query(query.act_on), self._writes.action, deadline)
            if there.loading:
                raise DocumentGoneError
            found = there.actionability.matches.elements if there.actionability else ()
            elements += tuple(replace(each, place=f"the tab {there.url}") for each in found)
        if elements == seen.actionability.matches.elements:
            return seen
        return replace(seen, actionability=Actionability(Matches(elements, len(elements))))

    async def _add_tab(self, page: BrowserPage, *, now: bool = True) -> None:
        self._listeners.callback(page.remove_listeners)
        page.on_page("popup", self._on_popup)
        page.on_page("close", lambda _: self._effects.react(Reaction.TAB_CLOSED))
        page.on_page("dialog", partial(self._on_dialog, page))
        page.on_page("download", self._on_download)
        page.on_page("websocket", self._on_socket)
        page.on("report", lambda event: self._on_report(cast(PageReport, event.data)))
        page.on("changed", lambda _: self._woken.set())
        page.on("navigated", self._on_navigated)
        page.on("frame navigated", self._on_navigated)
        page.on("rerouted", self._on_rerouted)
        page.on("opening", lambda _: self._on_opening(apart=False))
        page.on("opening apart", lambda _: self._on_opening(apart=True))
        self._snapshots.watch(tab := DomObserver(page))
        await page.install(self._snapshots.added_to(self._script), now=now)
        self._tabs.add(tab)

    def _on_report(self, report: PageReport) -> None:
        if "snapshot" in report:  # A look caused it, so it is no news.
            return
        if "inputResult" in report and self._input:
            self._input.on_result(report["inputResult"])
        elif "held" in report:
            self._effects.held_back(report["held"])
        elif "sent" in report:
            self._writes.on_announced(**report["sent"])
        elif report.get("unprompted") == self._writes.action:
            self._writes.navigates_by_itself = True
        self._woken.set()

    def _on_navigated(self, _: PageEvent) -> None:
        if not self._writes.navigates_by_itself:
            self._effects.react(Reaction.NAVIGATED)
        self._woken.set()

    def _on_rerouted(self, event: PageEvent) -> None:
        if self._input:
            self._effects.rerouted()
            self._woken.set()
        else:
            self._on_navigated(event)

    def _on_opening(self, *, apart: bool) -> None:
        self._opening_apart = apart
        self._opening_until = time.monotonic() + _OPENING_SECONDS
        self._effects.react(Reaction.TAB_OPENED)

    async def _on_page(self, page: Page) -> None:
        is_awaited = self._opening_apart and time.monotonic() < self._opening_until
        if is_awaited and await page.opener() is None:
            await self._on_popup(page)

    async def _on_popup(self, page: Page) -> None:
        self._tabs_attaching += 1
        self._opening_until = 0.0
        try:
            with suppress(PlaywrightError, TimeoutError):  # It closed again at once, or hangs.
                await asyncio.wait_for(self._add_tab(self._first_page.wrap(page)), _OPENING_SECONDS)
        finally:
            self._tabs_attaching -= 1
            self._effects.react(Reaction.TAB_OPENED)

    async def _on_dialog(self, page: BrowserPage, dialog: Dialog) -> None:
        if not await self._effects.answer(dialog) and dialog.type == "beforeunload":
            page.cancel_navigation()

    async def _on_download(self, download: Download) -> None:
        self._opening_until = 0.0
        self._downloads.append(downloaded_file(download))
        await self._effects.follow(download)

    def _on_socket(self, socket: WebSocket) -> None:
        self._writes.loaded_resources = True
        socket.on("framesent", lambda payload: self._writes.on_socket_message(socket.url, payload))


def _without_secrets(secrets: Secrets) -> PageScript:
    def holds_secret(text: str) -> bool:
        return secrets.redact(text) != text

    return PageScript(observer_script(Secrets()), hooks_script(), holds_secret=holds_secret)


def _route(url: str | None) -> str:
    """A query changes with a filter or a search, on the same screen."""
    return (url or "").partition("?")[0]
