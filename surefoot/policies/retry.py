"""The retry table: when an input that missed may be sent once more."""

from dataclasses import dataclass
from enum import StrEnum

from surefoot.core.inputs import Delivery
from surefoot.core.observation import Capabilities, Effects

MOST_ATTEMPTS = 2
QUIET_SECONDS = 1.0
"""How long nothing must have reacted, so that a late handler has had time to attach."""


class RetryReason(StrEnum):
    """A row of the table that allows a retry."""

    NEVER_REACHED = "it never reached the target and sent no write"
    REPEATABLE = "the step is repeatable"
    STILL_UNSET = "the state still read as unset and no write was sent"
    NOTHING_REACTED = "nothing at all reacted"


@dataclass(frozen=True, slots=True)
class RetryEvidence:
    """What is known about an input whose expected change has not shown."""

    delivery: Delivery
    effects: Effects
    capabilities: Capabilities
    repeatable: bool | None
    seconds_since_input: float
    off_target: bool = False
    """Fresh looks agree that the point lies off the target."""
    still_unset: bool = False
    """The step sets a state, and fresh looks agree that it is not set."""

    @property
    def never_reached(self) -> bool:
        if self.delivery is Delivery.UNKNOWN:
            return self.off_target and not self.capabilities.all_effects and self.effects.quiet
        return self.delivery is not Delivery.REACHED

    @property
    def had_no_effect(self) -> bool:
        """Nothing can answer an input that nothing got."""
        if self.delivery is Delivery.STOPPED:
            return not self.effects.writes
        return not self.effects.lasting

    @property
    def wrote_elsewhere(self) -> bool:
        return self.delivery is Delivery.STRAYED and bool(self.effects.writes)

    @property
    def may_still_land(self) -> bool:
        """A surface that normally knows could not tell: the input timed out."""
        return self.delivery is Delivery.UNKNOWN and self.capabilities.all_effects


def retry_reason(miss: RetryEvidence) -> RetryReason | None:
    if miss.repeatable is False or miss.wrote_elsewhere:
        return None
    if miss.never_reached and miss.had_no_effect:
        return RetryReason.NEVER_REACHED
    if miss.repeatable:
        return RetryReason.REPEATABLE
    in_doubt = miss.may_still_land or (
        miss.capabilities.all_effects and bool(miss.effects.possible_reactions)
    )
    if miss.still_unset and miss.had_no_effect and not in_doubt:
        return RetryReason.STILL_UNSET
    if may_earn_retry_by_quiet(miss) and miss.seconds_since_input >= QUIET_SECONDS:
        return RetryReason.NOTHING_REACTED
    return None


def may_earn_retry_by_quiet(miss: RetryEvidence) -> bool:
    reached = miss.delivery is Delivery.REACHED
    return (
        reached and miss.capabilities.all_effects and miss.effects.quiet and miss.repeatable is None
    )
