"""The unmodified Django admin, started by the launcher that the scenarios use."""

import contextlib
import os
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from tests.support.site import eventually

SCENARIOS = Path(__file__).parents[2] / "scenarios"
PASSWORD = "gravel & 9 lanterns"


def _listens(port):
    with socket.socket() as wanted:
        return wanted.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def django_admin(folder):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    server = subprocess.Popen(
        [sys.executable, SCENARIOS / "apps" / "django_admin.py", str(port), folder],
        env={**os.environ, "PASSWORD": PASSWORD},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        assert eventually(lambda: _listens(port) or server.poll() is not None, 90)
        assert server.poll() is None, "the Django launcher ended"
        url = f"http://127.0.0.1:{port}"
        yield SimpleNamespace(url=url, port=port, folder=folder, password=PASSWORD)
    finally:
        server.kill()
        server.wait()
