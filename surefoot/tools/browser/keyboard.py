"""Putting text into the focused field."""

import re
from typing import Literal, TypeAlias

from surefoot.tools.browser.cdp.page import CdpPage

BrowserKeyboard: TypeAlias = Literal["none", "last", "all"]
"""Which characters are sent as keys. The others go in as one insertion, which is fastest."""

_MOST_KEYS = 200
"""Longer text goes in as one insertion, followed by one key."""


async def type_text(tab: CdpPage, text: str, keys: BrowserKeyboard) -> None:
    keyboard = tab.page.keyboard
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
        await _press_each(tab, text.removeprefix(head))
    else:
        await _press_each(tab, text)


async def _press_each(tab: CdpPage, text: str) -> None:
    keyboard = tab.page.keyboard
    for run in filter(None, re.split(r"([^ -~])", text)):
        if run.isascii() and run.isprintable():
            await keyboard.type(run)
        elif run.isspace():
            await keyboard.insert_text(run)  # As keys, these would submit or leave the field.
        else:
            # No key of the US layout gives this character, so Playwright would send no key event.
            for event in ({"type": "keyDown", "text": run}, {"type": "keyUp"}):
                await tab.session.send("Input.dispatchKeyEvent", {"key": run, **event})
