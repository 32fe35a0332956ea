"""The computer tool: the model's mouse and keyboard, as steps that can be saved by name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from surefoot.agent.drivers.model.screenshots import ModelScreenshots
from surefoot.agent.drivers.model.tool_calls import ToolRunner
from surefoot.agent.drivers.model.tool_specs import CallError, ComputerArgs, Coordinate
from surefoot.agent.snapshot import FOCUSED, ScreenView, is_text_field
from surefoot.core import actions
from surefoot.core.actions import Button, Step, describe_action
from surefoot.core.geometry import Point
from surefoot.core.keys import Chord, parse_chord
from surefoot.core.observation import Element
from surefoot.core.results import StepResult
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.core.text import excerpt
from surefoot.policies.selectors import spellings, use_of

CLICKS: dict[str, tuple[Button, int]] = {
    "left_click": ("left", 1),
    "double_click": ("left", 2),
    "triple_click": ("left", 3),
    "right_click": ("right", 1),
    "middle_click": ("middle", 1),
}

_REACTION_SECONDS = 2.0
"""A model can wait by itself, and is better served by hearing of a miss soon."""
_BRIEF_SECONDS = 0.3
_NOTCH = 100
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_MOST_PRESSES = 100
_LONGEST_TEXT = 10_000
_LONGEST_HOLD = 30
_MOST_SAVED_KEYS = 30
_KEY_OF = {"\n": "Enter", "\t": "Tab", " ": "Space"}
_LONGEST_NAME = 80
_TALLEST = 200
"""In anything taller, as in a slider, it may matter just where the click is."""


class ModelMouse:
    def __init__(self, runner: ToolRunner, screenshots: ModelScreenshots) -> None:
        self._runner = runner
        self._screen = runner.ui.screen
        self._screenshots = screenshots
        self._at: Point | None = None
        self._held: tuple[Point, Target] | None = None

    @property
    def position(self) -> tuple[int, int]:
        return self._screenshots.seen.to_image(self._at or Point(0, 0))

    async def click(self, args: ComputerArgs, button: Button, count: int) -> str:
        point = await self._point(args.coordinate)
        click = actions.Click(Target(at=point), button, count, modifiers_in(args.text or args.key))
        element = await self._under(point)
        if element and is_text_field(element) and button == "left":
            return await self.focus(click, element, point)
        is_plain = click == actions.Click(click.target)
        switch = await self._under(point, Purpose.TOGGLE) if is_plain else None
        toggle = await self._toggle_of(switch, point)
        named = replace(click, target=toggle.target if toggle else await self._name(element, point))
        result = await self._send(click, named)
        if switch and toggle and result.succeeded:
            query = ElementQuery(toggle.target, Purpose.TOGGLE, switch.handle)
            if (now := await self._screen.element(query)) and now.checked == toggle.on:
                return self._keep(toggle, result)
        said = self._keep(named, result)
        if element and element.widget == "native_list" and not self._screen.noisy:
            return f"{said} Its options do not show in a screenshot: use `act` with `select`."
        return said

    async def move(self, args: ComputerArgs) -> str:
        point = await self._screenshots.point(args.coordinate)
        hover = actions.Hover(Target(at=point))
        if self._held:
            # During a drag the events go to what is dragged, so no target can confirm them.
            step = Step(hover, within=_BRIEF_SECONDS, repeatable=False)
            result = await self._runner.perform(step)
            self._at = point
            return "The pointer has moved." if result.history else self._runner.report(result)
        named = actions.Hover(await self._name(await self._under(point), point))
        self._at = point
        return self._keep(named, await self._send(hover, named))

    async def drag(self, args: ComputerArgs) -> str:
        start = await self._point(args.start_coordinate)
        end = await self._screenshots.point(args.coordinate)
        if modifiers_in(args.text or args.key):
            raise CallError("Keys cannot be held during a drag.")
        drag, self._at = actions.Drag(Target(at=start), Target(at=end)), end
        return self._keep(drag, await self._send(drag, drag))

    async def button(self, args: ComputerArgs, *, down: bool) -> str:
        if down == bool(self._held):
            raise CallError(f"The button is {'down' if down else 'up'} already.")
        point = await self._point(args.coordinate)
        target = await self._name(await self._under(point), point)
        action = actions.MouseButton(point, down)
        words = describe_action(action) + ("" if target.at else f", on {target}")
        result = await self._runner.perform(self._runner.step(action), words)
        held = self._held
        if result.history:
            self._held = (point, target) if down else None
            self._runner.transcript.button_is_down = down
        if held is None:
            return self._runner.report(result)
        drag = actions.Drag(Target(at=held[0]), Target(at=point))
        return self._keep(actions.Click(held[1]) if held[0] == point else drag, result)

    async def scroll(self, args: ComputerArgs) -> str:
        direction = _DIRECTIONS.get(args.scroll_direction or "")
        if direction is None:
            raise CallError(f"`scroll_direction` must be one of {', '.join(_DIRECTIONS)}.")
        pixels = args.scroll_amount * _NOTCH
        viewport = self._screenshots.seen.viewport
        self._at = self._at or Point(viewport.width / 2, viewport.height / 2)
        point = await self._point(args.coordinate)
        wheel = actions.Wheel(
            point, direction[0] * pixels, direction[1] * pixels, modifiers_in(args.text or args.key)
        )
        result = await self._runner.perform(self._runner.step(wheel))
        self._runner.transcript.scrolled()
        return self._runner.report(result)

    async def focus(self, click: actions.Click, field: Element, point: Point) -> str:
        """A field that has the focus already does not react, and that is no miss."""
        target = await _target_for(self._screen, field, Purpose.TYPE, point)
        named = replace(click, target=target or click.target)
        step = Step(click, within=_BRIEF_SECONDS, repeatable=False)
        result = await self._runner.perform(step, describe_action(named))
        if result.succeeded:
            self._runner.transcript.add(self._runner.step(named), result, target)
        elif result.history and result.reason_code in ("no_effect", "unconfirmed"):
            focused = await self._screen.element(FOCUSED)
            if focused and (focused.handle == field.handle or focused.box.contains(point)):
                return f"{field} has the focus."
        return self._runner.report(result)

    async def _send(self, action: actions.Action, named: actions.Action) -> StepResult:
        step = self._runner.step(action)
        within = min(step.within, _REACTION_SECONDS)
        return await self._runner.perform(replace(step, within=within), describe_action(named))

    def _keep(self, action: actions.Action, result: StepResult) -> str:
        return self._runner.keep(self._runner.step(action), result)

    async def _point(self, coordinate: Coordinate | None) -> Point:
        if coordinate is not None:
            self._at = await self._screenshots.point(coordinate)
        elif self._at is None:
            raise CallError("The pointer has not been placed yet: give a coordinate.")
        else:
            await self._screenshots.point(self.position)  # The screen may have been resized.
        return self._at

    async def _under(self, point: Point, use: Purpose = Purpose.CLICK) -> Element | None:
        return await self._screen.element(ElementQuery(Target(at=point), use))

    async def _name(self, element: Element | None, point: Point) -> Target:
        named = element and await _target_for(self._screen, element, Purpose.CLICK, point)
        return named or Target(at=point)

    async def _toggle_of(self, switch: Element | None, point: Point) -> actions.Toggle | None:
        """Saved as a state and not as a click, it is right whichever way a later run finds it."""
        if switch is None or switch.checked is None:
            return None
        target = await _target_for(self._screen, switch, Purpose.TOGGLE, point)
        return actions.Toggle(target, on=not switch.checked) if target else None


class ModelKeyboard:
    def __init__(self, runner: ToolRunner) -> None:
        self._runner = runner
        self._screen = runner.ui.screen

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
        seconds = min(args.duration, self._runner.end.remaining)
        step = self._runner.step(actions.HoldKey(str(chord), seconds))
        result = await self._runner.perform(replace(step, within=step.within + seconds))
        if result.history:
            self._runner.transcript.give_up("it held a key down, which no step stands for")
        return self._runner.report(result)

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
        return self._runner.ui.goal.reached or self._runner.end.expired

    def _filled(self, text: str) -> str:
        """With its variables and secrets put in."""
        action = self._runner.parse({"type": {"text": text}}).action
        assert isinstance(action, actions.Type)
        return action.text

    async def _press(self, chord: Chord) -> str:
        step = self._runner.step(actions.Press(str(chord)))
        selects = chord.modifiers and chord.key == "a"
        edits = selects or chord.key in ("Backspace", "Delete", "Home", "End")
        field = await self._name(await self._screen.element(FOCUSED)) if edits else None
        return self._runner.keep(step, await self._runner.perform(step), field)

    async def _write(self, text: str) -> str:
        runner, noisy = self._runner, self._screen.noisy
        focused = await self._screen.element(FOCUSED)
        field = focused if is_text_field(focused) else None
        is_control = focused and use_of(focused) in (Purpose.CLICK, Purpose.TOGGLE)
        if is_control and not field and " " in text:
            raise CallError(f"The focus is on {focused}, which a space would work. Click a field.")
        target = await self._name(field)
        # `Type` checks that the text arrives, and only it covers a secret on every surface.
        is_secret = runner.ui.secrets.name_in(text) is not None
        if is_secret or (field and field.value == "" and not noisy):
            whole = runner.step(actions.Type(target, text))
            typing = runner.step(actions.Type(None, text))
            return runner.keep(whole, await runner.perform(typing, describe_action(whole.action)))
        return await (
            self._add_to(field, target, text) if field else self._type_outside_field(text)
        )

    async def _add_to(self, field: Element, target: Target | None, text: str) -> str:
        """It is saved as a step that sets the field's whole text."""
        runner, now = self._runner, None
        result = await runner.perform(runner.step(actions.Keystrokes(text)))
        if not self._screen.noisy:
            now = await self._screen.element(replace(FOCUSED, handle=field.handle))
        value = now.value if now and now.value is not None else text
        said = runner.keep(runner.step(actions.Type(target, value)), result)
        if now and now.widget == "text":
            said += f' {field} now holds "{excerpt(value, 200)}".'
        return said

    async def _type_outside_field(self, text: str) -> str:
        """Outside any field, as on a calculator. It is saved as a press of each key."""
        runner = self._runner
        result = await runner.perform(runner.step(actions.Keystrokes(text)))
        for char in text[:_MOST_SAVED_KEYS]:
            runner.transcript.add(runner.step(actions.Press(_KEY_OF.get(char, char))), result)
        if len(text) > _MOST_SAVED_KEYS or not text.isascii():
            runner.transcript.give_up("it typed text outside any field")
        return f"{runner.report(result)} No text field had the focus."

    async def _name(self, field: Element | None) -> Target | None:
        if field is None or not is_text_field(field):
            return None
        return await _target_for(self._screen, field, Purpose.TYPE, field.box.center)


