"""Scenarios on the simulation, through the real runner."""

from pathlib import Path
from random import Random

from surefoot.checks.state.function import FunctionCheck
from surefoot.core.actions import Click, Step
from surefoot.core.conditions import Visible
from surefoot.core.geometry import Box
from surefoot.core.observation import Capabilities
from surefoot.core.scenario import Scenario
from surefoot.core.targets import Target
from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.tools.simulation.app import FakeApp, FakePopup, Widget
from surefoot.tools.simulation.clock import VirtualClock
from surefoot.tools.simulation.surface import Costs, SimulatedSurface

DOM = Capabilities(all_effects=True, noisy=False)
PIXELS = Capabilities(all_effects=False, noisy=True)


def click(name, shows=None, **options):
    expect = Visible(Target.named(shows)) if shows else None
    return Step(Click(Target.named(name)), expect, **options)


class World:
    def __init__(self, capabilities=DOM, *, faults=(), noises=(), seed=0):
        self.capabilities = capabilities
        self.clock = VirtualClock(start=1000)
        self.screen = FakeApp(self.clock)
        self.add = self.screen.add
        costs = Costs(look=0, poll=0.25)
        self.surface = SimulatedSurface(
            self.screen,
            capabilities,
            faults=faults,
            noises=noises,
            costs=costs,
            random=Random(seed),
        )

    def overlay(self, widget, on_subscribe=None):
        x, y = widget.box.x, widget.box.y
        controls = (
            Widget("Subscribe", "button", Box(x + 600, y, 40, 40), on_subscribe),
            Widget("Not now", "button", Box(x + 300, y, 40, 40), self.screen.close_popup),
        )
        self.screen.popup = FakePopup("Our newsletter", Box(x, y, 700, 40), controls)

    def post(self, path, *, seconds=0.05, status=200, then=lambda: None):
        self.screen.send_request(path, seconds=seconds, status=status, on_answer=then)

    def inputs_for(self, name):
        return [sent for sent in self.surface.inputs if sent.meant_for == name]

    async def run(self, steps, holds=lambda: True, **check):
        verify = (FunctionCheck(function=holds, **{"within": 0.02, **check}),)
        scenario = Scenario(name="simulated", steps=tuple(steps), verify=verify, folder=Path())
        run = Run(scenario, Options(surface=self.surface), None, clock=self.clock)
        return await run.execute(None)
