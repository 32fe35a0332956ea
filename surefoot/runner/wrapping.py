"""A surface that adds to the looks of another."""

from surefoot.core.clock import Deadline
from surefoot.core.inputs import Input, Receipt
from surefoot.core.observation import Observation, Offer, Picture, Query, Senses
from surefoot.core.protocols import Surface
from surefoot.core.targets import Probe


class WrappedSurface:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface

    @property
    def senses(self) -> Senses:
        return self._surface.senses

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        return await self._surface.look(query, deadline)

    async def send(self, event: Input, deadline: Deadline) -> Receipt:
        return await self._surface.send(event, deadline)

    async def changed(self, deadline: Deadline) -> None:
        await self._surface.changed(deadline)

    async def explore(self, probe: Probe, deadline: Deadline) -> None:
        await self._surface.explore(probe, deadline)

    async def offers(self, deadline: Deadline) -> tuple[Offer, ...]:
        return await self._surface.offers(deadline)

    async def screenshot(self, deadline: Deadline) -> Picture:
        return await self._surface.screenshot(deadline)
