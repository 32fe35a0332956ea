"""Which places count as repainted, when windows come over others and go."""

import numpy as np

from surefoot.tools.accessibility.repaints import CoveredPlaces, repainted_places
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Capture, ScreenWindow

MAIN = ScreenWindow(1, Rect(0, 0, 200, 100), floating=False, tooltip=False)
MENU = ScreenWindow(2, Rect(10, 10, 90, 90), floating=True, tooltip=False)
SUBMENU = ScreenWindow(3, Rect(70, 20, 150, 60), floating=True, tooltip=False)
UNDER_MENU, BESIDE = Rect(20, 34, 40, 44), Rect(160, 2, 190, 12)


def picture(*popups, drawn=()):
    image = np.full((100, 200, 3), 255, np.uint8)
    for place in drawn:
        place.cut(image)[:] = 0
    for popup in popups:
        popup.rect.cut(image)[:] = 50 * popup.number
    return Capture(image, stack=(MAIN, *popups))


def test_a_change_is_bounded_exactly_and_a_caret_is_none():
    caret = Rect(100, 50, 102, 62)

    assert repainted_places(picture(), picture(drawn=[BESIDE, caret])) == [BESIDE]


def test_menus_that_open_and_close_repaint_nothing():
    covered = CoveredPlaces()

    assert covered.repainted_under(picture(), picture(MENU)) == []
    assert covered.repainted_under(picture(MENU), picture(MENU, SUBMENU)) == []
    assert covered.repainted_under(picture(MENU, SUBMENU), picture()) == []


def test_what_changed_beside_or_under_a_menu_is_repainted():
    covered, opened = CoveredPlaces(), picture(MENU, drawn=[BESIDE])

    assert covered.repainted_under(picture(), opened) == [BESIDE]
    assert covered.repainted_under(opened, picture(drawn=[BESIDE, UNDER_MENU])) == [UNDER_MENU]
