"""Input that has no target, and so no guard."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import assert_never

from playwright.async_api import Keyboard

from surefoot.core import actions
from surefoot.core.keys import parse_chord
from surefoot.tools.browser.keyboard import type_text
from surefoot.tools.browser.tab import Tab


async def send_raw(tab: Tab, action: actions.RawAction) -> None:
    mouse, keyboard = tab.page.mouse, tab.page.keyboard
    match action:
        case actions.Keystrokes(text):
            await type_text(tab, text, "all")
        case actions.HoldKey(keys, seconds):
            chord = parse_chord(keys)
            async with _holding(keyboard, (*chord.modifiers, chord.key)):
                await asyncio.sleep(seconds)
        case actions.Wheel(at, right, down, modifiers):
            await mouse.move(at.x, at.y)
            async with _holding(keyboard, modifiers):
                await mouse.wheel(right, down)
        case actions.MouseButton(at, down):
            await mouse.move(at.x, at.y)
            await (mouse.down() if down else mouse.up())
        case _:
            assert_never(action)


@asynccontextmanager
async def _holding(keyboard: Keyboard, keys: Sequence[str]) -> AsyncIterator[None]:
    for key in keys:
        await keyboard.down(key)
    yield
    for key in reversed(keys):
        await keyboard.up(key)
