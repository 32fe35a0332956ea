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
from surefoot.tools.pixels.changes import AnimatedRegions, differences
from surefoot.tools.pixels.items import ScreenModel
from surefoot.tools.pixels.masking import covered, secret_places
from surefoot.tools.pixels.ocr import Ocr
from surefoot.tools.pixels.ocr_result import OcrResult
from surefoot.tools.pixels.overlays import Popup, popup_on
from surefoot.tools.pixels.reader import read_scene
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Capture, Screen, bounded
from surefoot.tools.pixels.typed_values import TypedValues

_STALE = 0.5
"""A reading that took longer than this is of the past, and is brought up to date once."""


@dataclass(frozen=True, slots=True)
class ReadFrame:
    """One picture, and what was read from it."""

    shot: Capture
    page: ScreenModel
    popup: Popup | None
    at: float

    @property
    def scene(self) -> OcrResult:
        return self.page.scene


class ScreenReader:
    def __init__(
        self,
        screen: Screen,
        ocr: Ocr,
        clock: Clock,
        entries: TypedValues,
        secrets: Secrets,
        popups: tuple[str, ...],
        on_frame: Callable[[ScreenImage], None] | None,
    ) -> None:
        self._screen = screen
        self._ocr = ocr
        self._clock = clock
        self._entries = entries
        self._secrets = secrets
        self._popups = popups
        self._on_frame = on_frame
        self._turn = asyncio.Lock()
        self.last: ReadFrame | None = None
        self.moving: list[Rect] = []
        """What differed between the last two pictures."""
        self.restlessness = AnimatedRegions()
        self.private: set[Rect] = set()
        """Fields that a secret was typed into. They are covered whether it can be read or not."""

    async def see(self, deadline: Deadline) -> ReadFrame:
        async with self._turn:
            sight = await self._see_once(deadline)
            if self._clock.now() - sight.at > _STALE:
                sight = await self._see_once(deadline)
            return sight

    async def _see_once(self, deadline: Deadline) -> ReadFrame:
        shot = await bounded(self._screen.capture(), deadline)
        now, last = self._clock.now(), self.last
        if last and shot.windows == last.shot.windows and _same(shot, last.shot):
            self.last, self.moving = replace(last, shot=shot, at=now), []
            return self.last
        sight, self.moving, frame = await asyncio.to_thread(self._read, shot, now, last)
        self.last = sight
        self.restlessness.saw(self.moving, Rect.whole(sight.scene.image), now)
        if frame and self._on_frame:
            self._on_frame(frame)
        return sight

    def _read(
        self, shot: Capture, now: float, last: ReadFrame | None
    ) -> tuple[ReadFrame, list[Rect], ScreenImage | None]:
        scene = read_scene(self._ocr, shot.image, shot.scale)
        scene = replace(scene, windows=shot.windows, tooltips=shot.tooltips)
        page = ScreenModel(scene)
        self._entries.apply(page)
        sight = ReadFrame(shot, page, popup_on(page, self._popups), now)
        moving = differences(last.scene.image, scene.image) if last else []
        worth_a_frame = self._on_frame is not None and (moving or last is None)
        return sight, moving, self.picture(sight, "jpeg") if worth_a_frame else None

    def picture(self, sight: ReadFrame, kind: Literal["png", "jpeg"]) -> ScreenImage:
        scene = sight.scene
        places = secret_places(scene, self._secrets) + self._private_places(sight)
        image = covered(sight.shot.image, places, sight.shot.scale) if places else sight.shot.image
        options = (cv2.IMWRITE_JPEG_QUALITY, 80) if kind == "jpeg" else ()
        data = cv2.imencode(f".{kind}", image, options)[1].tobytes()
        whole = Rect.whole(scene.image)
        return ScreenImage(data, kind, sight.at, Size(whole.width, whole.height))

    def _private_places(self, sight: ReadFrame) -> list[Rect]:
        """Those still on the screen, unless they show only dots."""
        return [
            field.rect
            for field in (sight.page.fields if self.private else ())
            if not field.dots and any(field.rect.about(rect) for rect in tuple(self.private))
        ]


def _same(one: Capture, other: Capture) -> bool:
    return np.array_equal(one.image, other.image)
