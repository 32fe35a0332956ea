"""Whole-pixel rectangles, and the images that they cut."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from surefoot.core.geometry import Box, Point

Image: TypeAlias = NDArray[Any]
"""Rows of 8-bit blue-green-red pixels, or of one grey channel."""


class Rect(NamedTuple):
    """`right` and `bottom` are just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def sized(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(round(x), round(y), round(x + width), round(y + height))

    @classmethod
    def of(cls, box: Box) -> "Rect":
        return cls.sized(box.x, box.y, box.width, box.height)

    @classmethod
    def around(cls, rects: Iterable["Rect"]) -> "Rect":
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @classmethod
    def whole(cls, image: Image) -> "Rect":
        return cls(0, 0, image.shape[1], image.shape[0])

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def center(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.width, self.height)

    def grown(self, by: int) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def clipped(self, to: "Rect") -> "Rect":
        """The part that both have. It has no area if there is none."""
        left, top = max(self.left, to.left), max(self.top, to.top)
        right, bottom = min(self.right, to.right), min(self.bottom, to.bottom)
        return Rect(left, top, max(left, right), max(top, bottom))

    def moved(self, x: int, y: int) -> "Rect":
        return Rect(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def scaled(self, by: float) -> "Rect":
        return Rect(*(round(side * by) for side in self))

    def has(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def holds(self, other: "Rect") -> bool:
        return (
            self.left <= other.left
            and self.top <= other.top
            and self.right >= other.right
            and self.bottom >= other.bottom
        )

    def about(self, other: "Rect", slack: int = 6) -> bool:
        """Whether it is the same place, give or take a focus ring."""
        return all(abs(mine - theirs) <= slack for mine, theirs in zip(self, other, strict=True))

    def gap_x(self, other: "Rect") -> int:
        """The clear width between the two. Negative where they share columns."""
        return max(self.left, other.left) - min(self.right, other.right)

    def gap_y(self, other: "Rect") -> int:
        return max(self.top, other.top) - min(self.bottom, other.bottom)

    def overlaps(self, other: "Rect") -> bool:
        return self.gap_x(other) < 0 and self.gap_y(other) < 0

    def overlaps_any(self, others: Iterable["Rect"]) -> bool:
        left, top, right, bottom = self
        return any(t < bottom and top < b and x < right and left < r for x, t, r, b in others)

    def in_row_with(self, other: "Rect") -> bool:
        return -self.gap_y(other) >= min(self.height, other.height) / 2

    def distance(self, other: "Rect") -> float:
        """Leaving the row counts on top, since rows are what a page is made of."""
        across, down = max(self.gap_x(other), 0), max(self.gap_y(other), 0)
        return math.hypot(across, down) + (0 if self.in_row_with(other) else down + 7)

    def cut(self, image: Image) -> Image:
        """A view of the part that lies on the image."""
        left, top, right, bottom = (max(side, 0) for side in self)
        return image[top:bottom, left:right]
