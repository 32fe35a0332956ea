"""Refuses an input that could write a second time."""

from dataclasses import replace

from surefoot.agent.guards import Guard
from surefoot.agent.plan import PlannedInput, click_point
from surefoot.agent.snapshot import FOCUSED, ScreenView, is_text_field
from surefoot.agent.step_log import StepContext, StepError
from surefoot.checks.conditions import judge
from surefoot.core import actions
from surefoot.core.forms import FormReading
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
from surefoot.policies.rejected_forms import Submit

_SUBMITS = ":is(button:not([type=button], [type=reset]), input[type=submit], input[type=image])"
_FORM_BUTTON = ElementQuery(Target(css=f"form:focus-within {_SUBMITS}", nth=1), Purpose.CLICK)
_WORKED_BY_ONE_CLICK = ("button", "link", "switch", "checkbox", "menuitem")
_READ_SECONDS = 3.0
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
        self._submit: Submit | None = None
        self.page_before: Observation | None = None
        """The fields and text just before the last input, if they were read."""
        self.replaced: list[Submit] = []
        """The rejected submits that the last step has sent again."""

    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        key = await self._key_of(planned, seen)
        await self._await_late_writes(key)
        self._unconfirmed = [it for it in self._unconfirmed if await self._is_pending(it)]
        # A button that is down must be let go of, whatever its press has sent.
        is_release = isinstance(planned.action, actions.MouseButton) and not planned.action.down
        enforced = self.enforcing and not is_release
        self.page_before = page = await self._read_page(planned, key)
        submit = await self._submit_of(key, page.forms) if page and page.forms else None
        corrected = submit.corrects if submit else ()
        standing = [it for it in self._unconfirmed if it.submit not in corrected]
        if key and enforced and (reason := refusal(standing, key)):
            raise StepError("second_write", reason, _advice(standing, key, page))
        self._submit = submit
        # A change that showed before the input says nothing about it.
        expect, before = planned.step.expect, replace(seen, effects=Effects())
        telling = expect is not None and judge(expect, before).holds is not True
        self._would_confirm = telling or planned.setting is not None
        self._current, self._last_is_open = key, False
        self._sent_at = self._context.clock.now()

    def after_step(self, result: StepResult, effects: Effects) -> None:
        key, self._current = self._current, None
        submit, self._submit = self._submit, None
        corrected = submit.corrects if submit else ()
        self.replaced = [it for it in corrected if it.is_sent_again_by(effects.writes)]
        if key is None or not result.history:
            return
        if result.succeeded and self._would_confirm:
            self._unconfirmed = [it for it in self._unconfirmed if it.submit not in self.replaced]
            return
        if any(attempt.writes for attempt in result.history[:-1]):
            submit = None  # Only the last input's answers are known.
        elif submit:
            submit.number, submit.writes = result.number, effects.writes
        if self._context.surface.capabilities.all_effects:
            only_timer = effects.reactions == (Reaction.TIMER,)
            only_timer |= Reaction.TIMER in effects.possible_reactions
            unseen = only_timer or result.history[-1].delivery == "unknown"
            sent = UnconfirmedInput(key, effects.writes, unseen and key.kind == ACTIVATE)
            sent = replace(sent, missed=not result.succeeded, submit=submit)
        elif result.succeeded:
            sent = UnconfirmedInput(key, (), may_commit(key), while_shown=may_commit(key))
        else:
            unseen = key.kind == ACTIVATE and result.reason_code != "not_delivered"
            sent = UnconfirmedInput(key, (), unseen)
        self._unconfirmed.append(sent)
        self._last_is_open = True

    async def _read_page(self, planned: PlannedInput, key: InputKey | None) -> Observation | None:
        """Read before a submit, after one, and while a complaint waits to be corrected."""
        submits = [it.submit for it in self._unconfirmed if it.submit]
        last = self._unconfirmed[-1] if self._last_is_open and self._unconfirmed else None
        worked = key.elements[-1] if key and key.kind == ACTIVATE and key.elements else None
        is_open = any(it.complaint for it in submits) or (last and last.submit and last.writes)
        can_tell = self.enforcing and self._context.surface.capabilities.all_effects
        if not (can_tell and (worked or planned.step.expect or is_open)):
            return None
        page = await self._look(None) if last and last.submit and last.writes else None
        if last and last.submit and page and page.forms:
            last.submit.take_answer(last.writes, page.forms)
        if worked or page is None:  # Naming an element forgets the alerts that have gone.
            page = await self._look(worked.handle if worked else None)
        if page.forms:
            for submit in submits:
                submit.take_page(page.forms)
        return page

    async def _look(self, form_of: str | None) -> Observation:
        query = Query(forms=True, form_of=form_of)
        return await self._context.look(query, self._context.deadline(_READ_SECONDS))

    async def _submit_of(self, key: InputKey | None, page: FormReading) -> Submit | None:
        """The input as a submit, with the rejected ones that it corrects."""
        read_stored = self._context.read_stored
        if not (key and read_stored and any(field.in_form for field in page.fields)):
            return None
        submits = [it.submit for it in self._unconfirmed if it.submit]
        corrected = [it for it in submits if it.is_corrected(page)]
        stored = await read_stored(bool(corrected))
        return Submit(page, stored, [it for it in corrected if it.stored_nothing(stored)])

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
            case actions.Hover() | actions.Go() | actions.Wheel() | actions.Keystrokes():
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


def _advice(standing: list[UnconfirmedInput], key: InputKey, page: Observation | None) -> str:
    submits = [it.submit for it in standing if refusal([it], key)]
    rejected = [it for it in submits if it and it.complaint and it.complaint.is_certain]
    forms = page.forms if page else None
    if forms and submits == rejected and not all(it.is_corrected(forms) for it in rejected):
        return "The page complained about the form. Correct a field before you send it again."
    return "Look for the outcome of the first one. Do not send it again in another way."
