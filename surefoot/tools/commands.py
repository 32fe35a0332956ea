"""Running a command with no shell, a deadline and bounded output."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from surefoot.core.clock import Deadline
from surefoot.core.evidence import MAX_EVIDENCE, CommandOutput, Unreadable
from surefoot.core.secrets import Secrets
from surefoot.core.text import decode_log, decode_text

# A command may leave a server behind that holds its pipes open for ever.
_WAIT_FOR_PIPES = 0.25
_LOG_BYTES = 128 * 1024


class _Output(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.streams = {1: bytearray(), 2: bytearray()}
        self.overflowed = False
        self.ended = asyncio.Event()
        self.drained = asyncio.Event()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if len(self.streams[fd]) + len(data) > MAX_EVIDENCE:
            self.overflowed = True
            self.ended.set()
        else:
            self.streams[fd] += data

    def process_exited(self) -> None:
        self.ended.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.drained.set()


async def run_command(
    argv: Sequence[str], cwd: Path, deadline: Deadline, secrets: Secrets
) -> CommandOutput | Unreadable:
    """Never raises. At the deadline the command is killed, with all that it started.

    The output of a command that succeeds is evidence. All other output is a log, for messages
    that cut it short, and so has its secrets removed here.
    """
    try:
        transport, output = await asyncio.get_running_loop().subprocess_exec(
            _Output, *resolved(argv, cwd), cwd=cwd, stdin=subprocess.DEVNULL, start_new_session=True
        )
    except (OSError, ValueError) as error:
        return Unreadable(cannot_start(argv[0], error))
    try:
        await _wait(output.ended, deadline.remaining)
        exit_code = transport.get_returncode()
        if exit_code is not None:
            await _wait(output.drained, _WAIT_FOR_PIPES)
    finally:
        if transport.get_returncode() is None:
            signal_group(transport.get_pid(), force=True)
            await _wait(output.drained, _WAIT_FOR_PIPES)
        transport.close()
    if output.overflowed:
        return Unreadable(f"{argv[0]} printed more than {MAX_EVIDENCE // 1024**2} MiB")
    if exit_code is None:
        return Unreadable(f"{argv[0]} did not end in time, and was stopped")
    stdout, stderr = (bytes(output.streams[fd]) for fd in (1, 2))
    printed = _end_of(stdout, secrets) if exit_code else decode_text(stdout)
    return CommandOutput(exit_code, printed, _end_of(stderr, secrets))


def resolved(argv: Sequence[str], cwd: Path) -> list[str]:
    """With the program's own file: Windows would not find `npm.cmd` by the name `npm`."""
    program = argv[0]
    found = shutil.which(program if Path(program).name == program else cwd.absolute() / program)
    return [found or program, *argv[1:]]


def end_of_log(log: IO[bytes], secrets: Secrets) -> str:
    """The last part of a log, with secrets removed. It may be cut anywhere."""
    log.seek(max(0, log.seek(0, os.SEEK_END) - _LOG_BYTES))
    return _end_of(log.read(), secrets)


def _end_of(raw: bytes, secrets: Secrets) -> str:
    text = secrets.redact(decode_log(raw[-_LOG_BYTES:]))
    # What was read may begin in the middle of a secret, which then was not recognised.
    return text if len(raw) < _LOG_BYTES else text[len(text) // 2 :]


def cannot_start(program: str, error: Exception) -> str:
    cause = getattr(error, "strerror", None) or str(error)
    return f"{program} could not be started: {cause}"


def signal_group(pid: int, *, force: bool) -> None:
    """End a process that leads its own group, and the rest of the group."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            kill_with_children(pid)
        else:  # A group also has the processes whose parent has ended.
            os.killpg(pid, signal.SIGKILL if force else signal.SIGTERM)


def kill_with_children(pid: int) -> None:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for member in (*parent.children(recursive=True), parent):
            with suppress(psutil.Error):
                member.kill()


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
