"""Putting text into a field, and choosing from a list, with nothing but eyes and hands."""

import asyncio

from surefoot.core.names import Likeness, nearest
from surefoot.tools.pixels.changes import differences
from surefoot.tools.pixels.eye import Eye, Sight
from surefoot.tools.pixels.hands import Hands
from surefoot.tools.pixels.ink import apart, backdrop
from surefoot.tools.pixels.items import Item
from surefoot.tools.pixels.scene import Line, Scene
from surefoot.tools.pixels.spelling import fit

_POLL = 0.08
_LIST_SECONDS = 1.0


async def replace_text(eye: Eye, hands: Hands, field: Item, text: str) -> None:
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


async def _still_filled(eye: Eye, hands: Hands, field: Item) -> bool:
    for _ in range(3):
        fields = (await eye.see(hands.deadline)).page.fields
        if not any(now.rect.about(field.rect) and (now.dots or now.value) for now in fields):
            return False
        await asyncio.sleep(_POLL)
    return True


async def choose(eye: Eye, hands: Hands, before: Scene, field: Item, option: str) -> str | None:
    """The list has just been clicked. Gives the reason if the option could not be chosen.

    A browser's own list takes keys but not this pointer, and a long one shows only a part.
    """
    sight = await _opened(eye, hands, before, field, option)
    if not _entries(sight, before, field):
        return "no list opened"
    if line := _entry_for(sight, before, field, option):
        await hands.move(line.rect.center)
        await asyncio.sleep(_POLL)
        hovered = await eye.see(hands.deadline)
        if any(map(line.rect.overlaps, differences(sight.scene.image, hovered.scene.image))):
            await hands.click()
            return None
    return await _choose_by_keys(eye, hands, before, field, option)


async def _choose_by_keys(
    eye: Eye, hands: Hands, before: Scene, field: Item, option: str
) -> str | None:
    await hands.write(option)
    await asyncio.sleep(2 * _POLL)
    sight = await _opened(eye, hands, before, field, option)
    entries = _entries(sight, before, field)
    line = _entry_for(sight, before, field, option)
    if line is None:
        await hands.press("Escape")
        names = ", ".join(f'"{name}"' for name in nearest(option, (e.text for e in entries)))
        return f'the list shows no option "{option}"' + (names and f" (nearest: {names})")
    lit = _highlighted(sight.scene, entries)
    if lit is None and len(entries) > 2:
        await hands.move(line.rect.center)
        await hands.click()
        return None
    # Typing finds the first option that starts this way, which may be a longer one.
    steps = entries.index(line) - entries.index(lit) if lit else 0
    for _ in range(abs(steps)):
        await hands.press("ArrowDown" if steps > 0 else "ArrowUp")
    await hands.press("Enter")
    return None


async def _opened(eye: Eye, hands: Hands, before: Scene, field: Item, option: str) -> Sight:
    """The screen once the option shows and holds still, or after a fair wait for it."""
    patience = hands.deadline.clock.now() + min(_LIST_SECONDS, hands.deadline.remaining)
    while True:
        late = hands.deadline.clock.now() >= patience
        sight = await eye.see(hands.deadline)
        if late or (not eye.moving and _entry_for(sight, before, field, option)):
            return sight
        await asyncio.sleep(_POLL)


def _entries(sight: Sight, before: Scene, field: Item) -> list[Line]:
    """The lines that are new, in the field's column."""
    old = {(line.text, line.rect) for line in before.lines}
    new = [line for line in sight.scene.lines if (line.text, line.rect) not in old]
    column = [line for line in new if line.rect.gap_x(field.rect) < 0]
    in_field = [line for line in column if field.rect.has(line.rect.center)]
    # A browser echoes the choice in the closed field. A desktop list opens right over it.
    return column if sight.scene.windows else [line for line in column if line not in in_field]


def _entry_for(sight: Sight, before: Scene, field: Item, option: str) -> Line | None:
    fits = {line: fit(option, line.text) for line in _entries(sight, before, field)}
    best = max(fits, key=lambda line: fits[line], default=None)
    return best if best and fits[best] > Likeness.NONE else None


def _highlighted(scene: Scene, entries: list[Line]) -> Line | None:
    """The one entry whose background differs from that of all the others."""
    colours = [backdrop(line.rect.grown(2).cut(scene.image)) for line in entries]
    odd = [
        line
        for line, colour in zip(entries, colours, strict=True)
        if sum(apart(colour, other) <= 12 for other in colours) == 1
    ]
    return odd[0] if len(odd) == 1 else None
