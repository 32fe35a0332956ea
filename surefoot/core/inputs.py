"""The input that a surface can send, and what it can tell about its delivery."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from surefoot.core.actions import Button, DialogAnswer, Direction, RawAction
from surefoot.core.keys import Chord
from surefoot.core.observation import ClickPoint, Element


@dataclass(frozen=True, slots=True)
class Navigate:
    url: str


@dataclass(frozen=True, slots=True)
class MoveInHistory:
    """Never sends a form again. Only a browser of Surefoot's gets this."""

    direction: Direction


@dataclass(frozen=True, slots=True)
class PointerClick:
    on: ClickPoint
    button: Button = "left"
    count: int = 1
    modifiers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PointerMove:
    on: ClickPoint


@dataclass(frozen=True, slots=True)
class PointerDrag:
    on: ClickPoint
    to: ClickPoint


@dataclass(frozen=True, slots=True)
class EnterText:
    """Focus the field and put this text in place of its own. Never presses Enter to submit."""

    on: ClickPoint
    text: str
    other_way: bool = False
    """The usual way failed: use keys in place of one insertion, or the reverse."""


@dataclass(frozen=True, slots=True)
class KeyPress:
    chord: Chord


@dataclass(frozen=True, slots=True)
class ChooseOption:
    """For a `native_list` only. Any other list is worked with clicks."""

    on: ClickPoint
    option: str


@dataclass(frozen=True, slots=True)
class AttachFile:
    on: ClickPoint
    file: str


@dataclass(frozen=True, slots=True)
class Raw:
    """Sent as it is, to whatever is under the point or has the focus."""

    action: RawAction


Gesture: TypeAlias = (
    Navigate
    | MoveInHistory
    | PointerClick
    | PointerMove
    | PointerDrag
    | EnterText
    | KeyPress
    | ChooseOption
    | AttachFile
    | Raw
)


class Barrier(StrEnum):
    """How the writes that descend from an input are held back."""

    STRICT = "strict"
    """A request fails as a network error, and nothing that the browser had stored changes."""
    LENIENT = "lenient"
    """A request gets an empty success, though it is never sent. The browser's stores may change."""


@dataclass(frozen=True, slots=True)
class Input:
    gesture: Gesture
    dialog: DialogAnswer | None = None
    """How to answer a native dialog. One that was not announced is dismissed."""
    unchanged: tuple[Element, ...] = ()
    """Fields just read. A surface that can stops the input if one has changed since."""
    barrier: Barrier | None = None
    """No step asked for this input, so a surface that can holds back the writes that it causes."""


class Delivery(StrEnum):
    REACHED = "reached"
    """The target got the whole gesture."""
    PRESSED = "pressed"
    """The target got the press, but was gone or covered before the click."""
    STOPPED = "stopped"
    """Nothing got it: it was stopped on its way to the wrong element, or never sent."""
    STRAYED = "strayed"
    """Another element got it."""
    UNKNOWN = "unknown"
    """The surface cannot tell, or the input timed out and may still land."""


@dataclass(frozen=True, slots=True)
class InputResult:
    delivery: Delivery
    intercepted_by: str | None = None
    """What stood in the target's place, in words. With one, this is a wrong-click catch."""
    problem: str | None = None
    """Why the gesture could not be made, such as an option that the list lacks."""
    status: int | None = None
    """The HTTP status of a navigation."""
    number: int = 0
    """Rises with each input, on a surface that gives `Element.changed_by`."""
