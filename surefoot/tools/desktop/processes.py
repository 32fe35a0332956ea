"""Starting a private X server and a program on it, and stopping all that they started."""

import asyncio
import os
import secrets
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from surefoot.core.errors import SetupError
from surefoot.core.geometry import Size
from surefoot.core.secrets import Secrets
from surefoot.core.text import excerpt
from surefoot.tools.commands import end_of_log

_MARK = "SUREFOOT_DESKTOP"
"""Inherited by all that is started, so that a child which detaches itself is still found."""
_START_SECONDS = 30.0
_STOP_SECONDS = 1.5
_ANY_ADDRESS, _THIS_HOST = 0xFFFF, 256
"""Address families of an Xauthority file."""
_WATCHDOG = 'read -r _; kill -TERM "-$1" && sleep 2 && kill -KILL "-$1"'
"""Its input closes when this process dies, even by SIGKILL. It then ends a group of processes."""
_NOT_INHERITED = ("WAYLAND_DISPLAY", "DISPLAY", "AT_SPI_BUS_ADDRESS")


def find_program(name: str, folder: Path, package: str | None = None) -> str:
    if found := shutil.which(str(folder / name) if os.sep in name else name):
        return found
    if os.sep in name:
        raise SetupError(f'"{folder / name}" is not a program that can be run. Correct `app`.')
    raise SetupError(
        f'The program "{name}" was not found on the PATH. '
        f"Install it, on Debian or Ubuntu with `apt-get install {package or name}`."
    )


