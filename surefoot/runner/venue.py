"""What the runner needs from the place where a run happens, beyond its surface."""

from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

from surefoot.core.clock import Deadline
from surefoot.core.evidence import Evidence, Scrutiny, Unreadable
from surefoot.core.inputs import Input, InputResult, Navigate
from surefoot.core.observation import Observation, Query, ScreenImage, Write
from surefoot.core.protocols import Surface
from surefoot.runner.rules import RuleMonitor, SampledSurface

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext


class Venue:
    """As it stands, a place with no network to watch and no second tab."""

    context: "BrowserContext | None" = None

    def __init__(self, surface: Surface) -> None:
        self.surface = surface

    async def open(self, url: str, deadline: Deadline) -> InputResult:
        return await self.surface.send(Input(Navigate(url)), deadline)

    @property
    def renderer(self) -> str:
        """What draws the screen, for a baseline to record."""
        browser = self.context and self.context.browser
        return f"Chromium {browser.version}" if browser else "a desktop"

    async def still_picture(self, deadline: Deadline) -> ScreenImage:
        return await self.surface.screenshot(deadline, still=True)

    async def watch(self, keeper: RuleMonitor, stack: AsyncExitStack) -> None:
        """Feed the keeper's timeline from now on."""
        self.surface = sampled = SampledSurface(self.surface, keeper)
        keeper.watch_with(sampled, noisy=sampled.capabilities.noisy)

    def writes(self) -> list[Write] | None:
        """All of the run's, each with its last answer. None where they cannot be seen."""
        return None

    def pending_writes(self) -> list[Write]:
        return []

    def url(self) -> str | None:
        return None

    async def cookies(self, url: str) -> str:
        cookies = await self.context.cookies(url) if self.context else []
        return "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in cookies)

    async def read_reloaded(
        self, url: str, query: Query, deadline: Deadline, scrutiny: Scrutiny | None = None
    ) -> Evidence:
        return Unreadable("this surface cannot open a second tab")

    async def search_lists(
        self, seen: Observation, scrutiny: Scrutiny, deadline: Deadline | None
    ) -> Observation:
        """Add the rows that the screen has not drawn to the last look. With no deadline nothing
        is scrolled, and what such rows may hold is unknown."""
        return seen
