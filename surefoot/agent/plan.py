"""One input: what it aims at, the gesture that it makes, and the state that it sets."""

from dataclasses import dataclass, replace
from typing import assert_never

from surefoot.checks.fields import Setting
from surefoot.core import actions, inputs
from surefoot.core.actions import InputAction, Step
from surefoot.core.keys import parse_chord
from surefoot.core.observation import ClickPoint
from surefoot.core.targets import ElementQuery, Purpose, Target


@dataclass(frozen=True, slots=True)
class PlannedInput:
    step: Step
    action: InputAction
    aim: ElementQuery | None
    setting: Setting | None = None
    field: ElementQuery | None = None
    """Where `setting` is read. It is the aim, except for an option of a custom list."""
    drop: ClickPoint | None = None
    upcoming: Step | None = None
    """The step after this one, where that is known."""

    def aimed_at(self, control: ClickPoint | None) -> "PlannedInput":
        """The same move, reading its state from the very element that it acts on."""
        if control is None or self.field is None or self.field != self.aim:
            return self
        return replace(self, field=replace(self.field, handle=control.element.handle))

    @property
    def in_list(self) -> ElementQuery | None:
        """The custom list whose option this move clicks."""
        return self.field if self.aim and self.aim.use is Purpose.OPTION else None

    @property
    def may_edit(self) -> bool:
        """Keys that change the focused field's text on purpose."""
        if isinstance(self.action, actions.Press):
            key = parse_chord(self.action.keys).key
            return len(key) == 1 or key in ("Backspace", "Delete")
        return isinstance(self.action, actions.Keystrokes | actions.HoldKey)

    @property
    def may_submit(self) -> bool:
        if isinstance(self.action, actions.Press):
            chord = parse_chord(self.action.keys)
            return chord.key in ("Enter", "Space") or bool(set(chord.modifiers) - {"Shift"})
        if isinstance(self.action, actions.MouseButton):
            return not self.action.down
        is_own_click = isinstance(self.step.action, actions.Click)
        return is_own_click and self.setting is None


def plan_input(step: Step, action: InputAction) -> PlannedInput:
    if isinstance(action, actions.RawAction):
        return PlannedInput(step, action, None)
    match action:
        case actions.Goto() | actions.Press():
            return PlannedInput(step, action, None)
        case actions.Click(target) | actions.Hover(target) | actions.Drag(target):
            return PlannedInput(step, action, ElementQuery(target, Purpose.CLICK))
        case actions.Type(field):
            aim = ElementQuery(field or Target(), Purpose.TYPE)
        case actions.Toggle(target):
            aim = ElementQuery(target, Purpose.TOGGLE)
        case actions.Select(target):
            aim = ElementQuery(target, Purpose.SELECT)
        case actions.Upload(target):
            aim = ElementQuery(target, Purpose.UPLOAD)
        case _:
            assert_never(action)
    return PlannedInput(step, action, aim, setting=action, field=aim)


def gesture_for(move: PlannedInput, on: ClickPoint | None, *, again: bool) -> inputs.Gesture:
    action = move.action
    if isinstance(action, actions.RawAction):
        return inputs.Raw(action)
    match action:
        case actions.Goto(url):
            return inputs.Navigate(url)
        case actions.Press(keys):
            return inputs.KeyPress(parse_chord(keys))
    assert on is not None
    match action:
        case actions.Click(_, button, count, modifiers):
            return inputs.PointerClick(on, button, count, modifiers)
        case actions.Toggle():
            return inputs.PointerClick(on)
        case actions.Hover():
            return inputs.PointerMove(on)
        case actions.Type(_, text):
            return inputs.EnterText(on, text, other_way=again)
        case actions.Select(_, option):
            return inputs.ChooseOption(on, option)
        case actions.Upload(_, file):
            return inputs.AttachFile(on, file)
        case actions.Drag():
            assert move.drop is not None
            return inputs.PointerDrag(on, move.drop)
        case _:
            assert_never(action)
