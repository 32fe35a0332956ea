"""Starting the unmodified apps of scenarios/apps, and signing in to them."""

import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil

_LAUNCHERS = Path(__file__).parents[2] / "scenarios" / "apps"
_PASSWORD = "only-for-this-measurement"
_START_SECONDS = 600


@contextmanager
def signed_in(launcher: str) -> Iterator[httpx2.Client]:
    """A client with the admin's session, for `django_admin` or `wagtail_admin`."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        argv = ["uv", "run", "--script", _LAUNCHERS / f"{launcher}.py", str(port), f"{folder}/data"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = psutil.Popen(argv, env={**os.environ, "PASSWORD": _PASSWORD}, **quiet)
        try:
            with httpx2.Client(
                base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False
            ) as client:
                token = re.search(
                    r'csrfmiddlewaretoken" value="(\w+)', _sign_in_page(client, server)
                )
                form = {"username": "admin", "password": _PASSWORD, "csrfmiddlewaretoken": token[1]}
                client.post("/admin/login/", data=form)
                yield client
        finally:
            for process in (*server.children(recursive=True), server):
                process.kill()


def _sign_in_page(client: httpx2.Client, server: psutil.Popen) -> str:
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.ConnectError):
            return client.get("/admin/login/").text
        time.sleep(0.3)
    raise SystemExit(f"{server.args[3]} did not start.")
