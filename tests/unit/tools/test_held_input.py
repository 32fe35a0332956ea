"""An input that fails halfway leaves no key or button down."""

import asyncio
from types import SimpleNamespace

import pytest

from surefoot.core.actions import HoldKey, Wheel
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.geometry import Point
from surefoot.tools.browser.keyboard import send_raw
from surefoot.tools.pixels.gestures import Gestures


class Devices:
    """A keyboard, a mouse and a screen, on which one thing fails."""

    def __init__(self, failing):
        self.failing, self.held, self.at = failing, set(), None

    async def hold(self, key, *, down, count=1):
        (self.held.add if down else self.held.discard)(key)
        if down and key == self.failing:
            raise OSError(key)

    button = hold

    async def down(self, key):
        await self.hold(key, down=True)

    async def up(self, key):
        await self.hold(key, down=False)

    async def move(self, *to):
        if self.failing == "move" and self.at and to != (Point(0, 0),):
            raise OSError("move")
        self.at = to

    async def wheel(self, right, down):
        raise OSError("wheel")


def page_of(devices):
    return SimpleNamespace(playwright=SimpleNamespace(mouse=devices, keyboard=devices))


@pytest.mark.parametrize("failing", ["wheel", "Shift"])
async def test_the_browsers_keys_are_released_after_a_failure(failing):
    devices = Devices(failing)
    with pytest.raises(OSError, match=failing):
        await send_raw(page_of(devices), Wheel(Point(1, 1), 0, 9, ("Control", "Shift")))
    assert devices.held == set()


async def test_the_browsers_keys_are_released_at_the_deadline():
    devices = Devices(None)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(send_raw(page_of(devices), HoldKey("Shift+a", 30)), 0.05)
    assert devices.held == set()


@pytest.mark.parametrize("failing", ["left", "Shift"])
async def test_a_screens_keys_and_button_are_released_after_a_failure(failing):
    devices = Devices(failing)
    with pytest.raises(OSError, match=failing):
        await Gestures(devices, Deadline.after(SystemClock(), 5)).click(modifiers=("Alt", "Shift"))
    assert devices.held == set()


async def test_a_drag_that_fails_is_let_go_where_it_began():
    devices = Devices("move")
    with pytest.raises(OSError, match="move"):
        await Gestures(devices, Deadline.after(SystemClock(), 5)).drag(Point(0, 0), Point(80, 0))
    assert (devices.held, devices.at) == (set(), (Point(0, 0),))
