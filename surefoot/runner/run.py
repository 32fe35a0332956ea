"""One run, from its set-up to its stored verdict."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from surefoot.agent.actions import Driver, GuardedActions, ScriptedDriver
from surefoot.agent.drivers.model.driver import ModelDriver
from surefoot.agent.drivers.model.preflight import require_model
from surefoot.agent.executor import Executor
from surefoot.agent.step_log import StepContext, ended_by, stop_for
from surefoot.checks.verdict import SURFACE_LOST, Decision, decide, state_decides
from surefoot.core.actions import DEFAULT_WITHIN
from surefoot.core.clock import Clock, Deadline, SystemClock
from surefoot.core.errors import SetupError, SurefootError, SurfaceError
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario, for_run, new_run_id
from surefoot.core.text import excerpt
from surefoot.core.variables import RUN_ID
from surefoot.runner.looks_like import ComparingSurface
from surefoot.runner.options import Options
from surefoot.runner.rules import RuleMonitor
from surefoot.runner.run_state import RunState
from surefoot.runner.secret_fields import SecretFieldSurface
from surefoot.runner.setup import run_setup
from surefoot.runner.sign_in import require_sign_in, save_sign_in
from surefoot.runner.state_checks import CheckRunner
from surefoot.runner.triage import note_on_run
from surefoot.runner.venue import Venue
from surefoot.runner.visual import Comparer
from surefoot.traces.recorder import RunRecorder

if TYPE_CHECKING:
    from surefoot.tools.browser.cdp.launcher import Chromium

VenueOpener: TypeAlias = Callable[["Run"], AbstractAsyncContextManager[Venue]]


async def run_scenario(
    scenario: Scenario,
    chromium: "Chromium",
    options: Options,
    folder: Path | None,
    on_step: Callable[[StepResult], None] | None = None,
) -> Result:
    return await Run(scenario, options, folder, on_step=on_step).execute(venue_in(chromium))


def venue_in(chromium: "Chromium") -> VenueOpener:
    from surefoot.runner.surfaces import open_venue  # It loads Playwright.

    def opener(run: Run) -> AbstractAsyncContextManager[Venue]:
        on_frame = run.recorder.frame if run.folder else None
        return open_venue(run.scenario, chromium, run.options, run.clock, on_frame)

    return opener


class Run:
    def __init__(
        self,
        scenario: Scenario,
        options: Options,
        folder: Path | None,
        *,
        on_step: Callable[[StepResult], None] | None = None,
        driver: Driver | None = None,
        clock: Clock | None = None,
        run_id: str | None = None,
    ) -> None:
        self.id = run_id or new_run_id()
        self.scenario = for_run(scenario, self.id)
        self.options = options
        self.folder = folder
        self.clock = clock or SystemClock()
        self.recorder = RunRecorder(folder, self.scenario, self.id, self.clock)
        self.result: Result | None = None
        """Set when `execute` ends, also if it was cancelled."""
        self._as_written = scenario
        self._driver = driver or ScriptedDriver()
        self._on_step = on_step
        self._keeper = RuleMonitor(self.scenario, self.clock, self.recorder)
        self._outcome = RunState(self.scenario)

    async def execute(self, open_venue: VenueOpener) -> Result:
        """What goes wrong in a run is its verdict, not an exception."""
        attributes = {"surefoot.scenario": self.scenario.name, "surefoot.run_id": self.id}
        try:
            with self.recorder.span("run", attributes) as span:
                try:
                    await self._set_up_and_drive(open_venue)
                except SurefootError as error:
                    code = SURFACE_LOST if isinstance(error, SurfaceError) else "cannot_run"
                    self._outcome.decision = Decision("error", _sentence(str(error)), code)
                except Exception as error:
                    said = excerpt(self.scenario.secrets.redact(repr(error)), 300)
                    self._outcome.decision = Decision(
                        "error", f"Surefoot broke: {said}.", "internal_error"
                    )
                    raise
                finally:
                    span.set({"surefoot.verdict": self._outcome.decision.verdict})
                    if self._outcome.decision.reason:
                        span.fail(self._outcome.decision.reason)
        finally:
            self.result = self._store()
        if note := await note_on_run(self.result, self.folder, self.scenario.secrets):
            self.result = self.result.model_copy(update={"triage": note})
            self.recorder.finish(self.result)  # The journal's last result is the one that is read.
        return self.result

    async def _set_up_and_drive(self, open_venue: VenueOpener) -> None:
        scenario, outcome = self.scenario, self._outcome
        require_model([self._as_written], self.options.claude)
        await run_setup(scenario, self.clock)
        require_sign_in(scenario)
        async with AsyncExitStack() as stack:
            venue = await stack.enter_async_context(open_venue(self))
            comparing = await self._equip(venue, stack)
            executor = self._executor(venue)
            check_runner = CheckRunner(
                scenario, venue, self.clock, self.recorder, executor.context.variables
            )
            stack.push_async_callback(check_runner.aclose)
            course = GuardedActions(
                executor,
                scenario.steps,
                check_runner.read_before_last_step,
                self._tell,
                outcome.performed,
            )
            course.helper = claude = self._helper(course, venue)

            await check_runner.read_before_run()
            outcome.started_at = self.clock.now()
            await self._open_first_page(venue)
            await check_runner.read_first_page()
            await self._drive(course)
            await self._judge(executor.context, check_runner)

            outcome.writes = venue.writes()
            comparing.finish(self.recorder, passed=outcome.passed)
            if outcome.passed and (note := claude.pending_saves.keep(self.folder)):
                outcome.decision = replace(outcome.decision, advice=note)
            if outcome.passed and scenario.save_sign_in:
                await save_sign_in(venue, scenario.save_sign_in)

    async def _equip(self, venue: Venue, stack: AsyncExitStack) -> ComparingSurface:
        """Have the surface keep secrets, feed the rules, and answer `looks_like`."""
        if self.scenario.secrets:
            venue.surface = SecretFieldSurface(venue.surface, self.scenario.secrets)
        if self.scenario.rules:
            await venue.watch(self._keeper, stack)
        comparer, update = Comparer(venue.renderer), self.options.update_baseline
        venue.surface = comparing = ComparingSurface(
            venue.surface, venue.still_picture, comparer, self.clock, update=update
        )
        return comparing

    def _executor(self, venue: Venue) -> Executor:
        popups, exact_frames = self.scenario.popups, self.options.exact_frames
        executor = Executor(
            StepContext(venue.surface, self.recorder, self.clock, popups, exact_frames)
        )
        executor.context.variables[RUN_ID] = self.id
        return executor

    async def _drive(self, course: GuardedActions) -> None:
        try:
            await self._driver.drive(course)
        except asyncio.CancelledError:
            if cut_short := course.executor.interrupted():
                course.record(cut_short)
            raise

    def _helper(self, course: GuardedActions, venue: Venue) -> ModelDriver:
        fence = None
        if venue.context is not None:
            from surefoot.tools.browser.cdp.navigation_filter import fenced  # It loads Playwright.

            fence = partial(fenced, venue.context)
        tracing = self.recorder.tracer_provider
        return ModelDriver(course, self.scenario, self.options.claude, fence, tracing)

    async def _open_first_page(self, venue: Venue) -> None:
        if self.scenario.url is None:
            return
        within = max([DEFAULT_WITHIN, *(step.within for step in self.scenario.steps[:1])])
        receipt = await venue.open(self.scenario.url, Deadline.after(self.clock, within))
        self._outcome.first_status = receipt.status
        if receipt.problem:
            raise SetupError(
                f"{receipt.problem}. Start the server or correct `url`; "
                "if it is only slow, raise the first step's `within`."
            )

    async def _judge(self, context: StepContext, check_runner: CheckRunner) -> None:
        outcome, steps = self._outcome, self._outcome.steps
        may_pass = bool(self.scenario.verify) and state_decides(steps)
        with self.recorder.span("verdict", {}) as span:
            started_at = outcome.started_at or 0.0
            # A rule may need more time, and the state must be read after all that happens in it.
            await self._keeper.conclude(steps, started_at, wait=may_pass)
            outcome.checks = await check_runner.read_after_run(wait=may_pass)
            outcome.rules = await self._keeper.conclude(steps, started_at, wait=may_pass)
            outcome.open_writes = check_runner.open_writes
            # Reading the checks ends on a look only if they all hold, and rules take time after it.
            if may_pass and (outcome.rules or not all(check.holds for check in outcome.checks)):
                await check_runner.catch_up()
            if may_pass and check_runner.late_dialog and outcome.performed:
                stop = stop_for(check_runner.late_dialog)  # It has no later step to fail.
                outcome.performed[-1] = ended_by(stop, outcome.performed[-1])
            outcome.decision = decision = decide(
                outcome.steps,
                outcome.checks,
                outcome.rules,
                false_before_last_step=check_runner.changed_with_last_step,
            )
            span.set({"surefoot.verdict": decision.verdict})
        outcome.ended_at = self.clock.now()
        if may_pass and self.folder:
            await context.take_picture()

    def _tell(self, step: StepResult) -> None:
        if self._on_step:
            self._on_step(self.scenario.secrets.redact_record(step))

    def _store(self) -> Result:
        trace = f"{self.folder.name}/" if self.folder else None
        result = self._outcome.result(self.id, trace, self.clock.now())
        self.recorder.finish(result)
        if self.recorder.problem:
            incomplete = f"The trace is incomplete: {self.recorder.problem}"
            advice = " ".join(filter(None, (result.advice, incomplete)))
            result = result.model_copy(update={"advice": advice})
        return result


def _sentence(text: str) -> str:
    text = text.strip()
    opens_with_url = "://" in text.partition(" ")[0]
    return (text if opens_with_url else text[:1].upper() + text[1:]).rstrip(".") + "."
