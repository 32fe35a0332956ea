"""What a driver can ask for: one action and the change that it expects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias, assert_never

from surefoot.core.clock import spell_duration
from surefoot.core.conditions import Condition, describe_condition
from surefoot.core.geometry import Point
from surefoot.core.targets import Target

DEFAULT_WITHIN = 5.0
MAIN_USER = "main"

Button: TypeAlias = Literal["left", "right", "middle"]
Direction: TypeAlias = Literal["back", "forward", "reload"]
DialogAnswer: TypeAlias = Literal["accept", "dismiss"]


@dataclass(frozen=True, slots=True)
class Location:
    """Where something was written."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True)
class Goto:
    url: str


@dataclass(frozen=True, slots=True)
class Go:
    """A move in the tab's history."""

    direction: Direction


@dataclass(frozen=True, slots=True)
class Click:
    target: Target
    button: Button = "left"
    count: int = 1
    modifiers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Hover:
    target: Target


@dataclass(frozen=True, slots=True)
class Type:
    target: Target | None
    """None for the focused field."""
    text: str


@dataclass(frozen=True, slots=True)
class Toggle:
    target: Target
    on: bool


@dataclass(frozen=True, slots=True)
class Select:
    target: Target
    option: str


@dataclass(frozen=True, slots=True)
class Press:
    keys: str
    """One chord, as `core.keys.parse_chord` reads it."""


@dataclass(frozen=True, slots=True)
class Upload:
    target: Target
    file: str
    """An absolute path."""


@dataclass(frozen=True, slots=True)
class Drag:
    target: Target
    to: Target


@dataclass(frozen=True, slots=True)
class Scroll:
    target: Target


@dataclass(frozen=True, slots=True)
class Screenshot:
    name: str


@dataclass(frozen=True, slots=True)
class Read:
    target: Target
    variable: str


@dataclass(frozen=True, slots=True)
class Wait:
    condition: Condition


@dataclass(frozen=True, slots=True)
class Pause:
    seconds: float


@dataclass(frozen=True, slots=True)
class SwitchTab:
    text: str
    """A part of its title or URL."""


@dataclass(frozen=True, slots=True)
class SwitchUser:
    name: str


@dataclass(frozen=True, slots=True)
class Do:
    """A goal in words. A driver turns it into actions; the executor never sees it."""

    goal: str


@dataclass(frozen=True, slots=True)
class UseTool:
    """A call of a user's `Tool`, which turns it into actions."""

    name: str
    args: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Keystrokes:
    """Text for whatever has the focus, added to what is there."""

    text: str


@dataclass(frozen=True, slots=True)
class HoldKey:
    keys: str
    seconds: float


@dataclass(frozen=True, slots=True)
class Wheel:
    at: Point
    right: float
    down: float
    """In pixels, as `right` is. Negative is up."""
    modifiers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class MouseButton:
    """One half of a left click."""

    at: Point
    down: bool


RawAction: TypeAlias = Keystrokes | HoldKey | Wheel | MouseButton
"""What a model's computer tool needs beyond the scenario format. It has no target."""
InputAction: TypeAlias = (
    Goto | Go | Click | Hover | Type | Toggle | Select | Press | Upload | Drag | RawAction
)
PassiveAction: TypeAlias = Scroll | Screenshot | Read | Wait | Pause | SwitchTab | SwitchUser
Action: TypeAlias = InputAction | PassiveAction | Do | UseTool


@dataclass(frozen=True, slots=True)
class StepCondition:
    """What is written as `if`."""

    condition: Condition
    block: int | None = None
    """Steps with the same number share one answer, which the first of them gets."""


@dataclass(frozen=True, slots=True)
class Step:
    action: Action
    expect: Condition | None = None
    within: float = DEFAULT_WITHIN
    id: str | None = None
    repeatable: bool | None = None
    dialog: DialogAnswer | None = None
    location: Location | None = None
    only_if: tuple[StepCondition, ...] = ()
    """The outermost first."""
    expects_anything: bool = False
    """Its input only has to reach the target. What the page makes of it is not judged."""


def unguarded_option(step: Step) -> str | None:
    """One that lets a write be sent twice, as it is written. Only a person may choose that."""
    if step.repeatable:
        return "repeatable: true"
    return "expect: anything" if step.expects_anything else None


def click_verb(click: Click) -> str:
    times = {2: "double_", 3: "triple_"}.get(click.count, "")
    return f"{times}{'' if click.button == 'left' else f'{click.button}_'}click"


def describe_action(action: Action) -> str:  # noqa: C901 - one flat case per action
    match action:
        case Goto(url):
            return f"goto {url}"
        case Go(direction):
            return f"go {direction}"
        case SwitchTab(text):
            return f'go on in the tab "{text}"'
        case SwitchUser(name):
            return f'go on as the user "{name}"'
        case Click(target):
            return f"{click_verb(action)} {target}"
        case Hover(target):
            return f"hover {target}"
        case Type(target, text):
            return f'type "{text}" into {target or "the focused field"}'
        case Toggle(target, on):
            return f"turn_{'on' if on else 'off'} {target}"
        case Select(target, option):
            return f'select "{option}" from {target}'
        case Press(keys):
            return f"press {keys}"
        case Upload(target, file):
            return f'upload "{Path(file).name}" into {target}'
        case Drag(target, to):
            return f"drag {target} to {to}"
        case Scroll(target):
            return f"scroll to {target}"
        case Screenshot(name):
            return f'screenshot "{name}"'
        case Read(target, variable):
            return f"read {target} as {variable}"
        case Wait(condition):
            return f"wait until {describe_condition(condition)}"
        case Pause(seconds):
            return f"pause {spell_duration(seconds)}"
        case Do(goal):
            return f'do "{goal}"'
        case UseTool(name, args):
            given = ", ".join(f'{key} "{value}"' for key, value in args.items())
            return f"tool {name} with {given}" if given else f"tool {name}"
        case Keystrokes(text):
            return f'type "{text}" at the cursor'
        case HoldKey(keys, seconds):
            return f"hold {keys} for {spell_duration(seconds)}"
        case Wheel(at, right, down):
            return f"turn the wheel by {right:g}, {down:g} at {Target(at=at)}"
        case MouseButton(at, down):
            return f"{'press' if down else 'release'} the mouse button at {Target(at=at)}"
        case _:
            assert_never(action)
