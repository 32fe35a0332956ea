"""Finding an icon by a picture of it."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from surefoot.core.errors import InputError
from surefoot.tools.pixels.foreground import blobs, foreground_of
from surefoot.tools.pixels.rect import Image, Rect

_LARGEST_SIDE = 1024
_LIKELY = 0.7
_ALIKE = 0.88
_MOST_PLACES = 500
_ZOOMS = (1.0, 0.5, 2 / 3)
"""The picture may have been cut from a denser screen."""


@dataclass(frozen=True, slots=True, eq=False)
class IconTemplate:
    whole: Image
    """In colour, as it was cut out."""
    drawing: Image
    """How far each pixel is from the background, which is the same in every theme."""


def load_template(path: Path) -> IconTemplate:
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (OSError, ValueError, Pillow.DecompressionBombError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise InputError(f'the image "{path.name}" cannot be used: {cause}') from None


@functools.lru_cache(maxsize=64)
def _load(path: Path, _version: int) -> IconTemplate:
    with Pillow.open(path) as picture:
        if max(picture.size) > _LARGEST_SIDE:
            raise ValueError(f"it is over {_LARGEST_SIDE} pixels a side; cut it down to the icon")
        pixels = np.asarray(picture.convert("RGBA"))
    whole, alpha = cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGR), pixels[..., 3]
    clear_background = alpha[0, 0] < 128
    foreground = alpha if clear_background else foreground_of(whole)
    drawn = Rect.sized(*cv2.boundingRect((foreground > 24).view(np.uint8)))
    if min(drawn.width, drawn.height) < 2 or max(drawn.width, drawn.height) < 5:
        raise ValueError("it is blank; cut out the icon with a little of its background")
    drawing = cv2.copyMakeBorder(drawn.cut(foreground), 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=(0,))
    return IconTemplate(whole, drawing)


def find_template(template: IconTemplate, image: Image) -> list[Rect]:
    """In its own colours if it shows so anywhere, and otherwise in any."""
    grey = _soft(_grey(image))
    for picture, same in ((template.whole, _same_colours), (template.drawing, _same_drawing)):
        for zoom in _ZOOMS:
            if max(picture.shape[:2]) * zoom < 8:
                continue
            sized = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
            if found := _find(sized, image, grey, same):
                return found
    return []


def _find(
    template: Image, image: Image, grey: Image, same: Callable[[Image, Image], bool]
) -> list[Rect]:
    size, sought = Rect.whole(template), _soft(_grey(template))
    if not Rect.whole(image).holds(size) or np.ptp(sought) < 8:
        return []
    scores = np.abs(cv2.matchTemplate(grey, sought, cv2.TM_CCOEFF_NORMED))
    found: list[Rect] = []
    for patch in blobs(scores >= _LIKELY)[:_MOST_PLACES]:
        x, y = cv2.minMaxLoc(patch.cut(scores))[3]
        rect = size.moved(patch.left + x, patch.top + y)
        if same(template, rect.cut(image)) and not any(map(rect.overlaps, found)):
            found.append(rect)
    return found


def _same_colours(template: Image, crop: Image) -> bool:
    spread = int(np.ptp(_soft(template), axis=(0, 1)).max())
    difference = cv2.absdiff(_soft(template), _soft(crop))
    return bool(difference.max() < 0.4 * spread and difference.mean() < 0.06 * spread)


def _same_drawing(template: Image, crop: Image) -> bool:
    """Alike overall, and in every part: a plus in a ring is not a minus in a ring."""
    foreground = foreground_of(crop)
    if int(foreground.max()) < 24:
        return False
    mine, theirs = (_soft(picture.astype(np.float32)) for picture in (template, foreground))
    mine, theirs = mine / mine.max(), theirs / theirs.max()
    alike = np.corrcoef(mine.ravel(), theirs.ravel())[0, 1] >= _ALIKE
    return bool(alike and np.abs(mine - theirs).max() < 0.5)


def _grey(picture: Image) -> Image:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture


def _soft(picture: Image) -> Image:
    """Blurred a little, since the same icon is smoothed differently at each density."""
    return cv2.GaussianBlur(picture, (3, 3), 0)
