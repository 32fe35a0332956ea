"""The simulated app: what it shows, what it does with input, and what it has sent."""

import itertools
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from surefoot.core.geometry import Box, Point
from surefoot.tools.simulation.clock import VirtualClock

Role: TypeAlias = Literal["button", "switch", "textbox", "text"]

_handles = itertools.count(1)
_ROW = 300
"""So far apart that no misplaced click hits another widget."""


@dataclass(eq=False, slots=True)
class Widget:
    name: str
    role: Role
    box: Box
    on_use: Callable[[], object] | None = None
    """The app's handler: run after a click, or after text has gone in."""
    checked: bool = False
    value: str = ""
    misread_as: str = "?"
    """What a wrong look finds in this field when it is empty."""
    handle: str = field(default_factory=lambda: str(next(_handles)))

    @property
    def label(self) -> str:
        state = " On" if self.checked else " Off"
        return self.name + (state if self.role == "switch" else "")


@dataclass(frozen=True, slots=True)
class FakePopup:
    text: str
    box: Box
    controls: tuple[Widget, ...]
    handle: str = field(default_factory=lambda: str(next(_handles)))


@dataclass(slots=True)
class FakeRequest:
    path: str
    sent_at: float
    status: int | None = None
    """None until it is answered."""


def overlap(one: Box, other: Box) -> bool:
    across = one.x < other.x + other.width and other.x < one.x + one.width
    return across and one.y < other.y + other.height and other.y < one.y + one.height


class FakeApp:
    """An app in memory. Its time passes only when a run waits, so a wait takes no real time."""

    def __init__(self, clock: VirtualClock | None = None) -> None:
        self.clock = clock or VirtualClock(start=time.time())
        self.widgets: list[Widget] = []
        self.popup: FakePopup | None = None
        self.requests: list[FakeRequest] = []
        self.timers_started = 0
        self._rows = itertools.count(0, _ROW)

    def add(
        self,
        name: str,
        role: Role = "button",
        on_use: Callable[[], object] | None = None,
        *,
        checked: bool = False,
        value: str = "",
    ) -> Widget:
        """Show a widget under the others. `on_use` runs after a click, or after text goes in."""
        widget = Widget(name, role, Box(0, next(self._rows), 40, 40), on_use, checked, value)
        self.widgets.append(widget)
        return widget

    def shown(self) -> list[Widget]:
        """What can be seen. A popup hides whatever it touches."""
        if self.popup is None:
            return self.widgets
        free = [widget for widget in self.widgets if not overlap(widget.box, self.popup.box)]
        return [*free, *self.popup.controls]

    def appearance(self, but_text_of: Widget | None = None) -> Hashable:
        """Equal for two moments if pictures of them would be."""
        return tuple((w.label, w is but_text_of or w.value, w.box) for w in self.shown())

    def widget_at(self, point: Point) -> Widget | None:
        return next((widget for widget in self.shown() if widget.box.contains(point)), None)

    def use(self, widget: Widget, text: str | None = None) -> None:
        """Click the widget. With `text`, then type that over what it holds."""
        if widget.role == "switch":
            widget.checked = not widget.checked
        elif widget.role == "textbox":
            if text is None:
                return
            widget.value = text
        if widget.on_use:
            widget.on_use()

    def close_popup(self) -> None:
        self.popup = None

    def start_timer(self, seconds: float, callback: Callable[[], object]) -> None:
        """As the app's own `setTimeout`."""
        self.timers_started += 1
        self.clock.call_later(seconds, callback)

    def send_request(
        self, path: str, *, seconds: float, status: int, on_answer: Callable[[], object]
    ) -> None:
        """A write to the app's server, which answers after that long."""
        request = FakeRequest(path, self.clock.now())
        self.requests.append(request)

        def answer() -> None:
            request.status = status
            on_answer()

        self.clock.call_later(seconds, answer)
