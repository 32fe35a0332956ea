"""The choices that concern the model."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from surefoot.policies.budgets import Budget

Approver: TypeAlias = Callable[[str], bool | Awaitable[bool]]


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    model: str | None = None
    heal: bool = False
    """Let the model repair a step whose target is gone."""
    budget: Budget = field(default_factory=Budget)
    client: Any = None
    """Any client of the `anthropic` package, blocking or async."""
    approve: Approver | None = None
    """Gets each of the model's actions in words, before it is sent. Only True lets it go."""
