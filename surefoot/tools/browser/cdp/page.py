"""One tab, and calls into its documents that cannot hang."""

import asyncio
import contextlib
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from playwright.async_api import CDPSession, Frame, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.tools.browser.scripts import hooks_script
from surefoot.tools.browser.wire import Wire

_Result = TypeVar("_Result")

GRACE_SECONDS = 2.5
"""How far past its deadline a call may run before the page counts as hung."""
_GRACE_WHEN_HUNG = 0.25
"""Until it answers again, so that the looks and pictures at the end of a run do not add up."""
_BINDING = "surefootReport"
_ASK_BROWSER_SECONDS = 1.0
_REQUEST_SECONDS = 0.5
"""A navigation that was asked for and has not started by then was called off."""


class DocumentGoneError(Exception):
    """The document went, or is about to go, before it answered. Another look will do."""


@dataclass(frozen=True, slots=True)
class FrameRef:
    """Our isolated JavaScript world in one document."""

    session: CDPSession
    context_id: int
    unique_id: str


@dataclass(frozen=True, slots=True)
class TabSetup:
    world_name: str
    script: str
    on_report: Callable[[Wire], None]
    on_event: Callable[[str], None]
    """Called with "navigated", "rerouted" (within the document), "opening" (a new tab),
    "opening apart" (one with no opener) or "changed"."""


