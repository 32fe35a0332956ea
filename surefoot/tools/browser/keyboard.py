"""Putting text into the focused field."""

import re

from surefoot.tools.browser.tab import Tab

_MOST_KEYS = 200
"""Longer text goes in as one insertion, followed by one key."""


async def type_text(tab: Tab, text: str, *, by_keys: bool) -> None:
    """One insertion is fastest, but some fields listen only to keys."""
    keyboard = tab.page.keyboard
    if not text:
        await keyboard.press("Delete")
        return
    # Rich editors lose their place when a line break is inserted between two keys.
    if not by_keys or len(text) > _MOST_KEYS or "\n" in text:
        await keyboard.insert_text(text)
        if by_keys:
            await keyboard.press("End")  # It moves nothing, and a listener to keys reads the field.
        return
    for run in filter(None, re.split(r"([^ -~])", text)):
        if run.isascii() and run.isprintable():
            await keyboard.type(run)
        elif run.isspace():
            await keyboard.insert_text(run)  # As keys, these would submit or leave the field.
        else:
            # No key of the US layout gives this character, so Playwright would send no key event.
            for event in ({"type": "keyDown", "text": run}, {"type": "keyUp"}):
                await tab.session.send("Input.dispatchKeyEvent", {"key": run, **event})
