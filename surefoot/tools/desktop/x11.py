"""An X display as a screen: its pixels, and real input through the XTEST extension."""

import asyncio
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from Xlib import X
from Xlib.display import Display
from Xlib.error import ConnectionClosedError, DisplayError, XauthError, XError

from surefoot.core.actions import Button, DialogAnswer
from surefoot.core.errors import SetupError, SurfaceError
from surefoot.core.geometry import Point
from surefoot.core.inputs import Delivery, InputResult
from surefoot.core.keys import Chord
from surefoot.core.observation import Effects
from surefoot.core.threads import off_loop
from surefoot.tools.desktop.activity import DisplayActivity, disconnect
from surefoot.tools.desktop.keyboard import Keyboard
from surefoot.tools.desktop.windows import Window, Windows
from surefoot.tools.pixels.rect import Image, Rect
from surefoot.tools.pixels.screen import Capture, ScreenWindow

_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_WHEEL_UP_DOWN, _WHEEL_LEFT_RIGHT = (4, 5), (6, 7)
_NOTCH = 90
"""About how many pixels a toolkit scrolls for one notch of the wheel."""
_REDRAW = 0.06
"""What a program is given to handle an input, if it does not say sooner that it has."""
_BAND = 64
"""Rows fetched at once. python-xlib takes quadratic time over one large reply."""
CONNECT_SECONDS = 10.0
_LOST = (ConnectionClosedError, XError, OSError)

_T = TypeVar("_T")
_environment = threading.Lock()


