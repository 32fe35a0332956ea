"""The processes and temporary folders of one launched browser, and their removal.

Playwright tidies up by itself only if its driver is well and the browser ends in good order.
"""

import asyncio
import re
import shutil
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psutil

_PROFILE = re.compile(r"--user-data-dir=(.*?playwright_\w+_profile-\w+)")
_MAKERS = ("org.chromium.", "com.google.", "com.microsoft.")
_DYING_SECONDS = 1.0
_IDLE_CPU_SECONDS = 0.015
_AT_WORK = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) if psutil.LINUX else ()
"""Other systems call every live process running."""


class ProcessCleanup:
    def __init__(self) -> None:
        token = uuid.uuid4().hex
        self.flag = f"--surefoot-launch={token}"
        """Chromium ignores it. It finds the browser, even one whose launch was cut short."""
        self.downloads = Path(tempfile.gettempdir(), f"surefoot-{token}")
        """Chromium makes it when it needs it."""
        self._browsers: list[psutil.Process] = []
        self._driver: psutil.Process | None = None
        self._folders = [self.downloads]
        self._cpu_seconds = 0.0

    def locate(self) -> None:
        us = psutil.Process()
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                line = " ".join(process.cmdline())
                if self.flag in line and process.username() == us.username():
                    self._browsers.append(process)
                    self._folders += map(Path, _PROFILE.findall(line)[:1])
                    self._folders += self._socket_folders()
                    ours = (parent for parent in process.parents() if parent.ppid() == us.pid)
                    self._driver = next(ours, self._driver)

    def are_busy(self) -> bool:
        """Whether the browser or the driver has worked, or waited for a core, since last asked."""
        before, self._cpu_seconds, waiting = self._cpu_seconds, 0.0, False
        for process in filter(None, (self._driver, *self._browsers)):
            with suppress(psutil.Error):
                self._cpu_seconds += sum(process.cpu_times()[:2])
                waiting |= process.status() in _AT_WORK
        return waiting or self._cpu_seconds > before + _IDLE_CPU_SECONDS

    async def remove(self) -> None:
        """Kill the browser and Playwright's driver. Nothing in a private profile needs saving."""
        if not self._browsers:
            self.locate()
        doomed = [self._driver] if self._driver else []
        for browser in self._browsers:
            with suppress(psutil.Error):
                doomed += [browser, *browser.children(recursive=True)]
        for process in doomed:
            with suppress(psutil.Error):
                process.kill()
        # A process that is still dying may write its profile again.
        end = time.monotonic() + _DYING_SECONDS
        while any(map(_is_alive, doomed)) and time.monotonic() < end:  # noqa: ASYNC110 - not our children
            await asyncio.sleep(0.005)
        # Only now, since a browser that was still starting may have made its socket meanwhile.
        for folder in [*self._socket_folders(), *self._folders]:
            shutil.rmtree(folder, ignore_errors=True)

    def _socket_folders(self) -> list[Path]:
        """Chromium keeps a socket in a temporary folder, and a link to it in its profile."""
        found = []
        for profile in self._folders:
            with suppress(OSError):
                found.append((profile / "SingletonSocket").readlink().parent)
        return [folder for folder in found if folder.name.lstrip(".").startswith(_MAKERS)]


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
