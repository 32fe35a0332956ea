"""When a field no longer holds what a step set: accept that, set it again, or stop."""

from dataclasses import dataclass
from enum import Enum, auto


class ChangedBy(Enum):
    LATER_INPUT = auto()
    OWN_INPUT = auto()
    """A timer or a reply that descends from the input which set the field."""
    PAGE = auto()
    UNKNOWN = auto()


class FieldAction(Enum):
    ACCEPT = auto()
    REFILL = auto()
    STOP = auto()


@dataclass(frozen=True, slots=True)
class FieldChange:
    by: ChangedBy
    is_reset: bool
    """It is empty, or back at its first value."""
    keeps_text: bool = False
    """All that was typed is still in it."""
    is_last_input: bool = True
    """No step has sent an input since."""
    stored: bool = False
    """Setting it sent a write or changed storage."""
    changed_content: bool = False
    """Setting it changed something else on the page."""
    shows_elsewhere: bool = False
    was_moved: bool = False
    """Setting it is what made its text show elsewhere, as a chip."""


def action_for(change: FieldChange) -> FieldAction:
    """A refill must be harmless if the guess is wrong, and so must going on without one."""
    if change.by is ChangedBy.LATER_INPUT or (change.keeps_text and not change.is_reset):
        return FieldAction.ACCEPT
    if change.by is ChangedBy.OWN_INPUT:
        if change.is_reset and (change.stored or change.was_moved):
            return FieldAction.ACCEPT  # The page took the value, as a scanner's field does.
        if not change.is_reset or change.changed_content:
            return FieldAction.STOP
    if change.by is ChangedBy.UNKNOWN and not (change.is_reset or change.is_last_input):
        return FieldAction.ACCEPT
    return FieldAction.STOP if change.stored or change.shows_elsewhere else FieldAction.REFILL
