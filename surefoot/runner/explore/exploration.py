"""Visits until the actions are spent, and then a saved scenario for each fault that was seen."""

import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from surefoot.checks.faults import AppFault, broken_rule
from surefoot.core.actions import describe_action
from surefoot.core.errors import SetupError
from surefoot.core.exploration import ExploreReport, Finding, ReachedState, UnusedControl
from surefoot.core.results import Result
from surefoot.core.rules import describe_rule
from surefoot.core.scenario import Scenario
from surefoot.core.urls import hide_password
from surefoot.policies.explore.planner import Planner
from surefoot.runner.explore.driver import ExploreDriver, ExploreProgress, Sighting
from surefoot.runner.explore.guard import ExploreGuard
from surefoot.runner.explore.replays import FollowsHeldWriteError, Replays
from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.scenarios.normal_form import scenario_data
from surefoot.scenarios.writer import to_yaml
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.traces.files import write_whole
from surefoot.traces.folders import TraceFolders

_MOST_IDLE_VISITS = 3
"""In a row, with no action taken."""


@dataclass(frozen=True, kw_only=True)
class ExploreOptions:
    seed: int
    actions: int
    seconds: float | None
    allow_writes: bool
    out: Path


class Exploration:
    def __init__(
        self,
        base: Scenario,
        options: ExploreOptions,
        launcher: BrowserLauncher,
        on_seen: Callable[[str], None],
        on_finding: Callable[[Finding], None],
    ) -> None:
        """`base` has the first page, the sign-in and the user's rules."""
        self._base = base
        self._url = base.url or ""
        self._options = options
        self._launcher = launcher
        self._on_finding = on_finding
        self._folders = TraceFolders(options.out)
        self._planner = Planner(options.seed)
        self._progress = ExploreProgress(
            planner=self._planner, is_over=self._is_over, on_sighting=lambda it: on_seen(it.reason)
        )
        self._began = time.monotonic()
        self._findings: list[Finding] = []
        self._unconfirmed: list[str] = []

    async def run(self) -> None:
        """Raises SetupError if the first page cannot be explored."""
        idle, actions = 0, self._progress.actions
        while idle < _MOST_IDLE_VISITS and not self._is_over():
            before = len(actions)
            await self._visit()
            idle = idle + 1 if len(actions) == before else 0
        for fault, sighting in self._progress.sightings.items():
            await self._confirm(fault, sighting)

    @property
    def report(self) -> ExploreReport:
        """Also after `run` was cancelled."""
        planner = self._planner
        ways = planner.ways_from(planner.start) if planner.states else {}
        states = (
            ReachedState(
                number=self._number(state),
                place=known.screen.place,
                heading=known.screen.heading,
                depth=len(ways.get(state, ())),
                leads_to=tuple(sorted({self._number(it.to) for it in known.transitions.values()})),
            )
            for state, known in planner.states.items()
        )
        return ExploreReport(
            url=hide_password(self._url),
            seed=self._options.seed,
            findings=tuple(self._findings),
            unconfirmed=tuple(self._unconfirmed),
            held_back=tuple(self._progress.held_back),
            states=tuple(states),
            unused=tuple({it.control: it for it in self._unused()}.values()),
            actions=tuple(self._progress.actions),
        )

    def _number(self, state: Hashable) -> int:
        known = self._planner.states
        return list(known).index(state) + 1 if state in known else 0

    def _unused(self) -> Iterator[UnusedControl]:
        used = {replace(control, nth=0) for control in self._planner.used}
        for screen in (known.screen for known in self._planner.states.values()):
            for control, item in screen.items.items():
                if not control.nth and control not in used:
                    why = "it was disabled" if "disabled" in item.states else "it was not reached"
                    reason = screen.avoided.get(control, why)
                    yield UnusedControl(control=str(control), place=screen.place, reason=reason)

    def _is_over(self) -> bool:
        seconds = self._options.seconds
        is_late = seconds is not None and time.monotonic() - self._began > seconds
        return is_late or len(self._progress.actions) >= self._options.actions

    async def _visit(self) -> None:
        allow_writes = self._options.allow_writes
        guard = ExploreGuard(self._url, allow_writes=allow_writes)
        driver = ExploreDriver(self._progress, guard, self._url, allow_writes=allow_writes)
        run = Run(self._base, Options(), None, driver=driver, listener=guard)
        result = await run.execute(self._launcher)
        if not (self._planner.states or self._progress.sightings):
            if guard.turned_back:
                raise SetupError(
                    f"The first page leads to another origin, {guard.turned_back[0]}. Start there, "
                    "or give --sign-in-from if that is a sign-in."
                )
            raise SetupError(result.reason or "The first page could not be read.")
        self._note_rules(result, driver)

    def _note_rules(self, result: Result, driver: ExploreDriver) -> None:
        broken_at = {it.rule: it.broken_at for it in result.rules if not it.holds}
        for number, rule in enumerate(self._base.rules):
            fault = broken_rule(rule, number)
            if (at := broken_at.get(describe_rule(rule))) is not None:
                steps = tuple(step for began, step in driver.taken if began <= at)
                follows_write = driver.wrote_at is not None and driver.wrote_at <= at
                self._progress.note(fault, Sighting((steps,), self._planner.start, follows_write))

    async def _confirm(self, fault: AppFault, sighting: Sighting) -> None:
        replays = Replays(
            fault, self._base, self._launcher, allow_writes=self._options.allow_writes
        )
        try:
            steps = await replays.shortest(sighting)
        except FollowsHeldWriteError:
            return
        folder = None if steps is None else self._folders.claim(fault.reason)
        scenario = folder and await replays.confirm(steps or (), folder)
        if not (folder and scenario):
            self._unconfirmed.append(fault.reason)
            return
        path = (folder / "scenario.yaml").absolute()
        write_whole(path, to_yaml(scenario_data(replace(scenario, folder=path.parent))))
        finding = Finding(
            reason=scenario.name,
            scenario=str(path),
            steps=tuple(describe_action(step.action) for step in steps or ()),
            state=self._number(sighting.state),
            trace=f"{folder.name}/",
        )
        self._findings.append(finding)
        self._on_finding(finding)
