"""Finding the strips of a screen that hold one line of text each."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from surefoot.tools.pixels.foreground import blobs, foreground_of, solid
from surefoot.tools.pixels.icons import is_icon
from surefoot.tools.pixels.rect import Image, Rect
from surefoot.tools.pixels.shapes import Outlines, Shape

_TALLEST = 90
_BORDER = 3
_CORNER = 4
"""A mark this close to the corner of a box is a piece of its rounded border."""
_TILE = 8
_FIELD_HEIGHT = 27


@dataclass(slots=True)
class Strip:
    rect: Rect
    panel: Rect | None
    """The smallest box that it lies in."""
    gaps: list[tuple[int, int]] = field(default_factory=list)
    """The columns at which each clear stretch starts and ends."""
    glyphs: list[Rect] = field(default_factory=list)
    icon: Rect | None = None
    """The one before it, which is not to be read."""

    def add(self, glyph: Rect) -> None:
        if glyph.left > self.rect.right:
            self.gaps.append((self.rect.right, glyph.left))
        self.rect = Rect.around((self.rect, glyph))
        self.glyphs.append(glyph)


@dataclass(frozen=True, slots=True)
class Layout:
    strips: list[Strip]
    arrows: list[Rect]
    """The marks that say "this opens a list"."""
    underlined: list[Rect]
    """The room over each lone rule, which is all that some designs draw of a field."""
    textures: list[Rect]
    """Photographs and patterns, where edges say nothing about text."""


def lay_out(image: Image, outlines: Outlines, panels: list[Shape], skip: list[Rect]) -> Layout:
    edges = _without_borders(outlines.strong, panels, skip)
    textured = _textured(outlines)
    owners = np.zeros(edges.shape, np.uint16)
    corners = np.zeros(edges.shape, bool)
    for number, panel in enumerate(panels, 1):
        cv2.fillPoly(owners, [panel.outline], number)
        for x, y in itertools.product(panel.rect[::2], panel.rect[1::2]):
            Rect(x, y, x, y).grown(_CORNER).cut(corners)[:] = True
        if panel.rect.height > 32:  # The grip of a text area is there.
            Rect(*panel.rect[2:], *panel.rect[2:]).grown(2 * _CORNER).cut(corners)[:] = True
    rows: dict[Rect | None, list[Rect]] = {}
    arrows = []
    underlined = _over_underlines(outlines.faint)
    for glyph in _glyphs(image, edges):
        x, y = int(glyph.center.x), int(glyph.center.y)
        if not (glyph.width and 0 < glyph.height <= _TALLEST) or textured[y // _TILE, x // _TILE]:
            continue
        owner = panels[owners[y, x] - 1].rect if owners[y, x] else None
        holder = next((rect for rect in underlined if rect.holds(glyph)), owner)
        if holder and _is_arrow(image, glyph, holder):
            arrows.append(glyph)
        elif not (corners[y, x] or _is_frame(glyph, edges) or _is_outer_border(glyph, panels)):
            rows.setdefault(owner, []).append(glyph)
    strips = [strip for owner, glyphs in rows.items() for strip in _join(glyphs, owner)]
    strips = [part for strip in strips for part in _cut_at_icons(image, strip)]
    textures = [patch.scaled(_TILE).grown(_TILE) for patch in blobs(textured)]
    return Layout(list(filter(_may_be_text, strips)), arrows, underlined, textures)


def _glyphs(image: Image, edges: Image) -> Iterator[Rect]:
    """Letters, or runs of them that touch. An edge reaches one pixel further right and down."""
    for blob in blobs(edges):
        glyph = Rect(blob.left, blob.top, blob.right - 1, blob.bottom - 1)
        may_be_stacked = 15 <= glyph.height <= 400 and glyph.width >= 10
        if may_be_stacked and glyph.cut(edges).mean() > 0.25:
            yield from _unstacked(glyph, solid(foreground_of(glyph.cut(image)), 0.4))
        else:
            yield glyph


def _unstacked(glyph: Rect, drawing: Image) -> Iterator[Rect]:
    """Tightly set lines touch at a tail or an underline. They part at a nearly empty row."""
    drawn = drawing.sum(axis=1)
    strokes = (drawing[:, 1:] & ~drawing[:, :-1]).sum(axis=1)
    start = 0
    for row in range(6, len(drawn) - 5):
        above, below = slice(max(start, row - 12), row), slice(row + 1, row + 13)
        is_valley = row - start >= 6 and drawn[row] == drawn[row - 3 : row + 4].min()
        if (
            is_valley
            and drawn[row] <= 0.2 * min(drawn[above].max(), drawn[below].max())
            and min(strokes[above].max(), strokes[below].max()) >= 3
        ):
            yield Rect(glyph.left, glyph.top + start, glyph.right, glyph.top + row)
            start = row + 1
    yield Rect(glyph.left, glyph.top + start, glyph.right, glyph.bottom)


def _may_be_text(strip: Strip) -> bool:
    """A flat speck is dirt, unless it is the minus sign in the middle of a button."""
    rect, panel = strip.rect, strip.panel
    return rect.height >= 5 or (
        panel is not None
        and abs(rect.center.x - panel.center.x) <= 2
        and abs(rect.center.y - panel.center.y) <= 4
    )


def _without_borders(strong: Image, panels: list[Shape], skip: list[Rect]) -> Image:
    """Text may touch the box around it. Erasing boxes and rules separates it."""
    edges = _without_grids(strong)
    for panel in panels:
        frame = panel.rect.grown(_BORDER + 2)
        left, top = max(frame.left, 0), max(frame.top, 0)
        view = frame.cut(edges)
        rim = np.zeros_like(view)
        outline = panel.outline - (left, top)
        cv2.polylines(rim, [outline], True, 1, 2 * _BORDER - 1)
        cv2.fillPoly(rim, [outline], 0)
        view &= ~rim
    for rect in skip:
        rect.grown(1).cut(edges)[:] = 0
    edges &= ~_long_rules(edges)
    return edges


def _without_grids(strong: Image) -> Image:
    """A table may be so full of text that no flat area is left to show where its cells are."""
    edges = strong.copy()
    for blob in blobs(strong):
        if 17 <= blob.height <= 600 and blob.width >= max(30, min(blob.height, _TALLEST)):
            view = blob.cut(edges)
            level, upright = view.mean(axis=1) > 0.95, view.mean(axis=0) > 0.95
            if level[:2].any() and level[-2:].any() and upright.any():
                view[level], view[:, upright] = 0, 0
    return edges


def _long_rules(edges: Image) -> Image:
    """Straight runs too long for any letter."""

    def runs(height: int, width: int) -> Image:
        kernel = np.ones((height, width), np.uint8)
        return cv2.morphologyEx(edges, cv2.MORPH_OPEN, kernel, borderValue=(0,))

    rules: Image = runs(1, 121) | runs(71, 1)
    return rules


def _over_underlines(faint: Image) -> list[Rect]:
    rules = (blob for blob in blobs(faint) if blob.height <= 3 and 60 <= blob.width <= 720)
    rooms = (Rect(r.left - 2, r.top - _FIELD_HEIGHT, r.right, r.top) for r in rules)
    return [room for room in rooms if room.top >= 0]


def _textured(outlines: Outlines) -> Image:
    """For each tile, whether it is in a patch with hardly a flat pixel. Text has many."""
    faint = outlines.faint
    height, width = faint.shape
    size = (-(-width // _TILE), -(-height // _TILE))
    density = cv2.resize(faint * 255, size, interpolation=cv2.INTER_AREA)
    cores = (cv2.blur(density, (5, 5)) > 200).view(np.uint8)
    for blob in blobs(outlines.strong):  # A coarse pattern has flat pixels, but no empty row.
        if blob.height >= 48 and blob.width >= 64 and _is_patterned(blob.grown(-2).cut(faint)):
            blob.grown(-2 * _TILE).scaled(1 / _TILE).cut(cores)[:] = 1
    mask: Image = (cv2.dilate(cores, np.ones((5, 5), np.uint8)) > 0) & (density > 60)
    return mask


def _is_patterned(edges: Image) -> bool:
    return bool(edges.mean() > 0.45 and edges.mean(axis=1).min() > 0.15)


def _is_frame(glyph: Rect, edges: Image) -> bool:
    """What is left of a border or a ring: large and nearly empty, or long and thin."""
    if glyph.height <= 3:
        return glyph.width > 24
    if glyph.width <= 2:
        return glyph.height > 30
    return glyph.height > 16 and int(np.count_nonzero(glyph.cut(edges))) < 0.13 * glyph.area


def _is_outer_border(glyph: Rect, panels: list[Shape]) -> bool:
    """The outer side of a thick border or a focus ring."""
    return glyph.height >= 16 and any(
        abs(glyph.center.y - rect.center.y) <= 2
        and glyph.height >= rect.height - 2
        and glyph.gap_x(rect) <= 4
        and rect.grown(8).holds(glyph)
        for rect in (panel.rect for panel in panels)
    )


def _is_arrow(image: Image, glyph: Rect, panel: Rect) -> bool:
    level = abs(panel.center.y - glyph.center.y) <= 4
    placed = level and panel.right - glyph.right <= 22 < glyph.left - panel.left
    if not (placed and 6 <= glyph.width <= 18 and 3 <= glyph.height <= 0.8 * glyph.width):
        return False
    drawing = solid(foreground_of(glyph.grown(1).cut(image)))
    rows = [np.flatnonzero(row) for row in drawing if row.any()]
    top, tip = rows[min(1, len(rows) - 1)], rows[-1]
    centred = abs(tip.mean() - (drawing.shape[1] - 1) / 2) <= 1.5
    return bool(centred and np.ptp(tip) <= 0.4 * np.ptp(top))


def _join(glyphs: list[Rect], panel: Rect | None) -> list[Strip]:
    """Sweep from left to right, adding each glyph to the line that it continues."""
    done: list[Strip] = []
    growing: list[Strip] = []
    for glyph in sorted(glyphs):
        done += [strip for strip in growing if glyph.left - strip.rect.right > _TALLEST]
        growing = [strip for strip in growing if glyph.left - strip.rect.right <= _TALLEST]
        fitting = [strip for strip in growing if _continues(strip.rect, glyph)]
        if not fitting:
            growing.append(Strip(glyph, panel, glyphs=[glyph]))
            continue
        min(fitting, key=lambda strip: strip.rect.gap_y(glyph)).add(glyph)
    return done + growing


def _cut_at_icons(image: Image, strip: Strip) -> list[Strip]:
    parts: list[Strip] = []
    # The parts of an icon lie within its outline.
    glyphs = [g for g in strip.glyphs if not any(o != g and o.holds(g) for o in strip.glyphs)]
    icon = None
    for index, glyph in enumerate(glyphs):
        if is_icon(image, glyphs, index):
            icon = glyph
        elif icon or not parts:
            parts.append(Strip(glyph, strip.panel, glyphs=[glyph], icon=icon))
            icon = None
        else:
            parts[-1].add(glyph)
    return parts


def _continues(line: Rect, glyph: Rect) -> bool:
    low, high = sorted((line.height, glyph.height))
    if glyph.left - line.right > max(8, 1.25 * high):
        return False
    if high <= 3:  # The two bars of an equals sign.
        return line.gap_y(glyph) <= 4
    if low < 0.4 * high:  # A dot, an accent or a comma, unless it is text beside a large icon.
        return low <= max(6, high / 4) and line.gap_y(glyph) <= high // 7
    return line.in_row_with(glyph)
