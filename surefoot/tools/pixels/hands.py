"""Gestures, made of the raw input that any screen takes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from surefoot.core.actions import Button
from surefoot.core.clock import Deadline
from surefoot.core.geometry import Point
from surefoot.core.keys import Chord
from surefoot.tools.pixels.screen import Screen, bounded

_DRAG_STEPS = 8
_DRAG_PAUSE = 0.03
_SECONDS_A_KEY = 0.1


class Hands:
    """For one input, and so for one deadline."""

    def __init__(self, screen: Screen, deadline: Deadline) -> None:
        self._screen = screen
        self.deadline = deadline

    async def move(self, to: Point) -> None:
        await bounded(self._screen.move(to), self.deadline)

    async def click(
        self, button: Button = "left", count: int = 1, modifiers: tuple[str, ...] = ()
    ) -> None:
        async with self._holding(modifiers):
            for number in range(1, count + 1):
                for down in (True, False):
                    call = self._screen.button(button, down=down, count=number)
                    await bounded(call, self.deadline)

    async def drag(self, start: Point, end: Point) -> None:
        """In steps, since programs begin a drag only after the pointer has moved a little."""
        await bounded(self._screen.button("left", down=True), self.deadline)
        for step in range(1, _DRAG_STEPS + 1):
            share = step / _DRAG_STEPS
            await asyncio.sleep(_DRAG_PAUSE)
            x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
            await self.move(Point(x, y))
        await asyncio.sleep(_DRAG_PAUSE)
        await self.move(end)
        await bounded(self._screen.button("left", down=False), self.deadline)

    async def press(self, key: str, *modifiers: str) -> None:
        await bounded(self._screen.press(Chord(modifiers, key)), self.deadline)

    async def write(self, text: str) -> None:
        await bounded(self._screen.write(text), self.deadline, len(text) * _SECONDS_A_KEY)

    async def wheel(self, down: float) -> None:
        await bounded(self._screen.wheel(down), self.deadline)

    @asynccontextmanager
    async def _holding(self, modifiers: tuple[str, ...]) -> AsyncIterator[None]:
        for modifier in modifiers:
            await bounded(self._screen.hold(modifier, down=True), self.deadline)
        yield
        for modifier in reversed(modifiers):
            await bounded(self._screen.hold(modifier, down=False), self.deadline)
