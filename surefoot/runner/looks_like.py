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
_SHOT_SECONDS = 2.0


class _Take(NamedTuple):
    shot: MaskedImage
    picture: ScreenImage


class ComparingSurface(WrappedSurface):
    """When updating, any screen that has held still is accepted, and stored if the run passes."""

    def __init__(self, surface: Surface, comparer: Comparer, clock: Clock, *, update: bool) -> None:
        super().__init__(surface)
        self._comparer = comparer
        self._clock = clock
        self._update = update
        self._compared: dict[Path, tuple[_Take, Comparison]] = {}
        self._accepted: dict[Path, _Take] = {}

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        wanted = [probe for probe in query.probes if isinstance(probe, PictureQuery)]
        if not wanted:
            return await super().look(query, deadline)
        others = tuple(probe for probe in query.probes if probe not in wanted)
        seen = await super().look(replace(query, probes=others), deadline)
        if seen.loading:
            waiting = BaselineMatch(None, "the page is still loading")
            return replace(seen, resemblances=dict.fromkeys(wanted, waiting))
        answer = self._accept if self._update else self._compare
        return replace(seen, resemblances={p: await answer(p, deadline) for p in wanted})

    def finish(self, recorder: Tracer, *, passed: bool) -> None:
        """Store the new baselines of a run that passed, or the pictures of one that did not."""
        if passed:
            self._store_baselines()
            return
        for path, (take, compared) in self._compared.items():
            pictures = compared.baseline, compared.current, compared.difference
            for role, png in zip(("baseline", "current", "difference"), pictures, strict=True):
                if png and not compared.holds:
                    recorder.keep(f"{path.name}: {role}", replace(take.picture, data=png))

    def _store_baselines(self) -> None:
        for path, (shot, picture) in self._accepted.items():
            browser, size = self._comparer.browser, spell_size(picture.viewport)
            note = BaselineNote(name=path.stem, browser=browser, viewport=size, masks=shot.masks)
            write_baseline(path, shot.png, note)

    async def _compare(self, probe: PictureQuery, deadline: Deadline) -> BaselineMatch:
        path, take = probe.like.baseline, await self._shoot(probe, deadline)
        earlier, compared = self._compared.get(path, (None, None))
        if compared is None or earlier is None or earlier.shot != take.shot:
            compared = await asyncio.to_thread(self._comparer.compare, path, take.shot)
        self._compared[path] = take, compared
        return BaselineMatch(compared.holds, compared.seen)

    async def _accept(self, probe: PictureQuery, deadline: Deadline) -> BaselineMatch:
        first = await self._shoot(probe, deadline)
        await self._clock.sleep(_STILL_SECONDS)
        second = await self._shoot(probe, deadline)
        if await asyncio.to_thread(self._comparer.agree, first.shot, second.shot):
            self._accepted[probe.like.baseline] = second
            return BaselineMatch(True, "it is taken as the new baseline", recorded=True)
        self._accepted.pop(probe.like.baseline, None)
        return BaselineMatch(False, "the screen keeps changing: mask what moves")

    async def _shoot(self, probe: PictureQuery, deadline: Deadline) -> _Take:
        deadline = Deadline.after(self._clock, max(deadline.remaining, _SHOT_SECONDS))
        picture = await self.screenshot(deadline, still=True)
        masks = tuple(ElementQuery(target, Purpose.COUNT) for target in probe.like.masks)
        found = (await super().look(Query(probes=masks), deadline)).found if masks else {}
        scale = png_size(picture.data).width / picture.viewport.width
        boxes = (element.box for mask in masks for element in found[mask].elements)
        shot = MaskedImage(
            picture.data, tuple(Box(*(scale * n for n in astuple(box))) for box in boxes)
        )
        return _Take(shot, picture)
