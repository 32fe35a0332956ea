"""What was typed or chosen, so that a field can be checked against it in spite of OCR."""

from dataclasses import dataclass, replace

from surefoot.tools.pixels.changes import differences
from surefoot.tools.pixels.fuzzy_text import echoes, ends_as, reads_as, starts_as
from surefoot.tools.pixels.items import FIELDS, ScreenItem, ScreenModel
from surefoot.tools.pixels.ocr import Ocr
from surefoot.tools.pixels.ocr_result import OcrResult, TextLine
from surefoot.tools.pixels.rect import Rect

_FULL = 0.7
_KEPT = 20


@dataclass(frozen=True, slots=True)
class TypedValue:
    field: ScreenItem
    """As it was before the input."""
    text: str
    before: OcrResult


class TypedValues:
    def __init__(self, engine: Ocr) -> None:
        self._engine = engine
        self._values: list[TypedValue] = []

    def add(self, typed: TypedValue) -> None:
        kept = [old for old in self._values if not old.field.rect.about(typed.field.rect)]
        self._values = [*kept, typed][-_KEPT:]

    def apply(self, page: ScreenModel) -> None:
        """Give each field that shows what was entered that exact text, and its old placeholder."""
        for index, item in enumerate(page.items):
            if item.role in FIELDS or item.role == "button":
                fitting = (e for e in self._values if e.field.rect.about(item.rect))
                if typed := next(fitting, None):
                    page.items[index] = self._checked(item, typed, page.ocr)

    def at_focus(self, typed: TypedValue, page: ScreenModel) -> ScreenItem:
        """The field that took keys sent to the focus, which is wherever the text turned up."""
        changed = differences(typed.before.image, page.ocr.image)
        for field in page.fields:
            touched = field.rect.about(typed.field.rect) or any(map(field.rect.overlaps, changed))
            unnamed = replace(typed, field=replace(field, names=(), value="", text=""))
            if touched and self._shows(field, unnamed, page.ocr):
                return replace(field, value=typed.text)
        new = [line for line in page.ocr.lines if any(map(line.rect.overlaps, changed))]
        most_lines = len(typed.text.split()) + 1
        for start in range(len(new)):
            for end in range(start + 1, min(start + most_lines, len(new)) + 1):
                rect = Rect.around(line.rect for line in new[start:end])
                if self._echoed(typed, _joined(new[start:end]), rect, page.ocr):
                    return ScreenItem("textbox", (), rect, value=typed.text)
        return replace(typed.field, value=None)

    def _checked(self, item: ScreenItem, typed: TypedValue, ocr: OcrResult) -> ScreenItem:
        field = typed.field
        same_caption = item.caption is None or item.caption.text in field.names
        if same_caption and self._shows(item, typed, ocr):
            return replace(field, rect=item.rect, text="", value=typed.text, dots=item.dots)
        if item.role in FIELDS and item.dots:
            return replace(item, value="•" * item.dots)
        if item.role in FIELDS and _shows_placeholder(item, field):
            return replace(item, value="")
        is_full = _fills(ocr.lines_in(item.rect), item.rect)
        if item.role in FIELDS and is_full and starts_as(typed.text, item.text):
            return replace(item, value=None)  # A field that loses the focus scrolls back.
        return item

    def _shows(self, item: ScreenItem, typed: TypedValue, ocr: OcrResult) -> bool:
        if item.dots:
            overflows = item.dots < len(typed.text) and _drawn_to_the_end(item.rect, ocr)
            return item.dots == len(typed.text) or overflows
        if _shows_placeholder(item, typed.field):
            return False
        lines = ocr.lines_in(item.rect)
        # A label that floats inside its field is not a part of the value.
        own = [line for line in lines if line.text not in typed.field.names] or lines
        read = _joined(own)
        if not any(char.isalnum() and self._engine.can_spell(char) for char in typed.text):
            is_echo = echoes(typed.text, read, self._engine.can_spell)
            return is_echo and _has_new_drawing(item.rect, typed, ocr)
        shows_the_end = _fills(own, item.rect) and ends_as(typed.text, read)
        return shows_the_end or self._echoed(typed, read, item.rect, ocr)

    def _echoed(self, typed: TypedValue, read: str, place: Rect, ocr: OcrResult) -> bool:
        """An echo may stand for several texts, so it counts only where the reading has changed."""
        if reads_as(typed.text, read):
            return True
        is_new = ocr.text_in(place) != typed.before.text_in(place)
        return is_new and echoes(typed.text, read, self._engine.can_spell)


def _joined(lines: list[TextLine]) -> str:
    return " ".join(line.text for line in lines)


def _fills(lines: list[TextLine], field: Rect) -> bool:
    return bool(lines) and Rect.around(line.rect for line in lines).width > _FULL * field.width


def _shows_placeholder(now: ScreenItem, before: ScreenItem) -> bool:
    return now.value is None and before.value is None and now.text == before.text != ""


def _has_new_drawing(rect: Rect, typed: TypedValue, ocr: OcrResult) -> bool:
    """All that can be said of a text in a script that the model does not know."""
    drawn = [
        foreground
        for foreground in (*ocr.drawings, *(li.rect for li in ocr.lines))
        if rect.holds(foreground)
    ]
    if not typed.text.strip():
        return not drawn
    changed = differences(rect.grown(-3).cut(typed.before.image), rect.grown(-3).cut(ocr.image))
    return bool(drawn and changed)


def _drawn_to_the_end(rect: Rect, ocr: OcrResult) -> bool:
    middle = Rect(
        int(rect.center.x), rect.top + 3, rect.left + int(0.8 * rect.width), rect.bottom - 3
    )
    columns = middle.cut(ocr.image).std(axis=(0, 2)) > 20
    return bool(columns.size and columns.mean() > 0.35)
