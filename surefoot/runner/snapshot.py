"""Opening a page only to see what is on it."""

from surefoot.agent.snapshot import take_snapshot
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.errors import SetupError
from surefoot.core.scenario import Scenario
from surefoot.core.snapshot import Snapshot
from surefoot.tools.open import open_launcher, open_surface

_OPEN_SECONDS = 15.0


async def look_at(scenario: Scenario) -> tuple[Snapshot, int | None]:
    """The scenario's first page, and its HTTP status. No input is sent."""
    assert scenario.url is not None
    clock = SystemClock()
    async with open_launcher() as launcher, open_surface(scenario, launcher, clock) as surface:
        opened = await surface.open(scenario.url, Deadline.after(clock, _OPEN_SECONDS))
        if opened.problem:
            raise SetupError(f"{opened.problem}. Start the server, or correct the URL.")
        return await take_snapshot(surface, clock, surface.look, settle=True), opened.status
