"""A browser tab as a screen. It takes pictures and input, and never asks about the document."""

import asyncio
import base64
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import cv2
import numpy as np
from playwright.async_api import CDPSession, Dialog, Download, Page
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeout

from surefoot.core.actions import Button, DialogAnswer
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Point
from surefoot.core.inputs import Delivery, InputResult
from surefoot.core.keys import Chord
from surefoot.core.observation import Effects, NativeDialog, Reaction
from surefoot.core.text import excerpt
from surefoot.tools.browser.navigation import why_not_opened
from surefoot.tools.pixels.rect import Image
from surefoot.tools.pixels.screen import Capture

_CAPTURE_TRIES = 5
_CAPTURE_MS = 2000
_LEAST_LOAD = 2.0


@dataclass
class _Tab:
    page: Page
    session: CDPSession | None = None
    loading: bool = False


class BrowserScreen:
    """Follows a tab that opens, and returns to its opener when it closes."""

    has_only_keys = False

    def __init__(self, page: Page) -> None:
        self._tabs: list[_Tab] = []
        self._answer: DialogAnswer | None = None
        self._decoded: tuple[str, Image] | None = None
        self._adopt(page)
        self._happenings = Effects()

    @property
    def page(self) -> Page:
        return self._tab.page

    async def capture(self) -> Capture:
        """A tab that is changing documents or closing fails for a moment, and is asked again."""
        for _ in range(_CAPTURE_TRIES - 1):
            with suppress(PlaywrightError):
                return await self._capture(self._tab)
            await asyncio.sleep(0.05)
        with self._driving():
            return await self._capture(self._tab)

    async def move(self, to: Point) -> None:
        with self._driving() as page:
            await page.mouse.move(to.x, to.y)

    async def button(self, button: Button, *, down: bool, count: int = 1) -> None:
        with self._driving() as page:
            await (page.mouse.down if down else page.mouse.up)(button=button, click_count=count)

    async def wheel(self, right: float, down: float) -> None:
        with self._driving() as page:
            await page.mouse.wheel(right, down)

    async def hold(self, key: str, *, down: bool) -> None:
        with self._driving() as page:
            await (page.keyboard.down if down else page.keyboard.up)(key)

    async def press(self, chord: Chord) -> None:
        with self._driving() as page:
            if chord.key.isascii() or chord.modifiers:
                await page.keyboard.press(str(chord))
            else:
                await page.keyboard.type(chord.key)

    async def write(self, text: str) -> None:
        with self._driving() as page:
            for char in text.replace("\r\n", "\n"):
                # As keys, these two would submit the form or leave the field.
                send = page.keyboard.insert_text if char in "\r\n\t" else page.keyboard.type
                await send(char)

    async def navigate(self, url: str, seconds: float) -> InputResult:
        milliseconds = max(seconds, _LEAST_LOAD) * 1000
        try:
            reply = await self.page.goto(url, wait_until="domcontentloaded", timeout=milliseconds)
        except PlaywrightTimeout:
            return InputResult(Delivery.UNKNOWN, problem=f"{url} could not be opened: no answer")
        except PlaywrightError as error:
            if "Download is starting" in error.message:
                return InputResult(Delivery.REACHED)
            cause = why_not_opened(error)
            return InputResult(Delivery.UNKNOWN, problem=f"{url} could not be opened: {cause}")
        return InputResult(Delivery.REACHED, status=reply.status if reply else None)

    async def bypass_cache(self) -> None:
        session = await self._session(self._tab)
        await session.send("Network.enable")
        await session.send("Network.setCacheDisabled", {"cacheDisabled": True})

    async def height(self) -> float:
        """Of the whole page, as its scroll bar would tell."""
        session = await self._session(self._tab)
        return float((await session.send("Page.getLayoutMetrics"))["cssContentSize"]["height"])

    async def release(self) -> None:
        """Leave the tabs as they were found, since one may be the user's own."""
        for tab in self._tabs:
            tab.page.remove_listener("popup", self._on_popup)
            tab.page.remove_listener("dialog", self._on_dialog)
            tab.page.remove_listener("download", self._on_download)
            if tab.session:
                with suppress(PlaywrightError, TimeoutError):
                    await asyncio.wait_for(tab.session.detach(), 0.5)

    def begin_input(self, dialog: DialogAnswer | None) -> None:
        self._answer = dialog
        self._happenings = Effects(dialogs=self._dialogs(announced=False))

    def happenings(self) -> Effects:
        told = self._happenings
        self._happenings = replace(told, dialogs=self._dialogs(announced=True))
        return told

    def _dialogs(self, *, announced: bool) -> tuple[NativeDialog, ...]:
        return tuple(d for d in self._happenings.dialogs if d.announced == announced)

    @property
    def _tab(self) -> _Tab:
        self._tabs = [tab for tab in self._tabs if not tab.page.is_closed()]
        if not self._tabs:
            raise SurfaceError("the page was closed")
        return self._tabs[-1]

    @contextmanager
    def _driving(self) -> Iterator[Page]:
        page = self.page
        try:
            yield page
        except PlaywrightError as error:
            # A button that closes its own tab has done its work, if there is one to return to.
            if not page.is_closed() or all(tab.page.is_closed() for tab in self._tabs):
                raise SurfaceError(f"the browser failed: {_cause(error)}") from None

    async def _capture(self, tab: _Tab) -> Capture:
        session = await self._session(tab)
        options = {"format": "png", "optimizeForSpeed": True}
        shot, target = await asyncio.gather(
            session.send("Page.captureScreenshot", options, timeout=_CAPTURE_MS),
            session.send("Target.getTargetInfo"),
        )
        if self._decoded is None or self._decoded[0] != shot["data"]:
            self._decoded = shot["data"], await asyncio.to_thread(_decode, shot["data"])
        image = self._decoded[1]
        scale = await _density(image, tab.page, session)
        title = target["targetInfo"]["title"]
        return Capture(image, scale, url=tab.page.url, title=title, loading=tab.loading)

    async def _session(self, tab: _Tab) -> CDPSession:
        if tab.session:
            return tab.session
        session = await tab.page.context.new_cdp_session(tab.page)
        main = (await session.send("Target.getTargetInfo"))["targetInfo"]["targetId"]

        def loading(event: dict[str, str], *, now: bool) -> None:
            tab.loading = now if event["frameId"] == main else tab.loading

        session.on("Page.frameStartedLoading", lambda event: loading(event, now=True))
        session.on("Page.frameStoppedLoading", lambda event: loading(event, now=False))
        await session.send("Page.enable")
        tab.session = session
        return session

    def _adopt(self, page: Page) -> None:
        self._tabs.append(_Tab(page))
        page.on("popup", self._on_popup)
        page.on("dialog", self._on_dialog)
        page.on("download", self._on_download)

    def _on_popup(self, page: Page) -> None:
        self._adopt(page)
        self._happenings = replace(self._happenings, reactions=(Reaction.TAB_OPENED,))

    def _on_download(self, download: Download) -> None:
        names = (*self._happenings.downloads, download.suggested_filename)
        self._happenings = replace(self._happenings, downloads=names)

    async def _on_dialog(self, dialog: Dialog) -> None:
        seen = NativeDialog(dialog.type, dialog.message, announced=self._answer is not None)
        self._happenings = replace(self._happenings, dialogs=(*self._happenings.dialogs, seen))
        with suppress(PlaywrightError):  # Its tab may have closed.
            if self._answer == "accept":
                await dialog.accept(dialog.default_value)
            else:
                await dialog.dismiss()


async def _density(image: Image, page: Page, session: CDPSession) -> float:
    """An emulated density is captured at one pixel for each CSS pixel, and a real one in full."""
    if page.viewport_size:
        return round(float(image.shape[1] / page.viewport_size["width"]), 2)
    metrics = await session.send("Page.getLayoutMetrics")
    real, css = (metrics[key]["clientWidth"] for key in ("layoutViewport", "cssLayoutViewport"))
    return round(float(real / css), 2)


def _decode(data: str) -> Image:
    image = cv2.imdecode(np.frombuffer(base64.b64decode(data), np.uint8), cv2.IMREAD_COLOR)
    if image is None:
        raise SurfaceError("the browser sent a picture that cannot be read")
    return image


def _cause(error: PlaywrightError) -> str:
    return excerpt(error.message.partition("\n")[0].partition(": ")[2] or error.message)
