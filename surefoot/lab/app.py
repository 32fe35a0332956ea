"""A trial's page, held in memory, with the noise and the costs that every bot meets."""

from random import Random

from surefoot.core.geometry import Point
from surefoot.lab import trials
from surefoot.lab.trials import Trial
from surefoot.tools.simulation.app import FakeApp, FakePopup, Widget
from surefoot.tools.simulation.clock import VirtualClock
from surefoot.tools.simulation.input import FakeInput
from surefoot.tools.simulation.noise import Noise, NoisyLook
from surefoot.tools.simulation.surface import Costs

NOISE = Noise(omit=0.06, misplace=0.04, misplaced_by=(40, 120), jitter=6, flip=0.03)
COSTS = Costs(look=1.3, click=0.15, settle=0.3, type=0.6, poll=0)


class SettingsApp:
    def __init__(self, trial: Trial, random: Random) -> None:
        self.clock = VirtualClock()
        self.screen = screen = FakeApp(self.clock)
        self.random = random
        self._input = FakeInput(screen, random)
        self.stored: dict[str, object] = {}
        self._toggle = Widget(trials.TOGGLE, "switch", trial.toggle, self._show_form)
        self._field = Widget(
            trials.FIELD, "textbox", trial.field, self._show_form, misread_as=trials.NAME
        )
        heading = Widget(trials.HEADING, "text", trials.HEADER_LEFT)
        save = Widget(trials.SAVE, "button", trial.save, self._save)
        self._form = [heading, self._toggle, self._field, save]
        screen.widgets = [Widget(trials.SETTINGS, "button", trials.HEADER_RIGHT, self._show_form)]
        if trial.popup:
            buttons = trial.popup_buttons.items()
            controls = tuple(Widget(n, "button", box, screen.close_popup) for n, box in buttons)
            screen.popup = FakePopup("Get our newsletter", trial.popup, controls)

    async def look(self) -> NoisyLook:
        look = NoisyLook(self.screen, NOISE, self.random)
        self.clock.advance(COSTS.look)
        return look

    async def click(self, point: Point, meant_for: str, text: str | None = None) -> None:
        self._input.click(point, meant_for, text)
        self.clock.advance(COSTS.click + COSTS.settle + (0 if text is None else COSTS.type))

    def _show_form(self) -> None:
        self.screen.widgets = self._form

    def _save(self) -> None:
        self.stored = {"dark": self._toggle.checked, "name": self._field.value}
        self.screen.widgets = [*self._form, Widget(trials.SAVED, "text", trials.HEADER_RIGHT)]
