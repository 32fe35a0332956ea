"""Temporal rules: statements about a whole run, between steps too."""

from dataclasses import dataclass
from typing import TypeAlias

from surefoot.core.actions import Location
from surefoot.core.conditions import Condition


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
