"""Signs that stand alone on a button. With no word around them, OCR takes "/" for "1"."""

import numpy as np

from surefoot.tools.pixels.foreground import foreground_of, solid
from surefoot.tools.pixels.rect import Image

_ENDS = (slice(0, 2), slice(-2, None))


def symbol_in(crop: Image) -> str | None:
    drawing = solid(foreground_of(crop), 0.4)
    rows, columns = np.nonzero(drawing)
    if len(rows) < 3:
        return None
    drawing = drawing[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    return _of_bars(drawing) or _cross(drawing) or _one_stroke(drawing)


def _of_bars(drawing: Image) -> str | None:
    height, width = drawing.shape
    level, upright = drawing.mean(axis=1) > 0.85, drawing.mean(axis=0) > 0.85
    if level.all():
        return "-" if width >= 2 * height else None
    if level[0] and level[-1] and not drawing[~level].any():
        return "=" if _runs(level) == 2 and width >= height else None
    centred = level[height // 2 - 1 : height // 2 + 1].any() and not (level[0] or level[-1])
    centred &= upright[width // 2 - 1 : width // 2 + 1].any() and not (upright[0] or upright[-1])
    return "+" if centred and drawing[~level][:, ~upright].mean() < 0.1 else None


def _cross(drawing: Image) -> str | None:
    height, width = drawing.shape
    if min(height, width) < 5 or abs(height - width) > 1:
        return None
    rows, columns = np.nonzero(drawing)
    x, y = columns / (width - 1), rows / (height - 1)
    off_diagonal = np.minimum(np.abs(x - y), np.abs(x + y - 1))
    reaches = all(drawing[ys, xs].any() for ys in _ENDS for xs in _ENDS)
    if reaches and off_diagonal.max() <= 0.26 and drawing[height // 2, width // 2]:
        return "×"
    spoked = drawing[:, width // 2].all() and not drawing.all(axis=1).any()
    return "*" if height <= 8 and spoked and (drawing ^ drawing[:, ::-1]).mean() < 0.2 else None


def _one_stroke(drawing: Image) -> str | None:
    """A slash or a bracket: one thin stroke from top to bottom that leans or bows."""
    height, width = drawing.shape
    thickness = drawing.sum(axis=1)
    if height < 9 or not 3 <= width <= 0.6 * height or np.ptp(thickness) > 1 or not thickness.all():
        return None
    middles = (drawing * np.arange(width)).sum(axis=1) / thickness
    top, middle, bottom = middles[0], middles[height // 2], middles[-1]
    bow = middle - (top + bottom) / 2
    if abs(top - bottom) <= 1 and abs(bow) >= 1.2:
        return ")" if bow > 0 else "("
    return "/" if top - bottom >= height / 4 and abs(bow) <= 0.8 else None


def _runs(flags: Image) -> int:
    return int(np.count_nonzero(np.diff(flags.astype(int), prepend=0) == 1))
