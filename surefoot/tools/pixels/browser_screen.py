"""A browser tab as a screen. It takes pictures and input, and never asks about the document."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import cv2
import numpy as np
from playwright.async_api import Dialog, Download, Page
from playwright.async_api import Error as PlaywrightError

from surefoot.core.actions import Button, DialogAnswer
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.downloads import DownloadedFile
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Point
from surefoot.core.inputs import Delivery, InputResult
from surefoot.core.keys import Chord
from surefoot.core.observation import Effects, NativeDialog, Reaction
from surefoot.core.text import excerpt
from surefoot.tools.browser.page import BrowserPage
from surefoot.tools.browser.page_surface import downloaded_file
from surefoot.tools.pixels.rect import Image
from surefoot.tools.pixels.screen import Capture

_CAPTURE_SECONDS = 10.0
_LEAST_LOAD = 2.0


class BrowserScreen:
    """Follows a tab that opens, and returns to its opener when it closes."""

    has_only_keys = False

    def __init__(self, page: BrowserPage) -> None:
        self._pages: list[BrowserPage] = []
        self._answer: DialogAnswer | None = None
        self._decoded: tuple[bytes, Image] | None = None
        self._clock = SystemClock()
        self._effects = Effects()
        self.downloads: list[DownloadedFile] = []
        self._add(page)

    @property
    def page(self) -> BrowserPage:
        self._pages = [page for page in self._pages if not page.playwright.is_closed()]
        if not self._pages:
            raise SurfaceError("the page was closed")
        return self._pages[-1]

    @property
    def pages(self) -> list[BrowserPage]:
        return list(self._pages)

    def go_on_in(self, page: BrowserPage) -> None:
        self._pages.sort(key=lambda each: each is page)

    async def capture(self) -> Capture:
        page, deadline = self.page, Deadline.after(self._clock, _CAPTURE_SECONDS)
        try:
            shot, title = await asyncio.gather(
                page.screenshot(deadline, while_navigating=True), page.title()
            )
        except (PlaywrightError, SurfaceError) as error:
            if page is not self.page:  # It has closed, or has opened another tab.
                return await self.capture()
            raise _failure(error) from None
        if self._decoded is None or self._decoded[0] != shot.data:
            self._decoded = shot.data, await asyncio.to_thread(_decode, shot.data)
        image = self._decoded[1]
        scale = round(image.shape[1] / shot.viewport.width, 2)
        return Capture(image, scale, url=page.playwright.url, title=title, loading=page.loading)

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
        deadline = Deadline.after(self._clock, max(seconds, _LEAST_LOAD))
        result = await self.page.goto(url, deadline, "domcontentloaded")
        return replace(result, delivery=Delivery.UNKNOWN) if result.problem else result

    async def release(self) -> None:
        """Leave the tabs as they were found, since one may be the user's own."""
        for page in self._pages:
            with suppress(TimeoutError):
                await asyncio.wait_for(page.detach(), 0.5)

    def begin_input(self, dialog: DialogAnswer | None) -> None:
        self._answer = dialog
        self._effects = Effects(dialogs=self._dialogs(announced=False))

    def effects(self) -> Effects:
        effects = self._effects
        self._effects = replace(effects, dialogs=self._dialogs(announced=True))
        return effects

    def _dialogs(self, *, announced: bool) -> tuple[NativeDialog, ...]:
        return tuple(d for d in self._effects.dialogs if d.announced == announced)

    @contextmanager
    def _driving(self) -> Iterator[Page]:
        page = self.page.playwright
        try:
            yield page
        except PlaywrightError as error:
            # A button that closes its own tab has done its work, if there is one to return to.
            if not page.is_closed() or all(each.playwright.is_closed() for each in self._pages):
                raise _failure(error) from None

    def _add(self, page: BrowserPage) -> None:
        self._pages.append(page)
        page.on_page("popup", lambda popup: self._on_popup(page.wrap(popup)))
        page.on_page("dialog", self._on_dialog)
        page.on_page("download", self._on_download)

    def _on_popup(self, page: BrowserPage) -> None:
        self._add(page)
        self._effects = replace(self._effects, reactions=(Reaction.TAB_OPENED,))

    def _on_download(self, download: Download) -> None:
        self.downloads.append(downloaded_file(download))
        names = (*self._effects.downloads, download.suggested_filename)
        self._effects = replace(self._effects, downloads=names)

    async def _on_dialog(self, dialog: Dialog) -> None:
        seen = NativeDialog(dialog.type, dialog.message, announced=self._answer is not None)
        self._effects = replace(self._effects, dialogs=(*self._effects.dialogs, seen))
        with suppress(PlaywrightError):  # Its tab may have closed.
            if self._answer == "accept":
                await dialog.accept(dialog.default_value)
            else:
                await dialog.dismiss()


def _decode(png: bytes) -> Image:
    image = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)
    if image is None:
        raise SurfaceError("the browser sent a picture that cannot be read")
    return image


def _failure(error: PlaywrightError | SurfaceError) -> SurfaceError:
    if isinstance(error, SurfaceError):
        return error
    cause = error.message.partition("\n")[0].partition(": ")[2] or error.message
    return SurfaceError(f"the browser failed: {excerpt(cause)}")
