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
    def __init__(self, ocr: Ocr) -> None:
        self._ocr = ocr
        self._entries: list[TypedValue] = []

    def add(self, entry: TypedValue) -> None:
        kept = [old for old in self._entries if not old.field.rect.about(entry.field.rect)]
        self._entries = [*kept, entry][-_KEPT:]

    def apply(self, page: ScreenModel) -> None:
        """Give each field that shows what was entered that exact text, and its old placeholder."""
        for index, item in enumerate(page.items):
            if item.role in FIELDS or item.role == "button":
                fitting = (e for e in self._entries if e.field.rect.about(item.rect))
                if entry := next(fitting, None):
                    page.items[index] = self._checked(item, entry, page.scene)

    def at_focus(self, entry: TypedValue, page: ScreenModel) -> ScreenItem:
        """The field that took keys sent to the focus, which is wherever the text turned up."""
        changed = differences(entry.before.image, page.scene.image)
        for field in page.fields:
            touched = field.rect.about(entry.field.rect) or any(map(field.rect.overlaps, changed))
            unnamed = replace(entry, field=replace(field, names=(), value="", text=""))
            if touched and self._shows(field, unnamed, page.scene):
                return replace(field, value=entry.text)
        new = [line for line in page.scene.lines if any(map(line.rect.overlaps, changed))]
        most_lines = len(entry.text.split()) + 1
        for start in range(len(new)):
            for end in range(start + 1, min(start + most_lines, len(new)) + 1):
                rect = Rect.around(line.rect for line in new[start:end])
                if self._echoed(entry, _joined(new[start:end]), rect, page.scene):
                    return ScreenItem("textbox", (), rect, value=entry.text)
        return replace(entry.field, value=None)

    def _checked(self, item: ScreenItem, entry: TypedValue, scene: OcrResult) -> ScreenItem:
        field = entry.field
        same_caption = item.caption is None or item.caption.text in field.names
        if same_caption and self._shows(item, entry, scene):
            return replace(field, rect=item.rect, text="", value=entry.text, dots=item.dots)
        if item.role in FIELDS and item.dots:
            return replace(item, value="•" * item.dots)
        if item.role in FIELDS and _shows_placeholder(item, field):
            return replace(item, value="")
        is_full = _fills(scene.lines_in(item.rect), item.rect)
        if item.role in FIELDS and is_full and starts_as(entry.text, item.text):
            return replace(item, value=None)  # A field that loses the focus scrolls back.
        return item

    def _shows(self, item: ScreenItem, entry: TypedValue, scene: OcrResult) -> bool:
        if item.dots:
            overflows = item.dots < len(entry.text) and _inked_to_the_end(item.rect, scene)
            return item.dots == len(entry.text) or overflows
        if _shows_placeholder(item, entry.field):
            return False
        lines = scene.lines_in(item.rect)
        # A label that floats inside its field is not a part of the value.
        own = [line for line in lines if line.text not in entry.field.names] or lines
        read = _joined(own)
        if not any(char.isalnum() and self._ocr.can_spell(char) for char in entry.text):
            is_echo = echoes(entry.text, read, self._ocr.can_spell)
            return is_echo and _has_new_ink(item.rect, entry, scene)
        shows_the_end = _fills(own, item.rect) and ends_as(entry.text, read)
        return shows_the_end or self._echoed(entry, read, item.rect, scene)

    def _echoed(self, entry: TypedValue, read: str, place: Rect, scene: OcrResult) -> bool:
        """An echo may stand for several texts, so it counts only where the reading has changed."""
        if reads_as(entry.text, read):
            return True
        is_new = scene.text_in(place) != entry.before.text_in(place)
        return is_new and echoes(entry.text, read, self._ocr.can_spell)


def _joined(lines: list[TextLine]) -> str:
    return " ".join(line.text for line in lines)


def _fills(lines: list[TextLine], field: Rect) -> bool:
    return bool(lines) and Rect.around(line.rect for line in lines).width > _FULL * field.width


def _shows_placeholder(now: ScreenItem, before: ScreenItem) -> bool:
    return now.value is None and before.value is None and now.text == before.text != ""


def _has_new_ink(rect: Rect, entry: TypedValue, scene: OcrResult) -> bool:
    """All that can be said of a text in a script that the model does not know."""
    inked = [ink for ink in (*scene.drawings, *(li.rect for li in scene.lines)) if rect.holds(ink)]
    if not entry.text.strip():
        return not inked
    changed = differences(rect.grown(-3).cut(entry.before.image), rect.grown(-3).cut(scene.image))
    return bool(inked and changed)


def _inked_to_the_end(rect: Rect, scene: OcrResult) -> bool:
    middle = Rect(
        int(rect.center.x), rect.top + 3, rect.left + int(0.8 * rect.width), rect.bottom - 3
    )
    columns = middle.cut(scene.image).std(axis=(0, 2)) > 20
    return bool(columns.size and columns.mean() > 0.35)
