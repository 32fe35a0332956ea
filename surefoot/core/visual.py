"""How two pictures of a screen differ."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, TypeAlias

from surefoot.core.geometry import Box, Size

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Pixels: TypeAlias = "NDArray[np.uint8]"
"""Rows of RGB pixels."""
Flags: TypeAlias = "NDArray[np.bool_]"


class DiffMode(StrEnum):
    FULL = "full"
    """Every pixel, but for anti-aliasing. The score is the share of pixels that changed."""
    COARSE = "64x64"
    """Both pictures shrunk to 64x64 grey. The score is their mean difference."""

    @property
    def default_threshold(self) -> float:
        return 0.02 if self is DiffMode.COARSE else 0.0


@dataclass(frozen=True, slots=True)
class MaskedImage:
    """A screenshot, and the parts of it that are not to be compared."""

    png: bytes = field(repr=False)
    masks: tuple[Box, ...] = ()


@dataclass(frozen=True, slots=True)
class Difference:
    mode: DiffMode
    before: Size
    after: Size
    score: float
    """From 0 to 1."""
    regions: tuple[Box, ...] = ()
    """Largest first."""
    changed: "Flags | None" = field(default=None, repr=False, compare=False)
    """Which pixels of the area that both pictures cover."""


def pixels_size(pixels: Pixels) -> Size:
    return Size(pixels.shape[1], pixels.shape[0])


def spell_size(size: Size) -> str:
    return f"{size.width}x{size.height}"
