"""Which places of a desktop look different from one picture to the next."""

from dataclasses import replace

import numpy as np

from surefoot.tools.pixels.rect import Image, Rect
from surefoot.tools.pixels.screen import Capture, ScreenWindow

TILE = 16
_NOISE = 8
_CARET = 2


def repainted_places(before: Capture, after: Capture, least: int = _NOISE) -> list[Rect]:
    """None is higher than a tile. A blinking caret is not one."""
    one, other, scale = before.image, after.image, after.scale
    if one.shape != other.shape:
        return [Rect.whole(other).scaled(1 / scale)]
    places, size = [], round(TILE * scale)
    for top in range(0, len(one), size) if one is not other else ():
        old, new = one[top : top + size], other[top : top + size]
        if np.array_equal(old, new):
            continue
        differs = np.maximum(old, new) - np.minimum(old, new) > least
        columns = np.flatnonzero(differs.any(axis=0)) // differs.shape[2]
        for run in np.split(columns, np.flatnonzero(np.diff(columns) > size) + 1):
            if np.count_nonzero(np.diff(run)) >= _CARET * scale:
                left, right = int(run[0]), int(run[-1]) + 1
                rows = top + np.flatnonzero(differs[:, left:right].any(axis=(1, 2)))
                places.append(Rect(left, int(rows[0]), right, int(rows[-1]) + 1).scaled(1 / scale))
    return places


class CoveredPlaces:
    """Remembers what each window came over, since that is not repainted by being covered."""

    def __init__(self) -> None:
        self._under: dict[ScreenWindow, Image] = {}

    def repainted_under(self, before: Capture, after: Capture) -> list[Rect]:
        """As `repainted_places`, of the windows that both pictures have."""
        if before.image.shape != after.image.shape:
            return repainted_places(before, after)
        expected, scale = before.image.copy(), after.scale
        for gone in reversed([it for it in before.stack if it not in after.stack]):
            if (under := self._under.pop(gone, None)) is not None:
                gone.rect.scaled(scale).cut(expected)[:] = under
        for new in (it for it in after.stack if it not in before.stack):
            place = new.rect.scaled(scale)
            self._under[new] = place.cut(expected).copy()
            place.cut(expected)[:] = place.cut(after.image)
        return repainted_places(replace(before, image=expected), after)
