"""Starting the process of a session."""

import fcntl
import os
import pickle
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from surefoot.core.errors import InputError, SetupError, SurefootError
from surefoot.runner.options import ObserverName
from surefoot.scenarios.files import read_document
from surefoot.scenarios.loader import load
from surefoot.scenarios.nodes import Document, Entries, from_python
from surefoot.shell_session.client import ShellReply, ask, session_path

_ENDING_SECONDS = 15.0


@dataclass(frozen=True, kw_only=True)
class SessionOptions:
    variables: dict[str, str]
    secrets: dict[str, str]
    out: Path
    observer: ObserverName
    headed: bool
    idle_seconds: float


def open_session(url: str, verify: Path | None, options: SessionOptions) -> ShellReply:
    """An earlier session of this folder is ended, unless the input is wrong."""
    keys = _scenario_keys(url, verify, {**options.variables, **options.secrets})
    with suppress(SurefootError):
        ask("stop")
    address = Path(session_path("sock"))
    with (
        Path(session_path("lock")).open("a+") as lock,
        Path(session_path("log")).open("ab") as log,
        socket.socket(socket.AF_UNIX) as listener,
    ):
        _take(lock)  # The new process inherits it, and holds it until it ends.
        log.truncate(0)
        address.unlink(missing_ok=True)
        listener.bind(str(address))
        listener.listen()
        inherited = listener.fileno(), lock.fileno()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "surefoot.shell_session.server", str(inherited[0])],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            cwd=verify.absolute().parent if verify else None,  # A file's paths start at its folder.
            pass_fds=inherited,
            start_new_session=True,
        )
        lock.truncate(0)
        lock.write(str(process.pid))
    assert process.stdin is not None
    with suppress(BrokenPipeError), process.stdin:  # On the command line, secrets would show.
        pickle.dump((address, keys, options), process.stdin)
    return ask("open")


def _take(lock: IO[str]) -> None:
    deadline = time.monotonic() + _ENDING_SECONDS
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.02)
    holder = os.pread(lock.fileno(), 20, 0).decode()
    raise SetupError(f"This folder's earlier session does not end. Kill its process, {holder}.")


def _scenario_keys(url: str, verify: Path | None, variables: dict[str, str]) -> dict[str, Any]:
    """The file is a list of checks, one check, or a scenario with no steps."""
    data = read_document(verify).data if verify else {"verify": [{"page": {"url": "/"}}]}
    keys = data
    if not (isinstance(data, dict) and "verify" in data):
        keys = Entries()
        keys.put("verify", [data] if isinstance(data, dict) else data, 1)
    if "steps" in keys:
        raise InputError(f"{verify}: a session takes its steps through `act`. Remove `steps`.")
    keys["url"] = url
    load(Document(keys, str(verify) if verify else None), variables, steps_optional=True)
    return {"url": url, **from_python(keys)} if verify else {"url": url}
