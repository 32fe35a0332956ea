"""Reaching the session of the working folder. Every step loads this, so it imports little."""

import hashlib
import json
import os
import socket
import stat
from pathlib import Path
from typing import NamedTuple

from surefoot.core.errors import InputError, SetupError

HEARTBEAT_SECONDS = 2.0
"""A session sends a space this often while it works."""
_SILENT_SECONDS = 60.0
_LONGEST_ADDRESS = 100
_OPEN_IT = "Start one with `surefoot session open URL`."


class ShellReply(NamedTuple):
    text: str
    exit_code: int = 0
    is_refusal: bool = False


def session_path(suffix: str) -> str:
    """A file of this folder's session, in a folder that only its owner can enter."""
    if not hasattr(socket, "AF_UNIX"):
        raise SetupError("Sessions need Unix sockets, which this system lacks. Use `surefoot mcp`.")
    parent = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("TMPDIR") or "/tmp"
    folder = f"{os.path.realpath(parent)}/surefoot-{os.getuid()}"
    advice = "Set XDG_RUNTIME_DIR to a folder of your own, with a short path."
    try:
        name = hashlib.sha256(bytes(Path.cwd())).hexdigest()[:16]
        Path(folder).mkdir(0o700, parents=True, exist_ok=True)
        found = os.lstat(folder)
    except OSError as error:
        raise SetupError(
            f"A session cannot be kept in {folder}: {error.strerror}. {advice}"
        ) from None
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise SetupError(f"{folder} must be a folder that only you can enter (mode 700). {advice}")
    if len(os.fsencode(f"{folder}/{name}.sock")) > _LONGEST_ADDRESS:
        raise SetupError(f"The path {folder} is too long for a socket. {advice}")
    return f"{folder}/{name}.{suffix}"


def ask(command: str, **arguments: str | None) -> ShellReply:
    """Raises InputError if there is no session, and SetupError if it has died or hangs."""
    address = session_path("sock")
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(_SILENT_SECONDS)
        try:
            connection.connect(address)
        except FileNotFoundError:
            raise InputError(
                f"No session is open in this folder. One ends at `finish`, or when idle. {_OPEN_IT}"
            ) from None
        except OSError:
            raise SetupError(
                f"The session's process was killed, so its run has no verdict. {_OPEN_IT}"
            ) from None
        try:
            connection.sendall(json.dumps([command, arguments]).encode() + b"\n")
            with connection.makefile("rb") as replies:
                return ShellReply(*json.loads(replies.readline()))
        except (OSError, ValueError) as error:
            what = "does not answer" if isinstance(error, TimeoutError) else "ended with no answer"
            raise SetupError(
                f"The session {what}. A step may have been sent: see what the app stored. "
                f"The session's log is {session_path('log')}."
            ) from None
