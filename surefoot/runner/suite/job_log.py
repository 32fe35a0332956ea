"""The record of the jobs that a suite has started, from which it can resume."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints

from surefoot.checks.verdict import SURFACE_LOST
from surefoot.core.errors import InputError, SetupError
from surefoot.core.results import Record, Result
from surefoot.core.scenario import Scenario
from surefoot.runner.options import Options
from surefoot.runner.suite.job_files import named_files
from surefoot.runner.suite.jobs import CANNOT_RUN, CHECK_FIRST, INTERRUPTED, NOT_STARTED, lost
from surefoot.scenarios.normal_form import scenario_data
from surefoot.traces import layout, store
from surefoot.traces.files import Journal, write_whole
from surefoot.traces.folders import is_ours
from surefoot.traces.suite import run_folders

_ORDERLY_ENDINGS = (CANNOT_RUN, INTERRUPTED, SURFACE_LOST, NOT_STARTED)


class JobRecord(Record):
    """Written before its job starts, so a job that has none cannot have changed the app."""

    key: str
    fingerprint: str
    run_id: str
    trace: Annotated[str, StringConstraints(pattern=r"^[^/\\.:]+$")]
    """A folder beside this record, and never a path that leads elsewhere."""


class JobLog:
    """Making one only reads. Raises InputError."""

    def __init__(self, out: Path | None, *, resume: bool) -> None:
        if resume and out is None:
            raise InputError("--resume needs the folder of the earlier suite. Name it with --out.")
        self._entries: dict[str, JobRecord] = {}
        self._journal: Journal | None = None
        self._out = out or Path()
        if out is None:
            return
        path = out / layout.JOBS
        if os.path.lexists(path) and not is_ours(path):
            raise InputError(
                f"{path} was not written by Surefoot, and the suite would replace it. "
                "Move it, or name another folder with --out. Nothing was run."
            )
        if resume:
            self._entries = _read(path)

    @property
    def traces(self) -> dict[str, str]:
        """The name of each earlier job's folder, by its key."""
        return {key: entry.trace for key, entry in self._entries.items()}

    def begin(self, out: Path) -> None:
        """Written afresh, since a line cannot be added after one that a kill cut off."""
        self._out = out
        self._journal = Journal(out / layout.JOBS, self._void)
        head = layout.json_line({"format": layout.FORMAT, "suite": {}})
        lines = b"".join(layout.json_line(entry.model_dump()) for entry in self._entries.values())
        try:
            write_whole(out / layout.JOBS, head + lines)
        except SetupError as error:
            self._void(str(error))

    def add(self, entry: JobRecord) -> None:
        if self._journal:
            self._journal.append(layout.json_line(entry.model_dump()))

    def kept(self, key: str, scenario: Scenario, fingerprint: str) -> Result | None:
        """The earlier result that stands. None if the scenario is to run."""
        if (entry := self._entries.get(key)) is None:
            return None
        stored = self._stored(entry)
        if stored and stored.finished and stored.result.verdict != "error":
            unsaved = scenario.save_sign_in and not scenario.save_sign_in.exists()
            changed = entry.fingerprint != fingerprint or (stored.result.passed and unsaved)
            return None if changed else _traced(stored.result, entry)
        if scenario.safe_to_rerun or (stored and _sent_nothing(stored)):
            return None
        result = (
            _traced(stored.result, entry)
            if stored
            else lost(scenario, "The run was cut off, and left no trace.", INTERRUPTED)
        )
        advice = f"--resume did not run it again, as it lacks `safe_to_rerun`. {CHECK_FIRST}"
        return result.model_copy(update={"advice": advice, "tags": scenario.tags})

    def _stored(self, entry: JobRecord) -> store.StoredRun | None:
        """The folder may still hold the run of a suite before that one."""
        with suppress(InputError):
            if (run := store.read_run(self._out / entry.trace)).header.run_id == entry.run_id:
                return run
        return None

    def _void(self, _: str) -> None:
        """A record with gaps would let a job run twice. An empty one is refused."""
        self._journal = None
        with suppress(OSError):
            (self._out / layout.JOBS).write_bytes(b"")


def key_of(scenario: Scenario, out: Path) -> str:
    """The same from any working folder, and in a checkout that has moved."""
    source = os.path.realpath(scenario.source or "")
    with suppress(ValueError):  # They are on different drives.
        source = os.path.relpath(source, os.path.realpath(out))
    key = f"{source}: {scenario.secrets.redact(scenario.name)}"
    return key.encode(errors="replace").decode()  # As the job log will spell it.


def fingerprint_of(scenario: Scenario, options: Options) -> str:
    """Secrets count by name only: a hash of one could be guessed."""
    data = json.dumps([scenario_data(scenario), options.observer], default=_name_of)
    digest = hashlib.sha256(data.encode())
    # What `setup` makes anew for each run is no change.
    for file in () if scenario.setup else named_files(scenario):
        if file.role in ("upload", "image"):
            with suppress(OSError), file.path.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:32]


def _name_of(function: object) -> str:
    return getattr(function, "__qualname__", type(function).__qualname__)


def _read(path: Path) -> dict[str, JobRecord]:
    entries: dict[str, JobRecord] = {}
    lines = list(store.entries(path)) if path.exists() else []
    if not lines and (path.exists() or (path.parent.is_dir() and run_folders(path.parent))):
        raise InputError(
            f"{path} is missing or empty, so it is not known which scenarios were started. "
            "Check the app's state, and run without --resume."
        )
    if lines:
        store.check_format(lines[0][1], path)
    for number, line in lines[1:]:
        try:
            entry = JobRecord.model_validate(line)
        except ValueError as error:
            raise store.damaged(f"{path}:{number}", error) from None
        entries[entry.key] = entry
    return entries


def _traced(result: Result, entry: JobRecord) -> Result:
    return result.model_copy(update={"trace": f"{entry.trace}/"})


def _sent_nothing(run: store.StoredRun) -> bool:
    """Only a run that saw its own end knows that."""
    result = run.result
    knows_its_steps = bool(result.steps) or not run.header.plan
    if not (run.finished and knows_its_steps and result.reason_code in _ORDERLY_ENDINGS):
        return False
    with suppress(InputError):
        acted = any(span.name == "act" for span in store.read_spans(run.folder))
        return not (acted or any(step.attempts for step in result.steps))
    return False
