"""Lining up two pictures of a page, so that rows which only moved do not show as changed.

This is for the report. The verdict compares the pictures as they are.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from surefoot.checks.visual import compare
from surefoot.core.geometry import Box
from surefoot.core.sweep_results import AlignedRows, Alignment
from surefoot.core.visual import Pixels, pixels_size

_MOST_BANDS = 200
_MOST_CHANGES = 500


def align(
    before: Pixels, after: Pixels, masks_before: Sequence[Box], masks_after: Sequence[Box]
) -> Alignment:
    narrow, wide = sorted((before.shape[1], after.shape[1]))
    old, new = ([hash(row.tobytes()) for row in each[:, :narrow]] for each in (before, after))
    unmoved = _joined(_facing(range(len(old)), range(len(new))))
    moved = _joined(_bands(old, new))
    is_better = _unlike(moved, old, new) < _unlike(unmoved, old, new)
    bands = moved if is_better and len(moved) <= _MOST_BANDS else unmoved
    changes, top = [], 0
    for band in bands:
        if band.baseline_y is None or band.current_y is None:
            changes.append(Box(0, top, wide, band.height))
        else:
            masks = _moved(masks_before, -band.baseline_y) + _moved(masks_after, -band.current_y)
            rows = before[band.baseline_y :][: band.height], after[band.current_y :][: band.height]
            changes += _moved(compare(*rows, masks).regions, top)
        top += band.height
    if wide > narrow:
        changes.append(Box(narrow, 0, wide - narrow, top))
    changes.sort(key=lambda box: (box.y, box.x))
    if rest := changes[_MOST_CHANGES:]:  # One box stands for them all.
        bottom = max(box.y + box.height for box in rest)
        changes[_MOST_CHANGES:] = [Box(0, rest[0].y, wide, bottom - rest[0].y)]
    return Alignment(baseline_size=pixels_size(before), rows=tuple(bands), changes=tuple(changes))


def _moved(boxes: Sequence[Box], down: int) -> list[Box]:
    return [replace(box, y=box.y + down) for box in boxes]


def _anchors(old: Sequence[int], new: Sequence[int]) -> list[tuple[int, int]]:
    """The longest series of rows that each picture has once, and both in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    places = {row: at for at, row in enumerate(new) if in_old[row] == in_new[row] == 1}
    ends: list[tuple[int, int]] = []
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in ((at, places[row]) for at, row in enumerate(old) if row in places):
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    series, last = [], ends[-1] if ends else None
    while last:
        series.append(last)
        last = previous[last]
    return series[::-1]


def _bands(old: Sequence[int], new: Sequence[int]) -> Iterator[AlignedRows]:
    """Between two anchors, rows that are alike at the lower end stay with the lower one."""
    old_top = new_top = 0
    for old_next, new_next in [*_anchors(old, new), (len(old), len(new))]:
        old_end, new_end = old_next, new_next
        while old_end > old_top and new_end > new_top and old[old_end - 1] == new[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
        yield from _facing(range(old_top, old_end), range(new_top, new_end))
        yield from _facing(range(old_end, old_next), range(new_end, new_next))
        old_top, new_top = old_next, new_next


def _facing(old: range, new: range) -> Iterator[AlignedRows]:
    shared = min(len(old), len(new))
    if shared:
        yield AlignedRows(baseline_y=old[0], current_y=new[0], height=shared)
    if len(old) > shared:
        yield AlignedRows(baseline_y=old[shared], current_y=None, height=len(old) - shared)
    if len(new) > shared:
        yield AlignedRows(baseline_y=None, current_y=new[shared], height=len(new) - shared)


def _joined(bands: Iterator[AlignedRows]) -> list[AlignedRows]:
    def sides(band: AlignedRows) -> tuple[bool, bool]:
        return band.baseline_y is None, band.current_y is None

    joined: list[AlignedRows] = []
    for band in bands:
        if joined and sides(joined[-1]) == sides(band):
            joined[-1] = joined[-1].model_copy(update={"height": joined[-1].height + band.height})
        else:
            joined.append(band)
    return joined


def _unlike(bands: Sequence[AlignedRows], old: Sequence[int], new: Sequence[int]) -> int:
    """How many rows have no equal across from them."""
    return sum(
        band.baseline_y is None
        or band.current_y is None
        or old[band.baseline_y + row] != new[band.current_y + row]
        for band in bands
        for row in range(band.height)
    )
