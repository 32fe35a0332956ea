"""Keeps the evidence of one run on disk as it happens."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path

from opentelemetry.sdk.trace import TracerProvider

from surefoot.core.actions import describe_action
from surefoot.core.clock import Clock
from surefoot.core.errors import SurefootError
from surefoot.core.messages import MessageImage
from surefoot.core.observation import ScreenImage
from surefoot.core.page_log import PageLogEntry
from surefoot.core.protocols import Attributes, Span
from surefoot.core.results import ModelTurn, Record, Result, StepResult, Usage
from surefoot.core.rules import TimelineSample
from surefoot.core.scenario import Scenario
from surefoot.core.urls import hide_password
from surefoot.traces import layout
from surefoot.traces.files import Journal, refusal, slug, write_whole
from surefoot.traces.frame_buffer import FrameBuffer
from surefoot.traces.last_pass import set_aside
from surefoot.traces.layout import Frame, Header, json_line
from surefoot.traces.snapshot_log import SnapshotLog
from surefoot.traces.source_lines import read_sources
from surefoot.traces.spans import RunTrace
from surefoot.traces.viewer import run_page

_FRAMES_SECONDS = 3.0


@cache
def _frame_writer(process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it needs its own."""
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix="surefoot-frames")


class RunRecorder:
    """A `core.protocols.Tracer`. With no folder it only feeds a collector."""

    def __init__(self, folder: Path | None, scenario: Scenario, run_id: str, clock: Clock) -> None:
        self.problem: str | None = None
        """Why the stored run is incomplete: the first write that the disk refused."""
        self.usage: Usage | None = None
        self._folder = folder
        self._secrets = scenario.secrets
        self._clock = clock
        self._frame_buffer = FrameBuffer(self._store_frame)
        self._frames = 0
        self._last_write: Future[None] | None = None
        self._journal = Journal(folder / layout.JOURNAL, self._refused) if folder else None
        self._timeline = Journal(folder / layout.TIMELINE, self._refused) if folder else None
        spans = Journal(folder / layout.SPANS, self._refused) if folder else None
        self._trace = RunTrace(spans, scenario.secrets, clock)
        self.snapshots: SnapshotLog | None = None
        if folder is not None:
            snapshots = Journal(folder / layout.SNAPSHOTS, self._refused)
            self.snapshots = SnapshotLog(snapshots, scenario.secrets.redact, clock)
            self._begin(folder, scenario, run_id)

    @property
    def tracer_provider(self) -> TracerProvider:
        """Spans that a library opens on this, inside one of ours, join the run's trace."""
        return self._trace.provider

    @contextlib.contextmanager
    def span(self, name: str, attributes: Attributes) -> Iterator[Span]:
        if name == "act":
            self._mark()
        with self._trace.span(name, attributes) as span:
            yield span
        if name in ("act", "attempt"):
            self._mark()

    def frame(self, picture: ScreenImage) -> None:
        if self.snapshots is not None:
            self.snapshots.keep()  # A catch takes a picture.
            self._frame_buffer.add(picture)

    def keep(self, name: str, picture: ScreenImage) -> None:
        self._store_frame(picture, self._secrets.redact(name))

    def want_frame(self, at: float) -> None:
        """Store the picture of a moment that is gone before any step reports it."""
        self._frame_buffer.want(at, also_next=True, trouble=True)

    def sample(self, sample: TimelineSample, truths: Sequence[bool | None]) -> None:
        """`truths`: whether the condition of each rule held then."""
        if self._timeline is not None:
            url, loading = self._secrets.redact(sample.seen.url or ""), sample.seen.loading
            line = {"at": sample.at, "tab": sample.tab, "url": url, "loading": loading}
            self._timeline.append(json_line({**line, "holds": truths}))

    def step(self, result: StepResult) -> None:
        self._trace.flush()
        self._append("step", result)
        if self.snapshots is not None:
            self.snapshots.end_step()
        trouble = bool(result.catches) or not result.succeeded or result.attempts > 1
        for attempt in result.history:
            self._frame_buffer.want(attempt.acted_at, trouble=trouble)
            self._frame_buffer.want(attempt.ended_at, also_next=True, trouble=trouble)
        for catch in result.catches:
            self._frame_buffer.want(catch.caught_at, trouble=True)
        if result.started_at is not None and not (result.history and result.succeeded):
            ended_at = result.started_at + result.duration_ms / 1000
            self._frame_buffer.want(ended_at, also_next=True, trouble=trouble)

    def page_log(self, entry: PageLogEntry) -> None:
        kinds = layout.PAGE_LOG_LINES.items()
        self._append(next(key for key, kind in kinds if isinstance(entry, kind)), entry)

    def turn(self, turn: ModelTurn, images: Sequence[MessageImage]) -> None:
        self.count_call(turn.input_tokens, turn.output_tokens)
        files = filter(None, map(self._store_image, images))
        self._append("turn", turn.model_copy(update={"images": tuple(files)}))

    def count_call(self, input_tokens: int, output_tokens: int) -> None:
        before = self.usage or Usage(calls=0, input_tokens=0, output_tokens=0)
        self.usage = Usage(
            calls=before.calls + 1,
            input_tokens=before.input_tokens + input_tokens,
            output_tokens=before.output_tokens + output_tokens,
        )

    def finish(self, result: Result) -> None:
        """Store the result and write the run's page. Call it after the root span has closed."""
        for rule in result.rules:
            if rule.broken_at is not None:
                self._frame_buffer.want(rule.broken_at, also_next=True, trouble=True)
        self._frame_buffer.close()
        self._trace.flush()
        self._store_evidence(result)
        self._append("result", result)
        if self._folder is None:
            return
        if self._last_write is not None:
            wait([self._last_write], _FRAMES_SECONDS)
        if result.passed:
            with contextlib.suppress(OSError):
                (self._folder / layout.LAST_PASS).unlink()
        try:
            write_whole(self._folder / layout.PAGE, run_page(self._folder))
        except SurefootError as error:
            self._refused(str(error))

    def _mark(self) -> None:
        """The viewer shows the screen of this moment."""
        self._frame_buffer.mark(self._clock.now())
        if self.snapshots is not None:
            self.snapshots.keep()

    def _store_evidence(self, result: Result) -> None:
        if self.snapshots is None or self._journal is None:
            return
        self.snapshots.end_step()
        if sources := read_sources(step.location for step in result.steps if step.location):
            hidden = {self._secrets.redact(k): self._secrets.redact(v) for k, v in sources.items()}
            self._journal.append(json_line({"sources": hidden}))

    def _begin(self, folder: Path, scenario: Scenario, run_id: str) -> None:
        try:
            (folder / layout.FRAMES).mkdir(parents=True, exist_ok=True)
            clear_earlier_run(folder)
        except OSError as error:
            self._refused(refusal(folder, error))
        header = Header(
            name=scenario.name,
            run_id=run_id,
            started_at=self._clock.now(),
            source=scenario.source,
            url=scenario.url and hide_password(scenario.url),
            plan=tuple(describe_action(step.action) for step in scenario.steps),
        )
        self._append("run", header, format=layout.FORMAT)

    def _append(self, kind: str, record: Record, **more: int) -> None:
        if self._journal is not None:
            fields = self._secrets.redact_record(record).model_dump(exclude_defaults=True)
            self._journal.append(json_line({**more, kind: fields}))

    def _store_frame(self, picture: ScreenImage, name: str | None = None) -> None:
        if self._folder is None:
            return
        self._frames += 1
        stem = f"{self._frames:04d}-{slug(name or '')}".rstrip("-")
        file = f"{layout.FRAMES}/{stem}.{'png' if picture.format == 'png' else 'jpg'}"
        frame = Frame(file=file, at=picture.at, viewport=picture.viewport, name=name)
        with contextlib.suppress(RuntimeError):  # The interpreter is shutting down.
            writer = _frame_writer(os.getpid())
            self._last_write = writer.submit(self._write_frame, frame, picture.data)

    def _store_image(self, image: MessageImage) -> str | None:
        """It may be shrunk or zoomed, so the journal does not list it as a frame of the screen."""
        if self._folder is None:
            return None
        self._frames += 1
        kind = "png" if image.media_type == "image/png" else "jpg"
        file = f"{layout.FRAMES}/{self._frames:04d}-model.{kind}"
        try:
            (self._folder / file).write_bytes(image.data)
        except OSError as error:
            self._refused(refusal(self._folder / file, error))
            return None
        return file

    def _write_frame(self, frame: Frame, data: bytes) -> None:
        """The picture first and its line second, so that a line never names half a picture."""
        assert self._folder is not None
        assert self._journal is not None
        path = self._folder / frame.file
        try:
            path.write_bytes(data)
        except OSError as error:
            self._refused(refusal(path, error))
            with contextlib.suppress(OSError):
                path.unlink()  # The space is better spent on the steps and the result.
        else:
            self._journal.append(json_line({"frame": frame.model_dump(exclude_defaults=True)}))

    def _refused(self, problem: str) -> None:
        self.problem = self.problem or self._secrets.redact(problem)


def clear_earlier_run(folder: Path) -> None:
    """Remove the files of a run that was stored here before, and nothing else."""
    if not (folder / layout.JOURNAL).exists():
        return
    set_aside(folder)
    files = (layout.SPANS, layout.TIMELINE, layout.SNAPSHOTS, layout.REPAIR)
    for name in (layout.PAGE, *files, layout.JOURNAL):
        (folder / name).unlink(missing_ok=True)
    for path in (folder / layout.FRAMES).iterdir():
        if layout.FRAME_FILE.fullmatch(f"{layout.FRAMES}/{path.name}"):
            path.unlink()
