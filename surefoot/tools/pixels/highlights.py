"""Selected and marked words. Their tight box of colour would be taken for one large letter."""

from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from surefoot.tools.pixels.foreground import apart, background, blobs, foreground_of, strongest
from surefoot.tools.pixels.rect import Image, Rect

_STEP = 24
_NARROWEST = 14
_LOWEST = 11
_TALLEST = 400
_STROKE = 5
"""Letters are thinner than this, so that the colour closes over them."""
_MOST_COLOURS = 8


def without_highlights(picture: Image, scale: float) -> Image:
    """The picture with such words drawn on the colour around them. Boxes with padding stay."""
    if min(picture.shape[:2]) < _NARROWEST:
        return picture
    plain, size = picture, round(_STROKE * scale) | 1
    for colour in _colours(picture, scale):
        own = cv2.inRange(picture, np.array(colour), np.array(colour))
        closed = cv2.morphologyEx(own, cv2.MORPH_CLOSE, np.ones((size, size), np.uint8))
        for rect in blobs(closed):
            if _is_highlight(picture, own, rect, scale):
                plain = picture.copy() if plain is picture else plain
                _repaint(plain, rect, rect.cut(closed), np.array(colour, np.uint8))
    return plain


def _colours(picture: Image, scale: float) -> Iterator[tuple[int, ...]]:
    """Of the level edges that have the same colour a little further down."""
    flat = strongest(cv2.absdiff(picture[1:, 1:], picture[1:, :-1])) == 0
    steps = strongest(cv2.absdiff(picture[1:, 1:], picture[:-1, 1:])) > _STEP
    kernel = np.ones((1, round(_NARROWEST * scale) - 1), np.uint8)
    edges = cv2.morphologyEx((flat & steps).view(np.uint8), cv2.MORPH_OPEN, kernel)
    found: Counter[tuple[int, ...]] = Counter()
    for edge in blobs(edges):
        colour = picture[edge.top + 1, int(edge.center.x)]
        below = edge.moved(1, round(8 * scale)).cut(picture)
        if below.size and 0.15 < (below == colour).all(axis=2).mean() < 0.9:
            found[tuple(map(int, colour))] += 1
    return (colour for colour, _ in found.most_common(_MOST_COLOURS))


def _is_highlight(picture: Image, own: Image, rect: Rect, scale: float) -> bool:
    css = rect.scaled(1 / scale)
    if not _LOWEST <= css.height <= _TALLEST or css.width < max(
        _NARROWEST, 1.2 * min(css.height, 20)
    ):
        return False
    mine = rect.cut(own) > 0
    inked = np.flatnonzero((~mine[: round(20 * scale)]).any(axis=0))
    is_square = mine[0, 0] or mine[-1, 0]
    if not (is_square and inked.size and 0.25 < mine.mean() < 0.92):
        return False
    is_tight = inked[0] <= 2 * scale and rect.width - inked[-1] <= 9 * scale
    near, far = (background(rect.grown(round(by * scale)).cut(picture)) for by in (1, 2))
    return bool(is_tight and apart(near, far) <= 12)  # A field has a border.


def _repaint(picture: Image, rect: Rect, closed: Image, colour: Image) -> None:
    behind = background(rect.grown(2).cut(picture)).astype(np.float32)
    crop, covers = rect.cut(picture), closed > 0
    # Each row is covered from end to end, also where a letter touches the edge.
    covers = np.maximum.accumulate(covers, 1) & np.maximum.accumulate(covers[:, ::-1], 1)[:, ::-1]
    covers |= np.maximum.accumulate(covers, 0) & np.maximum.accumulate(covers[::-1], 0)[::-1]
    drawn = foreground_of(crop, colour).astype(np.float32)
    share = (drawn / max(float(drawn[covers].max()), 1.0)).clip(0, 1)[..., None]
    ink = 0.0 if behind.mean() > 128 else 255.0
    crop[covers] = (behind + (ink - behind) * share).astype(np.uint8)[covers]
