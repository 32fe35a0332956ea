"""A job on a Dask worker."""

import asyncio
import pickle
import tempfile
import threading
import uuid
from dataclasses import replace
from pathlib import Path
from typing import Any

import distributed

from surefoot.core.results import Result
from surefoot.core.threads import off_loop
from surefoot.runner.loop_thread import LoopThread
from surefoot.runner.suite.job_files import FileRole, moved, named_files
from surefoot.runner.suite.jobs import Job
from surefoot.runner.suite.local import run_job
from surefoot.runner.suite.messages import JobReply, JobRequest, pack_trace
from surefoot.traces.collector import collector

_ASK_SECONDS = 0.75

_thread = threading.local()
"""Each of a worker's threads keeps a browser of its own."""


def run_request(payload: bytes) -> bytes:
    """A pickled JobReply. A pickled None if the job was started before, or its suite is over."""
    request: JobRequest = pickle.loads(payload)
    client, requester = distributed.get_client(), uuid.uuid4().hex
    request.locks.request(client, request.job.run_id, requester)
    first = next(iter(request.locks.requesters(client, request.job.run_id)), None)
    if first != requester or not request.locks.is_open(client):
        return pickle.dumps(None)
    if not hasattr(_thread, "background"):
        _thread.background = LoopThread()
    # Dask clears this folder after a kill.
    home = getattr(distributed.get_worker(), "local_directory", None)
    with tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True) as scratch:
        resources = _WorkerResources(Path(scratch), request)
        result = _thread.background.call(_run(resources.job, request, _thread.background, client))
        trace = pack_trace(resources.job.folder)
        return pickle.dumps(JobReply(result, trace, resources.written(), collector() is not None))


class _WorkerResources:
    """The job with its files laid out in a scratch folder."""

    def __init__(self, scratch: Path, request: JobRequest) -> None:
        scenario = request.job.scenario
        self._request = request
        self._scratch = scratch
        self._folders: dict[Path, Path] = {}
        has_folder = scenario.folder.is_dir()
        # `setup` runs in the scenario's folder, and may make the files to upload.
        self._uploads_stay = has_folder and bool(scenario.setup)
        folder = scenario.folder if has_folder else self._scratch_folder(scenario.folder)
        for path, content in request.files.items():
            (self._scratch_folder(path.parent) / path.name).write_bytes(content)
        self.job = Job(
            replace(moved(scenario, self._place), folder=folder),
            scratch / "trace" / request.job.folder.name,
            request.job.run_id,
        )

    def written(self) -> dict[Path, bytes]:
        files = {}
        for file in named_files(self._request.job.scenario):
            here = self._place(file.path, file.role)
            if file.role in ("baseline", "saved_sign_in", "goals") and here.is_file():
                files[file.path] = here.read_bytes()
        return {path: data for path, data in files.items() if data != self._request.files.get(path)}

    def _place(self, path: Path, role: FileRole) -> Path:
        if role == "upload" and self._uploads_stay:
            return path
        return self._scratch_folder(path.parent) / path.name

    def _scratch_folder(self, folder: Path) -> Path:
        if folder not in self._folders:
            self._folders[folder] = self._scratch / str(len(self._folders))
            self._folders[folder].mkdir()
        return self._folders[folder]


async def _run(job: Job, request: JobRequest, background: LoopThread, client: Any) -> Result:
    async with background.shared_launcher() as launcher:
        running = asyncio.create_task(run_job(job, launcher, request.options))

        async def stop_with_the_suite() -> None:
            while True:
                await asyncio.sleep(_ASK_SECONDS)
                if not await off_loop(lambda: request.locks.is_open(client)):
                    running.cancel()
                    return

        asking = asyncio.create_task(stop_with_the_suite())
        try:
            return await running
        finally:
            asking.cancel()
            await asyncio.gather(asking, return_exceptions=True)
