"""What the pages' scripts are given to draw. Unlike the stored files, this can change freely."""

import base64
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from surefoot.core.results import Result, StepResult
from surefoot.traces import layout, summary
from surefoot.traces.flakiness import COLUMNS, flakiness
from surefoot.traces.store import StoredRun, StoredSpan, read_frame, read_picture
from surefoot.traces.viewer.frame_index import FrameIndex, FrameMatch

_MOST_SPANS = 5000


def run_content(run: StoredRun, spans: Sequence[StoredSpan]) -> dict[str, Any]:
    result = run.result
    pictures = {frame.file: read_frame(run.folder, frame) for frame in run.frames}
    frames = [frame for frame in run.frames if pictures[frame.file]]
    index = FrameIndex(frames, result.steps)
    used: set[str] = set()

    def shown(found: FrameMatch | None) -> dict[str, Any] | None:
        if found is None:
            return None
        used.add(found.frame.file)
        return {**found.frame.model_dump(), "warning": found.warning}

    def step_content(step: StepResult) -> dict[str, Any]:
        content = step.model_dump()
        for attempt, drawn in zip(step.history, content["history"], strict=True):
            drawn["before"] = shown(index.before(attempt.acted_at))
            drawn["after"] = shown(index.after(attempt.ended_at, since=attempt.acted_at))
        for catch, drawn in zip(step.catches, content["catches"], strict=True):
            drawn["title"] = summary.CATCH_TITLES[catch.kind]
            drawn["outcome"] = summary.outcome(catch)
            drawn["shot"] = shown(index.before(catch.caught_at))
        if step.started_at is not None and not step.history:
            content["shot"] = shown(index.after(step.started_at + step.duration_ms / 1000))
        return content

    for file in (file for turn in run.turns for file in turn.images):
        pictures[file] = read_picture(run.folder, file)
        used.update([file] if pictures[file] else [])

    content = {
        **result.model_dump(exclude={"steps", "checks", "rules"}),
        "url": run.header.url,
        "startedAt": result.started_at or run.header.started_at,
        "failure": summary.failure(result),
        "caveats": list(summary.caveats(result)),
        "modelNote": summary.MODEL_NOTE,
        "steps": [step_content(step) for step in result.steps],
        "checks": [{**c.model_dump(), "weak": summary.is_weak(c)} for c in result.checks],
        "rules": [
            {**r.model_dump(), "shot": shown(index.nearest(r.broken_at)) if r.broken_at else None}
            for r in result.rules
        ],
        "named": [shown(FrameMatch(frame)) for frame in frames if frame.name is not None],
        "last": shown(FrameMatch(frames[-1])) if frames else None,
        "turns": [turn.model_dump() for turn in run.turns],
        "spans": [_span_content(span) for span in spans[:_MOST_SPANS]],
    }
    return {**content, "pictures": {file: _data_url(file, pictures[file]) for file in sorted(used)}}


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
        "reason": result.reason,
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
