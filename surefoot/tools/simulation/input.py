"""Delivering input to the simulated app, with faults, and writing down what became of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from surefoot.core.geometry import Point
from surefoot.tools.simulation.app import FakeApp, Widget

_LONGEST_DELAY = 8.0


class Fault(StrEnum):
    LOST = "lost"
    """The widget gets the input, but has no handler yet."""
    LATE = "late"
    """The handler starts a timer, and does its work when that ends."""
    STRAY = "stray"
    """Another widget takes the target's place, and gets the input."""
    STOPPED = "stopped"
    """As `STRAY`, but nothing gets the input."""
    REPLACED = "replaced"
    """The widget is drawn anew between the press and the click, which nothing gets."""
    TIMED_OUT = "timed out"
    """The page stalls. The input lands later, or never."""


@dataclass(slots=True)
class Sent:
    """The truth about one input."""

    at: float
    meant_for: str
    fault: Fault | None
    landed_on: str | None = None
    landed_at: float | None = None
    intercepted_by: str | None = None
    handled: bool = False
    """A handler, or the widget itself, took it."""


class FakeInput:
    def __init__(self, app: FakeApp, random: Random, faults: Iterable[Fault | None] = ()) -> None:
        self.log: list[Sent] = []
        self._app = app
        self._random = random
        self._faults = iter(faults)

    def click(self, point: Point, meant_for: str, text: str | None = None) -> Sent:
        """Click there, then type `text` if there is any."""
        app = self._app
        fault = next(self._faults, None)
        sent = Sent(app.clock.now(), meant_for, fault)
        self.log.append(sent)
        if fault in (Fault.STRAY, Fault.STOPPED):
            sent.intercepted_by = self._swap_with_another(app.widget_at(point))

        def land() -> None:
            if (widget := app.widget_at(point)) is None:
                return
            sent.landed_on, sent.landed_at = widget.name, app.clock.now()
            is_live = widget.on_use is not None or widget.role in ("switch", "textbox")
            sent.handled = is_live and fault is not Fault.LOST
            if sent.handled and fault is Fault.LATE:
                app.start_timer(self._delay(), lambda: app.use(widget, text))
            elif sent.handled:
                app.use(widget, text)

        if fault is Fault.TIMED_OUT:
            if self._random.random() < 0.5:
                app.clock.call_later(2 * self._delay(), land)
        elif fault not in (Fault.STOPPED, Fault.REPLACED):
            land()
        return sent

    def _delay(self) -> float:
        return self._random.uniform(0, _LONGEST_DELAY)

    def _swap_with_another(self, widget: Widget | None) -> str | None:
        app = self._app
        on_page = [w for w in app.shown() if w in app.widgets and w.role != "text"]
        if widget is None or widget not in on_page or len(on_page) < 2:
            return None
        other = self._random.choice([w for w in on_page if w is not widget])
        widget.box, other.box = other.box, widget.box
        return other.name
