"""What the lettering of a line says about it: a heading, a link, or plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from surefoot.tools.pixels.foreground import apart, foreground_colour, foreground_of, solid
from surefoot.tools.pixels.ocr_result import TextLine
from surefoot.tools.pixels.rect import Image, Rect

_SEPARATOR = re.compile(r"[|·•›»/.]")


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    """The height of its capitals."""
    weight: float
    """The thickness of its strokes."""
    link: bool
    legend: bool
    """It interrupts the top border of a group."""

    def stands_over(self, other: "Style") -> bool:
        bolder = self.weight >= 1.35 * other.weight and self.size >= 0.9 * other.size
        return self.size >= 1.2 * other.size + 0.5 or bolder or (self.legend and not other.legend)


def style_of(line: TextLine, image: Image) -> Style:
    crop = line.rect.grown(1).cut(image)
    foreground = foreground_of(crop) / max(line.contrast, 1)
    rows = foreground.sum(axis=1)
    underline = np.flatnonzero((foreground > 0.3).mean(axis=1) > 0.8)
    underlined = len(line.text) > 2 and underline.size > 0 and underline[0] > 0.7 * len(rows)
    if underlined:
        foreground, rows = foreground[: underline[0]], rows[: underline[0]]
    size = float(np.flatnonzero(rows >= 0.35 * rows.max())[-1])
    if not re.search(r"[A-Z0-9bdfhiklt]|[^\x00-\x7f]", line.text):
        size *= 1.35
    blue, green, red = foreground_colour(crop)
    is_blue = blue - red > 70 and blue >= green - 20
    return Style(
        size, _stem_width(foreground), bool(underlined or is_blue), _is_legend(line.rect, image)
    )


def _stem_width(foreground: Image) -> float:
    """The usual width of one crossing of a stroke, which level bars do not change."""
    flat = np.pad(foreground, ((0, 0), (1, 1))).ravel()
    drawn = flat > 0.2
    starts = np.flatnonzero(drawn[1:] & ~drawn[:-1])
    return float(np.percentile(np.add.reduceat(flat, starts), 40)) if starts.size else 1.0


def _is_legend(rect: Rect, image: Image) -> bool:
    beside = Rect(rect.right + 8, rect.top - 1, rect.right + 40, rect.bottom + 1).cut(image)
    if beside.shape[1] < 32:
        return False
    ruled = np.flatnonzero((foreground_of(beside, beside[0, 0]) > 15).all(axis=1))
    return 0 < len(ruled) <= 2 and 2 <= ruled[0] <= rect.height - 1


def links_in(line: TextLine, image: Image) -> Iterator[tuple[str, Rect]]:
    """Runs of words that a change of colour or a separator sets off from their line."""
    words = [(word.start(), word.end()) for word in re.finditer(r"\w(?:[^\s|]*\w)?", line.text)]
    crops = [line.part(*word).grown(1).cut(image) for word in words]
    if len(words) < 2 or not all(solid(foreground_of(crop)).any() for crop in crops):
        return
    looks = [(foreground_colour(crop), _underlined(crop)) for crop in crops]
    cuts = [
        at
        for at in range(1, len(words))
        if apart(looks[at][0], looks[at - 1][0]) > 70
        or _SEPARATOR.search(line.text, words[at - 1][1], words[at][0])
    ]
    for first, after in zip([0, *cuts], [*cuts, len(words)], strict=True) if cuts else ():
        colour, underlined = looks[first]
        if underlined or np.ptp(colour) > 70:
            start, end = words[first][0], words[after - 1][1]
            yield line.text[start:end], line.part(start, end)


def _underlined(crop: Image) -> bool:
    """One row under the letters is nearly all drawn, and the row above it nearly none."""
    drawn = solid(foreground_of(crop), 0.3)[:, 2:-2]
    rows = drawn.mean(axis=1)[len(drawn) // 2 :] if drawn.size else np.zeros(1)
    return bool((drawn.shape[1] > 12) and ((rows[1:] > 0.8) & (rows[:-1] < 0.3)).any())
