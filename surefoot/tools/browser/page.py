"""The seam to a browser: what Surefoot needs beyond Playwright's portable calls."""

from contextlib import AbstractAsyncContextManager
from typing import Protocol, Self

from playwright.async_api import Browser


class BrowserLauncher(Protocol):
    """One browser for many runs. It starts on first use, and again if it has died or frozen."""

    @property
    def attached(self) -> bool:
        """The browser is the user's own, and is never closed or killed."""

    def start_soon(self) -> None:
        """Let it start while the caller does something else."""

    async def browser(self) -> Browser:
        """Raises SetupError."""

    def watched(self, seconds: float) -> AbstractAsyncContextManager[None]:
        """Raises TimeoutError after that long, or as soon as the browser is lost.

        For opening and closing pages. In between, only a step's own deadline counts.
        """

    async def look_for_loss(self) -> None:
        """After a call has failed: if the browser is dead, the next use will know."""

    async def close(self) -> None:
        """It is quick, so not even a cancellation cuts it short."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
