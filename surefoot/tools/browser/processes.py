"""The processes of one browser: whether they still answer, and their removal.

Playwright tidies up by itself only if its driver is well and the browser ends in good order.
"""

import asyncio
import re
import shutil
import tempfile
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.async_api import Browser
from playwright.async_api import Error as PlaywrightError

_PROFILE = re.compile(r"(?:--user-data-dir=|-profile )(.*?playwright_\w+_profile-\w+)")
_MAKERS = ("org.chromium.", "com.google.", "com.microsoft.")
_DYING_SECONDS = 1.0
_IDLE_CPU_SECONDS = 0.015
_AT_WORK = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) if psutil.LINUX else ()
"""Other systems call every live process running."""
_BEAT_SECONDS = 0.25
_FROZEN_BEATS = 12
_WEIGHT_WHEN_BUSY = 0.2
"""On a loaded machine a healthy browser can be silent for seconds."""


class Heartbeat:
    """Silence is counted in beats, so time for which this process stood still is not blamed."""

    def __init__(self, browser: Browser, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._browser = browser
        self._missed = 0.0
        self._beating = asyncio.create_task(self._beat())

    @property
    def lost(self) -> bool:
        """The browser or Playwright's driver has died, or has been idle and silent for 3 s."""
        silent = self._missed >= _FROZEN_BEATS
        return silent or self._beating.done() or not self._browser.is_connected()

    async def until_lost(self) -> None:
        while not self.lost:
            await asyncio.wait([self._beating], timeout=_BEAT_SECONDS)

    async def settle(self) -> None:
        """Wait long enough for a death to be noticed."""
        await asyncio.wait([self._beating], timeout=3 * _BEAT_SECONDS)

    def stop(self) -> None:
        self._beating.cancel()

    async def _beat(self) -> None:
        asking = asyncio.create_task(self._keep_asking())
        try:
            while not (await asyncio.wait([asking], timeout=_BEAT_SECONDS))[0]:
                self._missed += _WEIGHT_WHEN_BUSY if self._is_busy() else 1
        finally:
            asking.cancel()

    async def _keep_asking(self) -> None:
        if self._browser.browser_type.name != "chromium":  # No portable call is that cheap.
            while self._browser.is_connected():
                self._missed = 0.0
                await asyncio.sleep(_BEAT_SECONDS)
            return
        try:
            session = await self._browser.new_browser_cdp_session()
            while True:
                await session.send("Browser.getVersion")
                self._missed = 0.0
                await asyncio.sleep(2 * _BEAT_SECONDS)
        except PlaywrightError:
            return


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
        to_kill = [self._driver] if self._driver else []
        for browser in self._browsers:
            with suppress(psutil.Error):
                to_kill += [browser, *browser.children(recursive=True)]
        for process in to_kill:
            with suppress(psutil.Error):
                process.kill()
        # A process that is still dying may write its profile again.
        end = time.monotonic() + _DYING_SECONDS
        while any(map(_is_alive, to_kill)) and time.monotonic() < end:  # noqa: ASYNC110 - not our children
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
