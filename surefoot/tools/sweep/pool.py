"""Tabs to lend. A few keep the processor busy; more are opened only while it has time to spare."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator

import psutil
from playwright.async_api import Error as PlaywrightError

from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.sweep.visitor import RouteVisitor
from surefoot.tools.sweep.window import TabSettings, Window

_PATIENCE_SECONDS = 0.2
_SPARE_CORES = 0.4  # On a busy machine, more tabs would only make pages miss their deadlines.
_OPEN_SECONDS = 60.0


class TabPool:
    def __init__(self, chromium: Chromium, settings: TabSettings, most: int) -> None:
        self._chromium = chromium
        self._settings = settings
        self._eager = min(most, (os.cpu_count() or 1) + 2)
        self._most = most
        self._tabs: set[RouteVisitor] = set()
        self._count = 0
        self._free: asyncio.LifoQueue[RouteVisitor | None] = asyncio.LifoQueue()
        """None stands for the place of a tab that was spoiled."""
        self._next_in_line = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def borrow(self) -> AsyncIterator[RouteVisitor]:
        """Raises SetupError if the browser can open no tab."""
        tab = await self._take() or await self._open()
        yield tab
        if await tab.reset():
            self._free.put_nowait(tab)
        else:
            await tab.close()
            self._tabs.discard(tab)
            self._free.put_nowait(None)

    async def close(self) -> None:
        await asyncio.gather(*(tab.close() for tab in self._tabs))

    async def _take(self) -> RouteVisitor | None:
        """A free tab, or None for leave to open one."""
        async with self._next_in_line:
            if not self._free.empty() or self._count >= self._most:
                return await self._free.get()
            while self._count >= self._eager:
                before = psutil.cpu_times()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        return await self._free.get()
                if psutil.cpu_times().idle - before.idle > _PATIENCE_SECONDS * _SPARE_CORES:
                    break
            self._count += 1
            return None

    async def _open(self) -> RouteVisitor:
        browser = await self._chromium.browser()
        try:
            async with asyncio.timeout(_OPEN_SECONDS):
                tab = RouteVisitor(await Window.open(browser, self._settings), self._settings)
        except (PlaywrightError, TimeoutError) as error:
            cause = excerpt(str(error).partition("\n")[0], 200) or "it did not answer"
            raise SetupError(f"Chromium could not open a tab ({cause}).") from None
        self._tabs.add(tab)
        return tab
