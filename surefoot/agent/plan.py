"""One input: what it aims at, the gesture that it makes, and the state that it sets."""

from dataclasses import dataclass, replace
from typing import assert_never

from surefoot.checks.conditions import judge
from surefoot.checks.fields import Setting, judge_setting
from surefoot.core import actions, inputs
from surefoot.core.actions import InputAction, Step
from surefoot.core.evidence import CheckOutcome
from surefoot.core.keys import parse_chord
from surefoot.core.observation import ClickPoint, Element, Matches, Observation
from surefoot.core.targets import ElementQuery, Purpose, Target


@dataclass(frozen=True, slots=True)
class PlannedInput:
    step: Step
    action: InputAction
    act_on: ElementQuery | None
    setting: Setting | None = None
    field: ElementQuery | None = None
    """Where `setting` is read. It is the target, except for an option of a custom list."""
    drop: ClickPoint | None = None
    next_step: Step | None = None
    """The step after this one, where that is known."""
    barrier: inputs.Barrier | None = None

    def pinned_to(self, control: ClickPoint | None) -> "PlannedInput":
        """The same move, reading its state from the very element that it acts on."""
        if control is None or self.field is None or self.field != self.act_on:
            return self
        return replace(self, field=replace(self.field, handle=control.element.handle))

    @property
    def in_list(self) -> ElementQuery | None:
        """The custom list whose option this move clicks."""
        return self.field if self.act_on and self.act_on.use is Purpose.OPTION else None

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


def plan_input(step: Step, action: InputAction, next_step: Step | None = None) -> PlannedInput:
    if isinstance(action, actions.RawAction):
        return PlannedInput(step, action, None, next_step=next_step)
    match action:
        case actions.Goto() | actions.Go() | actions.Press():
            return PlannedInput(step, action, None, next_step=next_step)
        case actions.Click(target) | actions.Hover(target) | actions.Drag(target):
            return PlannedInput(
                step, action, ElementQuery(target, Purpose.CLICK), next_step=next_step
            )
        case actions.Type(field):
            act_on = ElementQuery(field or Target(), Purpose.TYPE)
        case actions.Toggle(target):
            act_on = ElementQuery(target, Purpose.TOGGLE)
        case actions.Select(target):
            act_on = ElementQuery(target, Purpose.SELECT)
        case actions.Upload(target):
            act_on = ElementQuery(target, Purpose.UPLOAD)
        case _:
            assert_never(action)
    return PlannedInput(step, action, act_on, setting=action, field=act_on, next_step=next_step)


def gesture_for(planned: PlannedInput, on: ClickPoint | None, *, again: bool) -> inputs.Gesture:
    action = planned.action
    if isinstance(action, actions.RawAction):
        return inputs.Raw(action)
    match action:
        case actions.Goto(url):
            return inputs.Navigate(url)
        case actions.Go(direction):
            return inputs.MoveInHistory(direction)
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
            assert planned.drop is not None
            return inputs.PointerDrag(on, planned.drop)
        case _:
            assert_never(action)


def already_set(planned: PlannedInput, seen: Observation) -> CheckOutcome:
    """Whether a move that sets a state has nothing to send.

    Unknown only for a switch, which a blind click might turn the wrong way.
    """
    field = (
        seen.actionability.matches.only
        if seen.actionability and planned.field == planned.act_on
        else _open_list(planned, seen)
    )
    if field is None or planned.setting is None or isinstance(planned.setting, actions.Upload):
        return CheckOutcome(False, "")
    state = judge_setting(planned.setting, field, exactly=True)
    if not isinstance(planned.setting, actions.Toggle):
        return CheckOutcome(bool(state.holds), state.seen)
    if field.mixed:  # A click turns it on.
        return CheckOutcome(False if planned.setting.on else None, state.seen)
    return (
        judge(planned.step.expect, seen) if state.holds is None and planned.step.expect else state
    )


def _open_list(planned: PlannedInput, seen: Observation) -> Element | None:
    """Some lists tell their choices only when open, where a click would take one back."""
    field = seen.found.get(planned.in_list, Matches()).only if planned.in_list else None
    option = seen.actionability.matches.only if seen.actionability else None
    if not (field and option and field.list_is_open):
        return None
    # Text that filters a list, or an option drawn inside it, could be read as its choice.
    return None if field.widget == "text" or field.box.contains(option.box.center) else field


def plan_drop(step: Step, drag: actions.Drag) -> PlannedInput:
    """Finds where a drag ends. It is never sent."""
    return plan_input(replace(step, expect=None), actions.Hover(drag.to))


@dataclass(frozen=True, slots=True)
class ListChoice:
    """The inputs that a `select` may take in a custom list."""

    field: Element
    select: actions.Select
    opening: PlannedInput
    option: PlannedInput

    def typing(self, handle: str) -> PlannedInput:
        """The option's label, into the list itself or into the search field of its popup."""
        text, into = actions.Type(self.select.target, self.select.option), self.opening.act_on
        if handle != self.field.handle:
            into = ElementQuery(self.select.target, Purpose.TYPE, handle)
        return PlannedInput(self.opening.step, text, into, text, into)

    def clearing(self, typing: PlannedInput) -> PlannedInput:
        """Some lists take an empty field to mean no choice, which the step did not ask for."""
        nothing = actions.Type(self.select.target, "")
        return replace(typing, action=nothing, setting=nothing, barrier=inputs.Barrier.STRICT)


def plan_list_choice(planned: PlannedInput, seen: Observation) -> ListChoice | None:
    """None for anything but a `select` in a custom list."""
    select, target = planned.action, planned.act_on
    field = seen.actionability and seen.actionability.matches.only
    if not (isinstance(select, actions.Select) and target and field):
        return None
    if field.widget == "native_list":
        return None
    plain, name = replace(planned.step, expect=None, dialog=None), Target.named(select.option)
    option = ElementQuery(name, Purpose.OPTION, field.handle)
    state = replace(target, handle=field.handle)
    return ListChoice(
        field,
        select,
        PlannedInput(plain, actions.Click(select.target), target),
        PlannedInput(planned.step, actions.Click(name), option, select, state),
    )


def click_point(seen: Observation) -> ClickPoint | None:
    """The target of this look, if it can be acted on now."""
    if (
        seen.actionability
        and seen.actionability.point
        and (element := seen.actionability.matches.only)
    ):
        return ClickPoint(element, seen.actionability.point)
    return None
