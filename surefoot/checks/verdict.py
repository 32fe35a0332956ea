"""The verdict: a pure function of the steps, the rules and the state checks."""

from collections.abc import Sequence
from dataclasses import dataclass

from surefoot.core.results import CheckResult, RuleResult, StepResult, Verdict

SURFACE_LOST = "surface_lost"


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict
    reason: str | None = None
    reason_code: str | None = None
    advice: str | None = None
    failed_step: int | None = None


def state_decides(steps: Sequence[StepResult]) -> bool:
    """Whether the steps leave room for a pass: all done or excused, or the last unconfirmed."""
    if not steps:
        return True
    *earlier, last = steps
    open_end = last.status == "unconfirmed" and last.reason_code == "unconfirmed"
    return not any(step.stops_run for step in earlier) and (open_end or not last.stops_run)


def decide(
    steps: Sequence[StepResult],
    checks: Sequence[CheckResult],
    rules: Sequence[RuleResult] = (),
    *,
    false_before_last_step: bool = False,
) -> Decision:
    """`false_before_last_step`: a check, not of the page, read as false just before that step."""
    if not checks:
        return Decision("error", "There was no check to judge.", "nothing_to_judge")
    stopped = next((step for step in steps if step.stops_run), None)
    if stopped and not state_decides(steps):
        return _stopped_at(stopped)
    if broken := next((rule for rule in rules if not rule.holds), None):
        reason = f"{_where(broken)}the rule that {broken.rule} was broken: {broken.seen}."
        return Decision("failed", reason, "rule_broken", "The viewer shows the moment.")
    failure = _first_failure(checks)
    if stopped and failure and failure.verdict == "error":
        return Decision(
            "error", failure.reason, failure.reason_code, failure.advice, stopped.number
        )
    if stopped and (failure or not false_before_last_step):
        return _stopped_at(stopped)
    return failure or Decision("passed")


def _stopped_at(step: StepResult) -> Decision:
    state = {"unconfirmed": "is unconfirmed", "not_run": "was not run"}.get(step.status, "failed")
    reason = f"{_where(step)}step {step.number} ({step.action}) {state}"
    could_not_run = step.status == "not_run" or step.reason_code in (SURFACE_LOST, "cannot_run")
    return Decision(
        "error" if could_not_run else "failed",
        f"{reason}: {step.reason}." if step.reason else f"{reason}.",
        step.reason_code or step.status,
        step.advice,
        step.number,
    )


def _first_failure(checks: Sequence[CheckResult]) -> Decision | None:
    """A false check outranks an unreadable one: the run failed, whatever the other would say."""
    for check in checks:
        if check.holds is False:
            advice = (
                "Every step had its effect on the screen, so the app may have lost or refused "
                "the write. Look at the last step's requests in the trace."
            )
            problem = f"is false: expected {check.expected}; saw {check.seen}"
            return Decision("failed", _about(check, problem), "check_false", advice)
    for check in checks:
        if check.holds is None:
            problem = f"could not be read: {check.seen}"
            advice = "Make the evidence readable, and look at the app before you run this again."
            return Decision("error", _about(check, problem), "evidence_unreadable", advice)
    for check in checks:
        if check.must_change and check.held_before is not False:
            return _unchanged(check)
    return None


def _unchanged(check: CheckResult) -> Decision:
    if check.held_before:
        state = "already held"
        advice = "Reset the state first (`setup`), or use a value with ${RUN_ID} in it."
    else:
        state = "could not be read"
        then = check.seen_before or "the run ended on another page than it began on"
        advice = (
            f"What it held at the start is unknown: {then.rstrip('.')}. Make it readable from the "
            "start, or leave out `must_change` and use a value with ${RUN_ID} in it."
        )
    problem = f"must change, but {state} before the run"
    return Decision("failed", _about(check, problem), "check_unchanged", advice)


def _about(check: CheckResult, problem: str) -> str:
    return f"{_where(check)}the {check.kind} check of {check.subject} {problem.rstrip('.')}."


def _where(record: StepResult | CheckResult | RuleResult) -> str:
    return f"{record.location}: " if record.location else ""
