"""Putting a text into a field that the page has focused, in the way that the field needs."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from surefoot.core.inputs import EnterText
from surefoot.core.segments import DATE_UNITS, as_iso, split_into
from surefoot.tools.browser.keyboard import type_text
from surefoot.tools.browser.page import BrowserPage
from surefoot.tools.browser.slider import move_slider
from surefoot.tools.browser.wire import Wire

PageCall: TypeAlias = Callable[[str, Wire], Awaitable[Any]]

_SELECT_ALL = "ControlOrMeta+a"
_MOST_COPIES = 10
"""An editor may take some frames over a paste."""


def text_args(typing: EnterText) -> Wire:
    """What the page needs to prepare the field."""
    field, text = typing.on.element, typing.text
    args: Wire = {"kind": "text", "text": text, "otherWay": typing.other_way}
    if field.input_type in ("date", "time", "datetime-local"):
        return {**args, "text": as_iso(field.segments, text)}
    return {**args, "inParts": split_into(field.segments, text) is not None}


async def enter_text(page: BrowserPage, call: PageCall, typing: EnterText, prepared: Wire) -> None:
    """`call` reaches the field's document."""
    match prepared["keys"]:
        case "parts":
            await _type_parts(page, call, typing)
        case "paste":
            await _replace_in_editor(page, call, typing)
        case "arrows":
            await move_slider(
                page.playwright.keyboard,
                lambda before: call("sliderValue", {"before": before}),
                float(typing.text),
            )
        case keys:
            await type_text(page, typing.text, keys)


async def _type_parts(page: BrowserPage, call: PageCall, typing: EnterText) -> None:
    segments = typing.on.element.segments
    parts = split_into(segments, typing.text) or []
    # The year and the month come first, since they limit the day.
    order = {unit: rank for rank, unit in enumerate(DATE_UNITS)}
    for at in sorted(range(len(parts)), key=lambda at: order.get(segments[at].unit, len(order))):
        if not await call("focusSegment", {"index": at}):
            return
        await type_text(page, parts[at][0] if segments[at].unit == "period" else parts[at], "all")


async def _replace_in_editor(page: BrowserPage, call: PageCall, typing: EnterText) -> None:
    keyboard, text = page.playwright.keyboard, typing.text
    await keyboard.press(_SELECT_ALL)
    if not text or typing.other_way or await call("paste", {"text": text}):
        await type_text(page, text, "none")
    for _ in range(_MOST_COPIES):
        await keyboard.press(_SELECT_ALL)
        copied = await call("copy", {})
        if copied is None or copied.strip() == text.strip():
            break
    await keyboard.press("ArrowRight")  # The caret is where typing would have left it.
