"""What the runner needs from the place where a run happens, beyond its surface."""

from typing import TYPE_CHECKING

from surefoot.core.clock import Deadline
from surefoot.core.inputs import Input, Navigate, Receipt
from surefoot.core.observation import Query, Write
from surefoot.core.protocols import Surface
from surefoot.core.state import Evidence, Unreadable

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext


class Venue:
    """As it stands, a place with no network to watch, no cookies and no second tab."""

    context: "BrowserContext | None" = None

    def __init__(self, surface: Surface) -> None:
        self.surface = surface

    async def open(self, url: str, deadline: Deadline) -> Receipt:
        return await self.surface.send(Input(Navigate(url)), deadline)

    def pending_writes(self) -> list[Write]:
        return []

    def url(self) -> str | None:
        return None

    async def cookies(self, url: str) -> str:
        return ""

    async def read_reloaded(self, url: str, query: Query, deadline: Deadline) -> Evidence:
        return Unreadable("this surface cannot open a second tab")
