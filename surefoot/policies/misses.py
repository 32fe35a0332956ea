"""Which of an agent's missed steps are left out of the verdict."""

from collections.abc import Sequence

from surefoot.core.actions import Go, Goto, Select, Step, Type
from surefoot.core.observation import Write
from surefoot.core.results import StepResult

_BEFORE_ANY_INPUT = frozenset(
    {"not_found", "ambiguous", "covered", "not_ready", "not_observable", "timed_out"}
    | {"state_unreadable", "unbound_variable", "second_write"}
)


def is_harmless_miss(result: StepResult) -> bool:
    """It stopped before any input, so the agent may simply try something else."""
    return not result.history and result.reason_code in _BEFORE_ANY_INPUT


def only_read(result: StepResult, last_writes: Sequence[Write]) -> bool:
    """A result names only the first requests of each input, so the last one's are given too."""
    named = [write for attempt in result.history for write in attempt.writes]
    reads = all(write.startswith(("GET ", "HEAD ", "OPTIONS ")) for write in named)
    return reads and all(write.only_reads for write in last_writes)


def did_nothing(result: StepResult) -> bool:
    stopped = all(attempt.delivery == "stopped" for attempt in result.history)
    return result.reason_code == "no_effect" or (result.reason_code == "not_delivered" and stopped)


def does_again(later: Step, missed: Step, *, is_next: bool) -> bool:
    """It makes the same input, gives the same field another value, or leaves the page at once."""
    match later.action, missed.action:
        case (Type(field), Type(earlier)) | (Select(field), Select(earlier)):
            return field == earlier and (field is not None or is_next)
        case Goto() | Go(), _:
            return is_next
    return later.action == missed.action
