"""Listening to a person in one tab and the tabs that it opens. Other tabs are left alone."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from playwright.async_api import Download, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from surefoot.core import actions
from surefoot.core.bundles import bundle
from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.inputs import InputResult
from surefoot.core.keys import parse_chord
from surefoot.core.observation import Query, Write
from surefoot.core.recording import Aimed, PagePhrase, PageText, RecordedAction, Recording
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.page import BrowserPage, DocumentGoneError, PageEvent, PageScript
from surefoot.tools.browser.scripts import hooks_script
from surefoot.tools.browser.wire import PageReport, WireRecordedAction, decode_target

_PURPOSES = {
    "type": Purpose.TYPE,
    "toggle": Purpose.TOGGLE,
    "select": Purpose.SELECT,
    "upload": Purpose.UPLOAD,
}
_BUTTONS: tuple[actions.Button, ...] = ("left", "middle", "right")
_MOST_DUPLICATES = 5
_MOST_LOOKUPS = 5
_BY_SCRIPT_SECONDS = 0.3
"""A step through the history that starts this soon after a click is that click's doing."""


def _script() -> PageScript:
    source = f'if (!globalThis.surefoot?.call) (() => {{"use strict";\n{bundle("recorder")}}})();'
    return PageScript(source, hooks_script())