def modifiers_in(held: str) -> tuple[str, ...]:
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
        return parse_chord(sided)
    except ValueError as error:
        raise CallError(f"That is an {error}") from None


async def _target_for(
    screen: ScreenView, element: Element, use: Purpose, point: Point
) -> Target | None:
    """The plainest target that finds this element alone, as tried on the screen."""
    is_field = is_text_field(element)
    if element.role == "slider" or (element.box.height > _TALLEST and not is_field):
        return None
    name = element.name or ("" if is_field else element.text)
    if len(name) > _LONGEST_NAME:
        return None
    plain = [Target.named(name), Target(names=(name,), role=element.role)] if name else []
    if target := await _first_that_finds(screen, plain, element, use, point):
        return target
    listed = await screen.list_elements()
    for item, targets in zip(listed, spellings(listed), strict=True):
        if item.element.handle == element.handle or item.element.box == element.box:
            return await _first_that_finds(screen, targets, element, use, point)
    return None


async def _first_that_finds(
    screen: ScreenView, targets: Sequence[Target], element: Element, use: Purpose, point: Point
) -> Target | None:
    queries = tuple(ElementQuery(target, use) for target in targets)
    seen = await screen.look(*queries)
    for query in queries:
        found = seen.found[query].only
        # Its text and the box around that text are one thing to a click.
        if found and (found.handle == element.handle or found.box.contains(point)):
            return query.target
    return None
