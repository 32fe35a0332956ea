"""The unmodified Django and Wagtail admins, started by the launchers that the scenarios use."""

import contextlib
import os
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil

from tests.support.site import eventually

SCENARIOS = Path(__file__).parents[2] / "scenarios"
PASSWORD = "gravel & 9 lanterns"


def _listens(port):
    with socket.socket() as wanted:
        return wanted.connect_ex(("127.0.0.1", port)) == 0


def django_admin(folder):
    return _launched([sys.executable, SCENARIOS / "apps" / "django_admin.py"], folder)


def wagtail_admin(folder):
    """uv installs Wagtail apart from the project."""
    return _launched(["uv", "run", "--script", SCENARIOS / "apps" / "wagtail_admin.py"], folder)


@contextlib.contextmanager
def _launched(launcher, folder):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    server = subprocess.Popen(
        [*launcher, str(port), folder],
        env={**os.environ, "PASSWORD": PASSWORD},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        assert eventually(lambda: _listens(port) or server.poll() is not None, 240)
        assert server.poll() is None, "the launcher ended"
        url = f"http://127.0.0.1:{port}"
        variables = {"PORT": str(port), "DATA": str(folder), "PASSWORD": PASSWORD}
        yield SimpleNamespace(
            url=url, port=port, folder=folder, password=PASSWORD, variables=variables
        )
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            for child in psutil.Process(server.pid).children(recursive=True):
                child.kill()
        server.kill()
        server.wait()
