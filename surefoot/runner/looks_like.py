"""Answering a scenario's `looks_like` conditions, on any surface."""

import asyncio
from dataclasses import astuple, replace
from pathlib import Path
from typing import NamedTuple

from surefoot.core.clock import Clock, Deadline
from surefoot.core.conditions import PictureQuery
from surefoot.core.geometry import Box
from surefoot.core.observation import BaselineMatch, Observation, Query, ScreenImage
from surefoot.core.protocols import Surface, Tracer
from surefoot.core.targets import ElementQuery, Purpose
from surefoot.core.visual import MaskedImage, spell_size
from surefoot.runner.visual import Comparer, Comparison
from surefoot.runner.wrapping import WrappedSurface
from surefoot.tools.images import png_size
from surefoot.traces.baselines import BaselineNote, write_baseline

_STILL_SECONDS = 0.5
_SCREENSHOT_SECONDS = 2.0


class _Screenshot(NamedTuple):
    masked: MaskedImage
    picture: ScreenImage


class ComparingSurface(WrappedSurface):
    """When updating, any screen that has held still is accepted, and stored if the run passes."""

    def __init__(self, surface: Surface, comparer: Comparer, clock: Clock, *, update: bool) -> None:
        super().__init__(surface)
        self._comparer = comparer
        self._clock = clock
        self._update = update
        self._compared: dict[Path, tuple[_Screenshot, Comparison]] = {}
        self._accepted: dict[Path, _Screenshot] = {}

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        wanted = [asked for asked in query.queries if isinstance(asked, PictureQuery)]
        if not wanted:
            return await super().look(query, deadline)
        others = tuple(asked for asked in query.queries if asked not in wanted)
        seen = await super().look(replace(query, queries=others), deadline)
        if seen.loading:
            waiting = BaselineMatch(None, "the page is still loading")
            return replace(seen, baseline_matches=dict.fromkeys(wanted, waiting))
        answer = self._accept if self._update else self._compare
        return replace(seen, baseline_matches={p: await answer(p, deadline) for p in wanted})

    def finish(self, recorder: Tracer, *, passed: bool) -> None:
        """Store the new baselines of a run that passed, or the pictures of one that did not."""
        if passed:
            self._store_baselines()
            return
        for path, (taken, compared) in self._compared.items():
            pictures = compared.baseline, compared.current, compared.difference
            for role, png in zip(("baseline", "current", "difference"), pictures, strict=True):
                if png and not compared.holds:
                    recorder.keep(f"{path.name}: {role}", replace(taken.picture, data=png))

    def _store_baselines(self) -> None:
        for path, (masked, picture) in self._accepted.items():
            browser, size = self._comparer.browser, spell_size(picture.viewport)
            note = BaselineNote(name=path.stem, browser=browser, viewport=size, masks=masked.masks)
            write_baseline(path, masked.png, note)

    async def _compare(self, asked: PictureQuery, deadline: Deadline) -> BaselineMatch:
        path, taken = asked.like.baseline, await self._take_screenshot(asked, deadline)
        earlier, compared = self._compared.get(path, (None, None))
        if compared is None or earlier is None or earlier.masked != taken.masked:
            compared = await asyncio.to_thread(self._comparer.compare, path, taken.masked)
        self._compared[path] = taken, compared
        return BaselineMatch(compared.holds, compared.seen)

    async def _accept(self, asked: PictureQuery, deadline: Deadline) -> BaselineMatch:
        first = await self._take_screenshot(asked, deadline)
        await self._clock.sleep(_STILL_SECONDS)
        second = await self._take_screenshot(asked, deadline)
        if await asyncio.to_thread(self._comparer.agree, first.masked, second.masked):
            self._accepted[asked.like.baseline] = second
            return BaselineMatch(True, "it is taken as the new baseline", recorded=True)
        self._accepted.pop(asked.like.baseline, None)
        return BaselineMatch(False, "the screen keeps changing: mask what moves")

    async def _take_screenshot(self, asked: PictureQuery, deadline: Deadline) -> _Screenshot:
        deadline = Deadline.after(self._clock, max(deadline.remaining, _SCREENSHOT_SECONDS))
        picture = await self.screenshot(deadline, still=True)
        masks = tuple(ElementQuery(target, Purpose.COUNT) for target in asked.like.masks)
        found = (await super().look(Query(queries=masks), deadline)).found if masks else {}
        scale = png_size(picture.data).width / picture.viewport.width
        boxes = (element.box for mask in masks for element in found[mask].elements)
        masked = MaskedImage(
            picture.data, tuple(Box(*(scale * n for n in astuple(box))) for box in boxes)
        )
        return _Screenshot(masked, picture)
