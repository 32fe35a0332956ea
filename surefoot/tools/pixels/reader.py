"""Reading a picture. Shapes are traced anew, and only changed text is read again."""

import itertools
from collections.abc import Iterator

import cv2
import numpy as np

from surefoot.tools.pixels.foreground import background, foreground_of, solid
from surefoot.tools.pixels.highlights import without_highlights
from surefoot.tools.pixels.ocr import Letter, Ocr
from surefoot.tools.pixels.ocr_result import OcrResult, TextLine, in_reading_order
from surefoot.tools.pixels.rect import Image, Rect
from surefoot.tools.pixels.shapes import panels_of, trace
from surefoot.tools.pixels.symbols import symbol_in
from surefoot.tools.pixels.text_lines import Strip, lay_out
from surefoot.tools.pixels.toggles import marks_of

_MOST_LINES = 600
UNREAD = "¿"
"""Stands for a mark that was not read. A symbol would not do, since names ignore those."""
_LEGIBLE = 0.6
_SURE = 0.9
_LOWEST = 5
_FAINTEST_SIGN = 60
"""A fainter sign may have lost a stroke, and a plus would read as a minus."""


def read_screen(ocr: Ocr, picture: Image, scale: float = 1) -> OcrResult:
    """Read a picture that has `scale` pixels for each CSS pixel."""
    shown, picture = picture, without_highlights(picture, scale)
    image = _shrink(picture, scale)
    outlines = trace(image)
    marks = marks_of(image, outlines)
    taken = [mark.rect.grown(1) for mark in marks]
    panels = [p for p in panels_of(outlines) if not any(rect.holds(p.rect) for rect in taken)]
    layout = lay_out(image, outlines, panels, taken)
    strips = layout.strips + _on_textures(ocr, image, layout.textures, layout.strips)
    lines: list[TextLine] = []
    drawings, carets = [], []
    for strip in sorted(strips, key=lambda strip: -strip.rect.height)[:_MOST_LINES]:
        if strip.icon and _is_digit(ocr, image, strip.icon):
            strip = Strip(Rect.around((strip.icon, strip.rect)), strip.panel, strip.gaps)
        crop = strip.rect.grown(1).cut(image)
        caret = _caret(crop, strip.rect)
        carets += [caret] if caret else []
        read = list(_lines(ocr, picture, scale, strip, caret))
        lines += read
        drawings += [] if read or (caret and strip.rect.width <= 3) else [strip.rect]
    return OcrResult(
        image if picture is shown else _shrink(shown, scale),
        tuple(in_reading_order(lines)),
        tuple(panel.rect for panel in panels),
        tuple(marks),
        tuple(layout.arrows),
        tuple(layout.underlined),
        tuple(drawings),
        tuple(carets),
        partial=len(strips) > _MOST_LINES,
    )


def _is_digit(ocr: Ocr, image: Image, icon: Rect) -> bool:
    """A large or coloured count stands out from its words as an icon does."""
    letters = ocr.read(icon.grown(1).cut(image)) if icon.width < 0.9 * icon.height else ()
    return bool(letters) and all(it.char.isdigit() and it.certainty > _LEGIBLE for it in letters)


