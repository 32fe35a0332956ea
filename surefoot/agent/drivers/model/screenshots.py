"""Screenshots as the model gets them, and its points as the screen needs them."""

import asyncio
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from surefoot.agent.drivers.model.tool_specs import CallError, Coordinate, Region
from surefoot.agent.guards.secret_fields import SecretFieldGuard
from surefoot.agent.snapshot import ScreenView
from surefoot.core.geometry import Box, Point, Size
from surefoot.core.messages import MessageImage
from surefoot.core.observation import ScreenImage

# These fit every model, and a request with any number of images.
_LONGEST_EDGE = 1568
_MOST_PIXELS = 1_120_000
_LARGEST_PNG = 300_000
_MASK_COLOUR = (63, 63, 70)


@dataclass(frozen=True, slots=True)
class Scaling:
    """How one screenshot maps to the screen, whatever the device's own scale."""

    viewport: Size
    image: Size

    @classmethod
    def of(cls, viewport: Size, frame: Size | None = None) -> "Scaling":
        width, height = viewport.width, viewport.height
        limits = [1, _LONGEST_EDGE / max(width, height), math.sqrt(_MOST_PIXELS / width / height)]
        scale = min(*limits, *((frame.width / width, frame.height / height) if frame else ()))
        return cls(viewport, Size(max(1, round(width * scale)), max(1, round(height * scale))))

    def to_screen(self, x: float, y: float) -> Point:
        across = self.viewport.width / self.image.width
        return Point(round(x * across, 1), round(y * self.viewport.height / self.image.height, 1))

    def to_image(self, point: Point) -> tuple[int, int]:
        across = self.image.width / self.viewport.width
        return round(point.x * across), round(point.y * self.image.height / self.viewport.height)


class ModelScreenshots:
    def __init__(self, screen: ScreenView, secrets: SecretFieldGuard) -> None:
        self.fixed_size = False
        """No image may outgrow the first."""
        self._screen = screen
        self._secrets = secrets
        self._frame: Size | None = None
        self._taken: Scaling
        self.seen: Scaling
        """The last screenshot that the model has received. Its points are pixels of this."""

    def delivered(self) -> None:
        """A screenshot within a batch does not count for the calls that came with it."""
        self.seen = self._taken

    async def screenshot(self) -> MessageImage:
        picture, masks = await self._screen.screenshot(), await self._secrets.boxes()
        self._taken = scaling = Scaling.of(
            picture.viewport, self._frame if self.fixed_size else None
        )
        self._frame = self._frame or scaling.image
        whole = Box(0, 0, picture.viewport.width, picture.viewport.height)
        return await asyncio.to_thread(_render, picture, masks, whole, scaling.image)

    async def zoom(self, region: Region | None) -> MessageImage:
        if region is None:
            raise CallError("`region` must be [x0, y0, x1, y1].")
        (left, top, right, bottom), image = region, self.seen.image
        if not (0 <= left <= right - 1 < image.width and 0 <= top <= bottom - 1 < image.height):
            raise CallError(f"The region must lie within the screenshot, {_spell(image)}.")
        picture = await self._unresized_picture()
        start, end = self.seen.to_screen(left, top), self.seen.to_screen(right, bottom)
        part = Box(start.x, start.y, end.x - start.x, end.y - start.y)
        scale = min(image.width / part.width, image.height / part.height, 4)
        size = Size(max(1, int(part.width * scale)), max(1, int(part.height * scale)))
        masks = await self._secrets.boxes()
        return await asyncio.to_thread(_render, picture, masks, part, size)

    async def point(self, coordinate: Coordinate | None) -> Point:
        if coordinate is None:
            raise CallError("A coordinate must be [x, y].")
        (x, y), image = coordinate, self.seen.image
        if not (0 <= x < image.width and 0 <= y < image.height):
            raise CallError(f"The point {x:g}, {y:g} is off the screen, which is {_spell(image)}.")
        await self._unresized_picture()
        return self.seen.to_screen(x, y)

    async def _unresized_picture(self) -> ScreenImage:
        picture = await self._screen.screenshot()
        if picture.viewport != self.seen.viewport:
            raise CallError(
                "The screen was resized after your last screenshot, so its points are stale. "
                "Nothing was sent. Take a new screenshot."
            )
        return picture


def scaled(picture: ScreenImage) -> tuple[MessageImage, Scaling]:
    """The whole screen, at a size that a model's provider will not shrink any further."""
    scaling = Scaling.of(picture.viewport)
    whole = Box(0, 0, picture.viewport.width, picture.viewport.height)
    return _render(picture, (), whole, scaling.image), scaling


def _spell(size: Size) -> str:
    return f"{size.width}x{size.height}"


def _render(picture: ScreenImage, masks: Sequence[Box], part: Box, size: Size) -> MessageImage:
    image = Image.open(io.BytesIO(picture.data)).convert("RGB")
    across, down = image.width / picture.viewport.width, image.height / picture.viewport.height

    def corners(box: Box) -> tuple[int, int, int, int]:
        right, bottom = (box.x + box.width) * across, (box.y + box.height) * down
        return int(box.x * across), int(box.y * down), math.ceil(right), math.ceil(bottom)

    for box in masks:
        ImageDraw.Draw(image).rectangle(corners(box), fill=_MASK_COLOUR)
    image = image.crop(corners(part)).resize((size.width, size.height), Image.Resampling.LANCZOS)
    kind, file = "png", io.BytesIO()
    image.save(file, kind)
    if file.tell() > _LARGEST_PNG:
        kind, file = "jpeg", io.BytesIO()
        image.save(file, kind, quality=80)
    return MessageImage(file.getvalue(), f"image/{kind}", size)
