"""Gestures, made of the raw input that any screen takes."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import assert_never

from surefoot.core.actions import Button, HoldKey, Keystrokes, MouseButton, RawAction, Wheel
from surefoot.core.clock import Deadline
from surefoot.core.geometry import Point
from surefoot.core.inputs import KeyPress, PointerMove, Raw
from surefoot.core.keys import Chord, parse_chord
from surefoot.tools.pixels.screen import Screen, bounded

_DRAG_STEPS = 8
_DRAG_PAUSE = 0.03
_SECONDS_A_KEY = 0.1


class Gestures:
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
                async with self._pressing(button, number):
                    pass

    async def drag(self, start: Point, end: Point) -> None:
        """In steps, since programs begin a drag only after the pointer has moved a little."""
        async with self._pressing("left"):
            try:
                for step in range(1, _DRAG_STEPS + 1):
                    share = step / _DRAG_STEPS
                    await asyncio.sleep(_DRAG_PAUSE)
                    x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
                    await self.move(Point(x, y))
                await asyncio.sleep(_DRAG_PAUSE)
                await self.move(end)
            except BaseException:
                await self.move(start)  # Or the release would drop the thing halfway.
                raise

    async def press(self, key: str, *modifiers: str) -> None:
        await bounded(self._screen.press(Chord(modifiers, key)), self.deadline)

    async def write(self, text: str) -> None:
        await bounded(self._screen.write(text), self.deadline, len(text) * _SECONDS_A_KEY)

    async def wheel(self, right: float, down: float) -> None:
        await bounded(self._screen.wheel(right, down), self.deadline)

    async def unguarded(self, gesture: KeyPress | Raw | PointerMove) -> None:
        """One that presses on no target."""
        match gesture:
            case KeyPress(chord):
                await self.press(chord.key, *chord.modifiers)
            case Raw(action):
                await self._raw(action)
            case PointerMove(on):
                await self.move(on.point)
            case _:
                assert_never(gesture)

    async def _raw(self, action: RawAction) -> None:
        match action:
            case Keystrokes(text):
                for part in filter(None, re.split(r"(\r?\n|\t)", text)):
                    key = {"\n": "Enter", "\t": "Tab"}.get(part[-1])
                    await (self.press(key) if key else self.write(part))
            case HoldKey(keys, seconds):
                chord = parse_chord(keys)
                async with self._holding((*chord.modifiers, chord.key)):
                    await self.deadline.clock.sleep(seconds)
            case Wheel(at, right, down, modifiers):
                await self.move(at)
                async with self._holding(modifiers):
                    await self.wheel(right, down)
            case MouseButton(at, down):
                await self.move(at)
                await bounded(self._screen.button("left", down=down), self.deadline)
            case _:
                assert_never(action)

    @asynccontextmanager
    async def _holding(self, modifiers: tuple[str, ...]) -> AsyncIterator[None]:
        """An input that fails or is interrupted must leave no key down on someone's desktop."""
        async with AsyncExitStack() as stack:
            for modifier in modifiers:
                stack.push_async_callback(self._hold, modifier, down=False)
                await self._hold(modifier, down=True)
            yield

    async def _hold(self, key: str, *, down: bool) -> None:
        await bounded(self._screen.hold(key, down=down), self.deadline)

    @asynccontextmanager
    async def _pressing(self, button: Button, count: int = 1) -> AsyncIterator[None]:
        try:
            await bounded(self._screen.button(button, down=True, count=count), self.deadline)
            yield
        finally:
            await bounded(self._screen.button(button, down=False, count=count), self.deadline)
