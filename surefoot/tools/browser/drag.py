"""The moves of a drag, paced by what the page starts on the way."""

from collections.abc import Awaitable, Callable
from typing import Literal

from playwright.async_api import Mouse

from surefoot.core.geometry import Point

_LIFT_PIXELS = 6
_STEPS = 5


async def drag(
    mouse: Mouse,
    start: Point,
    find_end: Callable[[], Awaitable[Point]],
    pause: Callable[[Literal["press", "lift", "move", "drop"]], Awaitable[object]],
    reached: Callable[[], bool],
) -> None:
    """`reached` says whether the press got to its target. If not, it is let go where it is."""
    await mouse.move(start.x, start.y)
    await mouse.down()
    await pause("press")  # Some drags begin only after a hold. The guard has reported by now.
    if not reached():
        await mouse.up()
        return
    # Most begin only after a few pixels, and may then move things.
    await mouse.move(start.x + _LIFT_PIXELS, start.y + _LIFT_PIXELS, steps=2)
    await pause("lift")
    end = await find_end()
    await mouse.move(end.x, end.y, steps=_STEPS)
    await pause("move")
    await mouse.move(end.x, end.y)  # A list ignores the pointer while its rows slide.
    await pause("move")
    await mouse.up()
    await pause("drop")
