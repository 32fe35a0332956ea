"""Starting and stopping a browser."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeAlias

from playwright.async_api import Browser, Playwright, async_playwright

from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.tools.browser.processes import Heartbeat, ProcessCleanup

_START_SECONDS = 60.0
_STOP_SECONDS = 2.0
_MOST_FAILED_STARTS = 3
_REST_SECONDS = 60.0
"""After that many failures in a row, a large suite gets the same answer without a new try."""

StartBrowser: TypeAlias = Callable[[Playwright, ProcessCleanup], Awaitable[Browser]]


class _RunningBrowser:
    """Playwright's driver and one browser. They start together, and end together."""

    def __init__(self, start: StartBrowser) -> None:
        self.heartbeat: Heartbeat | None = None
        self._cleanup = ProcessCleanup()
        self._driver = asyncio.create_task(async_playwright().start())
        self.started = asyncio.create_task(self._start(start))

    @property
    def lost(self) -> bool:
        return self.started.done() and (self.heartbeat is None or self.heartbeat.lost)

    async def end(self) -> None:
        self.started.cancel()
        if self.heartbeat:
            self.heartbeat.stop()
        # A driver that is cancelled as it starts can no longer be stopped.
        await asyncio.wait([self._driver], timeout=_STOP_SECONDS)
        stopping = asyncio.create_task(self._stop_driver())
        await asyncio.sleep(0)  # Once it is told to stop, Playwright takes the kill calmly.
        await self._cleanup.remove()  # The user's own browser lacks the flag, so it is not found.
        await asyncio.gather(self.started, stopping, return_exceptions=True)

    async def _stop_driver(self) -> None:
        async with asyncio.timeout(_STOP_SECONDS):
            await (await self._driver).stop()

    async def _start(self, start: StartBrowser) -> Browser:
        async with asyncio.timeout(_START_SECONDS):
            browser = await start(await asyncio.shield(self._driver), self._cleanup)
        self.heartbeat = Heartbeat(browser, self._cleanup.are_busy)
        return browser


class PlaywrightLauncher(BrowserLauncher):
    """A subclass gives its name, and how it starts and wraps a page."""

    name: str
    """As its makers spell it."""

    def __init__(
        self,
        *,
        headed: bool = False,
        attach: str | None = None,
        others: Callable[[str], BrowserLauncher] | None = None,
    ) -> None:
        self._open_other = others
        self._others: dict[str, BrowserLauncher] = {}
        self._headed = headed
        self._attach = attach
        self._instance: _RunningBrowser | None = None
        self._ending: set[asyncio.Task[None]] = set()
        self._failures: list[tuple[float, str]] = []

    @property
    def attached(self) -> bool:
        return self._attach is not None

    def for_browser(self, name: str | None) -> BrowserLauncher:
        if name in (None, self.name.lower()) or self._open_other is None:
            return self
        assert name is not None
        if name not in self._others:
            self._others[name] = self._open_other(name)
        return self._others[name]

    def start_soon(self) -> None:
        self._current()

    async def browser(self) -> Browser:
        if len(self._failures) >= _MOST_FAILED_STARTS:
            failed_at, message = self._failures[-1]
            if time.monotonic() < failed_at + _REST_SECONDS:
                raise SetupError(message)
        started = self._current().started
        await asyncio.wait([started])  # A caller that is cancelled leaves it starting for others.
        if started.cancelled():
            raise SetupError(f"{self.name} was closed as it started.")
        if error := started.exception():
            message = (
                str(error) if isinstance(error, SetupError) else self._start_failure(_cause(error))
            )
            self._failures.append((time.monotonic(), message))
            raise SetupError(message)
        self._failures.clear()
        return started.result()

    async def version(self) -> str:
        return f"{self.name} {(await self.browser()).version}"

    @asynccontextmanager
    async def watched(self, seconds: float) -> AsyncIterator[None]:
        instance = self._instance
        async with asyncio.timeout(seconds) as limit:
            if instance is None or (heartbeat := instance.heartbeat) is None:
                yield
                return

            async def watch() -> None:
                await heartbeat.until_lost()
                self._discard(instance)
                with suppress(RuntimeError):  # The time ran out just now.
                    limit.reschedule(0)

            watching = asyncio.create_task(watch())
            try:
                yield
            finally:
                watching.cancel()

    async def look_for_loss(self) -> None:
        if self._instance and self._instance.heartbeat:
            await self._instance.heartbeat.settle()

    async def close(self) -> None:
        self._discard(self._instance)
        while self._others:
            self._ending.add(closing := asyncio.create_task(self._others.popitem()[1].close()))
            closing.add_done_callback(self._ending.discard)
        if ending := set(self._ending):
            try:
                await asyncio.wait(ending)
            finally:
                await asyncio.wait(ending)

    def _current(self) -> _RunningBrowser:
        if self._instance and self._instance.lost:
            self._discard(self._instance)
        self._instance = self._instance or _RunningBrowser(self._start)
        return self._instance

    def _discard(self, instance: _RunningBrowser | None) -> None:
        if instance is not None and instance is self._instance:
            self._instance = None
            self._ending.add(ending := asyncio.create_task(instance.end()))
            ending.add_done_callback(self._ending.discard)

    @abstractmethod
    async def _start(self, playwright: Playwright, cleanup: ProcessCleanup) -> Browser: ...

    @abstractmethod
    def _start_failure(self, cause: str) -> str: ...


def _cause(error: BaseException) -> str:
    return excerpt(str(error).partition("\n")[0], 200) or "it did not answer"
