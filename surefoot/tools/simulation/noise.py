"""An observer that makes mistakes at known rates."""

import math
from dataclasses import dataclass
from random import Random

from surefoot.core.geometry import Box
from surefoot.core.observation import Element
from surefoot.tools.simulation.app import FakeApp, Widget

_NOWHERE = Box(0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class Noise:
    """Chances, drawn anew for each label and each answer of each look."""

    omit: float = 0.0
    misplace: float = 0.0
    misplaced_by: tuple[float, float] = (40, 120)
    jitter: float = 0.0
    """The most pixels by which a label that is not misplaced is off."""
    flip: float = 0.0
    """Of the answer to a question: does this show, is this on, does this hold the text?"""


class NoisyLook:
    """One look. It gives the same answer each time that it is asked the same question."""

    def __init__(self, app: FakeApp, noise: Noise, random: Random) -> None:
        self.popup = app.popup
        self._noise = noise
        self._random = random
        self._flipped: dict[tuple[str, str], bool] = {}
        self._seen = [
            (widget, self._place(widget.box), widget.checked, widget.value)
            for widget in app.shown()
            if random.random() >= noise.omit
        ]

    @property
    def elements(self) -> list[Element]:
        return [self._element(*seen) for seen in self._seen]

    def find(self, name: str) -> list[Element]:
        """Where the labels of that name seem to be, and what their states seem to be."""
        return [self._element(*seen) for seen in self._seen if seen[0].name == name]

    def check_shows(self, name: str) -> list[Element]:
        """`find` as the answer to "does it show?", which may be flipped."""
        found = self.find(name)
        if not self._flips("shows", name):
            return found
        return [] if found else [Element(f"phantom {name}", "text", name, _NOWHERE, name)]

    def _element(self, widget: Widget, box: Box, checked: bool, value: str) -> Element:
        handle, role, name = widget.handle, widget.role, widget.name
        if role == "switch":
            checked ^= self._flips("state", name)
            return Element(handle, role, name, box, widget.label, checked=checked)
        if role == "textbox":
            if self._flips("state", name):
                value = "" if value else widget.misread_as
            return Element(handle, role, name, box, value=value, widget="text")
        return Element(handle, role, name, box, name)

    def _flips(self, question: str, name: str) -> bool:
        if (question, name) not in self._flipped:
            self._flipped[question, name] = self._random.random() < self._noise.flip
        return self._flipped[question, name]

    def _place(self, box: Box) -> Box:
        noise, random = self._noise, self._random
        span = noise.misplaced_by if random.random() < noise.misplace else (0, noise.jitter)
        distance, angle = random.uniform(*span), random.uniform(0, math.tau)
        x, y = box.x + distance * math.cos(angle), box.y + distance * math.sin(angle)
        return Box(x, y, box.width, box.height)
