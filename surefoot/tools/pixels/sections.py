"""`inside` and `near`, where there is no tree to say what encloses what."""

from surefoot.tools.pixels.captions import share_a_card
from surefoot.tools.pixels.items import ScreenItem, ScreenModel
from surefoot.tools.pixels.ocr_result import TextLine
from surefoot.tools.pixels.rect import Rect

_ROW = 14
_CARD = 120
_TIE = 3.0


def inside(page: ScreenModel, anchor: ScreenItem, items: list[ScreenItem]) -> list[ScreenItem]:
    """The items in the anchor's row or, if it is a heading, in what it heads.

    It never widens beyond that: a row that lacks a "Delete" must not borrow the next row's.
    """
    others = [item for item in items if item.rect != anchor.rect]
    if held := [item for item in others if anchor.rect.holds(item.rect)]:
        return held
    line = anchor.caption
    section = _section(page, line) if line and line.rect == anchor.rect else None
    under = [item for item in others if section and section.has(item.rect.center)]
    return under or [item for item in items if _same_row(page, anchor.rect, item.rect)]


def _same_row(page: ScreenModel, anchor: Rect, rect: Rect) -> bool:
    level = abs(anchor.center.y - rect.center.y) <= _ROW and anchor.gap_y(rect) <= 0
    return level and share_a_card(page.ocr, anchor, rect)


def _section(page: ScreenModel, line: TextLine) -> Rect | None:
    ocr, style = page.ocr, page.styles[line.rect]
    around = ocr.panels_around(line.rect)
    leads = bool(around) and ocr.lines_in(around[0])[0] is line
    if not style.stands_over(page.body):
        peers = [other for other in ocr.lines if around and other.panel == around[0]]
        # Plain text heads its box, unless the box is a list of rows that look the same.
        listed = any(_starts_like(page, line, other) for other in peers if other is not line)
        return around[0] if leads and (not listed or around[0].height <= _CARD / 2) else None
    whole = Rect.whole(ocr.image)
    frame = next((p for p in around if p.bottom - line.rect.bottom > 2 * _ROW), whole)
    if leads and frame != around[0]:  # A title bar is as wide as what it heads.
        frame = Rect(around[0].left, frame.top, around[0].right, frame.bottom)
    headings = [
        other.rect
        for other in ocr.lines_in(frame)
        if page.styles[other.rect].stands_over(page.body)
        and not style.stands_over(page.styles[other.rect])
        and other is not line
        and (other.panel == line.panel or abs(other.rect.left - line.rect.left) <= 3)
    ]
    beside = [rect for rect in headings if rect.in_row_with(line.rect)]
    left = line.rect.left - 24 if any(r.left < line.rect.left for r in beside) else frame.left
    right = min((r.left - 4 for r in beside if r.left > line.rect.left), default=frame.right)
    below = (
        r.top - _ROW // 2 for r in headings if r.top >= line.rect.bottom and left <= r.left < right
    )
    return Rect(left, line.rect.top - _ROW // 2, right, min(below, default=frame.bottom))


def _starts_like(page: ScreenModel, line: TextLine, other: TextLine) -> bool:
    mine, theirs = page.styles[line.rect], page.styles[other.rect]
    alike = not mine.stands_over(theirs) and not theirs.stands_over(mine)
    return alike and abs(line.rect.left - other.rect.left) <= 2


def nearest_to(anchors: list[ScreenItem], items: list[ScreenItem]) -> list[ScreenItem]:
    """The closest item, or all that are as close."""
    others = [item for item in items if all(item.rect != anchor.rect for anchor in anchors)]
    if not anchors or not others:
        return []
    distances = [min(item.rect.distance(anchor.rect) for anchor in anchors) for item in others]
    least = min(distances)
    return [item for item, away in zip(others, distances, strict=True) if away <= least + _TIE]