class X11Screen:
    """The connection is not thread-safe, so its calls are made on one thread of its own."""

    has_only_keys = True

    def __init__(self, scale: float = 1.0) -> None:
        self._scale = scale
        self._thread = ThreadPoolExecutor(1, "surefoot-x11")
        self._display: Any = None
        self._activity: DisplayActivity | None = None
        self._shown: list[Window] = []
        self._image: Image | None = None

    async def connect(self, name: str, authority: Path | None = None) -> None:
        """`authority` is the key to a private display, whose windows are ours to arrange."""
        try:
            # Until it is connected there is no socket to close, so nothing could free that thread.
            connecting = off_loop(lambda: self._connect(name, authority))
            await asyncio.wait_for(connecting, CONNECT_SECONDS)
        except TimeoutError:
            raise SetupError(f'The X server at display "{name}" does not answer.') from None
        except (DisplayError, XauthError, OverflowError, *_LOST):
            raise SetupError(
                f'No X server lets this user in at display "{name}". Check the name and '
                f"XAUTHORITY, or start a server there with `Xvfb {name}`."
            ) from None

    async def close(self) -> None:
        if self._display is not None:
            with suppress(SurfaceError, TimeoutError):
                await asyncio.wait_for(self._do(self._keyboard.restore), 1.0)
            disconnect(self._display)
        if self._activity:
            self._activity.close()
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def window_count(self) -> int:
        return await self._run(lambda: sum(not w.floating for w in self._windows.shown()))

    async def accessibility_address(self) -> str | None:
        """Where the programs on this display keep their trees, if anyone has said."""

        def read() -> str | None:
            name = self._display.get_atom("AT_SPI_BUS")
            found = self._display.screen().root.get_full_property(name, X.AnyPropertyType)
            is_text = found is not None and found.format == 8
            return bytes(found.value).decode(errors="replace") if is_text else None

        return await self._run(read)

    async def capture(self) -> Capture:
        return await self._run(self._capture)

    async def move(self, to: Point) -> None:
        await self.move_at_once(to)
        await asyncio.sleep(_REDRAW)

    async def wait_for_response(self, to_draw: float) -> None:
        await self._run(lambda: self._wait_for_response(to_draw, _REDRAW))

    async def move_at_once(self, to: Point) -> None:
        x, y = round(to.x * self._scale), round(to.y * self._scale)
        await self._do(lambda: self._display.xtest_fake_input(X.MotionNotify, x=x, y=y))

    async def button(self, button: Button, *, down: bool, count: int = 1) -> None:
        if down:
            await self._do(lambda: self._windows.focus_under_pointer(self._shown_now()))
        await self._do(lambda: self._button(_BUTTONS[button], down=down))

    async def wheel(self, right: float, down: float) -> None:
        def turn(pixels: float, buttons: tuple[int, int]) -> None:
            for _ in range(max(1, round(abs(pixels) / _NOTCH)) if pixels else 0):
                for pressed in (True, False):
                    self._button(buttons[pixels > 0], down=pressed)

        await self._do(lambda: turn(right, _WHEEL_LEFT_RIGHT))
        await self._do(lambda: turn(down, _WHEEL_UP_DOWN))

    async def hold(self, key: str, *, down: bool) -> None:
        await self._do(lambda: self._keyboard.hold(key, down=down))

    async def press(self, chord: Chord) -> None:
        await self._do(lambda: self._keyboard.press(chord))

    async def write(self, text: str) -> None:
        await self._do(lambda: self._keyboard.write(text))

    async def navigate(self, url: str, seconds: float) -> InputResult:
        return InputResult(Delivery.STOPPED, problem="a desktop has no address to go to")

    def begin_input(self, dialog: DialogAnswer | None) -> None:
        """A desktop's dialogs are windows like any other, and are worked with steps."""

    def effects(self) -> Effects:
        return Effects()

    def _connect(self, name: str, authority: Path | None) -> None:
        display = _open_display(name, authority)
        is_true_colour = display.screen().root_depth in (24, 32)
        if not (display.has_extension("XTEST") and is_true_colour):
            display.close()
            raise SetupError(
                f'The display "{name}" needs 24-bit colour and the XTEST extension. '
                f"`Xvfb {name} -screen 0 1280x800x24` has both."
            )
        display.set_error_handler(lambda *_: None)  # A window closed while it was being placed.
        self._keyboard = Keyboard(display)
        self._windows = Windows(display, private=authority is not None)
        # Elsewhere a compositor may draw unannounced, and input may go to any program.
        if authority is not None and display.has_extension("DAMAGE"):
            self._activity = DisplayActivity(_open_display(name, authority))
        self._display = display

    def _capture(self) -> Capture:
        while self._display.pending_events():  # Only notices of changes to the keyboard.
            self._display.next_event()
        windows = self._shown_now()
        if self._windows.manage(windows):
            self._wait_for_response(2 * _REDRAW, 2 * _REDRAW)
            windows = self._shown_now()
        image = self._picture()
        above = tuple(w.rect.scaled(1 / self._scale) for w in windows[1:] if not w.tooltip)
        tooltips = tuple(w.rect.scaled(1 / self._scale) for w in windows if w.tooltip)
        stack = tuple(
            ScreenWindow(w.resource.id, w.rect.scaled(1 / self._scale), w.floating, w.tooltip)
            for w in windows
        )
        title = self._windows.title()
        return Capture(image, self._scale, above, tooltips, title=title, stack=stack)

    def _shown_now(self) -> list[Window]:
        if self._activity is None or self._activity.take_windows_changed():
            self._shown = self._windows.shown()
        return self._shown

    def _picture(self) -> Image:
        """The very same image while nothing is drawn."""
        drawn = self._activity.take_drawn() if self._activity else None
        if self._activity is None or self._image is None:
            size = self._display.screen().root.get_geometry()
            self._image = np.empty((size.height, size.width, 3), np.uint8)
            self._fetch(Rect.whole(self._image), self._image)
        elif drawn:
            self._image = self._image.copy()
            self._fetch(drawn.clipped(Rect.whole(self._image)), self._image)
        return self._image

    def _fetch(self, place: Rect, into: Image) -> None:
        root = self._display.screen().root
        for top in range(place.top, place.bottom, _BAND) if place.area else ():
            band = place._replace(top=top, bottom=min(top + _BAND, place.bottom))
            data = root.get_image(*band[:2], band.width, band.height, X.ZPixmap, 2**32 - 1).data
            pixels = np.frombuffer(data, np.uint8).reshape(band.height, band.width, 4)
            for channel in range(3):
                band.cut(into)[..., channel] = pixels[..., channel]

    def _wait_for_response(self, to_draw: float, longest: float) -> None:
        if self._activity is None:
            time.sleep(longest)
        else:
            framed = [it.resource.id for it in self._shown_now() if not it.floating]
            self._activity.wait_for_response(framed, to_draw, longest)

    def _button(self, number: int, *, down: bool) -> None:
        self._display.xtest_fake_input(X.ButtonPress if down else X.ButtonRelease, number)

    async def _do(self, send: Callable[[], object]) -> None:
        await self._run(lambda: (send(), self._display.sync()))

    async def _run(self, call: Callable[[], _T]) -> _T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, call)
        except _LOST:
            raise SurfaceError("the X server has gone") from None


def _open_display(name: str, authority: Path | None) -> Any:
    """python-xlib takes the key's file only from the environment."""
    with _environment:
        saved = os.environ.get("XAUTHORITY")
        if authority:
            os.environ["XAUTHORITY"] = str(authority)
        try:
            # Without the prefix, a local display that is not there would be sought over TCP too.
            return Display(f"unix/{name}" if name.startswith(":") else name)
        finally:
            if saved is None:
                os.environ.pop("XAUTHORITY", None)
            else:
                os.environ["XAUTHORITY"] = saved
