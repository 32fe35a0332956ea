"""Opening a page only to see what is on it."""

from collections.abc import Sequence
from dataclasses import replace

from surefoot.agent.snapshot import list_targets
from surefoot.core.actions import Step
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.errors import InputError, SetupError
from surefoot.core.protocols import Actions
from surefoot.core.results import StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.snapshot import Snapshot
from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.tools.app_server import serving
from surefoot.tools.open import open_launcher, open_surface

_OPEN_SECONDS = 15.0


async def look_at(scenario: Scenario) -> tuple[Snapshot, int | None]:
    """The scenario's first page, and its HTTP status. No input is sent."""
    assert scenario.url is not None
    clock = SystemClock()
    async with open_launcher() as launcher, open_surface(scenario, launcher, clock) as surface:
        opened = await surface.open(scenario.url, Deadline.after(clock, _OPEN_SECONDS))
        if opened.problem:
            raise SetupError(f"{opened.problem}. Start the server, or correct the URL.")
        return await list_targets(surface, clock, surface.look, settle=True), opened.status


class _SnapshotDriver:
    """Runs the steps until one does not succeed, and lists what then shows."""

    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self.stopped: StepResult | None = None

    async def run(self, steps: Sequence[Step], ui: Actions) -> None:
        for step in steps:
            if not (result := await ui.act(step)).succeeded:
                self.stopped = result
                break
        self.snapshot = await ui.snapshot(settle=True, durable=True)


async def look_after_steps(
    scenario: Scenario, count: int | None
) -> tuple[Snapshot, StepResult | None]:
    """The screen after the first steps, and the step that stopped, if any. Nothing is judged."""
    if count is not None and count > len(scenario.steps):
        raise InputError(f"--steps is {count}, but the scenario has only {len(scenario.steps)}.")
    first = replace(scenario, steps=scenario.steps[:count], verify=(), rules=(), save_sign_in=None)
    driver = _SnapshotDriver()
    async with serving([first]), open_launcher() as launcher:
        result = await Run(first, Options(), None, driver=driver).execute(launcher)
    if driver.snapshot is None:
        raise SetupError(result.reason or "The page could not be read.")
    return driver.snapshot, driver.stopped
