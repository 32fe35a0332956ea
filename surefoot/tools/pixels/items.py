"""The things on a screen that a step can name: buttons, fields, switches and text."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from surefoot.tools.pixels import captions
from surefoot.tools.pixels.foreground import background, blobs, foreground_of, solid
from surefoot.tools.pixels.fuzzy_text import state_in
from surefoot.tools.pixels.ocr_result import OcrResult, TextLine, in_reading_order, rows_of
from surefoot.tools.pixels.rect import Image, Rect
from surefoot.tools.pixels.styles import Style, links_in, style_of
from surefoot.tools.pixels.toggles import Mark

TOGGLES = frozenset({"checkbox", "radio", "switch"})
FIELDS = frozenset({"textbox", "combobox"})
TEXTS = frozenset({"text", "link", "heading"})
WORDS = TEXTS | {"button"}
_COLOURED = 100
_PALE = 155
"""Text with less contrast than this may be a placeholder."""


@dataclass(frozen=True, slots=True)
class ScreenItem:
    role: str
    names: tuple[str, ...]
    rect: Rect
    text: str = ""
    value: str | None = None
    checked: bool | None = None
    dots: int = 0
    """How many characters a password field hides."""
    contrast: int = 255
    caption: TextLine | None = None
    """The line that names it from outside, or the line that it is."""

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""


class ScreenModel:
    """The items of an `OcrResult`. Each part is worked out when it is first asked for."""

    def __init__(self, ocr: OcrResult) -> None:
        self.ocr = ocr

    @cached_property
    def items(self) -> list[ScreenItem]:
        """In reading order."""
        buttons = [box.rect for box in self._boxes if box.role == "button"]
        texts = [self._text(line) for line in self.ocr.lines if line.panel not in buttons]
        return in_reading_order([*self._captioned_boxes(), *self._toggles(), *texts])

    @property
    def fields(self) -> list[ScreenItem]:
        return [item for item in self.items if item.role in FIELDS]

    @cached_property
    def styles(self) -> dict[Rect, Style]:
        return {line.rect: style_of(line, self.ocr.image) for line in self.ocr.lines}

    @cached_property
    def body(self) -> Style:
        """The style of ordinary text here."""
        styles = list(self.styles.values())
        size = statistics.median(style.size for style in styles)
        return Style(size, statistics.median(s.weight for s in styles), False, False)

    @cached_property
    def paragraphs(self) -> list[ScreenItem]:
        """Each line joined with the next, for names and messages that wrap."""
        joined = []
        for upper in self.ocr.lines:
            chain = [upper]
            while len(chain) < 3 and (lower := self._continuation(chain[-1])):
                chain.append(lower)
                text = " ".join(line.text for line in chain)
                joined.append(ScreenItem("text", (text,), Rect.around(c.rect for c in chain), text))
        return joined

    def links_within(self, line: TextLine) -> list[ScreenItem]:
        return [ScreenItem("link", (t,), rect, t) for t, rect in links_in(line, self.ocr.image)]

    def _continuation(self, upper: TextLine) -> TextLine | None:
        for lower in self.ocr.lines:
            close = -2 <= lower.rect.top - upper.rect.bottom <= upper.rect.height
            if close and lower.panel == upper.panel and lower.rect.gap_x(upper.rect) < 0:
                return lower
        return None

    def _text(self, line: TextLine) -> ScreenItem:
        style = self.styles[line.rect]
        role = "link" if style.link else "heading" if style.stands_over(self.body) else "text"
        return ScreenItem(
            role, (line.text,), line.rect, line.text, contrast=line.contrast, caption=line
        )

    @cached_property
    def _boxes(self) -> list[ScreenItem]:
        boxed = filter(None, map(self._box, self.ocr.panels))
        underlined = filter(None, map(self._box, self.ocr.underlined))
        return [*boxed, *(item for item in underlined if item.role in FIELDS)]

    def _box(self, panel: Rect) -> ScreenItem | None:
        ocr = self.ocr
        inner = [other for other in ocr.panels if other != panel and panel.holds(other)]
        if not all(_belongs_in_a_field(other, panel) for other in inner) or any(
            mark.on is not None and panel.holds(mark.rect) for mark in ocr.marks
        ):
            return None
        lines = [line for line in ocr.lines_in(panel) if not _is_end_button(line, panel)]
        text = "\n".join(" ".join(line.text for line in row) for row in rows_of(lines))
        contrast = min((line.contrast for line in lines), default=255)
        item = ScreenItem("textbox", (), panel, text, contrast=contrast)
        if panel.height <= 60 and any(panel.holds(arrow) for arrow in ocr.arrows):
            return replace(item, role="combobox", value=text)
        if panel.height <= 60 and (dots := _dots(panel.grown(-2).cut(ocr.image))):
            return replace(item, text="", dots=dots)
        drawings = [rect for rect in ocr.drawings if panel.holds(rect)]
        if lines and not inner and _is_label(panel, [line.rect for line in lines], drawings):
            return replace(item, role="button", names=(" ".join(text.split()),))
        is_bar = panel.height <= 60 and any(len(row) > 2 for row in rows_of(lines))
        indented = bool(lines) and lines[0].rect.left - panel.left > 48 and panel.height > 48
        if panel.width < max(24, panel.height / 2) or is_bar or indented:
            return None
        if np.ptp(background(panel.grown(-2).cut(ocr.image))) > _COLOURED or (
            lines and _is_cell(panel, ocr.panels)
        ):
            return None
        if contrast < _PALE:
            return replace(item, names=(text,))
        unread = any(rect.left - panel.left < 16 and rect.width > 20 for rect in drawings)
        return replace(item, value=None if unread else text)

    def _captioned_boxes(self) -> Iterator[ScreenItem]:
        boxes = self._boxes
        named = captions.of_boxes(self.ocr, {box.rect: box.role != "button" for box in boxes})
        for box in boxes:
            lines = named.get(box.rect, [])
            if box.role == "button":
                caption = lines[0] if lines else None
                yield replace(box, checked=state_in(box.name), caption=caption)
            else:
                names = (*(line.text for line in lines), *box.names)
                yield replace(box, names=names, caption=lines[0] if lines else None)

    def _toggles(self) -> Iterator[ScreenItem]:
        for mark in self.ocr.marks:
            lines, word = captions.of_mark(self.ocr, mark)
            names = tuple(line.text for line in lines)
            state = _agreed(mark, state_in(word.text) if word else None)
            yield ScreenItem(
                mark.role, names, mark.rect, checked=state, caption=next(iter(lines), None)
            )


def _agreed(mark: Mark, written: bool | None) -> bool | None:
    if mark.on is None or written is None:
        return written if mark.on is None and mark.role == "switch" else mark.on
    return mark.on if mark.on == written else None


def _is_cell(box: Rect, panels: tuple[Rect, ...]) -> bool:
    """It has a neighbour wall to wall both in its row and in its column."""
    others = [other for other in panels if other != box]
    in_row = (o for o in others if abs(o.top - box.top) + abs(o.bottom - box.bottom) <= 3)
    in_column = (o for o in others if abs(o.left - box.left) + abs(o.right - box.right) <= 3)
    return any(o.gap_x(box) <= 2 for o in in_row) and any(o.gap_y(box) <= 2 for o in in_column)


def _belongs_in_a_field(inner: Rect, field: Rect) -> bool:
    """A selection, the highlight of the current line, or a small button at the end."""
    at_the_end = field.height <= 60 and field.right - inner.left <= 60 < field.width / 2
    return at_the_end or (inner.height <= 26 and inner.left - field.left <= 5)


def _is_end_button(line: TextLine, field: Rect) -> bool:
    """The cross that clears a search, or the eye that shows a password."""
    return len(line.text) == 1 and field.right - line.rect.left <= 40 < field.width / 3


def _is_label(panel: Rect, lines: list[Rect], drawings: list[Rect]) -> bool:
    """A button's text is in its middle. A field's starts at its edge."""
    if panel.height > 200 or len(lines) > 2 or (len(lines) == 2 and lines[0].gap_x(lines[1]) > 0):
        return False
    for content in (Rect.around(lines), Rect.around([*lines, *drawings])):
        left, right = content.left - panel.left, panel.right - content.right
        level = abs(content.center.y - panel.center.y) <= max(4, panel.height / 8)
        if level and left > 3 and abs(left - right) <= max(4, min(left, right) / 4):
            return True
    return False


def _dots(inside: Image) -> int:
    """The number of equal, evenly spaced dots or stars that a field starts with."""
    if not inside.size or int((foreground := foreground_of(inside)).max()) < 60:
        return 0
    spots = sorted(
        spot for spot in blobs(solid(foreground, 0.6)) if spot.width >= 3 and spot.height >= 3
    )
    if not spots or spots[0].left > min(48, inside.shape[1] / 4):
        return 0
    first = spots[0]
    run = [first]
    for spot in spots[1:]:
        if spot.left - run[-1].right > 3 * first.width:
            break
        run.append(spot)
    alike = all(s.moved(first.left - s.left, 0).about(first, 1) for s in run)
    round_and_full = all(
        abs(s.width - s.height) <= 1
        and s.height <= 12
        and np.mean(s.cut(foreground)) > 0.55 * foreground.max()
        for s in run
    )
    return len(run) if alike and round_and_full else 0
