"""What the programs on a private X display are doing: what they draw, and whether they keep up."""

import select
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from Xlib import X
from Xlib.ext import damage
from Xlib.protocol.event import ClientMessage

from surefoot.tools.pixels.rect import Rect

_WINDOW_EVENTS = (X.MapNotify, X.UnmapNotify, X.ConfigureNotify, X.DestroyNotify, X.ReparentNotify)


def disconnect(display: Any) -> None:
    """From any thread. This also frees a call that a frozen server has left hanging."""
    with suppress(OSError):
        display.display.socket.shutdown(socket.SHUT_RDWR)
    display.display.socket.close()


class DisplayActivity:
    """It blocks while it waits.

    It needs a connection of its own: X may put a notice of damage in the middle of an image.
    """

    def __init__(self, display: Any) -> None:
        self._display = display
        display.set_error_handler(lambda *_: None)  # A window closed before its ping.
        root = display.screen().root
        # GTK answers a ping to those who select the first, and Qt to those who select the second.
        root.change_attributes(event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask)
        display.damage_query_version()
        self._damage = root.damage_create(damage.DamageReportBoundingBox)
        self._drawn: Rect | None = None
        self._notices = 0
        self._windows_changed = True
        self._pings = 0
        self._unanswered: set[tuple[int, int]] = set()

    def close(self) -> None:
        disconnect(self._display)

    def take_drawn(self) -> Rect | None:
        """A box around all that was drawn since the last call."""
        self._catch_up()
        if self._drawn is None:
            return None
        notices = self._notices
        self._display.damage_subtract(self._damage)
        self._catch_up()
        drawn = self._drawn
        if notices == self._notices:  # Or the server's own box is no longer empty, and hides more.
            self._drawn = None
        return drawn

    def take_windows_changed(self) -> bool:
        self._catch_up()
        changed, self._windows_changed = self._windows_changed, False
        return changed

    def wait_for_response(self, windows: Sequence[int], to_draw: float, longest: float) -> None:
        """Until these windows have handled all input, and have drawn or had `to_draw` seconds to.

        A ping goes through a program's queue of input. One that takes no pings gets `longest`.
        """
        began = time.monotonic()
        self._ping(windows, began + longest)
        self._wait(lambda: self._drawn is not None, began + to_draw)
        self._ping(windows, began + longest)  # One frame may be drawn in several parts.

    def _ping(self, windows: Sequence[int], give_up: float) -> None:
        protocols, ping = map(self._display.get_atom, ("WM_PROTOCOLS", "_NET_WM_PING"))
        self._pings += 1
        self._unanswered = {(number, self._pings) for number in windows}
        for number in windows:
            window = self._display.create_resource_object("window", number)
            data = [ping, X.CurrentTime, number, self._pings, 0]
            window.send_event(ClientMessage(window=window, client_type=protocols, data=(32, data)))
        self._wait(lambda: not self._unanswered, give_up)

    def _wait(self, holds: Callable[[], bool], give_up: float) -> None:
        self._catch_up()
        while not holds() and (left := give_up - time.monotonic()) > 0:
            select.select([self._display], [], [], left)
            self._take_events()

    def _catch_up(self) -> None:
        self._display.sync()
        self._take_events()

    def _take_events(self) -> None:
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == self._display.extension_event.DamageNotify:
                area = Rect.sized(event.area.x, event.area.y, event.area.width, event.area.height)
                self._drawn = Rect.around((self._drawn or area, area))
                self._notices += 1
            elif event.type in _WINDOW_EVENTS:
                self._windows_changed = True
            elif event.type == X.ClientMessage:
                window, number = event.data[1][2:4]
                self._unanswered.discard((window, number))
