"""Listening to a person in one tab and the tabs that it opens. Other tabs are left alone."""

import asyncio
import uuid
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playwright.async_api import Download, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from surefoot.core import actions
from surefoot.core.bundles import bundle
from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.inputs import InputResult
from surefoot.core.observation import Query, Write
from surefoot.core.recording import PagePhrase, PageText, RecordedAction, Recording
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.browser.cdp.page import CdpPage, DocumentGoneError, TabSetup
from surefoot.tools.browser.deeds import decode_deed, decode_lines, decode_target
from surefoot.tools.browser.navigation import navigate
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.wire import Wire

_USES = {
    "type": Purpose.TYPE,
    "toggle": Purpose.TOGGLE,
    "select": Purpose.SELECT,
    "upload": Purpose.UPLOAD,
}
_MOST_RIVALS = 5
_MOST_LOOKUPS = 5
_BY_SCRIPT_SECONDS = 0.3
"""A step through the history that starts this soon after a click is that click's doing."""


def _script() -> str:
    body = bundle("recorder")
    return f'if (!globalThis.surefoot?.call) (() => {{"use strict";\n{body}}})();'


class InputRecorder:
    def __init__(self, recording: Recording, clock: Clock, on_change: Callable[[], None]) -> None:
        self.recording = recording
        self.clock = clock
        self.on_change = on_change
        self._crashed = False
        self._tabs: list[_HeardTab] = []
        self._senders: dict[Request, tuple[RecordedAction, int]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, page: Page, url: str, deadline: Deadline) -> InputResult:
        # With no listener, Playwright would answer every dialog before the person could.
        page.context.on("dialog", lambda _: None)
        heard = await self._adopt(page)
        heard.first_page = url
        return await navigate(heard.tab, url, deadline)

    async def stop(self) -> None:
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for heard in self._tabs:
            await heard.tab.detach()

    @property
    def is_open(self) -> bool:
        return self.newest is not None and not self._crashed

    @property
    def newest(self) -> "_HeardTab | None":
        return next((it for it in reversed(self._tabs) if not it.tab.page.is_closed()), None)

    def start_task(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _adopt(self, page: Page) -> "_HeardTab":
        self._tabs.append(heard := _HeardTab(page, self))
        page.on("popup", self._on_popup)
        page.on("close", self._on_close)
        page.on("crash", self._on_crash)
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfailed", self._on_failure)
        page.on("download", self._on_download)
        await heard.attach()
        return heard

    async def _on_popup(self, page: Page) -> None:
        with suppress(PlaywrightError):  # It closed again at once.
            await self._adopt(page)

    def _on_close(self, _: Page) -> None:
        if newest := self.newest:
            newest.show()

    def _on_crash(self, _: Page) -> None:
        self._crashed = True

    def _on_request(self, request: Request) -> None:
        if request.resource_type not in ("document", "fetch", "xhr"):
            return
        if deed := self.recording.sender_of(request.method, request.url, self.clock.now()):
            navigation = request.is_navigation_request()
            self._senders[request] = deed, len(deed.writes)
            deed.writes.append(
                Write(request.method, request.url, traced=False, open=True, navigation=navigation)
            )

    def _on_response(self, response: Response) -> None:
        if sender := self._senders.pop(response.request, None):
            deed, at = sender
            deed.writes[at] = write = replace(deed.writes[at], open=False, status=response.status)
            if not write.is_lookup or at < _MOST_LOOKUPS:  # A poll must not prolong the deed.
                deed.answered_at = self.clock.now()
            self.on_change()

    def _on_failure(self, request: Request) -> None:
        if sender := self._senders.pop(request, None):
            deed, at = sender
            deed.writes[at] = replace(deed.writes[at], open=False, failure=request.failure)

    def _on_download(self, download: Download) -> None:
        if deed := self.recording.last:
            deed.downloads.append(download.suggested_filename)
            self.on_change()


class _HeardTab:
    def __init__(self, page: Page, listener: InputRecorder) -> None:
        world = f"surefoot-{uuid.uuid4().hex[:8]}"
        self.tab = CdpPage(page, TabSetup(world, _script(), self._on_report, lambda _: None))
        self.first_page: str | None = None
        self._listener = listener
        self._recording = listener.recording
        self._now = listener.clock.now
        self._url = ""
        self._documents: dict[str, tuple[PagePhrase, ...]] = {}
        self._frame_id = ""
        self._asked_for: set[str] = set()
        self._under_way: str | None = None
        self._looking = asyncio.Lock()
        self._look_owed = False

    async def attach(self) -> None:
        await self.tab.attach()
        session = self.tab.session
        self._frame_id = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        session.on("Page.frameRequestedNavigation", lambda event: self._asked_for.add(event["url"]))
        session.on("Page.frameStartedNavigating", self._on_started)
        session.on("Page.frameNavigated", self._on_arrived)
        session.on("Page.navigatedWithinDocument", lambda event: self._note_goto(event["frameId"]))
        session.on("Page.javascriptDialogClosed", self._on_dialog)
        self.tab.page.on("framenavigated", lambda _: self._reach_frames())

    def show(self) -> None:
        lines = tuple(line for lines in self._documents.values() for line in lines)
        self._recording.see(PageText(self._url, lines, self._now()))

    def _on_report(self, report: Wire) -> None:
        if scene := report.get("scene"):
            self._documents[scene["document"]] = decode_lines(scene)
            self._url = scene["url"] if scene["isTop"] else self._url
            if self._listener.newest is self:
                self.show()
            self._reach_frames()
        elif data := report.get("deed"):
            self._on_deed(data)
        else:
            return
        self._listener.on_change()

    def _on_deed(self, data: Wire) -> None:
        if data["kind"] == "double":
            self._recording.make_double()
        elif data["kind"] == "newline":
            self._recording.take_back_enter()
        elif deed := decode_deed(data, self._recording.scene, self._now()):
            if self._listener.newest is not self:
                deed.doubt = "This was done in an older tab, but a run goes on in the newest."
            is_new = self._recording.add(deed) is deed
            if is_new and data["kind"] != "press" and len(self.tab.page.frames) > 1:
                self._listener.start_task(self._rule_out_other_frames(deed, data))

    async def _rule_out_other_frames(self, deed: RecordedAction, data: Wire) -> None:
        """A document cannot see into the others, where the same name may stand."""
        assert not isinstance(deed.action, actions.Goto | actions.Press)
        targets = [decode_target(target) for target in data["targets"]]
        targets += [replace(targets[0], nth=nth + 1) for nth in range(_MOST_RIVALS)]
        probes = tuple(
            ElementQuery(target, _USES.get(data["kind"], Purpose.CLICK)) for target in targets
        )
        with suppress(DocumentGoneError, SurfaceError):
            seen = await DomObserver(self.tab).look(Query(probes=probes), 0, self._soon())
            only: dict[Target, Any] = {probe.target: seen.found[probe].only for probe in probes}
            if target := next(
                (t for t, it in only.items() if it and it.handle == deed.handle), None
            ):
                deed.action = replace(deed.action, target=target)
                self._listener.on_change()

    def _reach_frames(self) -> None:
        """A frame from another site gets the script when it is first looked at."""

        async def look() -> None:
            async with self._looking:
                self._look_owed = False
                with suppress(DocumentGoneError, SurfaceError):
                    await DomObserver(self.tab).look(Query(), 0, self._soon())

        if len(self.tab.page.frames) > 1 and not self._look_owed:
            self._look_owed = True
            self._listener.start_task(look())

    def _soon(self) -> Deadline:
        return Deadline.after(self._listener.clock, 1)

    def _on_started(self, event: Wire) -> None:
        if event["frameId"] != self._frame_id:
            return
        last = self._recording.last
        just_clicked = last and not last.writes and self._now() - last.at < _BY_SCRIPT_SECONDS
        by_script = just_clicked and event["navigationType"].startswith("history")
        self._under_way = None if by_script else event["url"]

    def _on_arrived(self, event: Wire) -> None:
        frame = event["frame"]
        if frame["id"] == self._frame_id:
            if "unreachableUrl" in frame:
                self._under_way = None
            self._note_goto(frame["id"])
            self._documents.clear()

    def _note_goto(self, frame_id: str) -> None:
        """A navigation that no page asked for is the person's: an address, back or reload."""
        if frame_id != self._frame_id:
            return
        url, self._under_way = self._under_way, None
        asked_for, self._asked_for = self._asked_for, set()
        is_first, self.first_page = self.first_page is not None, None
        if url and url not in asked_for and not is_first and url.startswith(("http", "file:")):
            self._recording.add(
                RecordedAction(
                    action=actions.Goto(url), at=self._now(), before=self._recording.scene
                )
            )
            self._listener.on_change()

    def _on_dialog(self, event: Wire) -> None:
        if deed := self._recording.last:
            deed.dialog = "accept" if event["result"] else "dismiss"
            deed.answered_at = self._now()
            if event.get("userInput"):
                deed.doubt = "A run answers a prompt with its default text, not with yours."
            self._listener.on_change()
