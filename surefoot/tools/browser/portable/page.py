"""`BrowserPage` on Playwright's portable calls. It sees less, and each lack fails safe."""

import asyncio
import json
import mimetypes
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from playwright.async_api import ElementHandle, FilePayload, Frame, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SetupError, SurfaceError
from surefoot.core.geometry import Point, Size
from surefoot.core.observation import ScreenImage
from surefoot.core.protocols import NavigationFilter
from surefoot.tools.browser.connection import REQUEST_SECONDS, PageConnection
from surefoot.tools.browser.page import (
    BrowserPage,
    DocumentGoneError,
    FrameRef,
    PageEvent,
    PageFeatures,
    PageScript,
    TabRequestHandler,
)
from surefoot.tools.browser.portable import routing, screenshots
from surefoot.tools.browser.portable.documents import CALL, ELEMENT, Documents

_CLOSED_ROOT = re.compile(rb"shadowrootmode\s*=\s*[\"']?closed", re.IGNORECASE)
_NO_FILTER = "This browser hides redirects, so it cannot be held to the allowed origins."
_CHOOSER_SECONDS = 2.0


class PortablePage(PageConnection):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.features = PageFeatures(
            isolated_world=False, closed_roots=True, redirects=False, all_effects=False
        )
        self._documents = Documents(page, self._emit)
        self._responses: dict[Frame, Response] = {}
        """That gave each frame its document."""
        self._awaited: Request | None = None
        self.on_page("request", self._on_request)
        self.on_page("response", self._on_response)
        self.on_page("requestfailed", self._on_called_off)
        self.on_page("framenavigated", self._on_arrived)
        self.on_page("framedetached", self._documents.forget)
        self.on_page("load", lambda _: self._on_stopped())

    def wrap(self, page: Page) -> BrowserPage:
        return type(self)(page)

    async def detach(self) -> None:
        self.remove_listeners()

    async def install(self, script: PageScript, *, now: bool = True) -> None:
        await self._documents.install(script)
        for frame in self.playwright.frames if now else ():
            with suppress(PlaywrightError):  # It is between two documents.
                await self._documents.learn(frame)

    async def install_in_frames(self) -> None:
        """Every frame has the script from its start."""

    async def configure(self, *, viewport: Size | None = None, cache: bool = True) -> None:
        if viewport:
            await self.playwright.set_viewport_size(
                {"width": viewport.width, "height": viewport.height}
            )
        if not cache:  # Playwright turns the cache off for a page that has a route.
            await self.playwright.route("**/*", lambda route: route.fallback())

    async def frame(
        self, deadline: Deadline, parent: FrameRef | None = None, handle: str = ""
    ) -> FrameRef:
        frame: Frame | None = self.playwright.main_frame
        if parent is not None:
            element = await self._element(parent, handle, deadline)
            frame = await self._ask(element.content_frame, deadline)
        if frame is None:
            raise DocumentGoneError
        known = None if frame in self._documents.in_doubt else self._documents.refs.get(frame)
        return known or await self._ask(partial(self._documents.learn, frame), deadline)

    async def call(self, frame: FrameRef, name: str, args: object, deadline: Deadline) -> Any:
        inner = self._frame(frame)
        given = [self._documents.name, frame, name, json.dumps(args), REQUEST_SECONDS * 1000]
        answer = await self._ask(partial(inner.evaluate, CALL, given), deadline)
        if answer is None and self._documents.refs.get(inner) == frame:
            self._documents.forget(inner)
        if not answer:
            raise DocumentGoneError
        return json.loads(answer)

    async def find_closed_roots(self, frame: FrameRef, deadline: Deadline) -> bool:
        """They cannot be read. So once a document may declare one, absence proves nothing."""
        if (response := self._responses.get(self._frame(frame))) is None:
            may_have = self._frame(frame).url.startswith("http")
        else:
            try:
                may_have = bool(_CLOSED_ROOT.search(await self._ask(response.body, deadline)))
            except DocumentGoneError:
                may_have = True
        if may_have:
            self.features = replace(self.features, closed_roots=False)
        return may_have

    async def set_files(self, frame: FrameRef, handle: str, path: str, deadline: Deadline) -> None:
        field = await self._element(frame, handle, deadline)
        await self._ask(partial(field.set_input_files, await _payload(path)), deadline)

    async def choose_file(
        self, frame: FrameRef, click: Callable[[], Awaitable[bool]], path: str, deadline: Deadline
    ) -> bool:
        opening = asyncio.ensure_future(self.playwright.wait_for_event("filechooser"))
        try:
            await asyncio.sleep(0)
            if not await click():
                return False
            chooser = await asyncio.wait_for(opening, min(deadline.remaining, _CHOOSER_SECONDS))
        except TimeoutError:
            return False
        finally:
            opening.cancel()
        await self._ask(partial(chooser.set_files, await _payload(path)), deadline)
        return True

    async def press_character(self, character: str) -> None:
        await self.playwright.keyboard.type(character)

    async def tap(self, point: Point) -> None:
        await self.playwright.touchscreen.tap(point.x, point.y)

    async def title(self) -> str:
        return await self.playwright.title()

    async def content_height(self) -> float:
        return float(await self.playwright.evaluate("document.documentElement.scrollHeight"))

    async def screenshot(
        self, deadline: Deadline, area: Size | None = None, *, while_navigating: bool = False
    ) -> ScreenImage:
        holds_secret = self._documents.script.holds_secret
        try:
            capture = screenshots.capture(self.playwright, area, holds_secret, deadline.clock)
            return await self.bounded(capture, deadline)
        except DocumentGoneError:
            cause = "the page is closed, or between two documents"
            raise SurfaceError(f"no screenshot could be taken: {cause}") from None

    async def start_screencast(self, on_frame: Callable[[ScreenImage], None], clock: Clock) -> None:
        """There is none, since its frames could not be masked."""

    def filter_navigation(
        self, allows: Callable[[str], bool]
    ) -> AbstractAsyncContextManager[NavigationFilter]:
        raise SetupError(_NO_FILTER)

    async def filter_own_navigation(self, allows: Callable[[str], bool]) -> None:
        raise SetupError(_NO_FILTER)

    def intercept(self, handler: TabRequestHandler) -> AbstractAsyncContextManager[None]:
        return routing.route_context(self.playwright.context, handler)

    def _frame(self, ref: FrameRef) -> Frame:
        if frame := self._documents.frame_of(ref):
            return frame
        self.require_alive()
        raise DocumentGoneError

    async def _element(self, frame: FrameRef, handle: str, deadline: Deadline) -> ElementHandle:
        find = partial(self._frame(frame).evaluate_handle, ELEMENT, [self._documents.name, handle])
        if element := (await self._ask(find, deadline)).as_element():
            return element
        raise DocumentGoneError

    def _on_request(self, request: Request) -> None:
        if request.is_navigation_request() and request.frame is self.playwright.main_frame:
            self._awaited, self.loading, self._navigating_until = request, True, float("inf")
            self._interrupt()
            self._emit("started", PageEvent(request.url))

    def _on_response(self, response: Response) -> None:
        if response.status in (204, 205):
            self._on_called_off(response.request)
        elif response.request.is_navigation_request():
            self._responses[response.frame] = response

    def _on_called_off(self, request: Request) -> None:
        if request is self._awaited:
            self._awaited = None
            self._on_stopped()
            self.cancel_navigation()

    def _on_arrived(self, frame: Frame) -> None:
        self._documents.in_doubt.add(frame)
        if frame is self.playwright.main_frame:
            is_new, self._awaited, self._navigating_until = self._awaited is not None, None, 0.0
            self._emit("navigated" if is_new else "rerouted")

    def _on_stopped(self) -> None:
        self.loading = False
        self._emit("stopped")


async def _payload(path: str) -> FilePayload:
    """Given as a path, a file does not reach a field in a frame of a stock Firefox."""
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    content = await asyncio.to_thread(Path(path).read_bytes)
    return FilePayload(name=Path(path).name, mimeType=kind, buffer=content)
