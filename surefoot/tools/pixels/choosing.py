"""Choosing from a list that a click has opened.

A browser's own list takes keys but not this pointer, and a long list shows only a part.
"""

import asyncio
from collections.abc import Callable

from surefoot.core.names import Likeness, nearest
from surefoot.tools.pixels.changes import differences
from surefoot.tools.pixels.eye import Eye
from surefoot.tools.pixels.hands import Hands
from surefoot.tools.pixels.ink import apart, backdrop
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.scene import Line, Scene
from surefoot.tools.pixels.spelling import fit

_POLL = 0.08
_REDRAW_SECONDS = 1.0


class Choice:
    def __init__(self, eye: Eye, hands: Hands, before: Scene, field: Rect, option: str) -> None:
        self._eye = eye
        self._hands = hands
        self._old = {(line.text, line.rect) for line in before.lines}
        self._scene = before
        self._field = field
        self._option = option

    async def make(self) -> str | None:
        """Gives the reason if the option could not be chosen."""
        if not await self._until(lambda: self._entries, self._hands.deadline.remaining):
            return "no list opened"
        if not await self._until(lambda: self._wanted):
            await self._hands.write(self._option)
            if not await self._until(lambda: self._wanted):
                await self._hands.press("Escape")
                near = nearest(self._option, (entry.text for entry in self._entries))
                hint = f' (nearest: "{near[0]}")' if near else ""
                return f'the list shows no option "{self._option}"{hint}'
        return await self._commit()

    async def _commit(self) -> str | None:
        if not await self._follows_the_pointer():
            first = self._lit
            if await self._reach_by_keys():
                await self._hands.press("Enter")
                return None
            if self._lit != first:  # It takes keys, so a click might go through to the page.
                await self._hands.press("Escape")
                return f'the list\'s highlight could not be brought to "{self._option}"'
        await self._hands.click()
        return None

    async def _follows_the_pointer(self) -> bool:
        wanted, before = self._wanted, self._scene
        assert wanted is not None
        await self._hands.move(wanted.rect.center)
        await self._until(lambda: True)
        return any(map(wanted.rect.overlaps, differences(before.image, self._scene.image)))

    async def _reach_by_keys(self) -> bool:
        """Step the highlight to the option. Each step is seen, since some rows are skipped."""
        for _ in self._entries:
            lit, wanted = self._lit, self._wanted
            if lit is None or wanted is None or lit == wanted:
                break
            await self._hands.press("ArrowDown" if wanted.rect.top > lit.rect.top else "ArrowUp")
            if not await self._until(lambda: self._lit != lit):  # noqa: B023 - awaited at once
                break
        return self._lit is not None and self._lit == self._wanted

    async def _until(self, test: Callable[[], object], seconds: float = _REDRAW_SECONDS) -> bool:
        """Look until the test holds of a picture that is at rest, or for that long."""
        clock = self._hands.deadline.clock
        give_up = clock.now() + max(seconds, _REDRAW_SECONDS)
        while True:
            late = clock.now() >= give_up
            self._scene = (await self._eye.see(self._hands.deadline)).scene
            at_rest = not any(patch.gap_x(self._field) < 0 for patch in self._eye.moving)
            if late or (at_rest and test()):
                return bool(test())
            await asyncio.sleep(_POLL)

    @property
    def _entries(self) -> list[Line]:
        """The lines that are new, in the field's column."""
        lines = (line for line in self._scene.lines if (line.text, line.rect) not in self._old)
        column = [line for line in lines if line.rect.gap_x(self._field) < 0]
        if windows := self._scene.windows:  # A desktop's list opens right over its field.
            return [line for line in self._scene.lines_in(windows[-1]) if line in column]
        return [line for line in column if not self._field.has(line.rect.center)]

    @property
    def _wanted(self) -> Line | None:
        fits = {line: fit(self._option, line.text) for line in self._entries}
        best = max(fits, key=lambda line: fits[line], default=None)
        return best if best and fits[best] > Likeness.NONE else None

    @property
    def _lit(self) -> Line | None:
        """The one entry on a background of its own. Of only two, the more colourful."""
        behind = {e: backdrop(e.rect.grown(2).cut(self._scene.image)) for e in self._entries}
        odd = [e for e in behind if sum(apart(behind[e], c) <= 12 for c in behind.values()) == 1]
        if len(odd) > 1:
            odd = [e for e in odd if int(behind[e].max()) - int(behind[e].min()) > 60]
        return odd[0] if len(odd) == 1 else None
