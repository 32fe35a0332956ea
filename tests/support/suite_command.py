"""`surefoot run` as a real process, and the processes and files that it is answerable for."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.site import eventually

PAGE = """<input aria-label="Key"><p></p>
<button onclick="post('/api/save', {[$('input').value]: true})
  .then(() => $('p').textContent = 'Saved')">Save</button>
<button onclick="post('/api/hold', {key: $('input').value})">Hold</button>"""


def saving(site, key, **more):
    """A scenario that passes, and leaves its key in the server's record."""
    return {
        "name": key,
        "url": site.page(PAGE),
        "within": 30,
        "steps": [
            {"type": {"into": "Key", "text": key}},
            {"click": "Save", "expect": {"visible": "Saved"}},
        ],
        "verify": [site.stored(**{key: True})],
        **more,
    }


def holding(site, key, within=120, **more):
    """A scenario that writes once and then waits, which gives a test time to do it harm."""
    scenario = saving(site, key, **more)
    scenario["steps"][1] = {"click": "Hold", "expect": {"visible": "Saved"}, "within": within}
    return scenario


def failing(site, key):
    """A scenario that writes, and whose check is false."""
    return saving(site, key, verify=[{**site.stored(never=True), "within": 0.2}])


def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as wanted:
        return wanted.getsockname()[1]


def saved(site):
    return [key for data in site.sent_to("/api/save") for key in data]


def held(site):
    return [data["key"] for data in site.sent_to("/api/hold")]


def write_suite(folder, scenarios):
    folder.mkdir(parents=True, exist_ok=True)
    for number, scenario in enumerate(scenarios):
        (folder / f"{number:03d}.json").write_text(json.dumps(scenario))
    return folder


def alive(processes):
    def lives(process):
        with suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(lives, processes))


class Command:
    """It leads a process group, as under a shell, and has a temporary folder of its own."""

    def __init__(self, folder, *arguments, env=None, wrapper=()):
        # Not under pytest's folder: Chromium's socket needs a short path.
        self.temporary = Path(tempfile.mkdtemp(prefix="sf-"))
        self._streams = [tempfile.TemporaryFile(), tempfile.TemporaryFile()]  # noqa: SIM115
        self._seen = set()
        self.process = psutil.Popen(
            [*wrapper, sys.executable, "-m", "surefoot", "run", *map(str, arguments)],
            cwd=folder,
            env={**os.environ, "TMPDIR": str(self.temporary), **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=self._streams[0],
            stderr=self._streams[1],
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in alive([*self.family(), self.process]):
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        shutil.rmtree(self.temporary, ignore_errors=True)
        for stream in self._streams:
            stream.close()

    def family(self, mark=""):
        """Its live descendants that have this in their command line."""
        found = []
        with suppress(psutil.Error):
            self._seen.update(self.process.children(recursive=True))
        for process in alive(self._seen):
            with suppress(psutil.Error):
                found += [process] if mark in " ".join(process.cmdline()) else []
        return found

    def printed(self):
        """So far, on either stream."""
        return b"".join(os.pread(stream.fileno(), 1_000_000, 0) for stream in self._streams)

    def wait(self, seconds=120):
        self.code = self.process.wait(seconds)
        for stream in self._streams:
            stream.seek(0)
        self.stdout, self.stderr = (stream.read().decode() for stream in self._streams)
        return self

    @property
    def report(self):
        return json.loads(self.stdout)

    @property
    def outcomes(self):
        return [(r["name"], r["verdict"], r["reasonCode"]) for r in self.report["results"]]

    def leftovers(self):
        """Processes, temporary files, and noise from Python or Node."""
        eventually(lambda: not self.family() and not any(self.temporary.iterdir()), 40)
        marks = ("Traceback", "never retrieved", "Warning", "was destroyed", "node:")
        noise = [self.stderr] if any(mark in self.stderr for mark in marks) else []
        return [*self.family(), *self.temporary.iterdir(), *noise]


def run_to_end(folder, *arguments, **settings):
    with Command(folder, *arguments, **settings) as command:
        command.wait()
        assert not (left := command.leftovers()), left
        return command
