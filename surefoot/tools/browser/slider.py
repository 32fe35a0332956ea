"""Moving a slider that has no input to a value, by keys."""

import math
from collections.abc import Awaitable, Callable

from playwright.async_api import Keyboard

from surefoot.tools.browser.keyboard import holding

_ARROWS = (("ArrowRight", "ArrowLeft"), ("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown"))
"""Keys for more and for less: of the usual slider, a mirrored one and an upright one."""
_PAGES = ("PageUp", "PageDown")
_FAR = 50
_MOST_REPEATS = 200


async def move_slider(
    keyboard: Keyboard, read: Callable[[float | None], Awaitable[float]], wanted: float
) -> None:
    """`read` waits a moment for a value other than the one that it is given."""
    value = await read(None)

    async def approach(more: str, less: str) -> bool:
        """Whether the key works that way. It is held, since many sliders save at its release."""
        nonlocal value
        start, key = value, more if wanted > value else less
        async with holding(keyboard, [key]):
            for _ in range(_MOST_REPEATS):
                before, value = value, await read(value)
                step, gap = value - before, wanted - value
                if step * gap <= 0 or abs(gap) <= abs(step) / 2:
                    break
                await keyboard.down(key)
        return (value - start) * (wanted - start) > 0

    if abs(wanted - value) > _FAR:
        await approach(*_PAGES)
    for keys in _ARROWS:
        if math.isclose(value, wanted) or await approach(*keys):
            return
