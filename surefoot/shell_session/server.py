"""The process that keeps a session: it passes each command to an `McpSession`."""

import asyncio
import json
import pickle
import signal
import socket
import sys
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from surefoot.core.errors import InputError, SetupError, SurefootError
from surefoot.core.secrets import Secrets
from surefoot.mcp_server import replies
from surefoot.mcp_server.access import ClientAccess
from surefoot.mcp_server.state import ServerState
from surefoot.runner.loop_thread import mute_abandoned_browser_calls
from surefoot.scenarios.files import MAX_BYTES
from surefoot.scenarios.models.base import ALL_PERMISSIONS
from surefoot.shell_session.client import HEARTBEAT_SECONDS, ShellReply
from surefoot.shell_session.launch import SessionOptions

_CLOSE_SECONDS = 8.0
_REQUEST_SECONDS = 10.0
_EXIT_CODES = {"passed": 0, "failed": 1, "error": 3}


class ShellCommands:
    def __init__(self, keys: dict[str, Any], options: SessionOptions) -> None:
        self.secrets = Secrets(options.secrets)
        self.is_over = False
        access = ClientAccess(
            out=options.out,
            permissions=frozenset(ALL_PERMISSIONS),  # Whoever has the shell has them all.
            variables=options.variables,
            secrets=self.secrets,
        )
        self.state = ServerState(access, options.observer, headed=options.headed)
        self._keys = keys

    async def open(self) -> ShellReply:
        self.is_over = True
        session = await self.state.open(self._keys)
        self.secrets, self.is_over = session.scenario.secrets, False
        return ShellReply((await session.look(settle=True)).text)

    async def look(self, containing: str | None = None, picture: str | None = None) -> ShellReply:
        looked = await self.state.session.look(containing, picture=picture is not None)
        if picture and looked.picture:
            _write(picture, looked.picture.data)
        return ShellReply(looked.text)

    async def act(self, step: str) -> ShellReply:
        acted = await self.state.session.act(step)
        could_not_run = acted.result.reason_code in ("surface_lost", "cannot_run")
        code = 0 if acted.result.succeeded else 3 if could_not_run else 1
        return ShellReply(replies.of_act(acted), code)

    async def finish(self, save: str | None = None) -> ShellReply:
        self.is_over = True
        session, result = await self.state.finish()
        text = replies.of_result(result)
        if result.passed:
            scenario = session.as_scenario()
            text += f"\n\nAs a scenario:\n{scenario.rstrip()}"
            try:
                if save:
                    _write(save, scenario.encode(errors="replace"))
            except InputError as error:
                return ShellReply(f"{text}\n\n{error}", SetupError.exit_code)
        return ShellReply(text, _EXIT_CODES[result.verdict])


class SessionServer:
    """Takes one command at a time, until the run has ended or none has come for a while."""

    def __init__(self, commands: ShellCommands, address: Path, idle_seconds: float) -> None:
        self._commands = commands
        self._address = address
        self._idle_seconds = idle_seconds
        self._turn = asyncio.Lock()
        self._answered = asyncio.Event()
        self._ending = False

    async def serve(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        mute_abandoned_browser_calls(loop)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(number, self._end)
        server = await asyncio.start_unix_server(self._answer, sock=listener, limit=8 * MAX_BYTES)
        while not self._ending:
            self._answered.clear()
            try:
                await asyncio.wait_for(self._answered.wait(), self._idle_seconds)
            except TimeoutError:
                if not self._turn.locked():
                    self._end()
        server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._commands.state.close(), _CLOSE_SECONDS)

    def _end(self) -> None:
        self._address.unlink(missing_ok=True)
        self._ending = True
        self._answered.set()

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """A command goes on if its client leaves, so that no step is cut short."""
        with suppress(OSError, ValueError):
            name, given = json.loads(await asyncio.wait_for(reader.readline(), _REQUEST_SECONDS))
            work = asyncio.create_task(self._carry_out(name, given))
            while not (await asyncio.wait([work], timeout=HEARTBEAT_SECONDS))[0]:
                writer.write(b" ")
            reply = work.result()
            reply = reply._replace(text=self._commands.secrets.redact(reply.text))
            if name == "stop" or (self._commands.is_over and not self._turn.locked()):
                self._end()
            writer.write(json.dumps(reply).encode() + b"\n")
            await writer.drain()
        writer.close()
        self._answered.set()

    async def _carry_out(self, name: str, given: dict[str, str]) -> ShellReply:
        if name == "stop":
            return ShellReply("")
        async with self._turn:
            try:
                command: Callable[..., Awaitable[ShellReply]] = getattr(self._commands, name)
                return await command(**given)
            except SurefootError as error:
                return ShellReply(str(error), error.exit_code, is_refusal=True)
            except Exception:  # A bug of our own.
                return ShellReply(traceback.format_exc(), SurefootError.exit_code, is_refusal=True)


def _write(path: str, data: bytes) -> None:
    try:
        Path(path).write_bytes(data)
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror}.") from None


async def _main(listener: socket.socket) -> None:
    address, keys, options = pickle.load(sys.stdin.buffer)  # From the command that started us.
    await SessionServer(ShellCommands(keys, options), address, options.idle_seconds).serve(listener)


if __name__ == "__main__":
    asyncio.run(_main(socket.socket(fileno=int(sys.argv[1]))))
