"""The simulated app: what it shows, what it does with input, and what it has sent."""

import itertools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal

from surefoot.core.geometry import Box, Point
from surefoot.tools.simulation.clock import VirtualClock

_handles = itertools.count(1)


@dataclass(eq=False, slots=True)
class Widget:
    name: str
    role: Literal["button", "switch", "textbox", "text"]
    box: Box
    on_use: Callable[[], None] | None = None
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
    def __init__(self, clock: VirtualClock) -> None:
        self.clock = clock
        self.widgets: list[Widget] = []
        self.popup: FakePopup | None = None
        self.requests: list[FakeRequest] = []
        self.timers_started = 0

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

    def start_timer(self, seconds: float, happen: Callable[[], None]) -> None:
        self.timers_started += 1
        self.clock.call_later(seconds, happen)

    def send_request(
        self, path: str, *, seconds: float, status: int, on_answer: Callable[[], None]
    ) -> None:
        request = FakeRequest(path, self.clock.now())
        self.requests.append(request)

        def answer() -> None:
            request.status = status
            on_answer()

        self.clock.call_later(seconds, answer)
