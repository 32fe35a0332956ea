"""How to get something out of the way without committing the user to anything."""

import re
from collections.abc import Sequence

from surefoot.core.names import likeness, normalise
from surefoot.core.observation import Control, Cover

MOST_COVERS = 5
"""How many covers one step closes before it gives up."""

_THING = r"(?:dialog|modal|pop-?up|banner|window|overlay|message|notification|notice|panel|ad|tour)"
_CLOSES = re.compile(
    rf"[x×✕✖✗⨯╳❌]|(?:close|dismiss|hide)(?: (?:this |the )?(?:\w+ )?{_THING})?"
    r"|not (?:right )?now|no,? thank(?:s| you)|(?:maybe |remind me |ask me )?later"
    r"|skip(?: for now| tour| the tour| intro)?"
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


def must_stay(cover: Cover, *, closed_any: bool) -> str | None:
    """Why this cover is the scenario's business and not a popup, if it is."""
    # Consent sheets often call themselves alerts.
    if cover.kind == "alert" and not _ABOUT_COOKIES.search(cover.text):
        return "an alert is never closed unasked"
    # After a cover was closed, the "last action" is that closing and not the last step.
    if cover.opened_by_last_action and cover.kind != "menu" and not closed_any:
        return "the last step opened it"
    return None


def closing_control(cover: Cover, named: Sequence[str], *, closed_any: bool) -> Control | None:
    """A control that the scenario names, else one that commits to nothing."""
    for control in cover.controls:
        if any(likeness(name, control.element.name) for name in named):
            return control
    if must_stay(cover, closed_any=closed_any) or cover.kind == "menu":
        return None
    patterns = [_REFUSES_COOKIES, _CLOSES] if _ABOUT_COOKIES.search(cover.text) else [_CLOSES]
    for pattern in patterns:
        for control in cover.controls:
            if pattern.fullmatch(normalise(control.element.name).rstrip(".!")):
                return control
    return None


def may_press_escape(cover: Cover, *, closed_any: bool) -> bool:
    """A bare layer is often a sign of work in progress, which Escape might cancel."""
    if must_stay(cover, closed_any=closed_any):
        return False
    return cover.kind != "layer" or (bool(cover.controls) and not cover.over_dialog)
