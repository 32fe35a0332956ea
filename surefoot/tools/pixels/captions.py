"""Which text names which field or switch, judged by where a person would look."""

from collections.abc import Mapping

from surefoot.tools.pixels.fuzzy_text import is_state_word
from surefoot.tools.pixels.ocr_result import OcrResult, TextLine
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.toggles import Mark

_ABOVE = 28
_ALIGNED = 18
_ADJACENT = 32


def of_boxes(ocr: OcrResult, takes_text: Mapping[Rect, bool]) -> dict[Rect, list[TextLine]]:
    """A line names the box that is next in its row, or else the field right under it."""
    named: dict[Rect, list[TextLine]] = {}
    free = [line for line in ocr.lines if not _is_content(line, takes_text)]
    others = [*(line.rect for line in ocr.lines), *(mark.rect for mark in ocr.marks)]
    for line in free:
        row = [r for r in (*takes_text, *others) if _follows(line.rect, r, ocr)]
        if (
            row
            and (box := min(row, key=lambda rect: rect.left)) in takes_text
            and not _sibling(line, box, ocr)
        ):
            named.setdefault(box, []).append(line)
    fields = sorted((rect for rect in takes_text if takes_text[rect]), key=lambda rect: rect.top)
    for box in fields:
        # A sign before a field, or a picture that was read as one, is not all of its caption.
        words = (line for line in named.get(box, ()) if any(map(str.isalpha, line.text)))
        if any(box.left - line.rect.right < _ADJACENT for line in words):
            continue
        above = [line for line in _above(box, free) if not _names_a_field(line, named, takes_text)]
        if above:
            named[box] = above + named.get(box, [])
        elif box not in named and (under := _under(box, free, fields)):
            named[box] = [under]
            free.remove(under)
    return named


def _sibling(line: TextLine, box: Rect, ocr: OcrResult) -> bool:
    """Cells of one row, such as a table's headers, do not name each other."""
    cell = line.panel
    if cell is None or any(cell.holds(mark.rect) for mark in ocr.marks):  # A focus ring is no cell.
        return False
    return abs(cell.top - box.top) + abs(cell.bottom - box.bottom) <= 3


def _is_content(line: TextLine, takes_text: Mapping[Rect, bool]) -> bool:
    """A button's label. Text in what looks like a field may be a table's cell, and a caption."""
    return line.panel is not None and takes_text.get(line.panel) is False


def _names_a_field(
    line: TextLine, named: Mapping[Rect, list[TextLine]], takes_text: Mapping[Rect, bool]
) -> bool:
    in_row = (box for box, lines in named.items() if line in lines and takes_text[box])
    return any(box.left >= line.rect.right - 2 for box in in_row) or (
        line.panel in takes_text and line.panel is not None and line.panel.height <= 60
    )


def _follows(line: Rect, other: Rect, ocr: OcrResult) -> bool:
    return (
        other.left >= line.right - 2
        and line.in_row_with(other)
        and (other.height <= 60 or abs(line.top - other.top) <= 24 or other.left - line.right < 24)
        and share_a_card(ocr, line, other)
    )


def share_a_card(ocr: OcrResult, one: Rect, other: Rect) -> bool:
    """No tall box, such as a sidebar or a dialog, holds one of the two alone.

    A box that reaches out of the one that they share lies behind that, and parts nothing.
    """
    both = Rect.around((one, other))
    shared = [box for box in (*ocr.panels, *ocr.windows) if box.holds(both) and box != both]
    tall = (box for box in ocr.panels if box.height > 120 and box not in (one, other))
    return not any(
        box.holds(one) != box.holds(other) and all(it.grown(2).holds(box) for it in shared)
        for box in tall
    )


def _above(box: Rect, lines: list[TextLine]) -> list[TextLine]:
    """The line over the box, and the one over that if the first is a paler hint."""

    def over(rect: Rect) -> TextLine | None:
        fitting = [
            line
            for line in lines
            if -3 <= rect.top - line.rect.bottom <= _ABOVE
            and abs(line.rect.left - box.left) <= _ALIGNED
        ]
        return max(fitting, key=lambda line: line.rect.bottom, default=None)

    first = over(box)
    second = over(first.rect) if first else None
    if first and second and first.contrast < 0.8 * second.contrast:
        return [second, first]
    return [first] if first else []


def _under(box: Rect, lines: list[TextLine], fields: list[Rect]) -> TextLine | None:
    """A caption under its field, which would otherwise be taken for that of the next one."""
    for line in lines:
        gap = line.rect.top - box.bottom
        if 0 <= gap <= 12 and abs(line.rect.left - box.left) <= _ALIGNED:
            lower = (f.top - line.rect.bottom for f in fields if f.top >= line.rect.bottom - 3)
            return line if min(lower, default=_ABOVE) > 2 * gap + 2 else None
    return None


def of_mark(ocr: OcrResult, mark: Mark) -> tuple[list[TextLine], TextLine | None]:
    """The lines that name a checkbox, radio or switch, and the "On" or "Off" written beside it."""
    rect = mark.rect
    row = [
        line
        for line in ocr.lines
        if abs(line.rect.center.y - rect.center.y) <= max(rect.height / 2 + 4, 14)
        and share_a_card(ocr, line.rect, rect)
        and not any(_between(other.rect, line.rect, rect) for other in ocr.marks)
    ]
    states = [line for line in row if is_state_word(line.text)]
    words = [line for line in states if mark.role != "radio" and line.rect.gap_x(rect) <= _ADJACENT]
    word = words[0] if len(words) == 1 else None
    row = [line for line in row if line not in words] or row
    left = _column([line for line in row if line.rect.right <= rect.left + 2], rect)
    right = _column([line for line in row if line.rect.left >= rect.right - 2], rect)
    return _side(ocr, mark, left, right), word


def _side(
    ocr: OcrResult, mark: Mark, left: list[TextLine], right: list[TextLine]
) -> list[TextLine]:
    """A label follows its box closely, or else leads up to it from the start of the row."""
    rect = mark.rect
    if right and right[0].rect.gap_x(rect) <= _ADJACENT:
        label = right[0].rect
        closer_left = left and left[0].rect.gap_x(rect) + 3 < label.gap_x(rect)
        return left if closer_left else right
    taken = left and any(
        other.rect.in_row_with(left[0].rect) and 0 <= left[0].rect.left - other.rect.right <= 16
        for other in ocr.marks
    )
    if left and not taken:
        return left
    return _above(rect, list(ocr.lines))[-1:] or right


def _column(lines: list[TextLine], mark: Rect) -> list[TextLine]:
    """The nearest line, with the description that may stand under it, from the top down."""
    if not lines:
        return []
    nearest = min(lines, key=lambda line: line.rect.gap_x(mark))
    stacked = [line for line in lines if line.rect.gap_x(nearest.rect) < 0]
    level = [line for line in stacked if abs(line.rect.center.y - mark.center.y) <= 4]
    return level[:1] or sorted(stacked, key=lambda line: line.rect.top)


def _between(other: Rect, line: Rect, mark: Rect) -> bool:
    low, high = sorted((line.center.x, mark.center.x))
    return other != mark and other.in_row_with(mark) and low < other.center.x < high
