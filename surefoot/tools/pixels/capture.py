"""Looking at a screen: capture it, and read it again if it has changed."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from surefoot.core.clock import Clock, Deadline
from surefoot.core.geometry import Size
from surefoot.core.observation import ScreenImage
from surefoot.core.secrets import Secrets
from surefoot.tools.pixels.animated import AnimatedRegions
from surefoot.tools.pixels.changes import differences
from surefoot.tools.pixels.items import ScreenModel
from surefoot.tools.pixels.masking import covered, secret_places
from surefoot.tools.pixels.ocr import Ocr
from surefoot.tools.pixels.ocr_result import OcrResult
from surefoot.tools.pixels.overlays import Popup, popup_on
from surefoot.tools.pixels.reader import read_screen
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Capture, Screen, bounded
from surefoot.tools.pixels.typed_values import TypedValues

_STALE = 0.5
"""A reading that took longer than this is of the past, and is brought up to date once."""


@dataclass(frozen=True, slots=True)
class ReadFrame:
    """One picture, and what was read from it."""

    capture: Capture
    page: ScreenModel
    popup: Popup | None
    at: float

    @property
    def ocr(self) -> OcrResult:
        return self.page.ocr


class ScreenReader:
    def __init__(
        self,
        screen: Screen,
        engine: Ocr,
        clock: Clock,
        typed: TypedValues,
        secrets: Secrets,
        popups: tuple[str, ...],
        on_frame: Callable[[ScreenImage], None] | None,
    ) -> None:
        self._screen = screen
        self._engine = engine
        self._clock = clock
        self._typed = typed
        self._secrets = secrets
        self._popups = popups
        self._on_frame = on_frame
        self._lock = asyncio.Lock()
        self.last: ReadFrame | None = None
        self.moving: list[Rect] = []
        """What differed between the last two pictures."""
        self.animated = AnimatedRegions()
        self.secret_fields: set[Rect] = set()
        """Fields that a secret was typed into. They are covered whether it can be read or not."""

    async def read(self, deadline: Deadline) -> ReadFrame:
        async with self._lock:
            frame = await self._read_once(deadline)
            if self._clock.now() - frame.at > _STALE:
                frame = await self._read_once(deadline)
            return frame

    async def _read_once(self, deadline: Deadline) -> ReadFrame:
        capture = await bounded(self._screen.capture(), deadline)
        now, last = self._clock.now(), self.last
        if last and _is_same(capture, last.capture):
            self.last, self.moving = replace(last, capture=capture, at=now), []
            return self.last
        frame, self.moving, jpeg = await asyncio.to_thread(self._recognise, capture, now, last)
        self.last = frame
        self.animated.saw(self.moving, Rect.whole(frame.ocr.image), now)
        if jpeg and self._on_frame:
            self._on_frame(jpeg)
        return frame

    def frame_of(self, capture: Capture, now: float) -> ReadFrame:
        ocr = read_screen(self._engine, capture.image, capture.scale)
        ocr = replace(ocr, windows=capture.windows, tooltips=capture.tooltips)
        page = ScreenModel(ocr)
        self._typed.apply(page)
        return ReadFrame(capture, page, popup_on(page, self._popups), now)

    def _recognise(
        self, capture: Capture, now: float, last: ReadFrame | None
    ) -> tuple[ReadFrame, list[Rect], ScreenImage | None]:
        frame = self.frame_of(capture, now)
        moving = differences(last.ocr.image, frame.ocr.image) if last else []
        is_traced = self._on_frame is not None and (moving or last is None)
        return frame, moving, self.picture(frame, "jpeg") if is_traced else None

    def picture(self, frame: ReadFrame, kind: Literal["png", "jpeg"]) -> ScreenImage:
        ocr, capture = frame.ocr, frame.capture
        places = self.secret_places(frame)
        image = covered(capture.image, places, capture.scale) if places else capture.image
        options = (cv2.IMWRITE_JPEG_QUALITY, 80) if kind == "jpeg" else ()
        data = cv2.imencode(f".{kind}", image, options)[1].tobytes()
        whole = Rect.whole(ocr.image)
        return ScreenImage(data, kind, frame.at, Size(whole.width, whole.height))

    def secret_places(self, frame: ReadFrame) -> list[Rect]:
        return secret_places(frame.ocr, self._secrets) + self._secret_field_places(frame)

    def _secret_field_places(self, frame: ReadFrame) -> list[Rect]:
        """Those still on the screen, unless they show only dots."""
        return [
            field.rect
            for field in (frame.page.fields if self.secret_fields else ())
            if not field.dots and any(field.rect.about(rect) for rect in tuple(self.secret_fields))
        ]


def _is_same(one: Capture, other: Capture) -> bool:
    return one.windows == other.windows and np.array_equal(one.image, other.image)
