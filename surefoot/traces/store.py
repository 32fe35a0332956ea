"""Reading stored runs, whole or cut off by a kill or a full disk."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from surefoot.core.errors import InputError
from surefoot.core.page_log import PageLogEntry
from surefoot.core.results import ModelTurn, Result, StepResult
from surefoot.traces import layout, otlp
from surefoot.traces.layout import Frame, Header
from surefoot.traces.step_activity import StepActivity, by_step

NOT_RECORDED = "not_recorded"
"""The code of a step that the journal ends before. It may have been run all the same."""
SHAPE_ERRORS = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


@dataclass(frozen=True, slots=True)
class StoredRun:
    folder: Path
    header: Header
    result: Result
    """For a run that never finished: its finished steps, and the verdict `error`."""
    frames: tuple[Frame, ...]
    """In order of time."""
    finished: bool
    page_log: tuple[PageLogEntry, ...] = ()
    turns: tuple[ModelTurn, ...] = ()
    sources: Mapping[str, str] = field(default_factory=dict)
    """The steps as they were written, by location."""

    def activity(self) -> dict[int, StepActivity]:
        """By the number of each step that ran. 0 is the load of the first page."""
        return by_step(self.page_log, self.result.steps)


@dataclass(frozen=True, slots=True)
class StoredSpan:
    id: str
    parent: str | None
    name: str
    started_at: float
    ended_at: float
    attributes: dict[str, Any]
    failure: str | None


def is_run(folder: Path) -> bool:
    return (folder / layout.JOURNAL).is_file()


def read_run(folder: Path, journal: str = layout.JOURNAL) -> StoredRun:
    path = folder / journal
    header = Header(name=folder.resolve().name, run_id="", started_at=0.0)
    steps: list[StepResult] = []
    frames: list[Frame] = []
    page_log: list[PageLogEntry] = []
    turns: list[ModelTurn] = []
    sources: dict[str, str] = {}
    result: Result | None = None
    for index, (line, entry) in enumerate(entries(path)):
        try:
            if index == 0:
                check_format(entry, path)
                header = Header.model_validate(entry["run"])
            elif "step" in entry:
                steps.append(StepResult.model_validate(entry["step"]))
            elif "frame" in entry:
                frames.append(Frame.model_validate(entry["frame"]))
            elif "turn" in entry:
                turns.append(ModelTurn.model_validate(entry["turn"]))
            elif "sources" in entry:
                sources |= {place: str(text) for place, text in entry["sources"].items()}
            elif "result" in entry:
                result = Result.model_validate(entry["result"])
            elif key := next(filter(entry.__contains__, layout.PAGE_LOG_LINES), None):
                page_log.append(layout.PAGE_LOG_LINES[key].model_validate(entry[key]))
        except SHAPE_ERRORS as error:
            raise damaged(f"{path}:{line}", error) from None
    frames.sort(key=lambda frame: frame.at)
    ending = result or _interrupted(header, steps)
    return StoredRun(
        folder,
        header,
        ending,
        tuple(frames),
        result is not None,
        tuple(page_log),
        tuple(turns),
        sources,
    )


def read_spans(folder: Path) -> list[StoredSpan]:
    """In order of their start. A killed run lacks the spans that were still open."""
    path = folder / layout.SPANS
    spans: list[StoredSpan] = []
    for line, request in entries(path) if path.exists() else ():
        try:
            spans.extend(map(_stored_span, otlp.spans_in(request)))
        except SHAPE_ERRORS as error:
            raise damaged(f"{path}:{line}", error) from None
    return sorted(spans, key=lambda span: (span.started_at, -span.ended_at))


def read_frame(folder: Path, frame: Frame) -> bytes | None:
    return read_picture(folder, frame.file)


def read_picture(folder: Path, file: str) -> bytes | None:
    """None if it is gone. A stored run may come from anyone, so it can name no other file."""
    path = folder / file
    try:
        ours = layout.FRAME_FILE.fullmatch(file) and path.is_file()
        inside = ours and path.resolve().is_relative_to(folder.resolve())
        return path.read_bytes() if inside else None
    except OSError:
        return None


def check_format(document: Any, path: Path) -> None:
    found = document.get("format") if isinstance(document, dict) else None
    if type(found) is not int or found < 1:
        raise InputError(f'{path}: this was not written by Surefoot: it has no "format" number.')
    if found > layout.FORMAT:
        raise InputError(
            f"{path}: this is format {found}, and this release reads up to {layout.FORMAT}. "
            "Upgrade Surefoot to open it."
        )


def damaged(place: str, error: Exception) -> InputError:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc'])) or 'the record'}: {first['msg']}"
    elif isinstance(error, json.JSONDecodeError | UnicodeError):
        cause = "it is not JSON"
    else:
        cause = "it does not have the stored form"
    return InputError(f"{place}: this file is damaged ({cause}).")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} could not be read ({error.strerror or error}).") from None


def entries(path: Path) -> Iterator[tuple[int, Any]]:
    """Each line's number and value. A last line that was cut off is left out."""
    lines = read_bytes(path).splitlines(keepends=True)
    for number, line in enumerate(lines, 1):
        if not line.removeprefix(b"\xef\xbb\xbf").strip():
            continue
        try:
            yield number, json.loads(line)
        except (ValueError, RecursionError) as error:
            cut_off = line.startswith((b"{", b"\0")) and not line.endswith((b"\n", b"\r"))
            if not cut_off:
                raise damaged(f"{path}:{number}", error) from None


def _stored_span(span: dict[str, Any]) -> StoredSpan:
    status = span.get("status", {})
    return StoredSpan(
        id=span["spanId"],
        parent=None if span["name"] == "run" else span.get("parentSpanId"),  # That is a caller's.
        name=span["name"],
        started_at=int(span["startTimeUnixNano"]) / 1e9,
        ended_at=int(span["endTimeUnixNano"]) / 1e9,
        attributes=otlp.attributes_of(span),
        failure=status.get("message", "") if status.get("code") == 2 else None,
    )


def _interrupted(header: Header, steps: list[StepResult]) -> Result:
    last = max((step.number for step in steps), default=0)
    unknown = [
        StepResult(number=number, action=action, status="not_run", reason_code=NOT_RECORDED)
        for number, action in enumerate(header.plan, 1)
        if number > last
    ]
    ends = (s.started_at + s.duration_ms / 1000 for s in steps if s.started_at is not None)
    place = f"after step {last}" if last else "before any step had ended"
    return Result(
        name=header.name,
        verdict="error",
        reason=f"The run was interrupted {place}, and has no verdict.",
        reason_code="interrupted",
        advice="More may have been sent than was recorded. "
        "Check the app's state before you run this again.",
        duration_ms=round((max(ends, default=header.started_at) - header.started_at) * 1000),
        steps=(*steps, *unknown),
        run_id=header.run_id or None,
        source=header.source,
        started_at=header.started_at or None,
    )
