"""How to get something out of the way without committing the user to anything.

The names here only pick which control to try. A wrong pick is made harmless by the barrier, and
by leaving alone what the steps are working in.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from surefoot.core.inputs import Barrier, Input, KeyPress, PointerClick
from surefoot.core.keys import Chord
from surefoot.core.names import likeness, normalise
from surefoot.core.observation import ClickPoint, Overlay

MOST_OVERLAYS = 5
"""How many covers one step closes before it gives up."""

_THING = r"(?:dialog|modal|pop-?up|banner|window|overlay|message|notification|notice|panel|ad|tour)"
_CLOSES = re.compile(
    rf"[x×✕✖✗⨯╳❌]|(?:close|dismiss|hide)(?: (?:this |the )?(?:\w+ )?{_THING})?"
    r"|skip(?: for now| tour| the tour| intro)?"
)
_DECLINES = re.compile(
    r"not (?:right )?now|no,? thank(?:s| you)|(?:maybe |remind me |ask me )?later"
)
_NEEDED = r"(?:strictly )?(?:necessary|essential|required)(?: cookies)?"
# "Reject" and "Decline" commit to something anywhere else, as in an invitation.
_REFUSES_COOKIES = re.compile(
    r"(?:reject|decline|deny|refuse)(?: all)?(?: (?:optional|non-?essential|additional))?"
    rf"(?: cookies)?|(?:(?:use|accept|allow) )?(?:only {_NEEDED}|{_NEEDED} only)"
    r"|continue without (?:accepting|agreeing)"
)
# "Tracking" alone is not enough: parcels and working hours are tracked too.
_ABOUT_COOKIES = re.compile(
    r"cookie|your privacy|tracking (?:technolog|preference|consent)"
    r"|(?:allow|consent to|agree to) tracking",
    re.IGNORECASE,
)
_BARE_VERB = re.compile(r"close|hide|skip|reject|decline|deny|refuse")
_SPEAKS_OF_THE_SITE = re.compile(
    r"\bus(?:es?|ing)\b[^.]*\bcookies|cookie (?:pol|set|pref|con|not)|newsletter|subscribe", re.I
)


@dataclass(frozen=True, slots=True)
class Closer:
    """One way to try to close an overlay."""

    input: Input
    how: str

    @property
    def control(self) -> ClickPoint | None:
        gesture = self.input.gesture
        return gesture.on if isinstance(gesture, PointerClick) else None


def must_stay(overlay: Overlay) -> str | None:
    """Why this overlay is the scenario's business and not a popup, if it is."""
    if overlay.kind == "menu":
        return None
    # Consent sheets often call themselves alerts.
    if overlay.kind == "alert" and not _ABOUT_COOKIES.search(overlay.text):
        return "an alert is never closed unasked"
    if overlay.opened_by_step:
        return "a step opened it"
    return "a step worked in it" if overlay.used_by_step else None


def closers(overlay: Overlay, named: Sequence[str], *, has_barrier: bool) -> Iterator[Closer]:
    """The ways to close this overlay, best first. Only one that the scenario names may write."""
    for offered in overlay.controls:
        if any(likeness(name, offered.element.name) for name in named):
            yield _click(offered, None)
            return
    if must_stay(overlay):
        return
    if overlay.kind != "menu" and (control := _closing_control(overlay, has_barrier=has_barrier)):
        yield _click(control, Barrier.STRICT)
        # A banner may stay until it has heard that the server took the refusal.
        is_refusal = _fits(_DECLINES, control) or _ABOUT_COOKIES.search(overlay.text)
        if has_barrier and is_refusal:
            yield _click(control, Barrier.LENIENT)
        return
    # Escape may close a dialog beneath too. A bare layer is often a sign of work in progress.
    if not overlay.over_dialog and (overlay.kind != "layer" or overlay.controls):
        escape = KeyPress(Chord((), "Escape"))
        yield Closer(Input(escape, barrier=Barrier.STRICT), "Escape was pressed")
    if overlay.blank_spot:
        beside = Input(PointerClick(overlay.blank_spot), barrier=Barrier.STRICT)
        yield Closer(beside, "closed with a click beside it")


def _click(control: ClickPoint, barrier: Barrier | None) -> Closer:
    how = f'closed with "{control.element.name}"'
    return Closer(Input(PointerClick(control), barrier=barrier), how)


def _closing_control(overlay: Overlay, *, has_barrier: bool) -> ClickPoint | None:
    controls = [control for control in overlay.controls if not control.in_item]
    if not (has_barrier or _SPEAKS_OF_THE_SITE.search(overlay.text)):
        # Beside another answer, a bare "Close" or "Reject" may be about a ticket or an order.
        controls = [c for c in controls if not (_fits(_BARE_VERB, c) and _has_rival(c, overlay))]
    patterns = [_REFUSES_COOKIES] if _ABOUT_COOKIES.search(overlay.text) else []
    fitting = (c for p in (*patterns, _DECLINES, _CLOSES) for c in controls if _fits(p, c))
    return next(fitting, None)


def _has_rival(control: ClickPoint, overlay: Overlay) -> bool:
    others = (other.element for other in overlay.controls if other is not control)
    return any(other.role == "button" and len(other.name) > 1 for other in others)


def _fits(pattern: re.Pattern[str], control: ClickPoint) -> bool:
    return bool(pattern.fullmatch(normalise(control.element.name).rstrip(".!")))
