"""What the pages' scripts are given to draw. Unlike the stored files, this can change freely."""

import base64
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from surefoot.core.results import Result, StepResult
from surefoot.traces import layout, summary
from surefoot.traces.difference import first_difference
from surefoot.traces.flakiness import COLUMNS, flakiness
from surefoot.traces.last_pass import last_pass
from surefoot.traces.step_activity import StepActivity, by_position
from surefoot.traces.store import StoredRun, StoredSpan, read_frame, read_picture
from surefoot.traces.stored_snapshots import read_snapshots
from surefoot.traces.viewer.moments import Moments

_MOST_SPANS = 5000
_SUITE_FILES = (layout.JOBS, layout.REPORT)


def run_content(run: StoredRun, spans: Sequence[StoredSpan]) -> dict[str, Any]:
    result = run.result
    pictures = {frame.file: read_frame(run.folder, frame) for frame in run.frames}
    frames = [frame for frame in run.frames if pictures[frame.file]]
    moments = Moments(frames, read_snapshots(run.folder), result.steps)
    activity = by_position(run.page_log, result.steps)
    causes = list(summary.causes(result))
    passed = last_pass(run) if result.verdict == "failed" else None
    for file in (file for turn in run.turns for file in turn.images):
        pictures[file] = read_picture(run.folder, file)
        moments.files.update([file] if pictures[file] else [])

    content = {
        **result.model_dump(exclude={"steps", "checks", "rules"}),
        "reason": _headline(result),
        "url": run.header.url,
        "startedAt": result.started_at or run.header.started_at,
        "causes": causes,
        "failure": [line for line in summary.failure(result) if line not in causes],
        "difference": passed and first_difference(passed, run).model_dump(),
        "caveats": list(summary.caveats(result)),
        "modelNote": summary.MODEL_NOTE,
        "inSuite": any((run.folder / ".." / file).exists() for file in _SUITE_FILES),
        "load": _activity_content(activity[0]) if run.page_log else None,
        "steps": [
            {
                **_step_content(step, moments),
                "sourceText": run.sources.get(str(step.location)),
                "activity": _activity_content(activity[at]) if at in activity else None,
            }
            for at, step in enumerate(result.steps, 1)
        ],
        "checks": [{**c.model_dump(), "weak": summary.is_weak(c)} for c in result.checks],
        "rules": [
            {**r.model_dump(), "shot": moments.rule_broken(r.broken_at) if r.broken_at else None}
            for r in result.rules
        ],
        "named": [moments.picture(frame) for frame in frames if frame.name is not None],
        "last": moments.last(),
        "turns": [turn.model_dump() for turn in run.turns],
        "spans": [_span_content(span) for span in spans[:_MOST_SPANS]],
        "snapshots": moments.packed_snapshots(),
    }
    used = sorted(moments.files)
    return {**content, "pictures": {file: _data_url(file, pictures[file]) for file in used}}


def _step_content(step: StepResult, moments: Moments) -> dict[str, Any]:
    content = step.model_dump()
    for attempt, drawn in zip(step.history, content["history"], strict=True):
        drawn["before"] = moments.before(attempt.acted_at)
        drawn["after"] = moments.after(attempt)
    for catch, drawn in zip(step.catches, content["catches"], strict=True):
        drawn["title"] = summary.CATCH_TITLES[catch.kind]
        drawn["outcome"] = summary.outcome(catch)
        drawn["shot"] = moments.before(catch.caught_at)
    if step.started_at is not None and not step.history:
        times = step.started_at, step.started_at + step.duration_ms / 1000
        content["shot"] = moments.end_of(*times)
        content["beforeSearch"] = moments.before_search(*times)
    return content


def _activity_content(activity: StepActivity) -> dict[str, Any]:
    requests = [{**each.model_dump(), "wentWrong": each.went_wrong} for each in activity.requests]
    return {**activity.model_dump(exclude={"requests"}), "requests": requests}


def _headline(result: Result) -> str | None:
    """The reason without the path that it starts with."""
    locations = {step.location for step in result.steps} | {c.location for c in result.checks}
    locations |= {rule.location for rule in result.rules}
    for place in (f"{location}: " for location in locations if location):
        if result.reason and result.reason.startswith(place):
            rest = result.reason.removeprefix(place)
            return rest[:1].upper() + rest[1:]
    return result.reason


def suite_content(
    results: Sequence[Result], generated_at: str, *, finished: bool
) -> dict[str, Any]:
    return {
        "tally": summary.tally(results),
        "generatedAt": generated_at,
        "finished": finished,
        "rows": [_row(result) for result in results],
        "repeatColumns": COLUMNS,
        "repeats": [row.cells for row in flakiness(results)],
    }


def _row(result: Result) -> dict[str, Any]:
    kinds = [catch.kind for step in result.steps for catch in step.catches]
    row = {
        "name": result.name,
        "verdict": result.verdict,
        "reason": _headline(result),
        "cause": next(summary.causes(result), None),
        "ms": result.duration_ms,
        "steps": [step.status for step in result.steps],
        "catches": [summary.CATCH_TITLES[kind] for kind in kinds],
        "wrongClick": "wrong_click" in kinds,
        "caveats": list(summary.caveats(result)),
        "note": result.triage and summary.SummaryLine(summary.MODEL_NOTE, result.triage),
        "tags": result.tags,
        "source": result.source,
        "link": result.trace and _link(result.trace),
    }
    return {key: value for key, value in row.items() if value}


def _link(trace: str) -> str:
    """Always a path below the page, whatever a stored report says."""
    parts = [part for part in trace.split("/") if part not in ("", ".", "..")]
    return "./" + quote("/".join([*parts, layout.PAGE]), errors="replace")


def _span_content(span: StoredSpan) -> dict[str, Any]:
    return {
        "id": span.id,
        "parent": span.parent,
        "name": span.name,
        "from": span.started_at,
        "to": span.ended_at,
        "attributes": span.attributes,
        "failure": span.failure,
    }


def _data_url(file: str, data: bytes | None) -> str:
    kind = "png" if file.endswith(".png") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(data or b'').decode()}"
