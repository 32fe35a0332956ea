"""Putting text into a field, with nothing but eyes and hands."""

import asyncio

from surefoot.tools.pixels.capture import ScreenReader
from surefoot.tools.pixels.gestures import Gestures
from surefoot.tools.pixels.items import ScreenItem

_POLL = 0.08


async def replace_text(eye: ScreenReader, hands: Gestures, field: ScreenItem, text: str) -> None:
    """The field has the focus. Select-all is not universal, so what it leaves is rubbed out."""
    shown = field.dots or len(field.value or "")
    if field.value != "" or not text:
        await hands.press("a", "ControlOrMeta")
    if shown or not text:
        await hands.press("Backspace")
    if shown and "\n" not in field.text and await _still_filled(eye, hands, field):
        await hands.press("End")
        for _ in range(shown + 2):
            await hands.press("Backspace")
    await hands.write(text)


async def _still_filled(eye: ScreenReader, hands: Gestures, field: ScreenItem) -> bool:
    for _ in range(3):
        fields = (await eye.see(hands.deadline)).page.fields
        if not any(now.rect.about(field.rect) and (now.dots or now.value) for now in fields):
            return False
        await asyncio.sleep(_POLL)
    return True
