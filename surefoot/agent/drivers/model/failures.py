"""How a goal or a repair ends when it does not succeed, and what it may have left behind."""

from surefoot.agent.drivers.model.repairs import is_mendable
from surefoot.agent.drivers.model.step_group import StepGroup
from surefoot.agent.step_log import StepError
from surefoot.core.actions import Step
from surefoot.core.results import StepResult
from surefoot.core.text import excerpt

_ASK_AGAIN = "Correct the saved steps, or delete them so that the model is asked again."
_MOST_WRITES = 4


def left_to_the_checks(effort: str, last_words: str) -> StepError:
    """Of a goal with no expected change."""
    reason = f"the model ended its turn ({effort}), which proves nothing"
    advice = "With no `expect`, a check must go from false to true." + _quoted(last_words)
    return StepError("unconfirmed", reason, advice, status="unconfirmed")


def not_reached(group: StepGroup, last_words: str) -> StepError:
    reason = f"the model ended its turn, but {group.goal.seen}"
    advice = "The trace shows what it did." + _quoted(last_words)
    return with_writes(StepError("goal_not_reached", reason, advice), group)


def not_reached_by_replay(group: StepGroup) -> StepError:
    reason = f"its saved steps were played, but {group.goal.seen}"
    return with_writes(StepError("goal_not_reached", reason, _ASK_AGAIN), group)


def not_repaired(group: StepGroup, missed: StepResult, last_words: str) -> StepError:
    reason = f"{missed.reason}, and the model did not repair the step"
    advice = "Correct it by hand." + _quoted(last_words)
    return with_writes(StepError("not_found", reason, advice), group)


def saved_step_failed(group: StepGroup, step: Step, result: StepResult) -> StepError:
    # Not "unconfirmed", which lets the state decide: the steps after this one never ran.
    code = "goal_not_reached" if result.reason_code == "unconfirmed" else result.reason_code
    reason = f"its saved step at {step.location} ({result.action}) stopped: {result.reason}"
    heal = "Run with --heal to have it repaired. " if is_mendable(step, result) else ""
    stop = StepError(
        code or "failed", "; ".join([reason, *group.limits.blocked()]), heal + _ASK_AGAIN
    )
    if result.status == "unconfirmed":
        stop.status, stop.advice = "unconfirmed", f"{result.advice} {stop.advice}"
        return stop
    return with_writes(stop, group)


def with_writes(stop: StepError, group: StepGroup) -> StepError:
    """A goal that was given up halfway may have left something behind."""
    writes = [write for attempt in group.log.history for write in attempt.writes]
    stored = list(dict.fromkeys(write for write in writes if not write.startswith("GET ")))
    if stored:
        stop.status, stop.seen = "unconfirmed", stop.seen or stop.reason
        stop.reason += f"; {', '.join(stored[:_MOST_WRITES])} had been sent"
        stop.advice = f"Look at what the app stored before you run this again. {stop.advice}"
    return stop


def _quoted(last_words: str) -> str:
    said = excerpt(last_words, 300)
    return f' The model\'s last words, which decide nothing: "{said}"' if said else ""
