"""What was typed or chosen, so that a field can be checked against it in spite of OCR."""

from dataclasses import dataclass, replace

from surefoot.tools.pixels.items import FIELDS, Item, Page
from surefoot.tools.pixels.ocr import Ocr
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.scene import Scene
from surefoot.tools.pixels.spelling import ends_as, reads_as

_FULL = 0.7


@dataclass(frozen=True, slots=True)
class Entry:
    field: Item
    """As it was before the input."""
    text: str
    before: Scene


class Entries:
    def __init__(self, ocr: Ocr) -> None:
        self._ocr = ocr
        self._entries: list[Entry] = []

    def add(self, entry: Entry) -> None:
        kept = [old for old in self._entries if not old.field.rect.about(entry.field.rect)]
        self._entries = [*kept[-49:], entry]

    def apply(self, page: Page) -> None:
        """Give each field that shows what was entered that exact text, and its old placeholder."""
        for index, item in enumerate(page.items):
            if item.role in FIELDS or item.role == "button":
                fitting = (e for e in self._entries if e.field.rect.about(item.rect))
                if entry := next(fitting, None):
                    page.items[index] = self._checked(item, entry, page.scene)

    def _checked(self, item: Item, entry: Entry, scene: Scene) -> Item:
        field = entry.field
        if self._shows(item, entry, scene):
            same_caption = item.caption is None or item.caption.text in field.names
            if item.role == "button" or same_caption:
                return replace(field, rect=item.rect, text="", value=entry.text, dots=item.dots)
        if item.role not in FIELDS:
            return item
        if item.dots:
            return replace(item, value="•" * item.dots)
        if item.value is None and item.text == field.text and field.value is None:
            return replace(item, value="")  # The placeholder is back, or never left.
        return item if self._ocr.can_spell(entry.text) else replace(item, value=None)

    def _shows(self, item: Item, entry: Entry, scene: Scene) -> bool:
        lines = scene.lines_in(item.rect)
        if item.dots:
            overflows = item.dots < len(entry.text) and item.dots * 14 > item.rect.width > 90
            return item.dots == len(entry.text) or (overflows and _inked_to_the_end(item, scene))
        if item.value is None and entry.field.value is None and item.text == entry.field.text:
            return False
        # A label that floats inside its field is not a part of the value.
        own = [line for line in lines if line.text not in entry.field.names] or lines
        read = " ".join(line.text for line in own)
        is_full = bool(own) and Rect.around(o.rect for o in own).width > _FULL * item.rect.width
        return reads_as(entry.text, read) or (is_full and ends_as(entry.text, read))

    def at_focus(self, entry: Entry, page: Page) -> Item:
        """The field that took keys sent to the focus, which is wherever the text turned up."""
        old = {(line.text, line.rect) for line in entry.before.lines}
        for field in page.fields:
            probe = replace(entry, field=replace(field, names=(), value="", text=""))
            lines = page.scene.lines_in(field.rect)
            is_new = field.dots or any((line.text, line.rect) not in old for line in lines)
            if (is_new or field.rect.about(entry.field.rect)) and self._shows(
                field, probe, page.scene
            ):
                return replace(field, value=entry.text)
        new = [line for line in page.scene.lines if (line.text, line.rect) not in old]
        for start in range(len(new)):
            for end in range(start + 1, min(len(new), start + 1 + len(entry.text.split())) + 1):
                if reads_as(entry.text, " ".join(line.text for line in new[start:end])):
                    rect = Rect.around(line.rect for line in new[start:end])
                    return Item("textbox", (), rect, value=entry.text)
        return replace(entry.field, value=None)


def _inked_to_the_end(item: Item, scene: Scene) -> bool:
    rect = item.rect
    end = Rect(rect.left + int(_FULL * rect.width), rect.top + 3, rect.right - 6, rect.bottom - 3)
    return int(end.cut(scene.image).std(axis=(0, 1)).max()) > 20
