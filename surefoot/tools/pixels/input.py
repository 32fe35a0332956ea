"""Sending one input, and keeping what is needed to tell its effects."""

import asyncio
from typing import TypeAlias, assert_never

from surefoot.core import inputs
from surefoot.core.actions import Wheel
from surefoot.core.clock import Deadline
from surefoot.core.geometry import Point
from surefoot.core.inputs import Delivery, Input, InputResult
from surefoot.core.observation import ClickPoint, Effects
from surefoot.core.secrets import Secrets
from surefoot.tools.pixels.capture import ReadFrame, ScreenReader
from surefoot.tools.pixels.changes import ChangeTracker
from surefoot.tools.pixels.dropdowns import OpenList
from surefoot.tools.pixels.gestures import Gestures
from surefoot.tools.pixels.items import ScreenItem
from surefoot.tools.pixels.observer import PixelObserver, TrackedElement, is_focus
from surefoot.tools.pixels.ocr_result import OcrResult
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Screen, bounded
from surefoot.tools.pixels.typed_values import TypedValue, TypedValues

_Pressing: TypeAlias = (
    inputs.PointerClick | inputs.PointerDrag | inputs.EnterText | inputs.ChooseOption
)

_SENT = InputResult(Delivery.UNKNOWN)
_LEAVING = ("Tab", "Enter", "Escape")
_MOST_LOOKS = 4
_ONE_LINE = 52
_POLL = 0.08


