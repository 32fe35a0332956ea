"""Adding a model's note to verdicts that are already made and stored."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from surefoot.agent import triage
from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.core.errors import InputError
from surefoot.core.messages import ModelResponse
from surefoot.core.results import Result
from surefoot.core.secrets import Secrets
from surefoot.core.sweep_results import RouteResult, SweepReport
from surefoot.core.text import excerpt
from surefoot.traces import summary
from surefoot.traces.store import read_frame, read_run

MOST_ROUTES = 10
_MOST_STEPS = 15
_MOST_LINES = 80


async def note_on_run(
    result: Result, folder: Path | None, secrets: Secrets, options: ModelOptions
) -> ModelResponse | None:
    """`result` is redacted, and secrets are covered in the stored frames."""
    if result.verdict != "failed" or not triage.is_on():
        return None
    lines = [f"Scenario: {result.name}", f"Reason: {result.reason}"]
    lines += map(str, (*summary.details(result), *summary.catches(result)))
    for step in [step for step in result.steps if step.status != "not_run"][-_MOST_STEPS:]:
        writes = ", ".join(write for attempt in step.history for write in attempt.writes)
        lines.append(
            f"Step {step.number}, {step.status}: {step.action}; sent {writes or 'nothing'}"
        )
    return await _note(lines, _last_frame(folder), secrets, options)


async def with_route_notes(report: SweepReport, secrets: Secrets) -> SweepReport:
    """The same report if there is nothing to add. All notes share one deadline."""
    failed = [route for route in report.results if route.verdict == "failed"][:MOST_ROUTES]
    if not failed or not triage.is_on():
        return report
    notes = await asyncio.gather(*(_note_on_route(r, Path(report.folder), secrets) for r in failed))
    noted = {id(route): note for route, note in zip(failed, notes, strict=True) if note}
    results = tuple(r.model_copy(update={"triage": noted.get(id(r))}) for r in report.results)
    return report.model_copy(update={"results": results}) if noted else report


async def _note_on_route(route: RouteResult, folder: Path, secrets: Secrets) -> str | None:
    lines = [f"Route: {route.name}", f"Reason: {route.reason}", *route.notes]
    lines += [
        f"Check {check.kind} at {check.viewport}: expected {check.expected}; saw {check.seen}"
        for check in route.checks
        if not check.holds
    ]
    picture = None
    if route.views and not secrets:  # A sweep's pictures do not cover secrets.
        with suppress(OSError):
            picture = (folder / route.views[0].screenshot).read_bytes()
    note = await _note(lines, picture, secrets, ModelOptions())
    return note.text if note else None


async def _note(
    lines: list[str], picture: bytes | None, secrets: Secrets, options: ModelOptions
) -> ModelResponse | None:
    evidence = "\n".join(excerpt(secrets.redact(line), 600) for line in lines[:_MOST_LINES])
    evidence = evidence.encode(errors="replace").decode()
    note = await triage.explain(evidence, picture, options.model, options.client)
    return note and replace(note, text=secrets.redact(note.text))


def _last_frame(folder: Path | None) -> bytes | None:
    with suppress(InputError):
        if folder and (frames := read_run(folder).frames):
            return read_frame(folder, frames[-1])
    return None
