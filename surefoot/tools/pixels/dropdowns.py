"""Choosing from a list that a click has opened.

A browser's own list takes keys but not this pointer, and a long list shows only a part.
"""

import asyncio
from collections.abc import Callable

from surefoot.core.names import NameMatch, counts_alike, nearest
from surefoot.core.secrets import Secrets
from surefoot.tools.pixels.capture import ScreenReader
from surefoot.tools.pixels.changes import differences
from surefoot.tools.pixels.foreground import apart, background
from surefoot.tools.pixels.fuzzy_text import fit
from surefoot.tools.pixels.gestures import Gestures
from surefoot.tools.pixels.masking import scrubbed
from surefoot.tools.pixels.ocr_result import OcrResult, TextLine
from surefoot.tools.pixels.rect import Rect

_POLL = 0.08
_REDRAW_SECONDS = 1.0


class OpenList:
    def __init__(
        self,
        reader: ScreenReader,
        gestures: Gestures,
        before: OcrResult,
        field: Rect,
        secrets: Secrets,
    ) -> None:
        self._reader = reader
        self._gestures = gestures
        self._old = {(line.text, line.rect) for line in before.lines}
        self._ocr = before
        self._field = field
        self._secrets = secrets

    async def choose(self, option: str) -> str | None:
        """Gives the reason if the option could not be chosen."""
        if not await self._until(lambda: self._entries, self._gestures.deadline.remaining):
            return "no list opened"
        chosen = self._highlighted
        entry = await self._bring_into_view(option)
        problem = await self._commit(option, entry) if entry else self._lacks(option)
        if problem:
            await self._cancel(chosen)
        return problem

    async def _bring_into_view(self, option: str) -> TextLine | None:
        """A list scrolls to the entry whose name is typed."""
        if not await self._until(lambda: self._entry(option)):
            await self._gestures.write(option)
            await self._until(lambda: self._entry(option))
        return self._entry(option)

    def _lacks(self, option: str) -> str:
        near = nearest(option, (entry.text for entry in self._entries))
        hint = f' (nearest: "{scrubbed(near[0], self._secrets)}")' if near else ""
        return f'the list shows no option "{option}"{hint}'

    async def _commit(self, option: str, entry: TextLine) -> str | None:
        if not await self._follows_the_pointer(entry):
            first = self._highlighted
            if await self._reach_by_keys(option):
                await self._gestures.press("Enter")
                return None
            if self._highlighted != first:  # It takes keys, so a click might reach the page.
                return f'the list\'s highlight could not be brought to "{option}"'
        await self._gestures.click()
        return None

    async def _cancel(self, chosen: TextLine | None) -> None:
        """A browser's list keeps what keys have highlighted, even on Escape, so that goes back."""
        has_moved = chosen and self._highlighted and self._highlighted.text != chosen.text
        if chosen and has_moved and await self._bring_into_view(chosen.text):
            await self._reach_by_keys(chosen.text)
        await self._gestures.press("Escape")

    async def _follows_the_pointer(self, entry: TextLine) -> bool:
        before = self._ocr
        await self._gestures.move(entry.rect.center)
        await self._until(lambda: True)
        return any(map(entry.rect.overlaps, differences(before.image, self._ocr.image)))

    async def _reach_by_keys(self, option: str) -> bool:
        """Step the highlight to the option. Each step is seen, since some rows are skipped."""
        for _ in self._entries:
            current, wanted = self._highlighted, self._entry(option)
            if current is None or wanted is None or current == wanted:
                break
            is_below = wanted.rect.top > current.rect.top
            await self._gestures.press("ArrowDown" if is_below else "ArrowUp")
            if not await self._until(lambda: self._highlighted != current):  # noqa: B023 - awaited at once
                break
        return self._highlighted is not None and self._highlighted == self._entry(option)

    async def _until(self, test: Callable[[], object], seconds: float = _REDRAW_SECONDS) -> bool:
        """Look until the test holds of a picture that is at rest, or for that long."""
        clock = self._gestures.deadline.clock
        give_up = clock.now() + max(seconds, _REDRAW_SECONDS)
        while True:
            late = clock.now() >= give_up
            self._ocr = (await self._reader.read(self._gestures.deadline)).ocr
            at_rest = not any(patch.gap_x(self._field) < 0 for patch in self._reader.moving)
            if late or (at_rest and test()):
                return bool(test())
            await asyncio.sleep(_POLL)

    @property
    def _entries(self) -> list[TextLine]:
        """The lines that are new, in the field's column."""
        lines = (line for line in self._ocr.lines if (line.text, line.rect) not in self._old)
        column = [line for line in lines if line.rect.gap_x(self._field) < 0]
        if windows := self._ocr.windows:  # A desktop's list opens right over its field.
            return [line for line in self._ocr.lines_in(windows[-1]) if line in column]
        return [line for line in column if not self._field.has(line.rect.center)]

    def _entry(self, option: str) -> TextLine | None:
        entries = self._entries

        def fit_of(entry: TextLine) -> NameMatch:
            others = [other.text for other in entries if other is not entry]
            return fit(option, entry.text, counted=counts_alike(entry.text, others))

        fits = {line: fit_of(line) for line in entries}
        best = max(fits.values(), default=NameMatch.NONE)
        fitting = [line for line in entries if best and fits[line] == best]
        is_one = len({line.text for line in fitting}) == 1
        return fitting[0] if is_one else None

    @property
    def _highlighted(self) -> TextLine | None:
        """The one entry on a background of its own. Of only two, the more colourful."""
        behind = {e: background(e.rect.grown(2).cut(self._ocr.image)) for e in self._entries}
        odd = [e for e in behind if sum(apart(behind[e], c) <= 12 for c in behind.values()) == 1]
        if len(odd) > 1:
            odd = [e for e in odd if int(behind[e].max()) - int(behind[e].min()) > 60]
        return odd[0] if len(odd) == 1 else None
