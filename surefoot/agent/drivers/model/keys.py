"""The keyboard's half of the computer tool."""

import re
from dataclasses import replace

from surefoot.agent.drivers.model.actor import ToolRunner
from surefoot.agent.drivers.model.pointing import element_of, target_for
from surefoot.agent.drivers.model.tool_specs import CallError, ComputerArgs
from surefoot.agent.guards import FOCUSED, is_text_field
from surefoot.core import actions
from surefoot.core.keys import Chord, parse_chord
from surefoot.core.observation import Element
from surefoot.core.targets import Purpose, Target
from surefoot.core.text import excerpt
from surefoot.policies.selectors import use_of

_MOST_PRESSES = 100
_LONGEST_TEXT = 10_000
_LONGEST_HOLD = 30
_MOST_SAVED_KEYS = 30
_X11_NAMES = {"prior": "PageUp", "next": "PageDown"}
_KEY_OF = {"\n": "Enter", "\t": "Tab", " ": "Space"}


class Keys:
    def __init__(self, actor: ToolRunner) -> None:
        self._actor = actor
        self._context = actor.group.context

    async def press(self, args: ComputerArgs) -> str:
        """Each press is a step, so that the guard sees the second Enter."""
        chords = _chords(_required(args.text or args.key)) * int(args.repeat)
        if len(chords) > _MOST_PRESSES:
            raise CallError(f"At most {_MOST_PRESSES} keys can be pressed in one call.")
        said = ""
        for chord in chords:
            if self._is_over:
                break
            said = await self._press(chord)
        return said

    async def hold(self, args: ComputerArgs) -> str:
        chord = _chord(_required(args.text))
        if args.duration > _LONGEST_HOLD:
            raise CallError(f"`duration` must be a number from 0 to {_LONGEST_HOLD}.")
        seconds = min(args.duration, self._actor.end.remaining)
        step = self._actor.step(actions.HoldKey(str(chord), seconds))
        result = await self._actor.perform(replace(step, within=step.within + seconds))
        if result.history:
            self._actor.transcript.give_up("it held a key down, which no step stands for")
        return self._actor.report(result)

    async def type(self, args: ComputerArgs) -> str:
        written = _required(args.text).replace("\r\n", "\n").replace("\r", "\n")
        pieces = list(filter(None, re.split(r"([\n\t])", written)))
        if len(written) > _LONGEST_TEXT or len(pieces) > _MOST_PRESSES:
            raise CallError(f"Type at most {_LONGEST_TEXT} characters and 50 lines in one call.")
        # All are read first, so that a mistake in the last leaves nothing half typed.
        parts = [_chord(it) if it in ("\n", "\t") else self._filled(it) for it in pieces]
        said = []
        for part in parts:
            if self._is_over:
                break
            said.append(await (self._write(part) if isinstance(part, str) else self._press(part)))
        return " ".join(said[-2:])

    @property
    def _is_over(self) -> bool:
        return self._actor.goal.reached or self._actor.end.expired

    def _filled(self, text: str) -> str:
        """With its variables and secrets put in."""
        action = self._actor.parse({"type": {"text": text}}).action
        assert isinstance(action, actions.Type)
        return action.text

    async def _press(self, chord: Chord) -> str:
        step = self._actor.step(actions.Press(str(chord)))
        selects = chord.modifiers and chord.key == "a"
        edits = selects or chord.key in ("Backspace", "Delete", "Home", "End")
        field = await self._name(await element_of(self._context, FOCUSED)) if edits else None
        result = await self._actor.perform(step)
        self._actor.transcript.add(step, result, field)
        return self._actor.report(result)

    async def _write(self, text: str) -> str:
        actor, noisy = self._actor, self._context.surface.capabilities.noisy
        focused = await element_of(self._context, FOCUSED)
        field = focused if is_text_field(focused) else None
        if (
            focused
            and not field
            and " " in text
            and use_of(focused) in (Purpose.CLICK, Purpose.TOGGLE)
        ):
            raise CallError(f"The focus is on {focused}, which a space would work. Click a field.")
        target = await self._name(field)
        # `Type` checks that the text arrives, and only it covers a secret on every surface.
        is_secret = actor.group.secret_mask.name_in(text) is not None
        if is_secret or (field and field.value == "" and not noisy):
            whole = actor.step(actions.Type(target, text))
            result = await actor.perform(
                actor.step(actions.Type(None, text)), actions.describe_action(whole.action)
            )
            actor.transcript.add(whole, result)
            return actor.report(result)
        return await (self._add_to(field, target, text) if field else self._strike(text))

    async def _add_to(self, field: Element, target: Target | None, text: str) -> str:
        """It is saved as a step that sets the field's whole text."""
        actor, now = self._actor, None
        result = await actor.perform(actor.step(actions.Keystrokes(text)))
        if not self._context.surface.capabilities.noisy:
            now = await element_of(self._context, replace(FOCUSED, handle=field.handle))
        value = now.value if now and now.value is not None else text
        actor.transcript.add(actor.step(actions.Type(target, value)), result)
        said = actor.report(result)
        if now and now.widget == "text":
            said += f' {field} now holds "{excerpt(value, 200)}".'
        return said

    async def _strike(self, text: str) -> str:
        """Outside any field, as on a calculator. It is saved as a press of each key."""
        actor = self._actor
        result = await actor.perform(actor.step(actions.Keystrokes(text)))
        for char in text[:_MOST_SAVED_KEYS]:
            actor.transcript.add(actor.step(actions.Press(_KEY_OF.get(char, char))), result)
        if len(text) > _MOST_SAVED_KEYS or not text.isascii():
            actor.transcript.give_up("it typed text outside any field")
        return f"{actor.report(result)} No text field had the focus."

    async def _name(self, field: Element | None) -> Target | None:
        if field is None or not is_text_field(field):
            return None
        return await target_for(self._context, field, Purpose.TYPE, field.box.center)


def modifiers_in(args: ComputerArgs) -> tuple[str, ...]:
    held = args.text or args.key
    return _chord(f"{held}+x").modifiers if held else ()


def _required(text: str) -> str:
    if not text:
        raise CallError("`text` must be text that is not empty.")
    return text


def _chords(text: str) -> list[Chord]:
    try:
        return [_chord(text)]
    except CallError:
        if len(text.split()) < 2:
            raise
    return [_chord(part) for part in text.split()]


def _chord(text: str) -> Chord:
    if text in _KEY_OF:
        return Chord((), _KEY_OF[text])
    sided = re.sub(r"(?i)_[LR]\b", "", text)
    try:
        return parse_chord(
            re.sub(r"\w+$", lambda key: _X11_NAMES.get(key[0].lower(), key[0]), sided)
        )
    except ValueError as error:
        raise CallError(f"That is an {error}") from None