class PixelInput:
    def __init__(
        self,
        screen: Screen,
        reader: ScreenReader,
        observer: PixelObserver,
        typed: TypedValues,
        secrets: Secrets,
    ) -> None:
        self._screen = screen
        self._reader = reader
        self._observer = observer
        self._typed = typed
        self._secrets = secrets
        self._changes: ChangeTracker | None = None
        self._may_open = False
        self._last_point: Point | None = None
        self._opened: list[Rect] = []
        self._used: list[Rect] = []
        self.acted_at = float("-inf")

    def effects(self, now: OcrResult) -> Effects:
        return self._changes.effects(now) if self._changes else Effects()

    def note_popup(self, popup: Rect | None, now: OcrResult) -> None:
        """Keep which popup is the steps' own for as long as it shows, or another lies over it."""
        for kept, is_theirs in ((self._opened, self._has_opened), (self._used, self._is_in)):
            if popup is None:
                kept.clear()
            elif not any(map(popup.about, kept)) and is_theirs(popup, now):
                kept.append(popup)

    def opened(self, popup: Rect) -> bool:
        return any(map(popup.about, self._opened))

    def has_worked_in(self, popup: Rect) -> bool:
        return any(map(popup.about, self._used))

    def _has_opened(self, popup: Rect, now: OcrResult) -> bool:
        """Whether the last input brought this popup, and not a whole new screen along with it."""
        if self._changes is None or not self._may_open:
            return False
        before = self._changes.before
        if popup in now.windows and popup not in before.windows:
            return True
        old = {line.text for line in before.lines}
        around = [line.text for line in now.lines if not popup.has(line.rect.center)]
        same_screen = sum(text not in old for text in around) <= len(around) / 4
        return same_screen and before.text_in(popup) != now.text_in(popup)

    def _is_in(self, popup: Rect, _: OcrResult) -> bool:
        if self._changes is None or self._last_point is None:
            return False
        was_there = any(popup.about(panel) for panel in self._changes.before.panels)
        return popup.has(self._last_point) and (was_there or popup in self._changes.before.windows)

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        gesture, gestures = event.gesture, Gestures(self._screen, deadline)
        match gesture:
            case inputs.Navigate(url):
                self._changes, self._last_point = None, None
                self._begin(event, None, deadline)
                return await bounded(self._screen.navigate(url, deadline.remaining), deadline)
            case inputs.MoveInHistory():  # A browser makes the move once this has returned.
                self._changes, self._last_point = None, None
                self._begin(event, None, deadline)
                return InputResult(Delivery.STOPPED, problem="a screen has no history")
            case inputs.AttachFile():
                problem = "a file cannot be attached from pixels"
                return InputResult(Delivery.STOPPED, problem=problem)
        if isinstance(gesture, _Pressing):
            return await self._press_on(gesture, event, gestures)
        self._begin(event, await self._reader.read(deadline), deadline)
        match gesture:
            case inputs.KeyPress(chord) if chord.key in _LEAVING or chord.modifiers:
                self._observer.focus = None
            case inputs.Raw(Wheel()):
                self._observer.history.scrolled()
        await gestures.unguarded(gesture)
        return _SENT

    async def _press_on(self, gesture: _Pressing, event: Input, gestures: Gestures) -> InputResult:
        on = gesture.on
        known = self._observer.known(on.element.handle)
        item = known.item if known else ScreenItem("point", (), Rect.of(on.element.box))
        if isinstance(gesture, inputs.EnterText) and (problem := self._refusal(gesture.text, item)):
            return InputResult(Delivery.STOPPED, problem=problem)
        if is_focus(on.element.handle) and isinstance(gesture, inputs.EnterText):
            frame = await self._reader.read(gestures.deadline)
            self._begin(event, frame, gestures.deadline)
            self._observer.typed_at_focus(TypedValue(item, gesture.text, frame.ocr))
            await self._type(gestures, item, gesture.text, frame)
            return _SENT
        frame = await self._hover(on, gestures)
        self._begin(event, frame, gestures.deadline, item)
        if known and (intercepted_by := self._intercepted_by(known, on.point, frame)):
            return InputResult(Delivery.STOPPED, intercepted_by=intercepted_by)
        self._last_point = None if event.barrier else on.point
        self._observer.focus = Rect.sized(on.point.x, on.point.y, 1, 1)
        return await self._finish(gesture, item, gestures, frame)

    def _refusal(self, text: str, field: ScreenItem) -> str | None:
        if field.rect.height >= _ONE_LINE:
            return None
        if "\n" in text or "\r" in text:
            return "the text has a line break, and Enter in a field of one line might submit it"
        if "\t" in text and self._screen.has_only_keys:
            return "the text has a tab, and Tab would send the rest of it to another control"
        return None

    async def _finish(
        self, gesture: _Pressing, item: ScreenItem, gestures: Gestures, frame: ReadFrame
    ) -> InputResult:
        match gesture:
            case inputs.PointerClick(_, button, count, modifiers):
                await gestures.click(button, count, modifiers)
            case inputs.PointerDrag(on, to):
                await gestures.drag(on.point, to.point)
            case inputs.EnterText(_, text):
                await gestures.click()
                await self._type(gestures, item, text, frame)
            case inputs.ChooseOption(_, option):
                await gestures.click()
                opened = OpenList(self._reader, gestures, frame.ocr, item.rect, self._secrets)
                if problem := await opened.choose(option):
                    return InputResult(Delivery.UNKNOWN, problem=problem)
                self._typed.add(TypedValue(item, option, frame.ocr))
            case _:
                assert_never(gesture)
        return _SENT

    async def _type(
        self, gestures: Gestures, field: ScreenItem, text: str, frame: ReadFrame
    ) -> None:
        """The field has the focus. Select-all is not universal, so what it leaves is erased."""
        if self._secrets.redact(text) != text:
            self._reader.secret_fields.add(field.rect)
        shown = field.dots or len(field.value or "")
        if field.value != "" or not text:
            await gestures.press("a", "ControlOrMeta")
        if shown or not text:
            await gestures.press("Backspace")
        if shown and "\n" not in field.text and await self._still_filled(field, gestures.deadline):
            await gestures.press("End")
            for _ in range(shown + 2):
                await gestures.press("Backspace")
        await gestures.write(text)
        self._typed.add(TypedValue(field, text, frame.ocr))

    async def _still_filled(self, field: ScreenItem, deadline: Deadline) -> bool:
        for _ in range(3):
            fields = (await self._reader.read(deadline)).page.fields
            if not any(now.rect.about(field.rect) and (now.dots or now.value) for now in fields):
                return False
            await asyncio.sleep(_POLL)
        return True

    async def _hover(self, on: ClickPoint, gestures: Gestures) -> ReadFrame:
        """Bring the pointer and let the hover styling end, so that it is no effect of the press."""
        await gestures.move(on.point)
        self._reader.animated.input_sent(gestures.deadline.clock.now())
        near = Rect.of(on.element.box).grown(8)
        for _ in range(_MOST_LOOKS):
            frame = await self._reader.read(gestures.deadline)
            if not any(map(near.overlaps, self._reader.moving)):
                break
        return frame

    def _intercepted_by(self, known: TrackedElement, point: Point, frame: ReadFrame) -> str | None:
        """What is under the pointer, if it is no longer the target."""
        query, popup = known.query, frame.popup
        if query.target.at:
            return None
        if popup and popup.modal and not popup.rect.has(point):
            return "a dialog's backdrop"
        found = self._observer.items(frame, query)
        if any(item.rect.grown(1).has(point) for item in found):
            return None
        others = [item for item in frame.page.items if item.rect.has(point)]
        if query.target.image and not found and not any(len(i.text) > 2 for i in others):
            return None  # An icon often changes under the pointer.
        other = min(others, key=lambda item: item.rect.area, default=None)
        return str(self._observer.element(frame.page, other, query)) if other else "an empty place"

    def _begin(
        self,
        event: Input,
        frame: ReadFrame | None,
        deadline: Deadline,
        target: ScreenItem | None = None,
    ) -> None:
        self._screen.begin_input(event.dialog)
        self.acted_at = deadline.clock.now()
        self._may_open = isinstance(event.gesture, inputs.PointerClick | inputs.KeyPress)
        if event.barrier or (target and target.checked is not None):
            self._may_open = False
        if frame:
            self._changes = ChangeTracker(
                frame.ocr,
                self._reader.animated.places,
                target.rect if target else None,
                is_field=target is not None and target.role == "textbox",
            )
        self._reader.animated.input_sent(self.acted_at)
