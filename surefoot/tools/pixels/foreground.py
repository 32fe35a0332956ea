"""Telling what is drawn in a small picture from the colour behind it."""

import cv2
import numpy as np

from surefoot.tools.pixels.rect import Image, Rect


def strongest(image: Image) -> Image:
    """The largest of the three channels, so that a change of hue counts like one of brightness."""
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def background(crop: Image) -> Image:
    """The usual colour around the rim."""
    rim = np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]])
    middle: Image = np.sort(rim, axis=0)[len(rim) // 2]
    return middle


def foreground_of(crop: Image, behind: Image | None = None) -> Image:
    """How far each pixel is from the colour behind, which is the rim's unless given."""
    colour = background(crop) if behind is None else behind
    return strongest(cv2.absdiff(crop, np.full_like(crop, colour)))


def solid(foreground: Image, share: float = 0.5) -> Image:
    """The pixels that are mostly foreground, without the soft edge."""
    mask: Image = foreground > share * int(foreground.max())
    return mask


def foreground_colour(crop: Image) -> Image:
    colour: Image = crop[solid(foreground_of(crop), 0.8)].mean(axis=0)
    return colour


def apart(one: Image, other: Image) -> int:
    """How far two colours are from each other, from 0 to 255."""
    return int(np.abs(one.astype(int) - other.astype(int)).max())


def blobs(mask: Image) -> list[Rect]:
    """The bounds of each connected patch of a mask."""
    outlines, nesting = cv2.findContours(
        mask.astype(np.uint8, copy=False), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE
    )
    parents = nesting[0, :, 3] if outlines else ()
    outer = (outline for outline, parent in zip(outlines, parents, strict=True) if parent < 0)
    return [Rect.sized(*cv2.boundingRect(outline)) for outline in outer]
