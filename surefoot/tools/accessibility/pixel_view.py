"""The pixels observer on a screen or on a part of it. OCR is loaded when it is first needed."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from surefoot.core.clock import Clock, Deadline
from surefoot.core.observation import Matches, Observation, Query
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery
from surefoot.tools.pixels.rect import Image, Rect
from surefoot.tools.pixels.screen import Capture, Screen

if TYPE_CHECKING:
    from surefoot.tools.pixels.surface import PixelSurface


class PixelView:
    """It is the `Screen` of its own surface: input passes through, and pictures are cut."""

    def __init__(
        self, screen: Screen, clock: Clock, secrets: Secrets, popups: tuple[str, ...]
    ) -> None:
        self.cut: Callable[[Image], Image] = lambda image: image
        self._screen = screen
        self._settings = clock, secrets, popups
        self._surface: PixelSurface | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._screen, name)

    async def capture(self) -> Capture:
        capture = await self._screen.capture()
        return replace(capture, image=self.cut(capture.image))

    async def surface(self) -> "PixelSurface":
        self._surface = self._surface or await asyncio.to_thread(self._load)
        return self._surface

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        return await (await self.surface()).look(query, deadline)

    async def matches_in(
        self, capture: Capture, queries: Sequence[ElementQuery]
    ) -> dict[ElementQuery, Matches]:
        return await asyncio.to_thread((await self.surface()).matches_in, capture, queries)

    async def secret_places(self, capture: Capture) -> list[Rect]:
        return await asyncio.to_thread((await self.surface()).secret_places, capture)

    @property
    def secret_fields(self) -> list[Rect]:
        return self._surface.secret_fields if self._surface else []

    def _load(self) -> "PixelSurface":
        from surefoot.tools.pixels.ocr import shared_ocr
        from surefoot.tools.pixels.surface import PixelSurface

        return PixelSurface(cast(Screen, self), shared_ocr(), *self._settings)
