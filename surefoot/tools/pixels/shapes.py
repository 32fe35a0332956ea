"""The edges of a screen, and the flat areas that they enclose.

Interfaces are drawn in flat colours. So every button, field, cell and dialog is a rectangle with
no edge inside but its contents, and geometry finds them in a few milliseconds.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from surefoot.tools.pixels.foreground import strongest
from surefoot.tools.pixels.rect import Image, Rect

_FAINT = 5
"""The least step in colour that bounds an area: a white card on a pale page."""
_STRONG = 24
"""The least step that can be a letter: grey text behind a dialog's backdrop."""
_SMALLEST = 5
_RING = 6
_SMALL_BOX = 40


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    rect: Rect
    outline: Image
    """The corners of its edge. Text that touches the edge of a small box is taken in.

    A large box keeps its notches, which are what lies over it.
    """
    fullness: float
    """How much of its rectangle the outline fills: 1 for a box, 0.79 for a disc."""
    solidity: float
    """How much of the outline it fills itself. Notches and touching text lower it."""
    balanced: bool
    """Its weight is at its middle, unlike a "D" or a triangle."""

    @property
    def squarish(self) -> bool:
        return abs(self.rect.width - self.rect.height) <= max(1, self.rect.height // 10)


@dataclass(frozen=True, slots=True)
class Outlines:
    faint: Image
    strong: Image
    """Masks of edges. An edge pixel differs from the one above it or left of it."""
    areas: list[Shape]
    """Patches of one colour."""
    islands: list[Shape]
    """Things that stand free on such a patch, with their borders."""


def trace(image: Image) -> Outlines:
    steps = strongest(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    flat = (steps <= _FAINT).view(np.uint8)
    outlines, nesting = cv2.findContours(flat, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    areas, islands = [], []
    for outline, parent in zip(outlines, nesting[0, :, 3] if outlines else (), strict=True):
        x, y, width, height = cv2.boundingRect(outline)
        if parent < 0 and min(width, height) >= _SMALLEST:
            areas.append(_shape(outline, Rect(x - 1, y - 1, x + width, y + height)))
        elif parent >= 0 and 13 <= height <= 52 and width >= height - 4:
            islands.append(_shape(outline, Rect(x + 1, y + 1, x + width - 2, y + height - 2)))
    return Outlines(1 - flat, (steps > _STRONG).view(np.uint8), areas, islands)


def _shape(outline: Image, rect: Rect) -> Shape:
    x, y, width, height = cv2.boundingRect(outline)
    hull = cv2.convexHull(outline)
    moments = cv2.moments(hull)
    area = moments["m00"] or 1.0
    off_x = abs(moments["m10"] / area - x - (width - 1) / 2) / width
    off_y = abs(moments["m01"] / area - y - (height - 1) / 2) / height
    fullness = area / ((width - 1) * (height - 1))
    solidity = cv2.contourArea(outline) / area
    edge = hull if height <= _SMALL_BOX or solidity > 0.97 else outline
    return Shape(rect, edge, fullness, solidity, balanced=max(off_x, off_y) < 0.025)


def panels_of(outlines: Outlines) -> list[Shape]:
    """The areas that are boxes, largest first. A focus ring or a shadow is not one more."""
    boxes = list(filter(_is_box, outlines.areas))
    for frame in filter(_is_frame, outlines.islands):
        parts = [box for box in boxes if frame.rect.grown(1).holds(box.rect)]
        if any(_is_past_a_caret(part.rect, frame.rect, outlines) for part in parts):
            boxes = [box for box in boxes if box not in parts]
    boxes += [
        _inside_of(island)
        for island in outlines.islands
        if _is_frame(island) and not any(island.rect.grown(1).holds(b.rect) for b in boxes)
    ]
    boxes.sort(key=lambda shape: -shape.rect.area)
    return [
        shape
        for index, shape in enumerate(boxes)
        if not any(shape.rect.about(inner.rect, _RING) for inner in boxes[index + 1 : index + 40])
    ]


def _is_frame(island: Shape) -> bool:
    """A small control whose text touches its border, so that no one area fills it."""
    rect = island.rect
    sized = 17 <= rect.height <= 34 and rect.width >= 1.5 * rect.height
    return sized and island.fullness > 0.97 and island.solidity > 0.985


def _is_past_a_caret(part: Rect, frame: Rect, outlines: Outlines) -> bool:
    """In a low field the caret reaches from border to border, and cuts off the empty rest."""
    is_the_rest = part.left - frame.left > 5 and frame.right - part.right <= 4
    return frame.height <= 24 and is_the_rest and not part.grown(-4).cut(outlines.strong).any()


def _inside_of(island: Shape) -> Shape:
    rect = island.rect.grown(-2)
    left, top, right, bottom = rect.left + 1, rect.top + 1, rect.right - 1, rect.bottom - 1
    corners = np.array(
        [[[left, top]], [[right, top]], [[right, bottom]], [[left, bottom]]], np.int32
    )
    return replace(island, rect=rect, outline=corners)


def _is_box(shape: Shape) -> bool:
    width, height = shape.rect.width, shape.rect.height
    if height < 13 or width < 10:
        return False
    if width < 1.3 * height and height < 80:  # It could be a part of a large letter.
        return shape.fullness > 0.9 and shape.balanced and (shape.solidity > 0.9 or height < 24)
    return shape.fullness > 0.84 and shape.solidity > 0.4