class InputRecorder:
    def __init__(self, recording: Recording, clock: Clock, on_change: Callable[[], None]) -> None:
        self.recording = recording
        self.clock = clock
        self.on_change = on_change
        self._crashed = False
        self._tabs: list[_RecordedTab] = []
        self._senders: dict[Request, tuple[RecordedAction, int]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, page: BrowserPage, url: str, deadline: Deadline) -> InputResult:
        # With no listener, Playwright would answer every dialog before the person could.
        page.playwright.context.on("dialog", lambda _: None)
        (await self._add_tab(page)).awaits_first_page = True
        return await page.goto(url, deadline)

    async def stop(self) -> None:
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for tab in self._tabs:
            await tab.page.detach()

    @property
    def is_open(self) -> bool:
        return self.newest is not None and not self._crashed

    @property
    def newest(self) -> "_RecordedTab | None":
        return next((it for it in reversed(self._tabs) if not it.page.playwright.is_closed()), None)

    def start_task(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _add_tab(self, page: BrowserPage) -> "_RecordedTab":
        self._tabs.append(tab := _RecordedTab(page, self))
        page.on_page("popup", self._on_popup)
        page.on_page("close", self._on_close)
        page.on_page("crash", self._on_crash)
        page.on_page("request", self._on_request)
        page.on_page("response", self._on_response)
        page.on_page("requestfailed", self._on_failure)
        page.on_page("download", self._on_download)
        await tab.install()
        return tab

    async def _on_popup(self, popup: Page) -> None:
        with suppress(PlaywrightError):  # It closed again at once.
            await self._add_tab(self._tabs[0].page.wrap(popup))

    def _on_close(self, _: Page) -> None:
        if newest := self.newest:
            newest.show()

    def _on_crash(self, _: Page) -> None:
        self._crashed = True

    def _on_request(self, request: Request) -> None:
        if request.resource_type not in ("document", "fetch", "xhr"):
            return
        if recorded := self.recording.sender_of(request.method, request.url, self.clock.now()):
            navigation = request.is_navigation_request()
            self._senders[request] = recorded, len(recorded.writes)
            recorded.writes.append(
                Write(request.method, request.url, traced=False, open=True, navigation=navigation)
            )

    def _on_response(self, response: Response) -> None:
        if sender := self._senders.pop(response.request, None):
            recorded, at = sender
            write = replace(recorded.writes[at], open=False, status=response.status)
            recorded.writes[at] = write
            if not write.is_lookup or at < _MOST_LOOKUPS:  # A poll must not prolong the action.
                recorded.answered_at = self.clock.now()
            self.on_change()

    def _on_failure(self, request: Request) -> None:
        if sender := self._senders.pop(request, None):
            recorded, at = sender
            recorded.writes[at] = replace(recorded.writes[at], open=False, failure=request.failure)

    def _on_download(self, download: Download) -> None:
        if recorded := self.recording.last:
            recorded.downloads.append(download.suggested_filename)
            self.on_change()


class _RecordedTab:
    def __init__(self, page: BrowserPage, recorder: InputRecorder) -> None:
        self.page = page
        self.awaits_first_page = False
        self._recorder = recorder
        self._recording = recorder.recording
        self._now = recorder.clock.now
        self._url = ""
        self._documents: dict[str, tuple[PagePhrase, ...]] = {}
        self._asked_for: set[str] = set()
        self._destination: str | None = None
        self._looking = asyncio.Lock()
        self._look_queued = False

    async def install(self) -> None:
        page = self.page
        page.on("report", lambda event: self._on_report(cast(PageReport, event.data)))
        await page.install(_script())
        page.on("requested", lambda event: self._asked_for.add(event.url))
        page.on("started", self._on_started)
        page.on("navigated", self._on_navigated)
        page.on("rerouted", lambda _: self._note_goto())
        page.on("dialog closed", self._on_dialog)
        page.on_page("framenavigated", lambda _: self._reach_frames())

    def show(self) -> None:
        lines = tuple(line for lines in self._documents.values() for line in lines)
        self._recording.see(PageText(self._url, lines, self._now()))

    def _on_report(self, report: PageReport) -> None:
        if text := report.get("pageText"):
            self._documents[text["document"]] = tuple(PagePhrase(**line) for line in text["lines"])
            self._url = text["url"] if text["isTop"] else self._url
            if self._recorder.newest is self:
                self.show()
            self._reach_frames()
        elif data := report.get("recorded"):
            self._on_action(data)
        else:
            return
        self._recorder.on_change()

    def _on_action(self, data: WireRecordedAction) -> None:
        if data["kind"] == "double":
            self._recording.make_double()
        elif data["kind"] == "newline":
            self._recording.take_back_enter()
        elif data["kind"] == "emptied":
            self._recording.note_emptied(data["handle"])
        elif recorded := _decode_action(data, self._recording.page_text, self._now()):
            if self._recorder.newest is not self:
                recorded.uncertain_because = (
                    "This was done in an older tab, but a run goes on in the newest."
                )
            is_new = self._recording.add(recorded) is recorded
            if is_new and data["kind"] != "press" and len(self.page.playwright.frames) > 1:
                self._recorder.start_task(self._rule_out_other_frames(recorded, data))

    async def _rule_out_other_frames(
        self, recorded: RecordedAction, data: WireRecordedAction
    ) -> None:
        """A document cannot see into the others, where the same name may stand."""
        assert not isinstance(recorded.action, actions.Goto | actions.Press)
        targets = [decode_target(target) for target in data["targets"]]
        targets += [replace(targets[0], nth=nth + 1) for nth in range(_MOST_DUPLICATES)]
        queries = tuple(
            ElementQuery(target, _PURPOSES.get(data["kind"], Purpose.CLICK)) for target in targets
        )
        with suppress(DocumentGoneError, SurfaceError):
            seen = await DomObserver(self.page).look(Query(queries=queries), 0, self._soon())
            only: dict[Target, Any] = {query.target: seen.found[query].only for query in queries}
            if target := next(
                (t for t, it in only.items() if it and it.handle == recorded.handle), None
            ):
                recorded.action = replace(recorded.action, target=target)
                self._recorder.on_change()

    def _reach_frames(self) -> None:
        """A frame from another site gets the script when it is first looked at."""

        async def look() -> None:
            async with self._looking:
                self._look_queued = False
                with suppress(DocumentGoneError, SurfaceError):
                    await DomObserver(self.page).look(Query(), 0, self._soon())

        if len(self.page.playwright.frames) > 1 and not self._look_queued:
            self._look_queued = True
            self._recorder.start_task(look())

    def _soon(self) -> Deadline:
        return Deadline.after(self._recorder.clock, 1)

    def _on_started(self, event: PageEvent) -> None:
        last = self._recording.last
        just_clicked = last and not last.writes and self._now() - last.at < _BY_SCRIPT_SECONDS
        self._destination = None if just_clicked and event.through_history else event.url

    def _on_navigated(self, event: PageEvent) -> None:
        if event.failed:
            self._destination = None
        self._note_goto()
        self._documents.clear()

    def _note_goto(self) -> None:
        """A navigation that no page asked for is the person's: an address, back or reload."""
        url, self._destination = self._destination, None
        asked_for, self._asked_for = self._asked_for, set()
        is_first, self.awaits_first_page = self.awaits_first_page, False
        if url and url not in asked_for and not is_first and url.startswith(("http", "file:")):
            goto, before = actions.Goto(url), self._recording.page_text
            self._recording.add(RecordedAction(action=goto, at=self._now(), before=before))
            self._recorder.on_change()

    def _on_dialog(self, event: PageEvent) -> None:
        if recorded := self._recording.last:
            recorded.dialog = "accept" if event.accepted else "dismiss"
            recorded.answered_at = self._now()
            if event.text:
                recorded.uncertain_because = (
                    "A run answers a prompt with its default text, not with yours."
                )
            self._recorder.on_change()


def _decode_action(data: WireRecordedAction, before: PageText, now: float) -> RecordedAction | None:
    """None for a key that a scenario cannot press."""
    target = decode_target(data["targets"][0]) if "targets" in data else None
    action = (
        _press(data["keys"]) if data["kind"] == "press" else _targeted(data, target or Target())
    )
    if action is None:
        return None
    return RecordedAction(
        action=action,
        at=now,
        before=before,
        handle=data.get("handle"),
        needs_effect=data.get("needsEffect", False),
        secret_label=data["name"] if data.get("secret") else None,
        earlier=data.get("earlier"),
        in_filled_form=data.get("inFilledForm", False),
        survives_reload=data.get("cameWithPage", True),
        field_with_focus=target if data["kind"] == "press" else None,
    )


def _press(keys: str) -> actions.Press | None:
    try:
        return actions.Press(str(parse_chord(keys)))
    except ValueError:
        return None


def _targeted(data: WireRecordedAction, target: Target) -> Aimed:
    match data["kind"]:
        case "type":
            return actions.Type(target, data["text"])
        case "toggle":
            return actions.Toggle(target, data["on"])
        case "select":
            return actions.Select(target, data["option"])
        case "upload":
            return actions.Upload(target, data["file"])
        case "drag":
            return actions.Drag(target, decode_target(data["to"][0]))
        case "hover":
            return actions.Hover(target)
    button, modifiers = _BUTTONS[data.get("button", 0)], tuple(data.get("modifiers", ()))
    return actions.Click(target, button, modifiers=modifiers)
