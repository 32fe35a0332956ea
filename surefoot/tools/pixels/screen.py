"""The seam to whatever shows the pixels: a browser tab, an X display, some day another desktop."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from surefoot.core.actions import Button, DialogAnswer
from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Point
from surefoot.core.inputs import InputResult
from surefoot.core.keys import Chord
from surefoot.core.observation import Effects
from surefoot.tools.pixels.rect import Image, Rect

_GRACE = 3.0
"""A call made at its deadline still gets this long."""

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class ScreenWindow:
    number: int
    rect: Rect
    floating: bool
    """A menu or a tooltip, which places itself and takes no focus."""
    tooltip: bool


@dataclass(frozen=True, slots=True, eq=False)
class Capture:
    image: Image
    scale: float = 1.0
    """Pixels of the image for each CSS pixel. All other places are in CSS pixels."""
    windows: tuple[Rect, ...] = ()
    """Dialogs and menus that are windows of their own, topmost last."""
    tooltips: tuple[Rect, ...] = ()
    url: str | None = None
    title: str | None = None
    loading: bool = False
    stack: tuple[ScreenWindow, ...] = ()
    """Every window of a desktop, from the bottom up."""


class Screen(Protocol):
    """Pictures out, raw input in. One that has died raises `SurfaceError`."""

    has_only_keys: bool
    """`write` must press Tab and Enter for those characters, with all that these keys do."""

    async def capture(self) -> Capture: ...

    async def move(self, to: Point) -> None: ...

    async def button(self, button: Button, *, down: bool, count: int = 1) -> None:
        """Press or release where the pointer is. `count` is 2 for a double click's second."""

    async def wheel(self, right: float, down: float) -> None:
        """Scroll what is under the pointer by about so many pixels."""

    async def hold(self, key: str, *, down: bool) -> None: ...

    async def press(self, chord: Chord) -> None: ...

    async def write(self, text: str) -> None:
        """Type any Unicode text, key by key."""

    async def navigate(self, url: str, seconds: float) -> InputResult: ...

    def begin_input(self, dialog: DialogAnswer | None) -> None:
        """Count `effects` from now, and answer a native dialog this way."""

    def effects(self) -> Effects:
        """What a person would notice around the picture: native dialogs, tabs, downloads."""


async def bounded(call: Awaitable[_T], deadline: Deadline, extra: float = 0.0) -> _T:
    """Every call to a screen goes through here, since any of them can hang."""
    try:
        return await asyncio.wait_for(call, deadline.remaining + _GRACE + extra)
    except TimeoutError:
        raise SurfaceError("the screen stopped answering") from None