class CdpPage:
    def __init__(self, page: Page, setup: TabSetup) -> None:
        self.page = page
        self.session: CDPSession
        self._setup = setup
        self._main_frame = ""
        self._sessions: list[CDPSession] = []
        self._worlds: dict[str, FrameRef] = {}
        self._frame_ids: dict[str, str] = {}
        self._frames_tried: set[Frame] = set()
        self._frames_led_on: set[str] = set()
        """By a link or a form, unlike a frame that loads or refreshes by itself."""
        self._navigating_until = 0.0
        self._crashed = False
        self._cut_off = False
        self._hung = False
        self._upset: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def attach(self) -> None:
        self.page.on("crash", self._on_crash)
        self.page.on("close", lambda _: self._interrupt())
        self.page.on("framenavigated", self._frames_tried.discard)
        self.session = session = await self.page.context.new_cdp_session(self.page)
        session.on("Page.frameRequestedNavigation", self._on_requested)
        session.on("Page.frameStartedNavigating", self._on_started)
        session.on("Page.frameNavigated", lambda event: self._on_arrived(event["frame"]["id"]))
        session.on(
            "Page.navigatedWithinDocument", lambda e: self._on_arrived(e["frameId"], "rerouted")
        )
        session.on("Page.frameStoppedLoading", self._on_stopped)
        self._main_frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        await self._prepare(session)

    async def detach(self) -> None:
        for session in self._sessions:
            with contextlib.suppress(PlaywrightError):
                await session.detach()

    @property
    def navigating(self) -> bool:
        """Chromium answers nothing for the old document while the next one is being fetched."""
        return time.monotonic() < self._navigating_until

    async def bounded(self, call: Awaitable[_Result], deadline: Deadline) -> _Result:
        """Await a browser call. Raises SurfaceError if the page hangs, crashes or is killed."""
        grace = _GRACE_WHEN_HUNG if self._hung else GRACE_SECONDS
        try:
            async with asyncio.timeout(deadline.remaining + grace):
                answer = await call
        except TimeoutError:
            if self.navigating:
                raise DocumentGoneError from None
            self._hung = True
            raise SurfaceError("the page stopped answering") from None
        except PlaywrightError as error:
            await self.require_alive_after(error)
            raise DocumentGoneError(error.message) from None
        self._hung = False
        return answer

    async def require_alive_after(self, error: PlaywrightError) -> None:
        """When Playwright's driver dies, no event says so: calls just fail as on a closed tab."""
        browser = self.page.context.browser
        if browser is not None and "has been closed" in error.message:
            try:
                async with asyncio.timeout(_ASK_BROWSER_SECONDS):
                    await (await browser.new_browser_cdp_session()).detach()
            except PlaywrightError:
                self._cut_off = True
            except TimeoutError:
                pass
        self.require_alive()

    def require_alive(self) -> None:
        browser = self.page.context.browser
        if self._cut_off or (browser is not None and not browser.is_connected()):
            raise SurfaceError("the browser was closed or killed")
        if self._crashed:
            raise SurfaceError("the page crashed")

    async def call(self, world: FrameRef, name: str, given: Wire, deadline: Deadline) -> Any:
        """Call a function of `page/api.js`."""
        expression = f"globalThis.surefoot?.call?.({json.dumps(name)}, {json.dumps(given)})"
        answer = await self.evaluate(world, expression, deadline)
        if "value" not in answer:  # The document ran no script of ours, as an empty frame does not.
            answer = await self.evaluate(world, f"{self._setup.script}\n{expression}", deadline)
        return json.loads(answer["value"])

    async def evaluate(self, world: FrameRef, expression: str, deadline: Deadline) -> Wire:
        request = {
            "expression": expression,
            "uniqueContextId": world.unique_id,
            "awaitPromise": True,
        }
        reply = await self.ask(world.session, "Runtime.evaluate", request, deadline)
        if problem := reply.get("exceptionDetails"):
            cause = problem.get("exception", {}).get("description") or problem["text"]
            raise SurfaceError(f"the page could not be read: {cause}")
        return dict(reply["result"])

    async def ask(self, session: CDPSession, method: str, params: Wire, deadline: Deadline) -> Wire:
        """A DevTools call that gives up as soon as its document is doomed."""
        self.require_alive()
        if self.navigating or self.page.is_closed():
            raise DocumentGoneError
        sent = asyncio.ensure_future(session.send(method, params))
        try:
            either: list[asyncio.Future[Any]] = [sent, self._upset]
            await self.bounded(asyncio.wait(either, return_when="FIRST_COMPLETED"), deadline)
            if sent.done():
                return await self.bounded(sent, deadline)
        finally:
            sent.cancel()
        self.require_alive()
        raise DocumentGoneError

    async def object_of(self, world: FrameRef, handle: str, deadline: Deadline) -> str:
        """DevTools' own name for an element."""
        found = await self.evaluate(world, f"surefoot.elementOf({json.dumps(handle)})", deadline)
        if "objectId" not in found:
            raise DocumentGoneError
        return str(found["objectId"])

    async def top_world(self, deadline: Deadline) -> FrameRef:
        return self._worlds.get(self._main_frame) or await self._make_world(
            self.session, self._main_frame, deadline
        )

    async def frame_world(self, parent: FrameRef, handle: str, deadline: Deadline) -> FrameRef:
        """The world inside the frame element that has this handle."""
        if handle not in self._frame_ids:
            where = {"objectId": await self.object_of(parent, handle, deadline)}
            node = (await self.ask(parent.session, "DOM.describeNode", where, deadline))["node"]
            if "frameId" not in node:
                raise DocumentGoneError
            self._frame_ids[handle] = node["frameId"]
        frame_id = self._frame_ids[handle]
        if frame_id not in self._worlds:
            await self.bounded(self._attach_foreign_frames(), deadline)
        return self._worlds.get(frame_id) or await self._make_world(
            parent.session, frame_id, deadline
        )

    async def _attach_foreign_frames(self) -> None:
        """A frame from another site runs in another process, and needs a session of its own."""
        for frame in self.page.frames[1:]:
            if frame not in self._frames_tried:
                self._frames_tried.add(frame)
                with contextlib.suppress(PlaywrightError):  # It shares its parent's session.
                    await self._prepare(await self.page.context.new_cdp_session(frame))

    async def _make_world(self, session: CDPSession, frame_id: str, deadline: Deadline) -> FrameRef:
        """For a document that has none, or whose world has not been announced yet."""
        wanted = {"frameId": frame_id, "worldName": self._setup.world_name}
        await self.ask(session, "Page.createIsolatedWorld", wanted, deadline)
        if (world := self._worlds.get(frame_id)) is None:
            raise DocumentGoneError
        return world

    async def _prepare(self, session: CDPSession) -> None:
        self._sessions.append(session)
        session.on(
            "Runtime.executionContextCreated", lambda e: self._on_world(session, e["context"])
        )
        session.on("Runtime.executionContextDestroyed", self._on_world_gone)
        session.on("Runtime.executionContextsCleared", lambda _: self._forget_worlds(session))
        session.on("close", self._forget_worlds)
        session.on(
            "Runtime.bindingCalled", lambda e: self._setup.on_report(json.loads(e["payload"]))
        )
        session.on("Page.windowOpen", lambda _: self._setup.on_event("opening"))
        name, inject = self._setup.world_name, "Page.addScriptToEvaluateOnNewDocument"
        await asyncio.gather(
            session.send("Page.enable"),
            session.send("Runtime.enable"),
            session.send("Runtime.addBinding", {"name": _BINDING, "executionContextName": name}),
            session.send(inject, {"source": hooks_script(), "runImmediately": True}),
            session.send(
                inject, {"source": self._setup.script, "worldName": name, "runImmediately": True}
            ),
        )

    def _on_world(self, session: CDPSession, context: Wire) -> None:
        if context["name"] == self._setup.world_name:
            world = FrameRef(session, context["id"], context["uniqueId"])
            self._worlds[context["auxData"]["frameId"]] = world

    def _on_world_gone(self, event: Wire) -> None:
        gone = event["executionContextUniqueId"]
        self._worlds = {key: w for key, w in self._worlds.items() if w.unique_id != gone}

    def _forget_worlds(self, session: CDPSession) -> None:
        self._worlds = {key: w for key, w in self._worlds.items() if w.session is not session}

    def _on_requested(self, event: Wire) -> None:
        if event["disposition"] in ("newTab", "newWindow"):
            self._setup.on_event("opening apart")
        elif event["frameId"] != self._main_frame:
            if event["reason"] in ("anchorClick", "formSubmissionGet"):
                self._frames_led_on.add(event["frameId"])
        elif event["disposition"] == "currentTab":
            self._navigating_until = max(
                self._navigating_until, time.monotonic() + _REQUEST_SECONDS
            )
            self._interrupt()

    def _on_started(self, event: Wire) -> None:
        leaves_document = "samedocument" not in event["navigationType"].lower()
        if event["frameId"] == self._main_frame and leaves_document:
            self._navigating_until = float("inf")
            self._interrupt()

    def _on_arrived(self, frame_id: str, how: str = "navigated") -> None:
        if frame_id == self._main_frame:
            self._navigating_until = 0.0
            self._setup.on_event(how)
        elif frame_id in self._frames_led_on:
            self._frames_led_on.remove(frame_id)
            self._setup.on_event("navigated")

    def _on_stopped(self, event: Wire) -> None:
        if event["frameId"] == self._main_frame and self._navigating_until == float("inf"):
            self.stay()

    def stay(self) -> None:
        """The navigation came to nothing: it was a download, was refused or had no content."""
        self._navigating_until = 0.0
        self._setup.on_event("changed")

    def _on_crash(self, _: Page) -> None:
        self._crashed = True
        self._interrupt()

    def _interrupt(self) -> None:
        self._upset.set_result(None)
        self._upset = asyncio.get_running_loop().create_future()
        self._setup.on_event("changed")
