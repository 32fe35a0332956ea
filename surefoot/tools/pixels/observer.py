"""Answering the executor's questions about a page, in the core's words."""

from dataclasses import dataclass, replace
from typing import Literal

from surefoot.core.geometry import Point
from surefoot.core.observation import ClickPoint, Element, Matches, Overlay
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.pixels.absence import SeenHistory
from surefoot.tools.pixels.capture import ReadFrame
from surefoot.tools.pixels.finder import find
from surefoot.tools.pixels.items import FIELDS, TOGGLES, ScreenItem, ScreenModel
from surefoot.tools.pixels.masking import scrubbed
from surefoot.tools.pixels.overlays import Popup, is_in_item, topmost
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.typed_values import TypedValue, TypedValues

_FOCUS = "focus:"
_LISTED = 10
_KEPT = 2000


@dataclass(frozen=True, slots=True)
class TrackedElement:
    """An element that was handed out, and the question that found it."""

    item: ScreenItem
    query: ElementQuery


class PixelObserver:
    def __init__(self, typed: TypedValues, secrets: Secrets) -> None:
        self._typed = typed
        self._secrets = secrets
        self._typed_at_focus: list[TypedValue] = []
        self._known: dict[str, TrackedElement] = {}
        self._target: dict[str, TrackedElement] = {}
        self.history = SeenHistory(secrets)
        self.focus: Rect | None = None
        """Where the last click or the caret suggests that keys will go."""

    def keep_target(self, handle: str) -> ScreenItem:
        """Keep the question that has just found this element. A looser one may find it next."""
        self._target = {handle: self._known[handle]}
        return self._known[handle].item

    def known(self, handle: str) -> TrackedElement | None:
        return self._target.get(handle) or self._known.get(handle)

    def typed_at_focus(self, typed: TypedValue) -> None:
        self._typed_at_focus.append(typed)

    def items(self, frame: ReadFrame, query: ElementQuery) -> list[ScreenItem]:
        page = frame.page
        if query.target == Target():
            return [self._focused(page, query.handle)]
        top = topmost(frame.ocr, frame.popup)
        found = find(page, query, None if query.use in (Purpose.SEE, Purpose.COUNT) else top)
        before = self._known.get(query.handle or "")
        if before and query.use is Purpose.OPTION:
            return [item for item in found if not before.item.rect.has(item.rect.center)]
        # Typing hides a placeholder, and a target with no name is known only by its place.
        if before and (len(found) != 1 or not (query.target.names or query.target.has_pattern)):
            kind = FIELDS if before.item.role in FIELDS else {before.item.role} & TOGGLES
            there = [i for i in page.items if i.role in kind and i.rect.about(before.item.rect)]
            return [i for i in there if i.caption is None or i.name == before.item.name] or found
        return found

    def matches(self, frame: ReadFrame, query: ElementQuery) -> Matches:
        page, popup, items = frame.page, frame.popup, self.items(frame, query)
        elements = tuple(self.element(page, item, query) for item in items[:_LISTED])
        if items:
            self.history.note(query, items[0].rect, page.ocr, popup)
        unsure = not items or query.use is Purpose.COUNT
        why = self.history.incomplete_because(query, page.ocr, popup) if unsure else None
        return Matches(elements, len(items), why)

    def element(self, page: ScreenModel, item: ScreenItem, query: ElementQuery) -> Element:
        handle = self._handle(page, item, query)
        if len(self._known) > _KEPT:
            del self._known[next(iter(self._known))]
        self._known.pop(handle, None)
        self._known[handle] = TrackedElement(item, query)
        value = item.value if item.value is not None or not item.dots else "•" * item.dots
        if value and value == item.text:  # Any other value is what a step entered, not a reading.
            value = self._safe(value)
        return Element(
            handle,
            item.role,
            self._safe(item.name),
            item.rect.box,
            self._safe(item.text),
            value,
            item.checked,
            chosen=(value,) if value and item.role in FIELDS else (),
            widget=_widget(item),
        )

    def listed(self, page: ScreenModel, item: ScreenItem) -> Element:
        return self.element(page, item, ElementQuery(Target.named(item.name), Purpose.COUNT))

    def overlay(self, page: ScreenModel, popup: Popup) -> Overlay:
        text = self._safe(page.ocr.text_in(popup.rect))
        controls = tuple(
            ClickPoint(self.listed(page, item), item.rect.center, is_in_item(item, page, popup))
            for item in page.items
            if item.role not in FIELDS | TOGGLES and item.name and popup.rect.holds(item.rect)
        )
        # Escape is pressed at any dialog. A box that only might be a popup is spared that.
        return Overlay(
            f"popup:{text[:40]}",
            "dialog" if popup.modal else "layer",
            text,
            popup.rect.box,
            controls,
            over_dialog=not popup.modal,
        )

    def _safe(self, text: str) -> str:
        return scrubbed(text, self._secrets)

    def _handle(self, page: ScreenModel, item: ScreenItem, query: ElementQuery) -> str:
        """By name and rank, not by place: a message that only moved must not look new."""
        if query.target == Target():
            return query.handle or f"{_FOCUS}{len(self._typed_at_focus)}"
        if item.role in ("point", "img") or not item.name:
            return f"{item.role}@{item.rect.center.x // 8:.0f},{item.rect.center.y // 8:.0f}"
        kind = _kind(item)
        twins = [
            other.rect for other in page.items if (_kind(other), other.name) == (kind, item.name)
        ]
        rank = twins.index(item.rect) if item.rect in twins else 0
        return f"{kind}:{hash(item.name):x}:{rank}"

    def _focused(self, page: ScreenModel, handle: str | None) -> ScreenItem:
        number = int(handle.removeprefix(_FOCUS)) if handle and is_focus(handle) else None
        if number is not None and number < len(self._typed_at_focus):
            return self._typed.at_focus(self._typed_at_focus[number], page)
        for place in (*page.ocr.carets, *filter(None, [self.focus])):
            holding = [field for field in page.fields if field.rect.has(place.center)]
            if holding:
                return min(holding, key=lambda field: field.rect.area)
        return ScreenItem("textbox", (), Rect.whole(page.ocr.image))


def is_focus(handle: str) -> bool:
    """Whether it stands for whatever has the focus, and so for no place on the screen."""
    return handle.startswith(_FOCUS)


def click_point(item: ScreenItem, query: ElementQuery) -> Point:
    """A wide field is clicked near its start, clear of the buttons that its end may hold."""
    if query.target.at:
        return query.target.at
    centre = item.rect.center
    wide_field = item.role == "textbox" and query.use is not Purpose.CLICK and item.rect.width > 160
    return replace(centre, x=item.rect.left + 80) if wide_field else centre


def _kind(item: ScreenItem) -> str:
    """Hover styling can turn text into a link or a button, which is then the same element."""
    return "field" if item.role in FIELDS else "toggle" if item.role in TOGGLES else "words"


def _widget(item: ScreenItem) -> Literal["text", "password", "native_list", "other"]:
    if item.role == "textbox":
        return "password" if item.dots else "text"
    return "native_list" if item.role == "combobox" else "other"
