"""From a fault that was seen to the shortest scenario that shows it."""

from dataclasses import replace
from pathlib import Path

from surefoot.checks.faults import AppFault
from surefoot.checks.state.page import PageCheck
from surefoot.core.actions import DEFAULT_WITHIN, Click, Step, StepCondition
from surefoot.core.conditions import Enabled, Requested
from surefoot.core.interception import Mock
from surefoot.core.results import Result
from surefoot.core.scenario import Scenario
from surefoot.policies.explore.shrinking import shrink
from surefoot.runner.explore.driver import UNTIL_AT_REST, Sighting
from surefoot.runner.explore.guard import ExploreGuard
from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.tools.browser.page import BrowserLauncher

_WRITES = [Requested(method, "*") for method in ("POST", "PUT", "PATCH", "DELETE")]
_UNANSWERED_SECONDS = 60.0
_CHECK_SECONDS, _SAVED_CHECK_SECONDS = 0.05, 1.0


class FollowsHeldWriteError(Exception):
    """The fault is the doing of a write that was held back."""


class Replays:
    """For one fault. Each replay is an ordinary run of the scenario that would be saved."""

    def __init__(
        self, fault: AppFault, base: Scenario, launcher: BrowserLauncher, *, allow_writes: bool
    ) -> None:
        self._fault = fault
        self._base = base
        self._launcher = launcher
        self._allow_writes = allow_writes
        self._tried: dict[tuple[Step, ...], bool] = {}
        self._with_held_write: set[tuple[Step, ...]] = set()

    async def shortest(self, sighting: Sighting) -> tuple[Step, ...] | None:
        """None if no replay shows it. Raises FollowsHeldWriteError."""
        if sighting.follows_held_write and self._fault.kind != "exception":
            raise FollowsHeldWriteError
        for way in sighting.ways:
            if await self._shows(way):
                break
        else:
            return None
        # A page cannot react to a write that is never answered, so what remains is its own fault.
        if way in self._with_held_write and not await self._shows_unanswered(way):
            raise FollowsHeldWriteError
        steps = await shrink(way, self._shows)
        plain = tuple(replace(step, dialog=None) for step in steps)
        return plain if await self._shows(plain) else steps

    def _scenario(self, steps: tuple[Step, ...], within: float = _CHECK_SECONDS) -> Scenario:
        fault = self._fault
        mocks = () if self._allow_writes else tuple(Mock(request=it, abort=True) for it in _WRITES)
        return replace(
            self._base,
            name=fault.reason[:1].upper() + fault.reason[1:],
            steps=steps,
            mocks=mocks,
            rules=(fault.rule,) if fault.rule else (),
            verify=(PageCheck(condition=fault.check, within=within),),
        )

    async def confirm(self, steps: tuple[Step, ...], folder: Path) -> Scenario | None:
        """The scenario to save, if its own run, which `folder` gets, shows the fault."""
        patient = tuple(replace(step, within=DEFAULT_WITHIN) for step in steps)
        if self._fault.rule is None:  # Nothing else would wait for the page.
            patient = patient or (UNTIL_AT_REST,)
        for each in dict.fromkeys((_skipping_disabled(patient), patient)):
            if await self._run(scenario := self._scenario(each, _SAVED_CHECK_SECONDS), folder):
                return scenario
        return None

    async def _shows(self, steps: tuple[Step, ...]) -> bool:
        if steps not in self._tried:
            result = await self._run(self._scenario((UNTIL_AT_REST, *steps)))
            self._tried[steps] = result is not None
            if result and any(mock.used for mock in result.mocks):
                self._with_held_write.add(steps)
        return self._tried[steps]

    async def _shows_unanswered(self, steps: tuple[Step, ...]) -> bool:
        scenario = self._scenario((UNTIL_AT_REST, *steps))
        mocks = tuple(replace(mock, delay=_UNANSWERED_SECONDS) for mock in scenario.mocks)
        return await self._run(replace(scenario, mocks=mocks)) is not None

    async def _run(self, scenario: Scenario, folder: Path | None = None) -> Result | None:
        """The result, if it failed for this fault and no other reason."""
        guard = ExploreGuard(scenario.url or "", allow_writes=self._allow_writes)
        result = await Run(scenario, Options(), folder, listener=guard).execute(self._launcher)
        if self._fault.rule is None:
            return result if result.reason_code == "check_false" else None
        is_same = self._fault.kind == "rule" or self._fault in guard.faults
        return result if is_same and result.reason_code == "rule_broken" else None


def _skipping_disabled(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """One way to mend a fault is to disable the button that the earlier steps led up to."""
    if len(steps) < 2 or not isinstance(last := steps[-1].action, Click):
        return steps
    return (*steps[:-1], replace(steps[-1], only_if=(StepCondition(Enabled(last.target, True)),)))
