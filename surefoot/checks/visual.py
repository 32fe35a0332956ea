"""The visual diff: a pure comparison of two decoded pictures."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from surefoot.checks.antialiasing import MARGIN, unexplained
from surefoot.core.geometry import Box
from surefoot.core.visual import Difference, DiffMode, Flags, Pixels, pixels_size, spell_size

_TILE = 16
_NOISE = 4  # Of 255. Gradients and shadows are dithered by less.
_BATCH = 64
_ENOUGH_TILES = 128
_COARSE_SIDE = 64


def compare(
    before: Pixels, after: Pixels, masks: Sequence[Box] = (), mode: DiffMode = DiffMode.FULL
) -> Difference:
    sizes = pixels_size(before), pixels_size(after)
    before, after = _masked(before, masks), _masked(after, masks)
    if mode is DiffMode.COARSE:
        return Difference(mode, *sizes, float(abs(_shrunk(before) - _shrunk(after)).mean()) / 255)
    width, height = min(size.width for size in sizes), min(size.height for size in sizes)
    changed = _changed_pixels(before[:height, :width], after[:height, :width])
    regions = sorted(_regions(changed), key=lambda box: -box.width * box.height)
    return Difference(mode, *sizes, float(changed.mean()), tuple(regions), changed)


def judge_difference(difference: Difference, threshold: float | None = None) -> tuple[bool, str]:
    """Whether the pictures count as the same, and a clause that says how they differ."""
    score = difference.score
    limit = difference.mode.default_threshold if threshold is None else threshold
    if difference.mode is DiffMode.COARSE:
        return score <= limit, f"at 64x64 it differs from its baseline by {score:.3%}"
    if difference.before != difference.after:
        sizes = f"from {spell_size(difference.before)} to {spell_size(difference.after)}"
        return False, f"its size changed {sizes} since the baseline"
    if not difference.regions:
        return True, "it looks like its baseline"
    count, box = len(difference.regions), difference.regions[0]
    pixels = round(score * difference.after.width * difference.after.height)
    where = "in one region," if count == 1 else f"in {count} regions, the largest"
    return score <= limit, (
        f"{pixels} pixels ({score:.4%}) differ from its baseline {where} "
        f"{box.width:g}x{box.height:g} at {box.x:g}, {box.y:g}"
    )


def _masked(pixels: Pixels, masks: Sequence[Box]) -> Pixels:
    pixels = pixels.copy() if masks else pixels
    for box in masks:
        top, bottom = max(0, math.floor(box.y)), max(0, math.ceil(box.y + box.height))
        left, right = max(0, math.floor(box.x)), max(0, math.ceil(box.x + box.width))
        pixels[top:bottom, left:right] = 128
    return pixels


def _shrunk(pixels: Pixels) -> Any:
    """Grey, with each of 64x64 cells the mean of the pixels that it covers."""
    import numpy as np

    grey: Any = pixels @ np.array([0.299, 0.587, 0.114], dtype=np.float32)
    for _ in range(2):
        starts = np.arange(_COARSE_SIDE) * len(grey) // _COARSE_SIDE
        counts = np.maximum(np.diff(starts, append=len(grey)), 1)
        grey = (np.add.reduceat(grey, starts) / counts[:, None]).T
    return grey


def _changed_pixels(before: Pixels, after: Pixels) -> Flags:
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    height, width = before.shape[:2]
    far = (np.maximum(before, after) - np.minimum(before, after)) > _NOISE
    differing: Flags = far[..., 0] | far[..., 1] | far[..., 2]
    if not differing.any():
        return differing
    changed = _whole_tiles(differing)
    tiles = _as_tiles(changed)
    padding = ((MARGIN, MARGIN + -height % _TILE), (MARGIN, MARGIN + -width % _TILE), (0, 0))
    shape = (_TILE + 2 * MARGIN, _TILE + 2 * MARGIN, 3)
    old, new = (
        sliding_window_view(np.pad(picture, padding, "edge"), shape)[::_TILE, ::_TILE, 0]
        for picture in (before, after)
    )
    rows, columns = np.nonzero(tiles.any(axis=(2, 3)))
    really_changed = 0
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH], columns[start : start + _BATCH]
        tiles[batch] = unexplained(old[batch], new[batch], tiles[batch])
        really_changed += int(tiles[batch].any(axis=(1, 2)).sum())
        if really_changed >= _ENOUGH_TILES:
            break  # The page has plainly changed. The rest counts without the slow excuse.
    return changed[:height, :width]


def _whole_tiles(flags: Flags) -> Flags:
    import numpy as np

    return np.pad(flags, [(0, -side % _TILE) for side in flags.shape])


def _as_tiles(flags: Flags) -> Flags:
    """A view by tile row, tile column, then pixel row and column."""
    return flags.reshape(len(flags) // _TILE, _TILE, -1, _TILE).swapaxes(1, 2)


def _regions(changed: Flags) -> Iterator[Box]:
    """A tight box around each group of changed tiles that touch."""
    import numpy as np

    rows, columns = np.nonzero(_as_tiles(_whole_tiles(changed)).any(axis=(2, 3)))
    left = set(zip(rows.tolist(), columns.tolist(), strict=True))
    for seed in sorted(left):
        if seed not in left:
            continue
        left.remove(seed)
        group = [seed]
        for row, column in group:
            around = {(row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1)} & left
            left -= around
            group.extend(around)
        (top, bottom), (start, end) = (
            (min(side) * _TILE, (max(side) + 1) * _TILE) for side in zip(*group, strict=True)
        )
        area = changed[top:bottom, start:end]
        ys, xs = (np.flatnonzero(area.any(axis=axis)).tolist() for axis in (1, 0))
        yield Box(start + xs[0], top + ys[0], xs[-1] - xs[0] + 1, ys[-1] - ys[0] + 1)
