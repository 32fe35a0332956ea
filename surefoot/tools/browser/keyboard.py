"""Putting text into the focused field."""

import re

from surefoot.tools.browser.tab import Tab

_MOST_KEYS = 200
"""Longer text goes in as one insertion, and only its end by keys."""


async def type_text(tab: Tab, text: str, *, by_keys: bool) -> None:
    """One insertion is fastest, but some fields listen only to keys."""
    keyboard = tab.page.keyboard
    if not text:
        await keyboard.press("Delete")
        return
    # Rich editors lose their place when a line break is inserted between two keys.
    is_plain = len(text) <= _MOST_KEYS and "\n" not in text
    inserted = len(text) if not by_keys else 0 if is_plain else len(text) - 1
    if inserted:
        await keyboard.insert_text(text[:inserted])
    for run in filter(None, re.split(r"([\r\n\t]+|[^ -~])", text[inserted:])):
        if run.isascii() and run.isprintable():
            await keyboard.type(run)
        elif run.isspace():
            await keyboard.insert_text(run)  # As keys, these would submit or leave the field.
        else:
            # No key of the US layout gives this character, so Playwright would send no key event.
            for event in ({"type": "keyDown", "text": run}, {"type": "keyUp"}):
                await tab.session.send("Input.dispatchKeyEvent", {"key": run, **event})
