"""Those who may stop an input at the last moment, when its target is known."""

from dataclasses import replace
from typing import Protocol

from surefoot.agent.plan import PlannedInput, click_point
from surefoot.agent.step_log import EVIDENCE_SECONDS, StepContext, StepError
from surefoot.checks.conditions import judge
from surefoot.core import actions
from surefoot.core.keys import parse_chord
from surefoot.core.observation import Effects, Element, Observation, Query, Reaction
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


class Guard(Protocol):
    async def before_input(self, move: PlannedInput, seen: Observation) -> None:
        """Raise `Stop`, and nothing is sent. `seen` is the look that the input is aimed by."""

    def after_step(self, result: StepResult, effects: Effects) -> None:
        """`effects` are those of the step's last input."""


FOCUSED = ElementQuery(Target(), Purpose.READ)
_SUBMITS = ":is(button:not([type=button], [type=reset]), input[type=submit], input[type=image])"
_FORM_BUTTON = ElementQuery(Target(css=f"form:focus-within {_SUBMITS}", nth=1), Purpose.CLICK)
"""In the words of the surfaces that see timers: a reaction, or a doubt while it is due soon."""
_TIMER_SECONDS = 3.0
"""How long a timer that an input started is given to send its write, before the next input."""


def is_text_field(element: Element | None) -> bool:
    return element is not None and element.widget in ("text", "password")


class DuplicateWriteGuard:
    """A `Warden`. Only a stated change confirms a write: "something reacted" does not."""

    def __init__(self, context: StepContext) -> None:
        self.enforcing = True
        """When false it only keeps track."""
        self._context = context
        self._unconfirmed: list[UnconfirmedInput] = []
        self._current: InputKey | None = None
        self._would_confirm = False
        self._sent_at = 0.0
        self._last_is_open = False
        """The newest doubt is about the last input, so its writes may still be coming."""

    async def before_input(self, move: PlannedInput, seen: Observation) -> None:
        deed = await self._deed_of(move, seen)
        await self._await_late_writes(deed)
        self._unconfirmed = [
            doubt for doubt in self._unconfirmed if await self._still_stands(doubt)
        ]
        # A button that is down must be let go of, whatever its press has sent.
        is_release = isinstance(move.action, actions.MouseButton) and not move.action.down
        if (
            deed
            and self.enforcing
            and not is_release
            and (reason := refusal(self._unconfirmed, deed))
        ):
            advice = "Look for the outcome of the first one. Do not send it again in another way."
            raise StepError("second_write", reason, advice)
        # A change that showed before the input says nothing about it.
        expect, before = move.step.expect, replace(seen, effects=Effects())
        telling = expect is not None and judge(expect, before).holds is not True
        self._would_confirm = telling or move.setting is not None
        self._current, self._last_is_open = deed, False
        self._sent_at = self._context.clock.now()

    def after_step(self, result: StepResult, effects: Effects) -> None:
        deed, self._current = self._current, None
        if deed is None or not result.history or (result.succeeded and self._would_confirm):
            return
        if self._context.surface.capabilities.all_effects:
            only_timer = (
                effects.reactions == (Reaction.TIMER,)
                or Reaction.TIMER in effects.possible_reactions
            )
            unseen = only_timer or result.history[-1].delivery == "unknown"
            doubt = UnconfirmedInput(deed, effects.writes, unseen and deed.kind == ACTIVATE)
        elif result.succeeded:
            doubt = UnconfirmedInput(deed, (), may_commit(deed), while_shown=may_commit(deed))
        else:
            doubt = UnconfirmedInput(
                deed, (), deed.kind == ACTIVATE and result.reason_code != "not_delivered"
            )
        self._unconfirmed.append(doubt)
        self._last_is_open = True

    async def _still_stands(self, doubt: UnconfirmedInput) -> bool:
        if not doubt.while_shown:
            return True
        button = ElementQuery(Target.named(doubt.deed.elements[-1].name), Purpose.SEE)
        return (await self._look(button)).found[button].count > 0

    async def _await_late_writes(self, deed: InputKey | None) -> None:
        """A surface counts writes from the last input, so the next one would hide a late write."""
        if not self._last_is_open or not self._context.surface.capabilities.all_effects:
            return
        last = self._unconfirmed[-1]
        matters = last.deed.kind == ACTIVATE or (deed is not None and repeats(last, deed))
        deadline = self._context.deadline(
            self._sent_at + _TIMER_SECONDS - self._context.clock.now()
        )
        while True:
            effects = (await self._look()).effects
            if effects.writes:
                self._unconfirmed[-1] = replace(last, writes=effects.writes)
                return
            has_timer = Reaction.TIMER in (*effects.reactions, *effects.possible_reactions)
            if deadline.expired or not (self.enforcing and matters and has_timer):
                return
            await self._context.surface.changed(deadline)

    async def _deed_of(self, move: PlannedInput, seen: Observation) -> InputKey | None:
        """None for an input that only points, scrolls or sets the focus."""
        control = click_point(seen)
        aimed = control.element if control else None
        match move.action:
            case actions.Goto(url):
                return InputKey("goto", content=url)
            case actions.Press(keys) | actions.HoldKey(keys):
                return await self._key_deed(keys)
            case actions.Type(_, text) | actions.Select(_, text) | actions.Upload(_, text) if aimed:
                return InputKey(type(move.action).__name__, (aimed,), text, seen.url)
            case actions.Click(button="right") if aimed:
                return InputKey("right click", (aimed,), url=seen.url)
            case actions.MouseButton(at):
                under = ElementQuery(Target(at=at), Purpose.CLICK)
                aimed = (await self._look(under)).found[under].only
            case actions.Hover() | actions.Wheel() | actions.Keystrokes():
                return None
        if aimed is None or is_text_field(aimed):
            return None
        return await self._activation((aimed,), None, seen.url)

    async def _key_deed(self, keys: str) -> InputKey:
        chord = parse_chord(keys)
        with_forms = (_FORM_BUTTON,) if self._context.surface.capabilities.all_effects else ()
        seen = await self._look(FOCUSED, *with_forms)
        focused = seen.found[FOCUSED].only
        text = focused.value if focused and is_text_field(focused) else None
        worked = (focused,) if focused else ()
        if chord.key == "Enter":
            buttons = [seen.found[probe].only for probe in with_forms if text is not None]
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
        return InputKey(
            ACTIVATE, elements, text, url, (await self._look(alike)).found[alike].count > 1
        )

    async def _look(self, *probes: ElementQuery) -> Observation:
        query = Query(probes=probes, reuse=True)
        return await self._context.look(query, self._context.deadline(EVIDENCE_SECONDS))
