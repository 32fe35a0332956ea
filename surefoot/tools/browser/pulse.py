"""Knowing whether a browser still answers, before anything depends on it."""

import asyncio
from collections.abc import Callable

from playwright.async_api import Browser
from playwright.async_api import Error as PlaywrightError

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
        try:
            session = await self._browser.new_browser_cdp_session()
            while True:
                await session.send("Browser.getVersion")
                self._missed = 0.0
                await asyncio.sleep(2 * _BEAT_SECONDS)
        except PlaywrightError:
            return
