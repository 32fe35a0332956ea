"""Input that has no target, and so no guard."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import assert_never

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Keyboard

from surefoot.core import actions
from surefoot.core.keys import parse_chord
from surefoot.tools.browser.cdp.page import CdpPage
from surefoot.tools.browser.keyboard import type_text

_RELEASE_SECONDS = 0.5


async def send_raw(tab: CdpPage, action: actions.RawAction) -> None:
    mouse, keyboard = tab.page.mouse, tab.page.keyboard
    match action:
        case actions.Keystrokes(text):
            await type_text(tab, text, "all")
        case actions.HoldKey(keys, seconds):
            chord = parse_chord(keys)
            async with holding(keyboard, (*chord.modifiers, chord.key)):
                await asyncio.sleep(seconds)
        case actions.Wheel(at, right, down, modifiers):
            await mouse.move(at.x, at.y)
            async with holding(keyboard, modifiers):
                await mouse.wheel(right, down)
        case actions.MouseButton(at, down):
            await mouse.move(at.x, at.y)
            await (mouse.down() if down else mouse.up())
        case _:
            assert_never(action)


@asynccontextmanager
async def holding(keyboard: Keyboard, keys: Sequence[str]) -> AsyncIterator[None]:
    """Keep the keys down for the block. They are released however it ends."""
    async with AsyncExitStack() as stack:
        for key in keys:
            stack.push_async_callback(_release, keyboard, key)  # A press that fails may still land.
            await keyboard.down(key)
        yield


async def _release(keyboard: Keyboard, key: str) -> None:
    """It may run after the input's deadline, on a page that has hung or closed."""
    with suppress(PlaywrightError, TimeoutError):
        await asyncio.wait_for(keyboard.up(key), _RELEASE_SECONDS)
