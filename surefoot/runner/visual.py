"""Holding a screenshot against its baseline, for sweeps and for `looks_like`."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from surefoot.checks.alignment import align
from surefoot.checks.visual import compare, judge_difference
from surefoot.core.geometry import Box
from surefoot.core.sweep_results import Alignment
from surefoot.core.visual import DiffMode, MaskedImage
from surefoot.tools.images import BadImageError, decode, draw_difference
from surefoot.traces.baselines import BaselineError, BaselineNote, read_baseline, write_baseline

TakeScreenshot: TypeAlias = Callable[[], Awaitable[MaskedImage]]

_MOST_SHOTS = 4


@dataclass(frozen=True, slots=True)
class Comparison:
    holds: bool | None
    """None when the baseline cannot be read."""
    seen: str
    current: bytes
    baseline: bytes | None = None
    difference: bytes | None = None
    regions: tuple[Box, ...] = ()
    masks: tuple[tuple[Box, ...], tuple[Box, ...]] = ((), ())
    """Those of the baseline, and those of the current picture."""

    def aligned(self) -> Alignment | None:
        """None unless it differs from a baseline."""
        if self.baseline is None:
            return None
        return align(decode(self.baseline), decode(self.current), *self.masks)


@dataclass(frozen=True, slots=True)
class Comparer:
    browser: str
    """What draws the screen now, with its version."""
    mode: DiffMode = DiffMode.FULL
    threshold: float | None = None

    async def check(self, path: Path, screenshot: TakeScreenshot, latest_png: bytes) -> Comparison:
        """A screen that differs is shot again, until two shots show that it holds still."""
        with contextlib.suppress(BaselineError):
            if (baseline := read_baseline(path)) and baseline.shot.png == latest_png:
                return self.compare(path, MaskedImage(latest_png))
        shot = await screenshot()
        for _ in range(_MOST_SHOTS):
            found = await asyncio.to_thread(self.compare, path, shot)
            if found.holds or found.baseline is None:
                break
            last, shot = shot, await screenshot()
            if shot == last:
                break
        return found

    async def update(
        self, path: Path, screenshot: TakeScreenshot, name: str, viewport: str
    ) -> Comparison:
        shot, still = await screenshot(), False
        for _ in range(_MOST_SHOTS):
            last, shot = shot, await screenshot()
            if still := last == shot or await asyncio.to_thread(self.agree, last, shot):
                break
        if not still:
            seen = "no baseline was recorded, since the screen keeps changing: mask what moves"
            return Comparison(False, seen, shot.png)
        note = BaselineNote(
            name=name, browser=self.browser, viewport=viewport, masks=shot.masks, unrolled=True
        )
        write_baseline(path, shot.png, note)
        return Comparison(True, f"the baseline {path} was recorded", shot.png)

    def compare(self, path: Path, shot: MaskedImage) -> Comparison:
        try:
            if (baseline := read_baseline(path)) is None:
                seen = f"the baseline {path} is missing: record it with --update-baseline"
                return Comparison(False, seen, shot.png)
            if baseline.shot.png == shot.png:
                return Comparison(True, "it looks like its baseline", shot.png)
            before = decode(baseline.shot.png)
        except BaselineError as error:
            return Comparison(None, str(error), shot.png)
        except BadImageError as error:
            return Comparison(None, str(BaselineError(path, str(error))), shot.png)
        after = decode(shot.png)
        difference = compare(before, after, baseline.shot.masks + shot.masks, self.mode)
        holds, seen = judge_difference(difference, self.threshold)
        if holds:
            return Comparison(True, seen, shot.png, regions=difference.regions)
        if baseline.note and baseline.note.browser != self.browser:
            seen += f" (the baseline is from {baseline.note.browser}, and this is {self.browser})"
        drawn = draw_difference(after, difference)
        masks, regions = (baseline.shot.masks, shot.masks), difference.regions
        return Comparison(False, seen, shot.png, baseline.shot.png, drawn, regions, masks)

    def agree(self, first: MaskedImage, second: MaskedImage) -> bool:
        masks = first.masks + second.masks
        difference = compare(decode(first.png), decode(second.png), masks, self.mode)
        return judge_difference(difference, self.threshold)[0]
