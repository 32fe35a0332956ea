"""A surface that adds to the looks of another."""

from collections.abc import Sequence

from surefoot.core.clock import Deadline
from surefoot.core.inputs import Input, InputResult
from surefoot.core.observation import ListedElement, Observation, Query, ScreenImage
from surefoot.core.protocols import Surface
from surefoot.core.targets import ElementQuery, Target


class WrappedSurface:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.capabilities = surface.capabilities

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        return await self._surface.look(query, deadline)

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        return await self._surface.send(event, deadline)

    async def changed(self, deadline: Deadline) -> None:
        await self._surface.changed(deadline)

    async def scroll_to_find(self, query: ElementQuery, deadline: Deadline) -> None:
        await self._surface.scroll_to_find(query, deadline)

    async def list_elements(self, deadline: Deadline) -> Sequence[ListedElement]:
        return await self._surface.list_elements(deadline)

    async def list_tree(self, deadline: Deadline) -> Sequence[ListedElement]:
        return await self._surface.list_tree(deadline)

    async def suggest_targets(self, query: ElementQuery, deadline: Deadline) -> Sequence[Target]:
        return await self._surface.suggest_targets(query, deadline)

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        return await self._surface.screenshot(deadline, still=still)
