"""Decoding screenshots, and drawing how two of them differ."""

import io
import struct
import warnings
from typing import TYPE_CHECKING

from surefoot.core.geometry import Box, Size
from surefoot.core.visual import Difference, Pixels

if TYPE_CHECKING:
    from PIL.Image import Image as Decoded

_MOST_PIXELS = 80_000_000
_FLAT_BYTES_PER_PIXEL = 0.025  # A PNG of one color is smaller than this at any compression.
_LEAST_CONTRAST = 1.5  # As WCAG measures it: about #d2d2d2 on white.
_MARK = (230, 20, 110)


class BadImageError(ValueError):
    """The bytes are not a whole PNG picture."""


def decode(png: bytes) -> Pixels:
    """Raises BadImageError."""
    import numpy as np

    return np.asarray(_opened(png))


def png_size(png: bytes) -> Size:
    return Size(*struct.unpack(">II", png[16:24]))


def is_one_color(png: bytes) -> bool:
    size = png_size(png)
    if len(png) > 1000 + size.width * size.height * _FLAT_BYTES_PER_PIXEL:
        return False
    return _opened(png).getcolors(1) is not None


def is_faint(pixels: Pixels, box: Box) -> bool:
    """Whether nothing in a line of text stands out. False if the picture does not have the box."""
    import numpy as np

    margin = box.height / 6  # Its edge may hold a border, or some of the line before.
    top, bottom = round(box.y + margin), round(box.y + box.height - margin)
    area = pixels[top:bottom, round(box.x) + 1 : round(box.x + box.width) - 1]
    if min(box.x, box.y) < 0 or not area.size:
        return False
    brightness = 0.05 + (area / 255) ** 2.2 @ np.array([0.2126, 0.7152, 0.0722])
    return bool(brightness.max() / brightness.min() < _LEAST_CONTRAST)


def draw_difference(after: Pixels, difference: Difference) -> bytes:
    """The new picture, faded, with what changed marked and boxed."""
    import numpy as np
    from PIL import Image, ImageDraw

    canvas = after // 4 + np.uint8(191)
    if (changed := difference.changed) is not None:
        height, width = changed.shape
        canvas[:height, :width][changed] = _MARK
        canvas[height:, :, 1] -= 70  # What the baseline does not cover is tinted.
        canvas[:height, width:, 1] -= 70
    image = Image.fromarray(canvas)
    draw = ImageDraw.Draw(image)
    for box in difference.regions:
        corners = box.x - 6, box.y - 6, box.x + box.width + 5, box.y + box.height + 5
        draw.rectangle(corners, outline=_MARK, width=2)
    stored = io.BytesIO()
    image.save(stored, "PNG", compress_level=1)
    return stored.getvalue()


def _opened(png: bytes) -> "Decoded":
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(png), formats=["PNG"])
        if image.width * image.height > _MOST_PIXELS:
            raise BadImageError(f"it has more than {_MOST_PIXELS:,} pixels, which is the limit")
        return image.convert("RGB")
    except BadImageError:
        raise
    except (OSError, SyntaxError, ValueError, struct.error, Image.DecompressionBombError):
        raise BadImageError("it is not a whole PNG picture") from None
