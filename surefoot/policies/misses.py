"""Which of an agent's missed steps are left out of the verdict."""

from surefoot.core.results import StepResult

_BEFORE_ANY_INPUT = frozenset(
    {"not_found", "ambiguous", "covered", "not_ready", "not_observable", "timed_out"}
    | {"state_unreadable", "unbound_variable", "second_write"}
)


def is_harmless_miss(result: StepResult) -> bool:
    """It stopped before any input, so the agent may simply try something else."""
    return not result.history and result.reason_code in _BEFORE_ANY_INPUT
