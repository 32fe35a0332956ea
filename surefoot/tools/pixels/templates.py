"""Finding an icon by a picture of it."""

import functools
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from surefoot.core.errors import InputError
from surefoot.tools.pixels.ink import blobs, ink_of
from surefoot.tools.pixels.rect import Image, Rect

LARGEST_SIDE = 1024
_LIKELY = 0.75
_ALIKE = 0.88
_ZOOMS = (1.0, 0.5)
"""The picture may have been cut from a screen of either density."""


def load_template(path: Path) -> Image:
    """The ink of each pixel, cut to the drawing. Colour is dropped, so themes do not matter."""
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (OSError, ValueError, Pillow.DecompressionBombError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise InputError(f'the image "{path.name}" cannot be used: {cause}') from None


@functools.lru_cache(maxsize=64)
def _load(path: Path, _version: int) -> Image:
    with Pillow.open(path) as picture:
        if max(picture.size) > LARGEST_SIDE:
            raise ValueError(f"it is over {LARGEST_SIDE} pixels a side; cut it down to the icon")
        pixels = np.asarray(picture.convert("RGBA"))
    alpha = pixels[..., 3]
    clear_background = alpha[0, 0] < 128
    ink = alpha if clear_background else ink_of(np.ascontiguousarray(pixels[..., :3]))
    drawn = Rect.sized(*cv2.boundingRect((ink > 24).view(np.uint8)))
    if min(drawn.width, drawn.height) < 2 or max(drawn.width, drawn.height) < 5:
        raise ValueError("it is blank; cut out the icon with a little of its background")
    return cv2.copyMakeBorder(drawn.cut(ink), 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=(0,))


def find_template(template: Image, image: Image) -> list[Rect]:
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    for zoom in _ZOOMS:
        sized = cv2.resize(template, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        fits = Rect.whole(grey).holds(Rect.whole(sized)) and max(sized.shape) >= 8
        if fits and (found := _find(sized, image, grey)):
            return found
    return []


def _find(template: Image, image: Image, grey: Image) -> list[Rect]:
    scores = np.abs(cv2.matchTemplate(_soft(grey), _soft(template), cv2.TM_CCOEFF_NORMED))
    found: list[Rect] = []
    for patch in blobs(scores >= _LIKELY)[:500]:
        x, y = cv2.minMaxLoc(patch.cut(scores))[3]
        rect = Rect.whole(template).moved(patch.left + x, patch.top + y)
        if _same_drawing(template, ink_of(rect.cut(image))) and not any(map(rect.overlaps, found)):
            found.append(rect)
    return found


def _same_drawing(template: Image, ink: Image) -> bool:
    """Alike overall, and in every part: a plus in a ring is not a minus in a ring."""
    if int(ink.max()) < 24:
        return False
    mine, theirs = (_soft(picture.astype(np.float32)) for picture in (template, ink))
    mine, theirs = mine / mine.max(), theirs / theirs.max()
    alike = np.corrcoef(mine.ravel(), theirs.ravel())[0, 1] >= _ALIKE
    return bool(alike and np.abs(mine - theirs).max() < 0.5)


def _soft(picture: Image) -> Image:
    """Blurred a little, since the same icon is smoothed differently at each density."""
    return cv2.GaussianBlur(picture, (3, 3), 0)
