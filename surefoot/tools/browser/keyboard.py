"""Input that has no target: typing into the focused field, held keys and the bare mouse."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Literal, TypeAlias, assert_never

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Keyboard

from surefoot.core import actions
from surefoot.core.keys import parse_chord
from surefoot.tools.browser.page import BrowserPage

KeyMode: TypeAlias = Literal["none", "last", "all"]
"""Which characters are sent as keys. The others go in as one insertion, which is fastest."""

_MOST_KEYS = 200
"""Longer text goes in as one insertion, followed by one key."""
_RELEASE_SECONDS = 0.5


async def type_text(page: BrowserPage, text: str, keys: KeyMode) -> None:
    keyboard = page.playwright.keyboard
    if not text:
        await keyboard.press("Delete")
    elif keys == "none":
        await keyboard.insert_text(text)
    elif len(text) > _MOST_KEYS or "\n" in text:
        # Rich editors lose their place when a line break is inserted between two keys.
        await keyboard.insert_text(text)
        await keyboard.press("End")  # It moves nothing, and a listener to keys reads the field.
    elif keys == "last" and (head := text.rstrip()[:-1]):
        await keyboard.insert_text(head)
        await _press_each(page, text.removeprefix(head))
    else:
        await _press_each(page, text)


async def _press_each(page: BrowserPage, text: str) -> None:
    keyboard = page.playwright.keyboard
    for run in filter(None, re.split(r"([^ -~])", text)):
        if run.isascii() and run.isprintable():
            await keyboard.type(run)
        elif run.isspace():
            await keyboard.insert_text(run)  # As keys, these would submit or leave the field.
        else:
            # No key of the US layout gives this character, so Playwright would send no key event.
            await page.press_character(run)


async def send_raw(page: BrowserPage, action: actions.RawAction) -> None:
    mouse, keyboard = page.playwright.mouse, page.playwright.keyboard
    match action:
        case actions.Keystrokes(text):
            await type_text(page, text, "all")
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
