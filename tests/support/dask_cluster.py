"""A Dask scheduler and workers as real processes on loopback, started as a user starts them."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import psutil

from tests.support.site import eventually

_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder):
        self._folder = folder
        self.workers = []
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        assert eventually(lambda: file.exists() and file.read_text().endswith("}"), 90)
        self.address = json.loads(file.read_text())["address"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in (*self.workers, self.scheduler):
            with suppress(psutil.Error):
                process.kill()
            process.wait()

    def add_workers(self, *environments):
        """One worker for each mapping. None has a nanny, so one that is killed stays dead."""
        options = (self.address, "--nthreads", "1", "--no-nanny", "--memory-limit", "0")
        local = ("--local-directory", self._folder / "work")
        self.workers += [self._start("worker", *options, *local, env=env) for env in environments]
        with self.client() as client:
            wanted = sum(worker.poll() is None for worker in self.workers)
            client.wait_for_workers(wanted, timeout=120)

    def client(self):
        import distributed

        return distributed.Client(self.address, set_as_default=False)

    def busy_worker(self):
        with self.client() as client:
            busy = client.run(lambda dask_worker: dask_worker.state.executing_count and os.getpid())
        return next(worker for worker in self.workers if worker.pid in busy.values())

    def _start(self, kind, *arguments, env=None):
        with (self._folder / "dask.log").open("ab") as log:
            return psutil.Popen(
                [sys.executable, "-m", "dask", kind, *map(str, arguments), *_LOOPBACK],
                cwd=self._folder,
                env={**os.environ, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
