"""From what `page/record.js` reports to deeds."""

from surefoot.core import actions
from surefoot.core.geometry import Point
from surefoot.core.keys import parse_chord
from surefoot.core.recording import Aimed, PagePhrase, PageText, RecordedAction
from surefoot.core.targets import Target
from surefoot.tools.browser.wire import Wire

_BUTTONS: tuple[actions.Button, ...] = ("left", "middle", "right")


def decode_target(data: Wire) -> Target:
    return Target(
        names=tuple(data.get("names", ())),
        role=data.get("role"),
        inside=decode_target(data["inside"]) if "inside" in data else None,
        nth=data.get("nth"),
        test_id=data.get("testId"),
        css=data.get("css"),
        at=Point(**data["at"]) if "at" in data else None,
    )


def decode_lines(data: Wire) -> tuple[PagePhrase, ...]:
    return tuple(PagePhrase(**line) for line in data["lines"])


def decode_deed(data: Wire, before: PageText, now: float) -> RecordedAction | None:
    """None for a key that a scenario cannot press."""
    target = decode_target(data["targets"][0]) if "targets" in data else None
    action = _press(data["keys"]) if data["kind"] == "press" else _aimed(data, target or Target())
    if action is None:
        return None
    return RecordedAction(
        action=action,
        at=now,
        before=before,
        handle=data.get("handle"),
        needs_effect=data.get("needsEffect", False),
        secret_label=data["name"] if data.get("secret") else None,
        earlier=data.get("earlier"),
        in_filled_form=data.get("inFilledForm", False),
        field_with_focus=target if data["kind"] == "press" else None,
    )


def _press(keys: str) -> actions.Press | None:
    try:
        return actions.Press(str(parse_chord(keys)))
    except ValueError:
        return None


def _aimed(data: Wire, target: Target) -> Aimed:
    match data["kind"]:
        case "type":
            return actions.Type(target, data["text"])
        case "toggle":
            return actions.Toggle(target, data["on"])
        case "select":
            return actions.Select(target, data["option"])
        case "upload":
            return actions.Upload(target, data["file"])
        case "drag":
            return actions.Drag(target, decode_target(data["to"][0]))
        case "hover":
            return actions.Hover(target)
    button, modifiers = _BUTTONS[data.get("button", 0)], tuple(data.get("modifiers", ()))
    return actions.Click(target, button, modifiers=modifiers)
