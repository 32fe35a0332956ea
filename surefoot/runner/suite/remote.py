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
from surefoot.runner.loop_thread import LoopThread
from surefoot.runner.suite.job_files import Role, moved, named_files
from surefoot.runner.suite.jobs import Job
from surefoot.runner.suite.local import run_job
from surefoot.runner.suite.messages import JobReply, JobRequest, pack_trace
from surefoot.tools.state.threads import off_loop
from surefoot.traces.collector import collector

_ASK_SECONDS = 0.75

_thread = threading.local()
"""Each of a worker's threads keeps a browser of its own."""


def carry_out(sealed: bytes) -> bytes:
    """A pickled Delivery. A pickled None if the job was started before, or its suite is over."""
    order: JobRequest = pickle.loads(sealed)
    client, claimant = distributed.get_client(), uuid.uuid4().hex
    order.claims.sign(client, order.job.run_id, claimant)
    first = next(iter(order.claims.claimants(client, order.job.run_id)), None)
    if first != claimant or not order.claims.is_open(client):
        return pickle.dumps(None)
    if not hasattr(_thread, "background"):
        _thread.background = LoopThread()
    # Dask clears this folder after a kill.
    home = getattr(distributed.get_worker(), "local_directory", None)
    with tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True) as scratch:
        desk = _WorkerResources(Path(scratch), order)
        result = _thread.background.call(_run(desk.job, order, _thread.background, client))
        trace = pack_trace(desk.job.folder)
        return pickle.dumps(JobReply(result, trace, desk.written(), collector() is not None))


class _WorkerResources:
    """The job with its files laid out in a scratch folder."""

    def __init__(self, scratch: Path, order: JobRequest) -> None:
        scenario = order.job.scenario
        self._order = order
        self._scratch = scratch
        self._folders: dict[Path, Path] = {}
        at_home = scenario.folder.is_dir()
        # `setup` runs in the scenario's folder, and may make the files to upload.
        self._uploads_stay = at_home and bool(scenario.setup)
        folder = scenario.folder if at_home else self._stand_in(scenario.folder)
        for path, content in order.files.items():
            (self._stand_in(path.parent) / path.name).write_bytes(content)
        self.job = Job(
            replace(moved(scenario, self._place), folder=folder),
            scratch / "trace" / order.job.folder.name,
            order.job.run_id,
        )

    def written(self) -> dict[Path, bytes]:
        files = {}
        for file in named_files(self._order.job.scenario):
            here = self._place(file.path, file.role)
            if file.role in ("baseline", "saved_sign_in", "goals") and here.is_file():
                files[file.path] = here.read_bytes()
        return {path: data for path, data in files.items() if data != self._order.files.get(path)}

    def _place(self, path: Path, role: Role) -> Path:
        if role == "upload" and self._uploads_stay:
            return path
        return self._stand_in(path.parent) / path.name

    def _stand_in(self, folder: Path) -> Path:
        if folder not in self._folders:
            self._folders[folder] = self._scratch / str(len(self._folders))
            self._folders[folder].mkdir()
        return self._folders[folder]


async def _run(job: Job, order: JobRequest, background: LoopThread, client: Any) -> Result:
    async with background.shared_chromium() as chromium:
        running = asyncio.create_task(run_job(job, chromium, order.options))

        async def stop_with_the_suite() -> None:
            while True:
                await asyncio.sleep(_ASK_SECONDS)
                if not await off_loop(lambda: order.claims.is_open(client)):
                    running.cancel()
                    return

        asking = asyncio.create_task(stop_with_the_suite())
        try:
            return await running
        finally:
            asking.cancel()
            await asyncio.gather(asking, return_exceptions=True)
