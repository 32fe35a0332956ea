"""Sending one input, and keeping what is needed to tell its effects."""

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
from surefoot.tools.pixels.filling import replace_text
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
_MOST_GLANCES = 4
_ONE_LINE = 52


class PixelInput:
    def __init__(
        self,
        screen: Screen,
        eye: ScreenReader,
        answers: PixelObserver,
        entries: TypedValues,
        secrets: Secrets,
    ) -> None:
        self._screen = screen
        self._eye = eye
        self._answers = answers
        self._entries = entries
        self._secrets = secrets
        self._aftermath: ChangeTracker | None = None
        self._may_open = False
        self._last_point: Point | None = None
        self._opened: list[Rect] = []
        self._used: list[Rect] = []
        self.acted_at = float("-inf")

    def effects(self, now: OcrResult) -> Effects:
        return self._aftermath.effects(now) if self._aftermath else Effects()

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
        if self._aftermath is None or not self._may_open:
            return False
        before = self._aftermath.before
        old = {line.text for line in before.lines}
        around = [line.text for line in now.lines if not popup.has(line.rect.center)]
        same_screen = sum(text not in old for text in around) <= len(around) / 4
        return same_screen and before.text_in(popup) != now.text_in(popup)

    def _is_in(self, popup: Rect, _: OcrResult) -> bool:
        if self._aftermath is None or self._last_point is None:
            return False
        was_there = any(popup.about(panel) for panel in self._aftermath.before.panels)
        return popup.has(self._last_point) and (
            was_there or popup in self._aftermath.before.windows
        )

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        gesture, hands = event.gesture, Gestures(self._screen, deadline)
        match gesture:
            case inputs.Navigate(url):
                self._aftermath, self._last_point = None, None
                self._begin(event, None, deadline)
                return await bounded(self._screen.navigate(url, deadline.remaining), deadline)
            case inputs.KeyPress(chord):
                self._begin(event, await self._eye.see(deadline), deadline)
                if chord.key in ("Tab", "Enter", "Escape") or chord.modifiers:
                    self._answers.focus = None
                await hands.press(chord.key, *chord.modifiers)
                return _SENT
            case inputs.Raw(action):
                self._begin(event, await self._eye.see(deadline), deadline)
                if isinstance(action, Wheel):
                    self._answers.sightings.scrolled()
                await hands.raw(action)
                return _SENT
            case inputs.AttachFile():
                return InputResult(
                    Delivery.STOPPED, problem="a file cannot be attached from pixels"
                )
            case inputs.PointerMove(on):
                self._begin(event, await self._eye.see(deadline), deadline)
                await hands.move(on.point)
                return _SENT
        return await self._press_on(gesture, event, hands)

    async def _press_on(self, gesture: _Pressing, event: Input, hands: Gestures) -> InputResult:
        on = gesture.on
        known = self._answers.known(on.element.handle)
        item = known.item if known else ScreenItem("point", (), Rect.of(on.element.box))
        if isinstance(gesture, inputs.EnterText) and (problem := self._refusal(gesture.text, item)):
            return InputResult(Delivery.STOPPED, problem=problem)
        if is_focus(on.element.handle) and isinstance(gesture, inputs.EnterText):
            sight = await self._eye.see(hands.deadline)
            self._begin(event, sight, hands.deadline)
            self._answers.typed_at_focus(TypedValue(item, gesture.text, sight.scene))
            await self._type(hands, item, gesture.text, sight)
            return _SENT
        sight = await self._hover(on, hands)
        self._begin(event, sight, hands.deadline, item)
        if known and (intercepted_by := self._intercepted_by(known, on.point, sight)):
            return InputResult(Delivery.STOPPED, intercepted_by=intercepted_by)
        self._last_point = None if event.barrier else on.point
        self._answers.focus = Rect.sized(on.point.x, on.point.y, 1, 1)
        return await self._finish(gesture, item, hands, sight)

    def _refusal(self, text: str, field: ScreenItem) -> str | None:
        if field.rect.height >= _ONE_LINE:
            return None
        if "\n" in text or "\r" in text:
            return "the text has a line break, and Enter in a field of one line might submit it"
        if "\t" in text and self._screen.has_only_keys:
            return "the text has a tab, and Tab would send the rest of it to another control"
        return None

    async def _finish(
        self, gesture: _Pressing, item: ScreenItem, hands: Gestures, sight: ReadFrame
    ) -> InputResult:
        match gesture:
            case inputs.PointerClick(_, button, count, modifiers):
                await hands.click(button, count, modifiers)
            case inputs.PointerDrag(on, to):
                await hands.drag(on.point, to.point)
            case inputs.EnterText(_, text):
                await hands.click()
                await self._type(hands, item, text, sight)
            case inputs.ChooseOption(_, option):
                await hands.click()
                opened = OpenList(self._eye, hands, sight.scene, item.rect, self._secrets)
                if problem := await opened.choose(option):
                    return InputResult(Delivery.UNKNOWN, problem=problem)
                self._entries.add(TypedValue(item, option, sight.scene))
            case _:
                assert_never(gesture)
        return _SENT

    async def _type(self, hands: Gestures, field: ScreenItem, text: str, sight: ReadFrame) -> None:
        if self._secrets.redact(text) != text:
            self._eye.private.add(field.rect)
        await replace_text(self._eye, hands, field, text)
        self._entries.add(TypedValue(field, text, sight.scene))

    async def _hover(self, on: ClickPoint, hands: Gestures) -> ReadFrame:
        """Bring the pointer and let the hover styling end, so that it is no effect of the press."""
        await hands.move(on.point)
        self._eye.restlessness.input_sent(hands.deadline.clock.now())
        near = Rect.of(on.element.box).grown(8)
        for _ in range(_MOST_GLANCES):
            sight = await self._eye.see(hands.deadline)
            if not any(map(near.overlaps, self._eye.moving)):
                break
        return sight

    def _intercepted_by(self, known: TrackedElement, point: Point, sight: ReadFrame) -> str | None:
        """What is under the pointer, if it is no longer the target."""
        probe, popup = known.probe, sight.popup
        if probe.target.at:
            return None
        if popup and popup.modal and not popup.rect.has(point):
            return "a dialog's backdrop"
        found = self._answers.items(sight.page, probe, popup)
        if any(item.rect.grown(1).has(point) for item in found):
            return None
        others = [item for item in sight.page.items if item.rect.has(point)]
        if probe.target.image and not found and not any(len(i.text) > 2 for i in others):
            return None  # An icon often changes under the pointer.
        other = min(others, key=lambda item: item.rect.area, default=None)
        return str(self._answers.element(sight.page, other, probe)) if other else "an empty place"

    def _begin(
        self,
        event: Input,
        sight: ReadFrame | None,
        deadline: Deadline,
        target: ScreenItem | None = None,
    ) -> None:
        self._screen.begin_input(event.dialog)
        self.acted_at = deadline.clock.now()
        self._may_open = isinstance(event.gesture, inputs.PointerClick | inputs.KeyPress)
        if event.barrier or (target and target.checked is not None):
            self._may_open = False
        if sight:
            self._aftermath = ChangeTracker(
                sight.scene,
                self._eye.restlessness.places,
                target.rect if target else None,
                is_field=target is not None and target.role == "textbox",
            )
        self._eye.restlessness.input_sent(self.acted_at)
