"""Looks, steps and results, as the text that a client's model reads."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from surefoot.core.results import Result, StepResult
from surefoot.core.sweep_results import SweepReport
from surefoot.core.text import excerpt
from surefoot.mcp_server.advice import for_client
from surefoot.mcp_server.session import ActReply
from surefoot.policies.misses import is_harmless_miss
from surefoot.traces import layout, summary
from surefoot.traces.summary import SummaryLine
from surefoot.traces.sweep_report import tally

_MOST_RUNS = 150
_MOST_STEPS = 60
_LONGEST_READ = 20_000


def of_act(acted: ActReply) -> str:
    step = acted.result
    facts = _step_facts(step)
    if step.succeeded:  # The changes that follow say it better.
        told = ("Expected", "Seen") if any(it.label == "Writes" for it in facts) else ("Expected",)
        facts = [fact for fact in facts if fact.label not in told]
    complaints, changes = acted.changes.complaints, acted.changes.lines
    lines = [f"{step.status}: {excerpt(step.action, 2000)}", *complaints, *_indented(facts)]
    if acted.text_read is not None:
        lines.append(f"  Read: {excerpt(acted.text_read, _LONGEST_READ)}")
    if not step.succeeded:
        lines.append(_after_miss(acted))
    return "\n".join([*lines, *changes])


def _after_miss(acted: ActReply) -> str:
    step = acted.result
    if is_harmless_miss(step):
        return "No input was sent, and this step is left out of the run."
    if step.excused_because:
        return f"This miss does not count against the run: {step.excused_because}. Go on."
    correct = "If a form was rejected, correct a field and submit it again."
    if step.status != "unconfirmed":
        if acted.sees_writes:
            return f"This session cannot pass until a later step replaces this one. {correct}"
        return "This session can no longer pass. You can still look, and act."
    if acted.sees_writes:
        return (
            "Do not repeat it. If it worked, confirm it with a `wait` for what it brought up. "
            f"{correct} Otherwise call `finish` now, and the state checks decide."
        )
    return (
        "Do not repeat it. Call `finish` now and the state checks decide; "
        "after any further step, this session cannot pass."
    )


def of_result(result: Result) -> str:
    lines = [f"{result.verdict.upper()}: {result.name}"]
    lines += _indented([SummaryLine("Reason", result.reason)] if result.reason else [])
    lines += _indented([*summary.details(result), *summary.catches(result)])
    return "\n".join([*lines, f"Trace: {result.trace}"])


def of_trace(result: Result) -> str:
    """The result, then its steps. Of a long run, those just before its end."""
    reached = [step for step in result.steps if step.status != "not_run"]
    lines = [of_result(result), "Steps:"]
    if len(reached) > _MOST_STEPS:
        lines.append(f"  ({len(reached) - _MOST_STEPS} earlier steps are left out)")
    lines += [f"  {step.number}. {step.status}: {step.action}" for step in reached[-_MOST_STEPS:]]
    if skipped := len(result.steps) - len(reached):
        lines.append(f"  ({summary.counted(skipped, 'step')} not run)")
    lines.append("Checks:")
    for number, check in enumerate(result.checks, 1):
        state = {True: "holds", False: "false", None: "unreadable"}[check.holds]
        lines.append(f"  {number}. {state}: {summary.check_name(check)}: {check.seen}")
    return "\n".join(lines)


def of_runs(results: Sequence[Result], folder: Path) -> str:
    """The latest of a folder's runs."""
    return "\n".join(f"{it.verdict}: {folder / (it.trace or '')}" for it in results[-_MOST_RUNS:])


def of_stored_step(step: StepResult) -> str:
    lines = [f"Step {step.number} is {step.status}: {step.action}", *_indented(_step_facts(step))]
    for attempt in step.history:
        again = f", allowed since {attempt.retried_because}" if attempt.retried_because else ""
        on = f" on {attempt.element}" if attempt.element else ""
        lines.append(f"  Attempt {attempt.number}{on}{again}: {attempt.delivery}; {attempt.seen}")
    return "\n".join(lines)


def of_sweep(report: SweepReport) -> str:
    lines = [f"{report.verdict.upper()}: {tally(report)}"]
    for route in sorted(report.results, key=lambda route: route.passed):
        lines.append(f"{route.verdict} {route.name}{f': {route.reason}' if route.reason else ''}")
        lines += _indented(SummaryLine("Warning", each.seen) for each in route.warnings)
        lines += _indented([SummaryLine(summary.MODEL_NOTE, route.triage)] if route.triage else [])
    return "\n".join([*lines, f"Report: {Path(report.folder) / layout.PAGE}"])


def _step_facts(step: StepResult) -> list[SummaryLine]:
    writes = dict.fromkeys(write for attempt in step.history for write in attempt.writes)
    told = {
        "Expected": step.expected,
        "Seen": step.seen if step.seen != step.reason else None,
        "Reason": step.reason,
        "Writes": ", ".join(writes),
        "Retried": step.history[-1].retried_because if step.history else None,
        "Try": step.advice,
    }
    facts = [SummaryLine(label, text) for label, text in told.items() if text]
    facts += [SummaryLine("Note", note) for note in step.notes]
    return [*facts, *map(summary.catch_fact, step.catches)]


def _indented(facts: Iterable[SummaryLine]) -> list[str]:
    """One line each, so that a page's text cannot pose as a line of ours."""
    return [f"  {for_client(excerpt(str(fact), 2000))}" for fact in facts]
