"""Refuses an input that could write a second time."""

from dataclasses import replace

from surefoot.agent.guards import Guard
from surefoot.agent.plan import PlannedInput, click_point
from surefoot.agent.snapshot import FOCUSED, ScreenView, is_text_field
from surefoot.agent.step_log import StepContext, StepError
from surefoot.checks.conditions import judge
from surefoot.core import actions
from surefoot.core.keys import parse_chord
from surefoot.core.observation import Effects, Element, Observation, Reaction
from surefoot.core.results import StepResult
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.policies.duplicate_writes import (
    ACTIVATE,
    InputKey,
    UnconfirmedInput,
    may_commit,
    refusal,
    repeats,
)

_SUBMITS = ":is(button:not([type=button], [type=reset]), input[type=submit], input[type=image])"
_FORM_BUTTON = ElementQuery(Target(css=f"form:focus-within {_SUBMITS}", nth=1), Purpose.CLICK)
_WORKED_BY_ONE_CLICK = ("button", "link", "switch", "checkbox", "menuitem")
_TIMER_SECONDS = 3.0
"""How long a timer that an input started is given to send its write, before the next input."""


class DoubleClickGuard(Guard):
    """For a model, which may double-click a button as it would an icon."""

    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        point, action = click_point(seen), planned.action
        is_repeated = isinstance(action, actions.Click) and action.count > 1
        if is_repeated and point and point.element.role in _WORKED_BY_ONE_CLICK:
            reason = f"that would work {point.element} twice"
            raise StepError("second_write", reason, "Click it once.")


class DuplicateWriteGuard(Guard):
    """Only a stated change confirms a write: "something reacted" does not."""

    def __init__(self, context: StepContext) -> None:
        self.enforcing = True
        """When false it only keeps track."""
        self._context = context
        self._screen = ScreenView(context)
        self._unconfirmed: list[UnconfirmedInput] = []
        self._current: InputKey | None = None
        self._would_confirm = False
        self._sent_at = 0.0
        self._last_is_open = False
        """The newest of them is the last input, so its writes may still be coming."""

    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        key = await self._key_of(planned, seen)
        await self._await_late_writes(key)
        self._unconfirmed = [it for it in self._unconfirmed if await self._is_pending(it)]
        # A button that is down must be let go of, whatever its press has sent.
        is_release = isinstance(planned.action, actions.MouseButton) and not planned.action.down
        enforced = self.enforcing and not is_release
        if key and enforced and (reason := refusal(self._unconfirmed, key)):
            advice = "Look for the outcome of the first one. Do not send it again in another way."
            raise StepError("second_write", reason, advice)
        # A change that showed before the input says nothing about it.
        expect, before = planned.step.expect, replace(seen, effects=Effects())
        telling = expect is not None and judge(expect, before).holds is not True
        self._would_confirm = telling or planned.setting is not None
        self._current, self._last_is_open = key, False
        self._sent_at = self._context.clock.now()

    def after_step(self, result: StepResult, effects: Effects) -> None:
        key, self._current = self._current, None
        if key is None or not result.history or (result.succeeded and self._would_confirm):
            return
        if self._context.surface.capabilities.all_effects:
            only_timer = effects.reactions == (Reaction.TIMER,)
            only_timer |= Reaction.TIMER in effects.possible_reactions
            unseen = only_timer or result.history[-1].delivery == "unknown"
            sent = UnconfirmedInput(key, effects.writes, unseen and key.kind == ACTIVATE)
        elif result.succeeded:
            sent = UnconfirmedInput(key, (), may_commit(key), while_shown=may_commit(key))
        else:
            unseen = key.kind == ACTIVATE and result.reason_code != "not_delivered"
            sent = UnconfirmedInput(key, (), unseen)
        self._unconfirmed.append(sent)
        self._last_is_open = True

    async def _is_pending(self, earlier: UnconfirmedInput) -> bool:
        if not earlier.while_shown:
            return True
        button = ElementQuery(Target.named(earlier.key.elements[-1].name), Purpose.SEE)
        return (await self._screen.look(button)).found[button].count > 0

    async def _await_late_writes(self, key: InputKey | None) -> None:
        """A surface counts writes from the last input, so the next one would hide a late write."""
        if not self._last_is_open or not self._context.surface.capabilities.all_effects:
            return
        last = self._unconfirmed[-1]
        matters = last.key.kind == ACTIVATE or (key is not None and repeats(last, key))
        deadline = self._context.deadline(
            self._sent_at + _TIMER_SECONDS - self._context.clock.now()
        )
        while True:
            effects = (await self._screen.look()).effects
            if effects.writes:
                self._unconfirmed[-1] = replace(last, writes=effects.writes)
                return
            has_timer = Reaction.TIMER in (*effects.reactions, *effects.possible_reactions)
            if deadline.expired or not (self.enforcing and matters and has_timer):
                return
            await self._context.surface.changed(deadline)

    async def _key_of(self, planned: PlannedInput, seen: Observation) -> InputKey | None:
        """None for an input that only points, scrolls or sets the focus."""
        point = click_point(seen)
        element = point.element if point else None
        match planned.action:
            case actions.Goto(url):
                return InputKey("goto", content=url)
            case actions.Press(keys) | actions.HoldKey(keys):
                return await self._key_of_press(keys)
            case actions.Type(_, text) | actions.Select(_, text) | actions.Upload(_, text) if (
                element
            ):
                return InputKey(type(planned.action).__name__, (element,), text, seen.url)
            case actions.Click(button="right") if element:
                return InputKey("right click", (element,), url=seen.url)
            case actions.MouseButton(at):
                under = ElementQuery(Target(at=at), Purpose.CLICK)
                element = await self._screen.element(under)
            case actions.Hover() | actions.Wheel() | actions.Keystrokes():
                return None
        if element is None or is_text_field(element):
            return None
        return await self._activation((element,), None, seen.url)

    async def _key_of_press(self, keys: str) -> InputKey:
        chord = parse_chord(keys)
        with_forms = (_FORM_BUTTON,) if self._context.surface.capabilities.all_effects else ()
        seen = await self._screen.look(FOCUSED, *with_forms)
        focused = seen.found[FOCUSED].only
        text = focused.value if focused and is_text_field(focused) else None
        worked = (focused,) if focused else ()
        if chord.key == "Enter":
            buttons = [seen.found[query].only for query in with_forms if text is not None]
            return await self._activation((*worked, *filter(None, buttons)), text, seen.url)
        if chord.key in ("Space", " ") and not is_text_field(focused):
            return await self._activation(worked, None, seen.url)
        is_shortcut = bool(set(chord.modifiers) - {"Shift"})
        return InputKey(f"press {chord}", () if is_shortcut else worked, text, seen.url)

    async def _activation(
        self, elements: tuple[Element, ...], text: str | None, url: str | None
    ) -> InputKey:
        name = elements and (elements[-1].name or elements[-1].text)
        if not name or not self._unconfirmed:
            return InputKey(ACTIVATE, elements, text, url)
        alike = ElementQuery(Target.named(name), Purpose.CLICK)
        namesakes = (await self._screen.look(alike)).found[alike].count > 1
        return InputKey(ACTIVATE, elements, text, url, namesakes)