class Processes:
    """The server and the program of one run."""

    def __init__(self) -> None:
        self._mark = secrets.token_hex(16)
        self._folder = Path(tempfile.mkdtemp(prefix="surefoot-desktop-"))
        self._children: list[subprocess.Popen[bytes]] = []
        self._server: subprocess.Popen[bytes] | None = None
        self.authority: Path | None = None
        """The key to the private display. Other users of the machine cannot open it."""
        self._private: dict[str, str] = {}
        """What a program on the private display is told."""

    async def start_server(self, size: Size) -> str:
        """Start Xvfb on a free display, and give its name."""
        program = find_program("Xvfb", Path(), "xvfb")
        self.authority = self._folder / "authority"
        cookie = secrets.token_bytes(16)
        self.authority.write_bytes(_authority(_ANY_ADDRESS, "", cookie))
        with (told := self._folder / "display").open("wb") as number:
            self._server = self._spawn(
                [
                    *(program, "-displayfd", str(number.fileno()), "-auth", str(self.authority)),
                    *("-screen", "0", f"{size.width}x{size.height}x24", "-dpi", "96"),
                    *("-nolisten", "tcp", "-noreset", "-nocursor"),
                ],
                "server",
                keep=number.fileno(),
            )
        display = await self._first_line(told, self._server, "server")
        with self.authority.open("ab") as file:
            file.write(_authority(_THIS_HOST, display, cookie))
        # Over the user's own bus, a program would hand its work to a twin on their screen.
        self._private = {"XAUTHORITY": str(self.authority), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        self._private |= {"GTK_USE_PORTAL": "0", "GTK_IM_MODULE": "simple"}
        return f":{display}"

    async def start_bus(self, display: str) -> str | None:
        """Start the private display's D-Bus session, and give its address, if D-Bus is there."""
        if (program := shutil.which("dbus-daemon")) is None:
            return None
        runtime = {"XDG_RUNTIME_DIR": str(self._folder)}
        with (told := self._folder / "address").open("wb") as address:
            daemon = self._spawn(
                [program, "--session", "--nofork", f"--print-address={address.fileno()}"],
                "bus",
                settings={**self._private, **runtime, "DISPLAY": display},
                keep=address.fileno(),
            )
        session = await self._first_line(told, daemon, "bus")
        self._private["DBUS_SESSION_BUS_ADDRESS"] = session
        self._private |= {} if os.environ.get("XDG_RUNTIME_DIR") else runtime
        return session

    async def _first_line(self, told: Path, child: subprocess.Popen[bytes], who: str) -> str:
        for _ in range(int(_START_SECONDS / 0.02)):
            if (text := await asyncio.to_thread(told.read_text)).endswith("\n"):
                return text.strip()
            if child.poll() is not None:
                break
            await asyncio.sleep(0.02)
        name = "Xvfb" if child is self._server else "dbus-daemon"
        raise SetupError(f"{name} did not start: {self.last_log_line(who) or 'it said nothing'}")

    def start_program(
        self, argv: Sequence[str], folder: Path, display: str, scale: float, *, tree: bool = False
    ) -> subprocess.Popen[bytes]:
        """With `tree`, its toolkit is asked to keep an accessibility tree."""
        command = [find_program(argv[0], folder), *argv[1:]]
        settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "QT_QPA_PLATFORM": "xcb"}
        if scale != 1:
            settings |= {"GDK_SCALE": f"{scale:.0f}", "QT_SCALE_FACTOR": f"{scale:g}"}
        settings |= self._private
        if tree:
            settings |= {"NO_AT_BRIDGE": "0", "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1"}
        elif self._private:
            settings["NO_AT_BRIDGE"] = "1"
        try:
            return self._spawn(command, "program", folder=folder, settings=settings)
        except OSError as error:
            raise SetupError(f'"{argv[0]}" could not be started: {error.strerror}.') from None
        except ValueError:
            raise SetupError(f'An argument of "{argv[0]}" has a NUL character.') from None

    def last_log_line(self, who: str, hidden: Secrets | None = None) -> str:
        with (self._folder / f"{who}.log").open("rb") as log:
            lines = end_of_log(log, hidden or Secrets())
        return excerpt(lines.strip().rpartition("\n")[2], 200)

    def stop(self) -> None:
        """Blocks for a moment. The server goes last, so that programs can end in good order."""
        server = self._server.pid if self._server else None
        ours = self._started()
        _end([process for process in ours if process.pid != server])
        _end(self._started())
        for child in self._children:
            if child.stdin:
                child.stdin.close()
            child.poll()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _started(self) -> list[psutil.Process]:
        found = set()
        for child in self._children:
            with suppress(psutil.Error):
                if child.poll() is None:
                    process = psutil.Process(child.pid)
                    found |= {process, *process.children(recursive=True)}
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get(_MARK) == self._mark:
                    found.add(process)
        return list(found)

    def _spawn(
        self,
        argv: Sequence[str],
        who: str,
        *,
        folder: Path | None = None,
        settings: Mapping[str, str] | None = None,
        keep: int | None = None,
        piped: bool = False,
    ) -> subprocess.Popen[bytes]:
        inherited = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED}
        with (self._folder / f"{who}.log").open("wb") as log:
            child = subprocess.Popen(
                argv,
                cwd=folder,
                env={**inherited, **(settings or {}), _MARK: self._mark},
                stdin=subprocess.PIPE if piped else subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=() if keep is None else (keep,),
                start_new_session=True,
            )
        self._children.append(child)
        if not piped:
            self._spawn(["sh", "-c", _WATCHDOG, "sh", str(child.pid)], "watchdog", piped=True)
        return child


def _end(processes: list[psutil.Process]) -> None:
    for signal in (psutil.Process.terminate, psutil.Process.kill):
        for process in processes:
            with suppress(psutil.Error):
                signal(process)
        processes = _survivors(processes)


def _survivors(processes: list[psutil.Process]) -> list[psutil.Process]:
    """An orphan that has ended may stay a zombie, which `psutil.wait_procs` would wait for."""

    def alive(process: psutil.Process) -> bool:
        with suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    give_up = time.monotonic() + _STOP_SECONDS
    while (processes := list(filter(alive, processes))) and time.monotonic() < give_up:
        time.sleep(0.02)
    return processes


def _authority(family: int, display: str, cookie: bytes) -> bytes:
    """One entry of an Xauthority file."""
    parts = (socket.gethostname().encode(), display.encode(), b"MIT-MAGIC-COOKIE-1", cookie)
    return struct.pack(">H", family) + b"".join(struct.pack(">H", len(p)) + p for p in parts)
