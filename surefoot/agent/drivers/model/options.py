"""The choices that concern the model."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from surefoot.core.errors import InputError
from surefoot.core.protocols import Model
from surefoot.policies.budgets import Budget

Approver: TypeAlias = Callable[[str], bool | Awaitable[bool]]


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    model: Model | str | None = None
    """Text names a model of Claude, or as `openai:NAME` one behind Chat Completions."""
    heal: bool = False
    """Let the model repair a step whose target is gone."""
    budget: Budget = field(default_factory=Budget)
    client: object = None
    """Any client of the model's package, `anthropic` or `openai`, blocking or async."""
    approve: Approver | None = None
    """Gets each of the model's actions in words, before it is sent. Only True lets it go."""

    def __post_init__(self) -> None:
        if self.model is None or isinstance(self.model, str):
            return
        is_model = isinstance(self.model, Model) and isinstance(self.model.name, str)
        if not is_model or isinstance(self.model, type):
            raise InputError("`model` is a name, or an object with `name` and `respond`.")
        if self.client is not None:
            raise InputError("`client` goes with a model's name, not with a Model.")
