"""What every form of a report says about a result, so that no form can leave a caveat out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from surefoot.core.results import Catch, CheckResult, MockResult, Result, StepResult

ALREADY_HELD = "already held before the run"
WEAKEST = "reads only the screen, the weakest evidence"
MODEL_NOTE = "Model's note (no part of the verdict)"
CATCH_TITLES = {
    "wrong_click": "Wrong click",
    "popup": "Popup",
    "wiped_field": "Wiped field",
    "held_back": "Unasked write",
}

CAUSE_TITLES = {
    "exception": "Exception",
    "request": "Request",
    "page_text": "Page says",
    "console": "Console error",
    "offers": "Page offers",
}


class SummaryLine(NamedTuple):
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


def duration(milliseconds: float) -> str:
    if milliseconds < 1000:
        return f"{milliseconds:.0f} ms"
    return f"{milliseconds / 1000:.1f} s"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def tally(results: Sequence[Result]) -> str:
    """Such as "3 passed, 1 failed, 1 error"."""
    counts = Counter(result.verdict for result in results)
    parts = [f"{counts[kind]:,} {kind}" for kind in ("passed", "failed") if counts[kind]]
    parts += [counted(counts["error"], "error")] if counts["error"] else []
    return ", ".join(parts) or "No scenario ran"


def count_already_held(results: Sequence[Result]) -> int:
    return sum(any(check.held_before for check in result.checks) for result in results)


def catch_fact(catch: Catch) -> SummaryLine:
    story = {
        "wrong_click": f"aimed at {catch.intended}, but {catch.found} was there",
        "popup": f"{catch.found} covered {catch.intended}",
        "wiped_field": f"the page undid {catch.intended}: {catch.found}",
        "held_back": f"{catch.intended} would have made {catch.found}",
    }[catch.kind]
    return SummaryLine(CATCH_TITLES[catch.kind], f"{story}; {outcome(catch)}")


def outcome(catch: Catch) -> str:
    of_click = {"stopped": "the click was stopped", "landed": "the click landed"}
    return of_click.get(catch.outcome, catch.outcome)


def catches(result: Result) -> Iterator[SummaryLine]:
    for step in result.steps:
        for label, text in map(catch_fact, step.catches):
            yield SummaryLine(f"{label} in step {step.number}", text)


def is_weak(check: CheckResult) -> bool:
    return check.weak or check.kind == "page"


def caveats(result: Result) -> Iterator[SummaryLine]:
    """What limits the worth of a verdict. These are shown for a pass too."""
    for number, check in enumerate(result.checks, 1):
        name = f"check {number} ({check_name(check)})"
        if check.held_before:
            proves = ", so it does not show that the run did anything" if check.holds else ""
            yield SummaryLine("Already held", f"{name} {ALREADY_HELD}{proves}")
        if is_weak(check):
            yield SummaryLine("Weak evidence", f"{name} {WEAKEST}")
    for write in result.open_writes:
        yield SummaryLine("Open write", f"{write} had no answer when the state was read")
    for step in result.steps if result.passed else ():
        if step.excused_because:
            yield SummaryLine(
                "Excused", f"step {step.number} ({step.action}): {step.excused_because}"
            )
        elif step.status == "unconfirmed":
            yield SummaryLine(
                "Unconfirmed", f"step {step.number} ({step.action}); the state decided"
            )
    for mock in result.mocks:
        yield from _about_mock(mock, is_finished=result.failed_step is None)
    for problem in result.teardown_failures:
        yield SummaryLine("Teardown failed", problem)
    if result.passed and result.advice:
        yield SummaryLine("Note", result.advice)


def _about_mock(mock: MockResult, *, is_finished: bool) -> Iterator[SummaryLine]:
    if mock.used:
        yield SummaryLine(
            "Mocked", f"{mock.request} was {mock.effect}, {counted(mock.used, 'time')}"
        )
    else:
        until = "" if is_finished else " before the run stopped"
        at = f" ({mock.location})" if mock.location else ""
        yield SummaryLine("Unused mock", f"{mock.request} took no request{until}{at}")
    if mock.on_reload:
        story = {
            "real": f"asked for {mock.request}, and got the server's own reply",
            "aborted": f"would have sent {mock.request}, which was aborted",
            "mocked": f"saw the mocked reply to {mock.request}, which is not stored state",
        }[mock.on_reload]
        yield SummaryLine("Mock in a check", f"a reload check {story}")


def causes(result: Result) -> Iterator[SummaryLine]:
    """One that came with another step than the failed one says so."""
    for cause in result.causes:
        when = f" in step {cause.step}" if cause.step else " on the first page"
        is_current = cause.kind == "page_text" or (cause.step or 0) == result.failed_step
        yield SummaryLine(CAUSE_TITLES[cause.kind] + ("" if is_current else when), cause.text)


def failure(result: Result) -> list[SummaryLine]:
    """Where a run went wrong, what was expected and seen, and what to try."""
    if result.passed:
        return []
    lines: list[tuple[str, object]] = []
    step = stopping_step(result)
    if step is not None:
        lines += [(f"Step {step.number}", step.action), ("At", step.location)]
        lines += [("Expected", step.expected), ("Seen", step.seen)]
    for number, check in enumerate(result.checks, 1):
        if not check.holds or (check.must_change and check.held_before is not False):
            lines += [(f"Check {number}", check_name(check)), ("At", check.location)]
            lines += [("Expected", check.expected), ("Seen", check.seen)]
            lines += [("Before", check.seen_before)]
    for rule in result.rules:
        if not rule.holds:
            lines += [("Broken rule", rule.rule), ("At", rule.location), ("Seen", rule.seen)]
    lines += causes(result)
    lines.append(("Try", result.advice or (step and step.advice)))
    return [SummaryLine(label, str(text)) for label, text in lines if text]


def details(result: Result) -> list[SummaryLine]:
    """Everything to say under a result's name and reason."""
    note = [SummaryLine(MODEL_NOTE, result.triage)] if result.triage else []
    return [*failure(result), *caveats(result), *note]


def stopping_step(result: Result) -> StepResult | None:
    numbered = (step for step in reversed(result.steps) if step.number == result.failed_step)
    return next(numbered, None)


def check_name(check: CheckResult) -> str:
    is_url = check.kind == "http" and check.subject.startswith("http")
    return check.subject if is_url else f"{check.kind} {check.subject}".strip()
