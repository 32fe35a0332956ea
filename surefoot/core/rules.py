"""Temporal rules: statements about a whole run, between steps too."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias, assert_never

from surefoot.core.actions import Location
from surefoot.core.clock import spell_duration
from surefoot.core.conditions import Condition, describe_condition
from surefoot.core.observation import Observation


@dataclass(frozen=True, slots=True)
class Never:
    condition: Condition
    location: Location | None = None


@dataclass(frozen=True, slots=True)
class Always:
    condition: Condition
    location: Location | None = None


@dataclass(frozen=True, slots=True)
class Eventually:
    condition: Condition
    within: float
    after: str | None = None
    """A step's id. None counts from the first navigation."""
    location: Location | None = None


Rule: TypeAlias = Never | Always | Eventually


@dataclass(frozen=True, slots=True)
class TimelineSample:
    """How one tab stood from this time until its next moment."""

    at: float
    seen: Observation
    """Its effects are those that are new at this moment."""
    tab: int = 0
    in_front: bool = True
    """The run was going on in this tab."""
    document: str = ""
    """Changes when the tab loads a page, even the same one again."""


@dataclass(frozen=True, slots=True)
class Timeline:
    samples: Sequence[TimelineSample]
    """In order of time."""
    started_at: float
    ended_at: float
    noisy: bool = False
    """One moment alone may have missed something that was there."""


def describe_rule(rule: Rule) -> str:
    """A clause that can follow "the rule that"."""
    condition = describe_condition(rule.condition)
    match rule:
        case Never():
            return f"never ({condition})"
        case Always():
            return f"always ({condition})"
        case Eventually(_, within, after):
            start = f'step "{after}"' if after else "the start"
            return f"{condition} within {spell_duration(within)} of {start}"
        case _:
            assert_never(rule)


class TimelineSource(Protocol):
    """A source of moments."""

    async def catch_up(self) -> None:
        """When this returns, the timeline reaches to now."""
