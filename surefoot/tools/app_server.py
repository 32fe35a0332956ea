"""Starting the app under test, waiting for its port, and stopping it."""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import IO

from surefoot.core.clock import spell_duration
from surefoot.core.errors import SetupError
from surefoot.core.scenario import AppServer, Scenario
from surefoot.core.secrets import Secrets
from surefoot.core.text import excerpt
from surefoot.tools.commands import cannot_start, end_of_log, resolved, signal_group

_POLL = 0.02
_TIME_TO_STOP = 3.0


@asynccontextmanager
async def serving(scenarios: Iterable[Scenario]) -> AsyncIterator[None]:
    """Keep each distinct server of these scenarios up for the block. Raises SetupError."""
    servers: dict[AppServer, dict[str, str]] = {}
    for scenario in scenarios:
        if scenario.serve:
            servers[scenario.serve] = {**scenario.secrets.values, **servers.get(scenario.serve, {})}
    async with AsyncExitStack() as stack:
        for server, secrets in servers.items():
            await stack.enter_async_context(_running(server, Secrets(secrets)))
        yield


@asynccontextmanager
async def _running(server: AppServer, secrets: Secrets) -> AsyncIterator[None]:
    if await listens(server.port):
        if not server.reuse:  # A pass on a stale server would say nothing of this one.
            raise SetupError(
                f"Port {server.port} is in use, so {server.argv[0]} was not started. Stop what is"
                ' there, or add "reuse: true" under "serve" to test against it.'
            )
        yield
        return
    with tempfile.TemporaryFile() as log:
        process = _start(server, log)
        with _ending_with_us(process):
            try:
                if cause := await _until_open(server, process):
                    said = _log_tail(log, secrets)
                    raise SetupError(f"The app's server ({server.argv[0]}) {cause}.{said}")
                yield
            finally:
                await _stop(process, server.port)


def _start(server: AppServer, log: IO[bytes]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            resolved(server.argv, server.folder),
            cwd=server.folder,
            stdin=subprocess.PIPE,  # Some development servers quit when their input ends.
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise SetupError(f"The app's server {cannot_start(server.argv[0], error)}.") from None


@contextmanager
def _ending_with_us(leader: subprocess.Popen[bytes]) -> Iterator[None]:
    """Another process ends the server once its own input closes, as it does if we are killed."""
    script = Path(__file__).with_name("end_with_parent.py")
    watcher = subprocess.Popen(
        [sys.executable, "-P", script, str(leader.pid), str(_TIME_TO_STOP)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    with watcher:
        try:
            yield
        finally:
            watcher.kill()


async def _until_open(server: AppServer, process: subprocess.Popen[bytes]) -> str | None:
    """What went wrong, if anything. An exit with 0 may have left the server in the background."""
    end = time.monotonic() + server.within
    while not await listens(server.port):
        if code := process.poll():
            return f"exited with {code} before it opened port {server.port}"
        if time.monotonic() > end:
            return f"did not open port {server.port} within {spell_duration(server.within)}"
        await asyncio.sleep(_POLL)
    return None


async def listens(port: int) -> bool:
    for host in ("127.0.0.1", "::1"):
        with suppress(OSError):
            _, writer = await asyncio.wait_for(asyncio.open_connection(host, port), 1)
            writer.close()
            return True
    return False


async def _stop(process: subprocess.Popen[bytes], port: int) -> None:
    """Ask the whole group to end, and then make sure, even if this is interrupted."""
    signal_group(process.pid, force=False)
    try:
        await _until_gone(process, port)
    finally:
        signal_group(process.pid, force=True)
        with suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=1)
    await _until_gone(process, port)  # A killed child keeps the port until it is scheduled.


async def _until_gone(process: subprocess.Popen[bytes], port: int) -> None:
    end = time.monotonic() + _TIME_TO_STOP
    while time.monotonic() < end:
        if process.poll() is not None and not await listens(port):
            return
        await asyncio.sleep(_POLL)


def _log_tail(log: IO[bytes], secrets: Secrets) -> str:
    lines = end_of_log(log, secrets).strip().splitlines()[-10:]
    shown = "".join(f"\n  {excerpt(line, 200)}" for line in lines)
    return shown and f" It printed:{shown}"
