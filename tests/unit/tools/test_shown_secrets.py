"""A desktop's picture may be a frame behind its tree."""

import numpy as np

from surefoot.tools.accessibility.pictures import ShownSecrets
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Capture

FIELD = Rect(10, 10, 60, 30)


def reading(at, shade):
    return ScreenTree([], Capture(np.full((40, 80, 3), shade, np.uint8)), at)


def test_a_secret_that_left_the_tree_stays_covered_until_its_place_is_drawn_anew():
    shown = ShownSecrets()

    assert shown.places(reading(0, 0), [FIELD]) == [FIELD]
    assert shown.places(reading(5, 0), []) == [FIELD]
    assert shown.places(reading(6, 255), []) == []
