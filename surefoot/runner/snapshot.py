"""Opening a page only to see what it offers."""

from dataclasses import dataclass

from surefoot.agent.snapshot import SnapshotItem, name_elements
from surefoot.core.clock import Clock, Deadline, SystemClock
from surefoot.core.errors import SetupError
from surefoot.core.observation import Query
from surefoot.core.protocols import Surface
from surefoot.core.scenario import Scenario
from surefoot.tools.open import open_launcher, open_surface

_OPEN_SECONDS = 15.0
_SETTLE_SECONDS = 5.0
_STILL_SECONDS = 0.5
_NAMING_SECONDS = 30.0


@dataclass(frozen=True, slots=True)
class Snapshot:
    url: str | None
    title: str | None
    status: int | None
    offers: list[SnapshotItem]


async def look_at(scenario: Scenario) -> Snapshot:
    """Open the scenario's first page. No input is sent."""
    assert scenario.url is not None
    clock = SystemClock()
    async with open_launcher() as launcher, open_surface(scenario, launcher, clock) as surface:
        receipt = await surface.open(scenario.url, Deadline.after(clock, _OPEN_SECONDS))
        if receipt.problem:
            raise SetupError(f"{receipt.problem}. Start the server, or correct the URL.")
        return await sight_of(surface, clock, receipt.status)


async def sight_of(
    surface: Surface, clock: Clock, status: int | None = None, *, settle: bool = True
) -> Snapshot:
    if settle:
        await _settle(surface, clock)
    deadline = Deadline.after(clock, _NAMING_SECONDS)
    seen = await surface.look(Query(), deadline)
    return Snapshot(seen.url, seen.title, status, await name_elements(surface, deadline))


async def _settle(surface: Surface, clock: Clock) -> None:
    """Many pages draw their controls well after they have loaded."""
    deadline, earlier = Deadline.after(clock, _SETTLE_SECONDS), None
    while not deadline.expired:
        offers = await surface.list_elements(Deadline.after(clock, _NAMING_SECONDS))
        controls = [o.element.handle for o in offers if o.element.role not in ("text", "heading")]
        if controls and controls == earlier:
            return
        earlier = controls
        await clock.sleep(_STILL_SECONDS)
