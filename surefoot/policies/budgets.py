"""How much a model may spend on one goal."""

from dataclasses import dataclass

from surefoot.core.clock import spell_duration
from surefoot.core.errors import InputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Budget:
    """For each `do` step, and for each repair."""

    turns: int = 50
    tokens: int = 2_000_000
    """Input, cached or not, and output, summed over the turns."""
    seconds: float = 600.0

    def __post_init__(self) -> None:
        for name in ("turns", "tokens", "seconds"):
            value = getattr(self, name)
            if isinstance(value, bool) or not isinstance(value, int | float) or not value > 0:
                raise InputError(f"The budget's {name} must be a number above 0, not {value!r}.")


def spent(budget: Budget, *, turns: int = 0, tokens: int = 0, seconds: float = 0) -> str | None:
    """The part of the budget that is used up, in words."""
    if turns >= budget.turns:
        return f"{budget.turns} turns"
    if tokens >= budget.tokens:
        return f"{budget.tokens} tokens"
    return spell_duration(budget.seconds) if seconds >= budget.seconds else None
