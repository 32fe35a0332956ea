"""When an action would repeat a write that nothing has confirmed.

The retry table binds the executor. This binds a driver that asks for the same thing again.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urldefrag

from surefoot.core.geometry import Box
from surefoot.core.observation import Element, Write
from surefoot.policies.rejected_forms import Submit

ACTIVATE = "activate"
"""A click of any count, Enter and Space all work a control, so they are one kind of input."""
_BESIDE = 24


@dataclass(frozen=True, slots=True)
class InputKey:
    """An input, reduced to what decides whether another is the same."""

    kind: str
    elements: tuple[Element, ...] = ()
    """What it works. Enter in a field also works the form's button. Empty for a shortcut."""
    content: str | None = None
    """The text that goes with it. With other text it is another input."""
    url: str | None = None
    namesakes: bool = False
    """Other elements on the screen have the same role and name, as in the rows of a list."""


@dataclass(frozen=True, slots=True)
class UnconfirmedInput:
    """An input whose outcome no expected change has confirmed."""

    key: InputKey
    writes: tuple[Write, ...]
    unseen: bool = False
    """It may have stored something in a way that does not show as a write."""
    while_shown: bool = False
    """It is settled once its button has left the screen, as a dialog's does."""
    missed: bool = False
    submit: Submit | None = None
    """Set if the form that it may have sent was read."""


def refusal(unconfirmed: Iterable[UnconfirmedInput], key: InputKey) -> str | None:
    """Why the input must not be sent, if it must not."""
    for earlier in unconfirmed:
        if _may_have_stored(earlier, key.url) and repeats(earlier, key):
            on = f" on {earlier.key.elements[-1]}" if earlier.key.elements else ""
            sent = ", ".join(dict.fromkeys(map(str, earlier.writes[:3])))
            did = f"sent {sent}" if sent else "may have sent a write"
            return (
                f"an earlier action{on} {did}, and no expected change has confirmed it, "
                "so the same action is refused: it could write a second time"
            )
    return None


def may_commit(key: InputKey) -> bool:
    """For a surface that sees no writes. A menu, or a key of a calculator, stores nothing."""
    buttons = [element for element in key.elements if element.role == "button"]
    return any(sum(map(str.isalpha, button.name)) > 1 for button in buttons)


def repeats(earlier: UnconfirmedInput, key: InputKey) -> bool:
    old = earlier.key
    if key.kind == "goto":
        return any(write.url == key.content for write in earlier.writes)
    if old.kind != key.kind or _has_other_text(earlier, key):
        return False
    if not old.elements and not key.elements:
        return True
    pairs = [(before, now) for before in old.elements for now in key.elements]
    if any(before.handle == now.handle for before, now in pairs):
        return True
    is_same_screen = not _moved_on(earlier, key.url)
    return is_same_screen and any(_is_twin(*pair, namesakes=key.namesakes) for pair in pairs)


def _has_other_text(earlier: UnconfirmedInput, key: InputKey) -> bool:
    """Enter in another field, or after a write whose outcome is unknown, sends the form again."""
    old = earlier.key
    if old.content is None or key.content is None or old.content == key.content:
        return False
    if key.kind != ACTIVATE:
        return True
    was, now = old.elements[0], key.elements[0]
    is_unknown = any(
        write.failure or (write.status or 0) >= 500 or (write.open and earlier.missed)
        for write in earlier.writes
        if write.traced and not write.only_reads
    )
    return (was.handle == now.handle or was.name == now.name) and not is_unknown


def _may_have_stored(earlier: UnconfirmedInput, url: str | None) -> bool:
    """A GET can store too. It is let off when it only fed a list or led to another address."""
    if earlier.unseen or not all(write.only_reads for write in earlier.writes):
        return True
    return bool(earlier.writes) and earlier.key.kind == ACTIVATE and url == earlier.key.url


def _moved_on(earlier: UnconfirmedInput, url: str | None) -> bool:
    """The app took the write and went to another page, as a wizard does."""
    posted_to = {write.url for write in earlier.writes if not write.method.startswith("GET")}
    elsewhere = url is not None and _place(url) != _place(earlier.key.url or "")
    accepted = bool(earlier.writes) and all(write.accepted for write in earlier.writes)
    return accepted and elsewhere and urldefrag(url or "").url not in posted_to


def _place(url: str) -> str:
    return url.partition("?")[0]


def _is_twin(before: Element, now: Element, *, namesakes: bool) -> bool:
    """A page that draws itself anew replaces its elements, and may move them."""
    name = before.name or before.text
    if (before.role, name) != (now.role, now.name or now.text):
        return False
    if name and not namesakes:
        return True
    return _grown(before.box, 0 if name else _BESIDE).contains(now.box.center)


def _grown(box: Box, by: float) -> Box:
    return Box(box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by)
