"""Answering the executor's questions about a page, in the core's words."""

from dataclasses import dataclass, replace
from typing import Literal

from surefoot.core.geometry import Point
from surefoot.core.observation import ClickPoint, Element, Matches, Overlay
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.pixels.absence import SeenHistory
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
    probe: ElementQuery


class PixelObserver:
    def __init__(self, entries: TypedValues, secrets: Secrets) -> None:
        self._entries = entries
        self._secrets = secrets
        self._typed_at_focus: list[TypedValue] = []
        self._known: dict[str, TrackedElement] = {}
        self._aim: dict[str, TrackedElement] = {}
        self.sightings = SeenHistory(secrets)
        self.focus: Rect | None = None
        """Where the last click or the caret suggests that keys will go."""

    def aim_at(self, handle: str) -> ScreenItem:
        """Keep the question that has just found this element. A looser one may find it next."""
        self._aim = {handle: self._known[handle]}
        return self._known[handle].item

    def known(self, handle: str) -> TrackedElement | None:
        return self._aim.get(handle) or self._known.get(handle)

    def typed_at_focus(self, entry: TypedValue) -> None:
        self._typed_at_focus.append(entry)

    def items(
        self, page: ScreenModel, probe: ElementQuery, popup: Popup | None
    ) -> list[ScreenItem]:
        if probe.target == Target():
            return [self._focused(page, probe.handle)]
        top = topmost(page.scene, popup)
        found = find(page, probe, None if probe.use in (Purpose.SEE, Purpose.COUNT) else top)
        before = self._known.get(probe.handle or "")
        if before and probe.use is Purpose.OPTION:
            return [item for item in found if not before.item.rect.has(item.rect.center)]
        # Typing hides a placeholder, and a target with no name is known only by its place.
        if before and (len(found) != 1 or not probe.target.names):
            kind = FIELDS if before.item.role in FIELDS else {before.item.role} & TOGGLES
            there = [i for i in page.items if i.role in kind and i.rect.about(before.item.rect)]
            return [i for i in there if i.caption is None or i.name == before.item.name] or found
        return found

    def matches(self, page: ScreenModel, probe: ElementQuery, popup: Popup | None) -> Matches:
        items = self.items(page, probe, popup)
        elements = tuple(self.element(page, item, probe) for item in items[:_LISTED])
        if items:
            self.sightings.note(probe, items[0].rect, page.scene, popup)
        unsure = not items or probe.use is Purpose.COUNT
        incomplete_because = (
            self.sightings.incomplete_because(probe, page.scene, popup) if unsure else None
        )
        return Matches(elements, len(items), incomplete_because)

    def element(self, page: ScreenModel, item: ScreenItem, probe: ElementQuery) -> Element:
        handle = self._handle(page, item, probe)
        if len(self._known) > _KEPT:
            del self._known[next(iter(self._known))]
        self._known.pop(handle, None)
        self._known[handle] = TrackedElement(item, probe)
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

    def cover(self, page: ScreenModel, popup: Popup) -> Overlay:
        text = self._safe(page.scene.text_in(popup.rect))
        controls = tuple(
            ClickPoint(
                self.element(page, item, ElementQuery(Target.named(item.name), Purpose.COUNT)),
                item.rect.center,
                is_in_item(item, page, popup),
            )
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

    def _handle(self, page: ScreenModel, item: ScreenItem, probe: ElementQuery) -> str:
        """By name and rank, not by place: a message that only moved must not look new."""
        if probe.target == Target():
            return probe.handle or f"{_FOCUS}{len(self._typed_at_focus)}"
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
            return self._entries.at_focus(self._typed_at_focus[number], page)
        for place in (*page.scene.carets, *filter(None, [self.focus])):
            holding = [field for field in page.fields if field.rect.has(place.center)]
            if holding:
                return min(holding, key=lambda field: field.rect.area)
        return ScreenItem("textbox", (), Rect.whole(page.scene.image))


def is_focus(handle: str) -> bool:
    """Whether it stands for whatever has the focus, and so for no place on the screen."""
    return handle.startswith(_FOCUS)


def click_point(item: ScreenItem, probe: ElementQuery) -> Point:
    """A wide field is clicked near its start, clear of the buttons that its end may hold."""
    if probe.target.at:
        return probe.target.at
    centre = item.rect.center
    wide_field = item.role == "textbox" and probe.use is not Purpose.CLICK and item.rect.width > 160
    return replace(centre, x=item.rect.left + 80) if wide_field else centre


def _kind(item: ScreenItem) -> str:
    """Hover styling can turn text into a link or a button, which is then the same element."""
    return "field" if item.role in FIELDS else "toggle" if item.role in TOGGLES else "words"


def _widget(item: ScreenItem) -> Literal["text", "password", "native_list", "other"]:
    if item.role == "textbox":
        return "password" if item.dots else "text"
    return "native_list" if item.role == "combobox" else "other"
