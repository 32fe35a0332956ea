"""How a goal or a repair ends when it does not succeed, and what it may have left behind."""

from surefoot.agent.claude.errand import Errand
from surefoot.agent.claude.repairs import is_mendable
from surefoot.agent.stage import Stop
from surefoot.agent.steplog import StepLog
from surefoot.core.actions import Step
from surefoot.core.results import StepResult
from surefoot.core.text import excerpt

_ASK_AGAIN = "Correct the saved steps, or delete them so that the model is asked again."
_MOST_WRITES = 4


def left_to_the_checks(effort: str, last_words: str) -> Stop:
    """Of a goal with no expected change."""
    reason = f"the model ended its turn ({effort}), which proves nothing"
    advice = "With no `expect`, a check must go from false to true." + _quoted(last_words)
    return Stop("unconfirmed", reason, advice, status="unconfirmed")


def not_reached(errand: Errand, last_words: str) -> Stop:
    reason = f"the model ended its turn, but {errand.goal.seen}"
    advice = "The trace shows what it did." + _quoted(last_words)
    return with_writes(Stop("goal_not_reached", reason, advice), errand)


def not_reached_by_replay(errand: Errand) -> Stop:
    reason = f"its saved steps were played, but {errand.goal.seen}"
    return with_writes(Stop("goal_not_reached", reason, _ASK_AGAIN), errand)


def not_repaired(errand: Errand, missed: StepResult, last_words: str) -> Stop:
    reason = f"{missed.reason}, and the model did not repair the step"
    advice = "Correct it by hand." + _quoted(last_words)
    return with_writes(Stop("not_found", reason, advice), errand)


def saved_step_failed(errand: Errand, step: Step, result: StepResult) -> Stop:
    # Not "unconfirmed", which lets the state decide: the steps after this one never ran.
    code = "goal_not_reached" if result.reason_code == "unconfirmed" else result.reason_code
    reason = f"its saved step at {step.location} ({result.action}) stopped: {result.reason}"
    heal = "Run with --heal to have it repaired. " if is_mendable(step, result) else ""
    stop = Stop(code or "failed", "; ".join([reason, *errand.limits.blocked()]), heal + _ASK_AGAIN)
    if result.status == "unconfirmed":
        stop.status, stop.advice = "unconfirmed", f"{result.advice} {stop.advice}"
        return stop
    return with_writes(stop, errand)


def broken_off(log: StepLog, code: str, reason: str) -> Stop:
    if not log.history:
        return Stop(code, reason, "This step sent no input.")
    advice = "Some of its inputs were sent. See what the app stored before you run this again."
    return Stop(code, reason, advice, status="unconfirmed")


def with_writes(stop: Stop, errand: Errand) -> Stop:
    """A goal that was given up halfway may have left something behind."""
    writes = [write for attempt in errand.log.history for write in attempt.writes]
    stored = list(dict.fromkeys(write for write in writes if not write.startswith("GET ")))
    if stored:
        stop.status, stop.seen = "unconfirmed", stop.seen or stop.reason
        stop.reason += f"; {', '.join(stored[:_MOST_WRITES])} had been sent"
        stop.advice = f"Look at what the app stored before you run this again. {stop.advice}"
    return stop


def _quoted(last_words: str) -> str:
    said = excerpt(last_words, 300)
    return f' The model\'s last words, which decide nothing: "{said}"' if said else ""