def _shrink(picture: Image, scale: float) -> Image:
    if scale == 1:
        return picture
    size = (round(picture.shape[1] / scale), round(picture.shape[0] / scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _on_textures(ocr: Ocr, image: Image, textures: list[Rect], known: list[Strip]) -> list[Strip]:
    found = (
        rect.moved(max(patch.left, 0), max(patch.top, 0))
        for patch in textures
        for rect in ocr.locate(patch.cut(image))
    )
    return [
        Strip(rect, None)
        for rect in found
        if not any(rect.overlaps(s.rect) and s.rect.width > rect.width / 2 for s in known)
    ]


def _caret(crop: Image, rect: Rect) -> Rect | None:
    """A text cursor, which would be read as "l": a thin bar that is taller than the letters."""
    if not 12 <= rect.height <= 48:
        return None
    foreground = foreground_of(crop)
    drawing = solid(foreground, 0.3)
    bars = np.flatnonzero(solid(foreground, 0.6).sum(axis=0) >= rect.height)
    if not 0 < len(bars) <= 2 or np.ptp(bars) > 1:
        return None
    drawing[:, max(bars[0] - 1, 0) : bars[-1] + 2] = False
    rows = np.flatnonzero(drawing.any(axis=1))
    if rows.size and (rows[0] <= 1 or np.ptp(rows) + 1 > rect.height - 2):
        return None
    left = max(rect.left - 1, 0) + int(bars[0])
    return Rect(left, rect.top, left + len(bars), rect.bottom)


def _lines(
    ocr: Ocr, picture: Image, scale: float, strip: Strip, caret: Rect | None
) -> Iterator[TextLine]:
    frame = strip.rect.grown(1).scaled(scale)
    left, top = max(frame.left, 0), max(frame.top, 0)
    crop, rect = frame.cut(picture), strip.rect
    if caret:
        crop = crop.copy()
        bar = caret.scaled(scale).moved(-left, -top)
        _erase(crop, max(bar.left, 0), bar.right)
        x, y, width, height = cv2.boundingRect((foreground_of(crop) > 24).view(np.uint8))
        if width < 2 * scale:
            return
        drawn = Rect.sized(x, y, width, height)
        rect = drawn.moved(left, top).scaled(1 / scale)
        drawn = drawn.grown(round(scale))
        crop, left = drawn.cut(crop), left + max(drawn.left, 0)
    contrast = int(foreground_of(crop).max())
    is_lone = not strip.gaps and rect.width <= 24 and contrast >= _FAINTEST_SIGN
    if is_lone and (symbol := symbol_in(crop)):
        yield TextLine(symbol, rect, strip.panel, (rect.center.x,), contrast)
        return
    if rect.height < _LOWEST:
        return
    letters = [Letter(c.char, (c.x + left) / scale, c.certainty) for c in ocr.read(crop, scale)]
    for place, phrase in _phrases(letters, rect, strip.gaps):
        if phrase := _legible(_with_unread(phrase, place)):
            text = "".join(letter.char for letter in phrase)
            if strip.icon and place.left == rect.left:  # It may be a symbol that a name asks for.
                place = Rect.around((strip.icon, place))
            yield TextLine(text, place, strip.panel, tuple(letter.x for letter in phrase), contrast)


def _erase(crop: Image, start: int, end: int) -> None:
    """A caret may hide the edge of a letter, so its place is filled from the columns beside it."""
    foreground = foreground_of(crop).astype(int)
    behind = np.full_like(crop[:, 0], background(crop))
    beside = [x for x in (start - 1, end) if 0 <= x < crop.shape[1]]
    stronger = max(beside, key=lambda x: foreground[:, x].sum(), default=None)
    fill = behind if stronger is None else cv2.addWeighted(crop[:, stronger], 0.5, behind, 0.5, 0)
    crop[:, start:end] = fill[:, None]


def _phrases(
    letters: list[Letter], rect: Rect, gaps: list[tuple[int, int]]
) -> Iterator[tuple[Rect, list[Letter]]]:
    """Cut where a gap is wider than a space of this font, as between the names of a menu bar."""
    pitch = rect.width / max(len(letters), 1)
    wide = [
        gap
        for gap in gaps
        if gap[1] - gap[0] > max(1.5 * pitch, 0.9 * rect.height) and rect.left < gap[0]
    ]
    wide = sorted({*wide, *_between_labels(letters, gaps, pitch)})
    bounds = [(-1e9, rect.left), *(gap for gap in wide if gap[1] < rect.right), (rect.right, 1e9)]
    for before, after in itertools.pairwise(bounds):
        mine = [letter for letter in letters if sum(before) / 2 <= letter.x < sum(after) / 2]
        yield Rect(int(before[1]), rect.top, int(after[0]), rect.bottom), mine


def _between_labels(
    letters: list[Letter], gaps: list[tuple[int, int]], pitch: float
) -> list[tuple[int, int]]:
    """A toolbar's gaps are narrower than that, but there are several, each before a capital."""
    drawn = [letter for letter in letters if letter.char != " "]
    spaces = [gap for gap in gaps if gap[1] - gap[0] >= 0.55 * pitch]

    def parts_labels(gap: tuple[int, int]) -> bool:
        before = [letter.char for letter in drawn if letter.x < sum(gap) / 2]
        after = drawn[len(before)].char if len(before) < len(drawn) else ""
        is_wide = gap[1] - gap[0] >= max(8, 1.25 * pitch)
        return is_wide and after.isupper() and bool(before) and before[-1].islower()

    wide = list(filter(parts_labels, spaces))
    widest_space = max((end - start for start, end in set(spaces) - set(wide)), default=pitch)
    stand_out = all(end - start >= 1.33 * widest_space for start, end in wide)
    return wide if len(wide) >= 2 and stand_out else []


def _with_unread(letters: list[Letter], rect: Rect) -> list[Letter]:
    """The model skips scripts that it lacks. Unmarked, "Save всё" would be taken for "Save"."""
    if letters and rect.right - letters[-1].x > 1.6 * rect.height:
        letters = [*letters, Letter(UNREAD, rect.right - 1, 0)]
    if letters and letters[0].x - rect.left > 2.6 * rect.height:
        letters = [Letter(UNREAD, rect.left, 0), *letters]
    return letters


def _legible(letters: list[Letter]) -> list[Letter]:
    """Without outer spaces, or an icon at the start that was taken for an unlikely character."""
    drawn = [index for index, letter in enumerate(letters) if letter.char not in " |"]
    if not drawn:
        return []
    letters = letters[drawn[0] : drawn[-1] + 1]
    if len(letters) > 3 and letters[1].char == " " and letters[0].certainty < _SURE:
        return _legible(letters[2:])
    read = [letter.certainty for letter in letters if letter.char != UNREAD]
    certainty = sum(read) / max(len(read), 1)
    return letters if certainty >= _LEGIBLE else []
