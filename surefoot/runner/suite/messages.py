"""What goes to a Dask worker and what comes back. The two sides share no disk."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from surefoot.core.errors import SetupError
from surefoot.core.results import Result
from surefoot.runner.options import Options
from surefoot.runner.sign_in import write_privately
from surefoot.runner.suite.job_files import named_files
from surefoot.runner.suite.job_locks import JobLocks
from surefoot.runner.suite.jobs import CANNOT_RUN, Job, advised, store_unrun
from surefoot.traces import layout
from surefoot.traces.export import relay_spans
from surefoot.traces.files import refusal, write_whole
from surefoot.traces.recorder import clear_earlier_run


@dataclass(frozen=True)
class JobRequest:
    job: Job
    options: Options
    locks: JobLocks
    files: dict[Path, bytes]


@dataclass(frozen=True)
class JobReply:
    result: Result
    trace: dict[str, bytes]
    """By path within the run's folder."""
    files: dict[Path, bytes]
    """The sign-in, baselines and saved goals that the run wrote."""
    spans_sent: bool
    """Whether the worker has sent them to a collector of its own."""


def pack(job: Job, options: Options, locks: JobLocks) -> JobRequest:
    files = {}
    for file in named_files(job.scenario):
        with suppress(OSError):  # The run will say that it is missing, as it would here.
            if file.role != "saved_sign_in":
                files[file.path] = file.path.read_bytes()
    return JobRequest(job, options, locks, files)


def pack_trace(folder: Path) -> dict[str, bytes]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def unpack(job: Job, reply: JobReply) -> Result:
    """Store what came back. A trace that is refused changes no verdict, as in a local run."""
    result = reply.result
    try:
        _unpack_files(job, reply.files)
    except SetupError as error:
        reason = f"The checks hold, but {error}"
        told = {"verdict": "error", "reason": reason, "reason_code": CANNOT_RUN}
        return store_unrun(job, result.model_copy(update=told))  # The worker's trace says "passed".
    try:
        _unpack_trace(job.folder, reply.trace)
    except SetupError as error:
        return advised(result, f"The trace is incomplete: {error}")
    if not reply.spans_sent:
        relay_spans(job.folder)
    return result


def _unpack_files(job: Job, files: dict[Path, bytes]) -> None:
    for file in named_files(job.scenario) if files else ():
        if file.path not in files:
            continue
        if file.role == "baseline" or (file.role == "goals" and _extends(file.path, files)):
            write_whole(file.path, files[file.path])
        elif file.role == "saved_sign_in":
            try:
                write_privately(file.path, files[file.path].decode())
            except OSError as error:
                raise SetupError(refusal(file.path, error)) from None


def _extends(path: Path, files: dict[Path, bytes]) -> bool:
    """Another job may have added a goal meanwhile, which must not be lost."""
    with suppress(OSError):
        return files[path].startswith(path.read_bytes())
    return True


def _unpack_trace(folder: Path, trace: dict[str, bytes]) -> None:
    """The journal first, since a folder without one is taken for somebody else's."""
    with suppress(OSError):
        clear_earlier_run(folder)
    for name in sorted(trace, key=lambda name: name != layout.JOURNAL):
        write_whole(folder / name, trace[name])
