"""One run, from its set-up to its stored verdict."""

from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from surefoot.agent.actions import ActionsSetup, GuardedActions
from surefoot.agent.drivers.model.driver import ModelDriver
from surefoot.agent.drivers.model.preflight import require_model
from surefoot.agent.drivers.scripted import ScriptedDriver
from surefoot.agent.executor import Executor
from surefoot.agent.guards.duplicate_writes import DuplicateWriteGuard
from surefoot.agent.guards.origins import OriginGuard
from surefoot.agent.guards.secret_fields import SecretFieldGuard
from surefoot.agent.recovery import Recovery
from surefoot.agent.references import References
from surefoot.agent.resting import look_at_rest
from surefoot.agent.run_record import RunRecord
from surefoot.agent.step_conditions import StepConditions
from surefoot.agent.step_log import StepContext, StepError, dialog_error
from surefoot.agent.user_code import call_user_code
from surefoot.checks.verdict import SURFACE_LOST, Decision, decide, state_decides
from surefoot.core.actions import DEFAULT_WITHIN, Step
from surefoot.core.browser_settings import ACCEPT_CERTIFICATE
from surefoot.core.clock import Clock, SystemClock
from surefoot.core.errors import SetupError, SurefootError, SurfaceError
from surefoot.core.interception import Handling, PageRequest, PassOn
from surefoot.core.protocols import Actions, Driver, Surface
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario, for_run, new_run_id
from surefoot.core.text import excerpt
from surefoot.core.variables import RUN_ID
from surefoot.core.web_surface import WebSurface, first_page_deadline, warm_up
from surefoot.runner.listener import ListeningSurface, RunListener
from surefoot.runner.looks_like import ComparingSurface
from surefoot.runner.mocks import MockRouter
from surefoot.runner.options import Options
from surefoot.runner.page_evidence import PageEvidence
from surefoot.runner.rules import RuleMonitor
from surefoot.runner.run_state import RunState
from surefoot.runner.secret_fields import SecretFieldSurface
from surefoot.runner.setup import SetupRunner
from surefoot.runner.sign_in import require_sign_in, save_sign_in
from surefoot.runner.state_checks import CheckRunner
from surefoot.runner.triage import note_on_run
from surefoot.runner.users import UserSurfaces, last_user
from surefoot.runner.visual import Comparer
from surefoot.tools.open import open_surface
from surefoot.traces.recorder import RunRecorder

if TYPE_CHECKING:
    from surefoot.tools.browser.page import BrowserLauncher


async def run_scenario(
    scenario: Scenario,
    launcher: "BrowserLauncher",
    options: Options,
    folder: Path | None,
    on_step: Callable[[StepResult], None] | None = None,
) -> Result:
    return await Run(scenario, options, folder, on_step=on_step).execute(launcher)


