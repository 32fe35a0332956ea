"""Tabs to lend. A few keep the processor busy; more are opened only while it has time to spare."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator

import psutil
from playwright.async_api import Error as PlaywrightError

from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.tools.sweep.visitor import RouteVisitor, VisitSettings

_WAIT_SECONDS = 0.2
_SPARE_CORES = 0.4  # On a busy machine, more tabs would only make pages miss their deadlines.
_OPEN_SECONDS = 60.0


class VisitorPool:
    def __init__(self, launcher: BrowserLauncher, settings: VisitSettings, most: int) -> None:
        self._launcher = launcher
        self._settings = settings
        self._eager = min(most, (os.cpu_count() or 1) + 2)
        self._most = most
        self._visitors: set[RouteVisitor] = set()
        self._count = 0
        self._free: asyncio.LifoQueue[RouteVisitor | None] = asyncio.LifoQueue()
        """None stands for the place of a tab that became unusable."""
        self._taking = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def borrow(self) -> AsyncIterator[RouteVisitor]:
        """Raises SetupError if the browser can open no tab."""
        visitor = await self._take() or await self._open()
        yield visitor
        if await visitor.reset():
            self._free.put_nowait(visitor)
        else:
            await visitor.close()
            self._visitors.discard(visitor)
            self._free.put_nowait(None)

    async def close(self) -> None:
        await asyncio.gather(*(visitor.close() for visitor in self._visitors))

    async def _take(self) -> RouteVisitor | None:
        """A free tab, or None if another may be opened."""
        async with self._taking:
            if not self._free.empty() or self._count >= self._most:
                return await self._free.get()
            while self._count >= self._eager:
                before = psutil.cpu_times()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_WAIT_SECONDS):
                        return await self._free.get()
                if psutil.cpu_times().idle - before.idle > _WAIT_SECONDS * _SPARE_CORES:
                    break
            self._count += 1
            return None

    async def _open(self) -> RouteVisitor:
        await self._launcher.browser()  # Its start has a time limit of its own.
        try:
            async with asyncio.timeout(_OPEN_SECONDS):
                visitor = await RouteVisitor.open(self._launcher, self._settings)
        except (PlaywrightError, TimeoutError) as error:
            cause = excerpt(str(error).partition("\n")[0], 200) or "it did not answer"
            raise SetupError(f"The browser could not open a tab ({cause}).") from None
        self._visitors.add(visitor)
        return visitor
