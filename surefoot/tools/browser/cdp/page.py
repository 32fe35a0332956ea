"""`BrowserPage` for Chromium."""

import json
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import Any

from playwright.async_api import CDPSession, Page
from playwright.async_api import Error as PlaywrightError
from tenacity import AsyncRetrying, retry_if_exception_type, wait_fixed

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Point, Size
from surefoot.core.observation import ScreenImage
from surefoot.core.protocols import NavigationFilter
from surefoot.tools.browser.cdp import elements, interception, navigation_filter, screenshots
from surefoot.tools.browser.cdp.connection import CdpConnection
from surefoot.tools.browser.cdp.frames import IsolatedWorld, IsolatedWorlds
from surefoot.tools.browser.connection import cause_of
from surefoot.tools.browser.page import (
    BrowserPage,
    DocumentGoneError,
    FrameRef,
    PageFeatures,
    PageScript,
    TabRequestHandler,
)
from surefoot.tools.browser.wire import Wire

_LEAST_CAPTURES = 5
_CAPTURE_MS = 2000
"""A capture that a new document overtakes may never be answered."""


class CdpPage(CdpConnection):
    features = PageFeatures(
        isolated_world=True, closed_roots=True, redirects=True, all_effects=True
    )

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._worlds = IsolatedWorlds(page, PageScript(""), self._emit)
        self._frame_ids: dict[str, str] = {}
        """By the handle of the frame's element."""
        self._viewport: Size | None = None
        self.on_page("framenavigated", self._worlds.frames_tried.discard)

    def wrap(self, page: Page) -> BrowserPage:
        return type(self)(page)

    async def detach(self) -> None:
        self.remove_listeners()
        for session in filter(None, (self._session, *self._worlds.frame_sessions.values())):
            with suppress(PlaywrightError):
                await session.detach()

    async def install(self, script: PageScript, *, now: bool = True) -> None:
        self._worlds.script = script
        await self._worlds.install(await self._attach(), now=now)

    async def install_in_frames(self) -> None:
        await self._worlds.install_in_frames()

    async def configure(self, *, viewport: Size | None = None, cache: bool = True) -> None:
        if viewport and viewport != self._viewport:
            session = await self._attach()
            if self._viewport is None:
                await screenshots.hide_toolbar(session)
            await screenshots.emulate_screen(session, viewport)
            self._viewport = viewport
        if not cache:
            await self._send("Network.enable")
            await self._send("Network.setCacheDisabled", {"cacheDisabled": True})

    async def frame(
        self, deadline: Deadline, parent: FrameRef | None = None, handle: str = ""
    ) -> FrameRef:
        known, frame_id, send = self._worlds.by_frame_id, self._main_frame, self._send
        if parent is not None:
            world = self._world(parent)
            frame_id, send = await self._frame_id(world, handle, deadline), world.session.send
            if frame_id not in known:
                await self.bounded(self.install_in_frames(), deadline)
        if frame_id not in known:  # It has no world, or that has not been announced yet.
            wanted = {"frameId": frame_id, "worldName": self._worlds.name}
            await self._ask(partial(send, "Page.createIsolatedWorld", wanted), deadline)
        if frame_id not in known:
            raise DocumentGoneError
        return known[frame_id].ref

    async def call(self, frame: FrameRef, name: str, args: object, deadline: Deadline) -> Any:
        world = self._world(frame)
        expression = f"globalThis.surefoot?.call?.({json.dumps(name)}, {json.dumps(args)})"
        answer = await self._evaluate(world, expression, deadline)
        if "value" not in answer:  # The document ran no script of ours, as an empty frame does not.
            expression = f"{self._worlds.script.source}\n{expression}"
            answer = await self._evaluate(world, expression, deadline)
        return json.loads(answer["value"])

    async def find_closed_roots(self, frame: FrameRef, deadline: Deadline) -> bool:
        world = self._world(frame)
        document = await self._object(world, "document", deadline)
        ask = partial(self._ask_in, world.session, deadline)
        return await elements.adopt_closed_roots(ask, document, world.context_id)

    async def set_files(self, frame: FrameRef, handle: str, path: str, deadline: Deadline) -> None:
        world = self._world(frame)
        files = {**await self._element(world, handle, deadline), "files": [path]}
        await self._ask_in(world.session, deadline, "DOM.setFileInputFiles", files)

    async def choose_file(
        self, frame: FrameRef, click: Callable[[], Awaitable[bool]], path: str, deadline: Deadline
    ) -> bool:
        session = self._world(frame).session
        if field := await elements.file_field_behind(click, session, deadline):
            files = {**field, "files": [path]}
            await self._ask_in(session, deadline, "DOM.setFileInputFiles", files)
        return field is not None

    async def press_character(self, character: str) -> None:
        for event in ({"type": "keyDown", "text": character}, {"type": "keyUp"}):
            await self._send("Input.dispatchKeyEvent", {"key": character, **event})

    async def tap(self, point: Point) -> None:
        # A phone shows a part of a page that is too wide. Zoomed out, it shows every point.
        await self._send("Emulation.setPageScaleFactor", {"pageScaleFactor": 0.01})
        await self.playwright.touchscreen.tap(point.x, point.y)

    async def title(self) -> str:
        return str((await self._send("Target.getTargetInfo"))["targetInfo"]["title"])

    async def content_height(self) -> float:
        return float((await self._send("Page.getLayoutMetrics"))["cssContentSize"]["height"])

    async def screenshot(
        self, deadline: Deadline, area: Size | None = None, *, while_navigating: bool = False
    ) -> ScreenImage:
        async def capture() -> ScreenImage:
            viewport = self._viewport
            if size := self.playwright.viewport_size:
                viewport = Size(size["width"], size["height"])
            limit = _CAPTURE_MS if while_navigating else None
            session = await self._attach()
            return await screenshots.capture(session, viewport, area, deadline.clock, limit)

        async def attempt() -> ScreenImage:
            if while_navigating:
                return await self.bounded(capture(), deadline)
            return await self._ask(capture, deadline)

        # It fails for a moment between two documents, and before a page has drawn its first frame.
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(DocumentGoneError),
            wait=wait_fixed(0.04),
            stop=lambda state: (
                self.playwright.is_closed()
                or (state.attempt_number >= _LEAST_CAPTURES and deadline.expired)
            ),
            reraise=True,
        )
        try:
            return await retrying(attempt)
        except DocumentGoneError as error:
            cause = cause_of(str(error)) or "the page is closed, or between two documents"
            raise SurfaceError(f"no screenshot could be taken: {cause}") from None

    async def start_screencast(self, on_frame: Callable[[ScreenImage], None], clock: Clock) -> None:
        await screenshots.Screencast(self.playwright, await self._attach(), on_frame, clock).start()

    def filter_navigation(
        self, allows: Callable[[str], bool]
    ) -> AbstractAsyncContextManager[NavigationFilter]:
        return navigation_filter.filter_context(self.playwright.context, allows)

    async def filter_own_navigation(self, allows: Callable[[str], bool]) -> None:
        await navigation_filter.filter_frame(await self._attach(), self._main_frame, allows)

    def intercept(self, handler: TabRequestHandler) -> AbstractAsyncContextManager[None]:
        return interception.intercept_context(self.playwright, handler)

    def _world(self, frame: FrameRef) -> IsolatedWorld:
        if world := self._worlds.find(frame):
            return world
        self.require_alive()
        raise DocumentGoneError

    async def _frame_id(self, world: IsolatedWorld, handle: str, deadline: Deadline) -> str:
        if handle not in self._frame_ids:
            element = await self._element(world, handle, deadline)
            node = await self._ask_in(world.session, deadline, "DOM.describeNode", element)
            if "frameId" not in node["node"]:
                raise DocumentGoneError
            self._frame_ids[handle] = node["node"]["frameId"]
        return self._frame_ids[handle]

    async def _element(self, world: IsolatedWorld, handle: str, deadline: Deadline) -> Wire:
        return await self._object(world, f"surefoot.elementOf({json.dumps(handle)})", deadline)

    async def _object(self, world: IsolatedWorld, expression: str, deadline: Deadline) -> Wire:
        found = await self._evaluate(world, expression, deadline)
        if "objectId" not in found:
            raise DocumentGoneError
        return {"objectId": found["objectId"]}

    async def _evaluate(self, world: IsolatedWorld, expression: str, deadline: Deadline) -> Wire:
        request = {"expression": expression, "uniqueContextId": world.ref, "awaitPromise": True}
        reply = await self._ask_in(world.session, deadline, "Runtime.evaluate", request)
        if problem := reply.get("exceptionDetails"):
            cause = problem.get("exception", {}).get("description") or problem["text"]
            raise SurfaceError(f"the page could not be read: {cause}")
        return dict(reply["result"])

    async def _ask_in(
        self, session: CDPSession, deadline: Deadline, method: str, params: Wire
    ) -> Wire:
        return await self._ask(partial(session.send, method, params), deadline)