class Run:
    def __init__(
        self,
        scenario: Scenario,
        options: Options,
        folder: Path | None,
        *,
        on_step: Callable[[StepResult], None] | None = None,
        driver: Driver | None = None,
        trusted: bool = True,
        clock: Clock | None = None,
        run_id: str | None = None,
        reference_numbers: Iterator[int] | None = None,
        listener: RunListener | None = None,
    ) -> None:
        """`driver` is one of ours. It is not `trusted` if it passes on the steps of an agent."""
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
        self._listener = listener
        self._reference_numbers = reference_numbers
        self._variables = {RUN_ID: self.id}
        self._setup = SetupRunner(self.scenario, self._variables, self.clock, self.recorder)
        self._mocks = MockRouter(self.scenario.mocks, self.clock)
        self._rules = RuleMonitor(self.scenario, self.clock, self.recorder)
        trusted = trusted and options.driver is None
        self._record = RunRecord(self.scenario, self._tell, trusted=trusted)
        self._state = RunState(self.scenario, self._record)

    @property
    def replay(self) -> list[Step]:
        """The steps that were taken, as a script would take them again."""
        return self._record.replay

    async def execute(self, launcher: "BrowserLauncher") -> Result:
        """What goes wrong in a run is its verdict, not an exception."""
        attributes = {"surefoot.scenario": self.scenario.name, "surefoot.run_id": self.id}
        for key, value in self.scenario.browser_settings.described().items():
            attributes[f"surefoot.{key}"] = value
        try:
            with self.recorder.span("run", attributes) as span:
                try:
                    await self._set_up_and_drive(launcher)
                except StepError as error:  # From a user's driver.
                    reason = _sentence(error.reason)
                    self._state.decision = Decision("error", reason, error.code, error.advice)
                except SurefootError as error:
                    code = SURFACE_LOST if isinstance(error, SurfaceError) else "cannot_run"
                    self._state.decision = Decision("error", _sentence(str(error)), code)
                except Exception as error:
                    said = excerpt(self.scenario.secrets.redact(repr(error)), 300)
                    self._state.decision = Decision(
                        "error", f"Surefoot broke: {said}.", "internal_error"
                    )
                    raise
                finally:
                    span.set({"surefoot.verdict": self._state.decision.verdict})
                    if self._state.decision.reason:
                        span.fail(self._state.decision.reason)
                    self._state.ended_at = self._state.ended_at or self.clock.now()
                    await self._setup.tear_down()
        finally:
            self.result = self._store()
        if self._listener:  # Such a run is meant to fail, and no model need say why.
            return self.result
        model = self.options.model
        if note := await note_on_run(self.result, self.folder, self.scenario.secrets, model):
            self.recorder.count_call(note.input_tokens, note.output_tokens)
            noted = {"triage": note.text or None, "usage": self.recorder.usage}
            self.result = self.result.model_copy(update=noted)
            self.recorder.finish(self.result)  # The journal's last result is the one that is read.
        return self.result

    async def _set_up_and_drive(self, launcher: "BrowserLauncher") -> None:
        scenario, state = self.scenario, self._state
        require_model([self._as_written], self.options.model)
        self.options.tools.require(scenario.steps, scenario.secrets)
        if scenario.setup or scenario.teardown:
            self.scenario = scenario = await self._setup.set_up()
            self._mocks = MockRouter(scenario.mocks, self.clock)
            self._rules = RuleMonitor(scenario, self.clock, self.recorder)
        require_sign_in(scenario)
        async with AsyncExitStack() as stack:
            web = await stack.enter_async_context(self._open_users(launcher))
            stack.push_async_callback(self._setup.keep_cookies, web)
            await PageEvidence(state, self.recorder, self.clock).collect(web, stack)
            surface = await self._wrap(web, stack)
            variables = self._variables
            checks = CheckRunner(scenario, surface, web, self.clock, self.recorder, variables)
            executor = self._executor(surface, web, checks)
            setup = self._set_up_actions(executor, web, checks)

            async with web.as_user(last_user(scenario.steps)):
                await checks.read_before_run()
            state.started_at = self.clock.now()
            await self._open_first_page(web, surface)
            await checks.read_first_page()
            async with GuardedActions(setup, self._record) as ui:
                await self._drive(ui)
            if setup.recovery:
                await setup.recovery.catch_up()
            if web.user != last_user(scenario.steps):
                checks.forget_other_user()
            await self._judge(executor.context, checks)

            state.writes = web.writes()
            surface.finish(self.recorder, passed=state.passed)
            if state.passed and (note := setup.model.pending_saves.keep(self.folder)):
                state.decision = replace(state.decision, advice=note)
            if state.passed and scenario.save_sign_in:
                await save_sign_in(web, scenario.save_sign_in)

    def _open_users(self, launcher: "BrowserLauncher") -> UserSurfaces:
        is_given = self.options.surface or self.options.page or launcher.attached
        opener = partial(self._open_surface, launcher)
        return UserSurfaces(self.scenario, opener, self.clock, has_one_user=bool(is_given))

    def _open_surface(
        self, launcher: "BrowserLauncher", scenario: Scenario
    ) -> AbstractAsyncContextManager[WebSurface]:
        options = self.options
        if options.surface:
            return nullcontext(options.surface)
        return open_surface(
            scenario,
            launcher,
            self.clock,
            pixels=options.observer == "pixels",
            tree_only=options.observer == "accessibility",
            page=options.page,
            on_frame=self.recorder.frame if self.folder else None,
            on_request=self._handle if self.scenario.mocks or self._listener else None,
        )

    async def _handle(self, request: PageRequest) -> Handling:
        mocked = await self._mocks.handle(request)
        if self._listener and isinstance(mocked, PassOn):
            return await self._listener.on_request(request)
        return mocked

    async def _wrap(self, web: WebSurface, stack: AsyncExitStack) -> ComparingSurface:
        """The surface that the run looks through: it keeps secrets, feeds the rules, and answers
        `looks_like`."""
        surface: Surface = web
        if self._listener:
            surface = ListeningSurface(web, self._listener, lambda: self._record.number)
        if self.scenario.secrets:
            surface = SecretFieldSurface(surface, self.scenario.secrets)
        if self.scenario.rules:
            surface = await self._rules.watch(web, surface, stack)
        comparer, update = Comparer(web.renderer()), self.options.update_baseline
        return ComparingSurface(surface, comparer, self.clock, update=update)

    def _executor(self, surface: Surface, web: WebSurface, checks: CheckRunner) -> Executor:
        popups, exact_frames = self.scenario.popups, self.options.exact_frames
        variables = self._variables
        context = StepContext(surface, self.recorder, self.clock, popups, exact_frames, variables)
        return Executor(replace(context, read_stored=checks.read_stored, web=web))

    def _set_up_actions(
        self, executor: Executor, web: WebSurface, checks: CheckRunner
    ) -> ActionsSetup:
        options, context, tracer = self.options, executor.context, self.recorder
        scenario = replace(self.scenario, verify=(), rules=())
        recovery = None
        if not self._record.trusted:
            duplicates = DuplicateWriteGuard(context)
            recovery = Recovery(context, self._record, duplicates)
            self._record.guards += [duplicates, recovery]
        model = ModelDriver(scenario, options.model, options.tools, tracer, tracer.tracer_provider)
        return ActionsSetup(
            executor=executor,
            scenario=scenario,
            before_last_step=checks.read_before_last_step,
            recovery=recovery,
            conditions=StepConditions(context),
            model=model,
            origins=OriginGuard(scenario, web.filter_navigation),
            secrets=SecretFieldGuard(context, scenario.secrets),
            references=References(context, scenario.secrets, self._reference_numbers),
            tools=options.tools,
            seconds=options.model.budget.seconds,
        )

    async def _drive(self, ui: Actions) -> None:
        steps, options = self.scenario.steps, self.options
        if options.driver is None:
            await self._driver.run(steps, ui)
        else:
            turn, seconds = partial(options.driver.run, steps, ui), options.model.budget.seconds
            await call_user_code("the driver", turn, seconds, self.scenario.secrets)

    async def _open_first_page(self, web: WebSurface, surface: Surface) -> None:
        if self.scenario.url is None:
            return
        first = self.scenario.steps[0].within if self.scenario.steps else DEFAULT_WITHIN
        opened = await web.open(self.scenario.url, first_page_deadline(self.clock, first))
        self._state.first_status = opened.status
        if opened.problem and ACCEPT_CERTIFICATE in opened.problem:
            raise SetupError(opened.problem)
        if opened.problem:
            raise SetupError(
                f"{opened.problem}. Start the server or correct `url`; "
                "if it is only slow, raise the first step's `within`."
            )
        await warm_up(surface, self.clock)

    async def _judge(self, context: StepContext, checks: CheckRunner) -> None:
        state, steps = self._state, self._record.steps
        may_pass = bool(self.scenario.verify) and state_decides(steps)
        if not steps and self.scenario.url and self.scenario.rules:
            with suppress(StepError):  # No step has given the page time to break a rule.
                await look_at_rest(context, self.scenario.within)
        with self.recorder.span("verdict", {}) as span:
            started_at = state.started_at or 0.0
            # A rule may need more time, and the state must be read after all that happens in it.
            await self._rules.conclude(steps, started_at, wait=may_pass)
            state.checks = await checks.read_after_run(wait=may_pass)
            state.rules = await self._rules.conclude(steps, started_at, wait=may_pass)
            state.open_writes = checks.open_writes
            # Reading the checks ends on a look only if they all hold, and rules take time after it.
            if may_pass and (state.rules or not all(check.holds for check in state.checks)):
                await checks.catch_up()
            if may_pass and checks.late_dialog:
                self._record.fail_last(dialog_error(checks.late_dialog))
            state.decision = decision = decide(
                self._record.steps,
                state.checks,
                state.rules,
                false_before_last_step=checks.changed_with_step(len(self._record.results)),
            )
            span.set({"surefoot.verdict": decision.verdict})
        state.ended_at = self.clock.now()
        if may_pass and self.folder:
            await context.take_picture()

    def _tell(self, step: StepResult) -> None:
        self.recorder.step(step)
        if self._on_step:
            self._on_step(self.scenario.secrets.redact_record(step))

    def _store(self) -> Result:
        trace = f"{self.folder.name}/" if self.folder else None
        result = self._state.result(self.id, trace, self.clock.now())
        more = {
            "usage": self.recorder.usage,
            "mocks": self._mocks.results(),
            "teardown_failures": tuple(self._setup.teardown_failures),
        }
        result = self.scenario.secrets.redact_record(result.model_copy(update=more))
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
