"""Checkboxes, radio buttons and switches, and the state that each one shows.

A state is given only when the drawing proves it: a tick, a dot, a knob at one end, or nothing at
all inside. Anything else is None, because a wrong "on" would pass a step that was not done.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from surefoot.tools.pixels.foreground import (
    apart,
    background,
    foreground_colour,
    foreground_of,
    solid,
)
from surefoot.tools.pixels.rect import Image, Rect
from surefoot.tools.pixels.shapes import Outlines, Shape

_PLAIN = 20
"""Pixels closer than this are one colour."""
_VIVID = 70


@dataclass(frozen=True, slots=True)
class Mark:
    rect: Rect
    role: Literal["checkbox", "radio", "switch"]
    on: bool | None


def marks_of(image: Image, outlines: Outlines) -> list[Mark]:
    found: list[Mark] = []
    tracks = [island.rect for island in outlines.islands if _is_oblong(island.rect)]
    for island in sorted(outlines.islands, key=lambda shape: -shape.rect.area):
        least = 0.93 if island.squarish else 0.8  # A knob may overhang its track.
        if island.solidity < least or any(mark.rect.holds(island.rect) for mark in found):
            continue
        if island.squarish and any(track.holds(island.rect) for track in tracks):
            continue  # The knob of a switch that was not recognised is no empty checkbox.
        read = _box_or_radio if island.squarish else _switch
        if mark := read(image, island, outlines):
            found.append(mark)
    return found


def _box_or_radio(image: Image, island: Shape, outlines: Outlines) -> Mark | None:
    rect = island.rect
    if not (11 <= rect.height <= 34 and island.balanced) or _among_letters(rect, outlines):
        return None
    behind = background(rect.grown(2).cut(image))
    if island.fullness > 0.9:
        if not (
            _has_level_sides(rect, image) and _has_level_sides(_turned(rect), image.swapaxes(0, 1))
        ):
            return None
        inside = rect.grown(-max(2, round(rect.height * 0.16))).cut(image)
        if _is_plain(inside) or _is_plain(rect.grown(-rect.height // 4 - 1).cut(image)):
            return Mark(rect, "checkbox", _empty(rect, image, behind))
        drawing = solid(foreground_of(inside))
        if _is_tick(drawing):
            return Mark(rect, "checkbox", True)
        # A larger box with some other drawing is a button, and its drawing is to be read.
        return Mark(rect, "checkbox", None) if rect.height <= 18 else None
    is_disc = island.fullness > 0.72 and rect.height >= 12 and not _is_an_o(rect, image, behind)
    return _radio(image, rect, behind) if is_disc else None


def _is_an_o(rect: Rect, image: Image, behind: Image) -> bool:
    """In a wide-set font, it is told by a close neighbour of its colour on the same baseline."""
    reach, colour = rect.height // 3 + 1, foreground_colour(rect.grown(1).cut(image))
    for left in (rect.left - reach - 1, rect.right + 1):
        side = Rect(left, rect.top, left + reach, rect.bottom + 3).cut(image)
        if side.size and (foreground := foreground_of(side, behind)).max() > _VIVID:
            on_the_baseline = abs(np.nonzero(solid(foreground))[0].max() + 1 - rect.height) <= 1
            if on_the_baseline and apart(side[solid(foreground, 0.8)].mean(axis=0), colour) < 25:
                return True
    return False


def _has_level_sides(rect: Rect, image: Image) -> bool:
    """Its top and bottom are each one colour all along, as no cluster of letters is."""
    inset = min(rect.width // 3, rect.height // 2)
    left, right = rect.left + inset, rect.right - inset
    rows = (rect.top, rect.top + 1, rect.bottom - 2, rect.bottom - 1)
    level = [_is_plain(Rect(left, y, right, y + 1).cut(image), 2 * _PLAIN) for y in rows]
    return level[0] and level[3] and (level[1] or level[2])


def _turned(rect: Rect) -> Rect:
    return Rect(rect.top, rect.left, rect.bottom, rect.right)


def _among_letters(rect: Rect, outlines: Outlines) -> bool:
    """An "O" or a "口" has a neighbour closer than any label stands to its box."""
    reach = max(2, rect.height // 5)
    top, bottom = rect.top + rect.height // 4, rect.bottom
    left = Rect(rect.left - reach + 1, top, rect.left - 1, bottom)
    right = Rect(rect.right + 1, top, rect.right + reach, bottom)
    return any(side.cut(outlines.strong).any() for side in (left, right))


def _is_plain(pixels: Image, spread: int = _PLAIN) -> bool:
    colours = pixels.reshape(-1, 3)
    return bool(colours.size) and apart(colours.max(axis=0), colours.min(axis=0)) <= spread


def _empty(rect: Rect, image: Image, behind: Image) -> bool | None:
    """Off, unless it is filled with a strong colour, which some designs use for on."""
    fill = image[int(rect.center.y), int(rect.center.x)]
    white = int(fill.min()) > 235 and int(behind.max()) > 90
    return False if white or (apart(fill, behind) < _VIVID and not _vivid(fill)) else None


def _vivid(colour: Image) -> bool:
    return int(colour.max()) - int(colour.min()) > _VIVID


def _is_tick(drawing: Image) -> bool:
    """A short stroke down to a low point, then a long one up to the top right."""
    rows, columns = np.nonzero(drawing)
    if len(rows) < 4 or np.ptp(rows) < 3 or np.ptp(columns) < 4:
        return False
    x, y = (columns - columns.min()) / np.ptp(columns), (rows - rows.min()) / np.ptp(rows)
    low, high = x[y > 0.8], x[y < 0.2]
    hooked = y[x < 0.15].min() < 0.75
    return bool(hooked and 0.1 < low.mean() < 0.5 and low.max() < 0.7 and high.min() > 0.55)


def _radio(image: Image, rect: Rect, behind: Image) -> Mark | None:
    crop = rect.cut(image)
    rows, columns = np.indices(crop.shape[:2])
    radius = np.hypot((rows + 0.5) / rect.height - 0.5, (columns + 0.5) / rect.width - 0.5) * 2
    is_ring = _is_plain(crop[radius < 0.6]) and not _is_plain(crop[radius < 0.95])
    if is_ring and _empty(rect, image, behind) is False:
        return Mark(rect, "radio", False)
    if _is_plain(crop[radius < 0.75]):
        return Mark(rect, "radio", None)
    foreground = foreground_of(crop, behind).astype(int)
    rings = [foreground[(low <= radius) & (radius < low + 0.1)] for low in np.arange(0.2, 0.8, 0.1)]
    lopsided = np.mean([ring.std() for ring in rings if ring.size]) > 0.18 * foreground.max()
    if lopsided or not _is_plain(crop[radius < 0.25]):
        return None
    dotted = (foreground[radius < 0.7] > _VIVID).mean() > 0.3
    return Mark(rect, "radio", True if dotted else None)


def _is_oblong(rect: Rect) -> bool:
    return 1.35 * rect.height <= rect.width <= 2.8 * rect.height


def _switch(image: Image, island: Shape, outlines: Outlines) -> Mark | None:
    rect = island.rect
    if not (_is_oblong(rect) and island.fullness > 0.7):
        return None
    knobs = [area.rect for area in outlines.areas if _is_knob(area, rect)]
    if not knobs or _among_letters(rect, outlines):
        return None
    if not (_has_level_sides(rect, image) or _has_bare_track(rect, knobs[0], image)):
        return None
    tallest = max(knob.height for knob in knobs)
    knobs = [knob for knob in knobs if knob.height > tallest - 3]
    at_left = any(knob.center.x - rect.left < 0.68 * rect.height for knob in knobs)
    at_right = any(rect.right - knob.center.x < 0.68 * rect.height for knob in knobs)
    if at_left == at_right:
        return Mark(rect, "switch", None)
    blue, green, red = track = image[int(rect.center.y), rect.right - rect.height // 4]
    # A lit track with its knob at the left is a mirrored layout, where left means on.
    mirrored = at_left and _vivid(track) and red < max(blue, green)
    return Mark(rect, "switch", None if mirrored else at_right)


def _has_bare_track(switch: Rect, knob: Rect, image: Image) -> bool:
    """Beside a knob as high as the whole switch lies a stretch of one colour."""
    y, at_left = int(switch.center.y), knob.center.x < switch.center.x
    left, right = (
        (knob.right + 5, switch.right - 4) if at_left else (switch.left + 4, knob.left - 5)
    )
    is_large = knob.height >= 0.65 * switch.height
    return is_large and right - left >= 4 and _is_plain(Rect(left, y - 2, right, y + 2).cut(image))


def _is_knob(area: Shape, track: Rect) -> bool:
    """A disc or a square. What a knob leaves of its track has a bite out of it."""
    knob = area.rect
    return (
        track.grown(1).holds(knob)
        and knob.height >= max(7, 0.42 * track.height)
        and abs(knob.width - knob.height) <= max(2, knob.height // 6)
        and abs(knob.center.y - track.center.y) <= 3
        and area.solidity
        > (0.9 if area.fullness < 0.82 else 0.94 if area.fullness < 0.88 else 0.97)
    )
