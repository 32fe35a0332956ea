import numpy as np

from surefoot.checks.alignment import align
from surefoot.core.geometry import Box


def rows(seed, height, width=64):
    return np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8)


def blank(height):
    return np.full((height, 64, 3), 255, np.uint8)


def bands(alignment):
    return [(band.baseline_y, band.current_y, band.height) for band in alignment.rows]


def test_rows_that_came_or_went_are_marked_and_those_that_only_moved_are_not():
    head, banner, body, note, foot = (rows(seed, 20) for seed in range(5))
    edited = body.copy()
    edited[5:10, 30:40] = 0
    before = np.vstack([head, blank(30), body, note, foot])
    after = np.vstack([head, banner, blank(30), edited, foot])

    alignment = align(before, after, (), ())

    assert bands(alignment) == [
        (0, 0, 20),
        (None, 20, 20),
        (20, 40, 50),
        (70, None, 20),
        (90, 90, 20),
    ]
    assert alignment.changes == (Box(0, 20, 64, 20), Box(30, 75, 10, 5), Box(0, 90, 64, 20))


def test_a_mask_moves_with_its_rows():
    head, foot = rows(1, 20), rows(2, 20)
    before = np.vstack([head, rows(3, 10), foot])
    after = np.vstack([rows(4, 15), head, rows(5, 10), foot])

    alignment = align(before, after, [Box(0, 20, 64, 10)], [Box(0, 35, 64, 10)])

    assert alignment.changes == (Box(0, 0, 64, 15),)


def test_pictures_with_nothing_in_common_stay_where_they_are():
    alignment = align(rows(1, 30), rows(2, 40, width=80), (), ())

    assert bands(alignment) == [(0, 0, 30), (None, 30, 10)]
    assert Box(64, 0, 16, 40) in alignment.changes
