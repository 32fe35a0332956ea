"""Where a run first left the path of one that passed. It is a hint, and no part of a verdict."""

import re
from collections.abc import Iterable, Iterator

from surefoot.core.page_log import NetworkRequest
from surefoot.core.results import Record, StepResult
from surefoot.core.text import excerpt
from surefoot.traces import summary
from surefoot.traces.step_activity import StepActivity, by_position
from surefoot.traces.store import StoredRun

_LONGEST = 300
_VARYING = re.compile(
    r"https?://[^/\s]+|\d{4}-\d\d-\d\d[T ][\d:.]+|(?<=/)\d+(?![\w.])|(?<=:)\d{4,5}\b"
    r"|\b(?=[a-f-]*\d)[\da-f-]{8,}\b"
)
"""Origins, times, ids in paths and long numbers differ between any two runs."""


class RunDifference(Record):
    passed_at: float
    position: int | None = None
    """Of the step among those of the run, counted from 1."""
    place: str = ""
    subject: str = ""
    """Empty if nothing differs."""
    passed: str = ""
    failed: str = ""


def first_difference(passed: StoredRun, failed: StoredRun) -> RunDifference:
    passed_at = passed.header.started_at
    has_logs = bool(passed.page_log and failed.page_log)
    for (position, place, now), (_, _, then) in zip(
        _stages(failed, has_logs=has_logs), _stages(passed, has_logs=has_logs), strict=False
    ):
        for subject in now:
            old, new = _only_in(passed, then.get(subject, []), failed, now[subject])
            if old or new:
                return RunDifference(
                    passed_at=passed_at,
                    position=position,
                    place=place,
                    subject=subject,
                    passed=excerpt("; ".join(old), _LONGEST) or "none",
                    failed=excerpt("; ".join(new), _LONGEST) or "none",
                )
    return RunDifference(passed_at=passed_at)


def _only_in(
    one: StoredRun, its: Iterable[str], other: StoredRun, others: Iterable[str]
) -> tuple[list[str], list[str]]:
    """The facts of each run that the other lacks."""
    first, second = _by_lasting_part(one, its), _by_lasting_part(other, others)
    return (
        [text for key, text in first.items() if key not in second],
        [text for key, text in second.items() if key not in first],
    )


def _by_lasting_part(run: StoredRun, texts: Iterable[str]) -> dict[str, str]:
    run_id = run.header.run_id or "\0"
    return {_VARYING.sub("", text.replace(run_id, "")): text for text in texts}


def _stages(
    run: StoredRun, *, has_logs: bool
) -> Iterator[tuple[int | None, str, dict[str, list[str]]]]:
    """What happened at each, with causes before their effects."""
    steps = run.result.steps
    activity = by_position(run.page_log if has_logs else (), steps)
    yield None, "the first page", _errors(activity[0])
    for position, step in enumerate(steps, 1):
        facts = _facts(step, activity.get(position, StepActivity()))
        yield position, f"step {step.number}", facts
    checks = [f"{summary.check_name(c)}: {c.seen}" for c in run.result.checks]
    rules = [f"{rule.rule}: {'kept' if rule.holds else 'broken'}" for rule in run.result.rules]
    yield None, "the checks", {"the rules": rules, "what was stored": checks}


def _errors(activity: StepActivity) -> dict[str, list[str]]:
    """The browser asks for an icon when it likes."""
    refused = (
        r for r in activity.requests if r.went_wrong and not (r.input_at or r.kind == "other")
    )
    return {
        "uncaught exceptions": [thrown.text for thrown in activity.exceptions],
        "requests that failed": [f"{request} {_answer(request)}" for request in refused],
    }


def _facts(step: StepResult, activity: StepActivity) -> dict[str, list[str]]:
    caused = [request for request in activity.requests if request.input_at]
    sent = [request for request in caused if request.is_write and request.request_body]
    seen = f": {step.seen}" if step.seen and not step.succeeded else ""
    return {
        "the step itself": [step.action],
        **_errors(activity),
        "its requests": [f"{r} {_answer(r)}" for r in caused if r.is_write or r.went_wrong],
        "what it sent": [f"{request} {request.request_body}" for request in sent],
        "its outcome": ["done" if step.succeeded else step.status.replace("_", " ") + seen],
    }


def _answer(request: NetworkRequest) -> str:
    return f"answered {request.status}" if request.status else "got no answer"
