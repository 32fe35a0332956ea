"""A run whose steps come from Python, one call at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self, TypeVar, Unpack

from surefoot.agent.drivers.queued import QueuedDriver, RunEndedError
from surefoot.core.protocols import Actions
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.specs import FilePath, ScenarioSpec, StepOptions, StepSpec, TargetSpec
from surefoot.runner.api import OnResult, Settings, execute, load_with
from surefoot.runner.loop_thread import background
from surefoot.runner.step_methods import StepMethods

if TYPE_CHECKING:
    from playwright.async_api import Page

_Answer = TypeVar("_Answer")


class NotPassedError(AssertionError):
    """A session ended with another verdict than `passed`."""

    def __init__(self, result: Result) -> None:
        super().__init__(f"{result.verdict}: {result.reason} The trace is in {result.trace}.")
        self.result = result


class AsyncSession(StepMethods[Coroutine[Any, Any, StepResult]]):
    """Made by `asession`. A step that does not succeed ends the run and raises NotPassedError.

    So does leaving the block with a false check, unless `finish` has handed over the result.
    """

    def __init__(
        self,
        scenario: Scenario,
        settings: Settings,
        page: "Page | None",
        *,
        blocking: bool = False,
        on_result: OnResult | None = None,
    ) -> None:
        self._driver = QueuedDriver()
        self._execute = partial(
            execute, scenario, settings, page, queued=self._driver, blocking=blocking
        )
        self._on_result = on_result
        self._result: Result | None = None
        self._entered = False
        self._handed_over = False
        self._last_step: StepResult | None = None

    async def __aenter__(self) -> Self:
        if self._entered:
            raise RuntimeError("A session runs once. Make a new one for each `with` block.")
        self._entered = True
        self._driver.start(self._execute(on_result=self._keep))
        try:
            await self._submit(lambda _: asyncio.sleep(0))  # Answered once the first page is open.
        except BaseException:
            await self._driver.abandon()
            raise
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        if error is not None:
            await self._driver.abandon()
        elif not self._handed_over and not (result := await self.finish()).passed:
            raise NotPassedError(result)

    @property
    def result(self) -> Result:
        if self._result is None:
            raise RuntimeError("The run has no result until it has finished.")
        return self._result

    async def finish(self) -> Result:
        """Read the state checks and give the verdict."""
        result = await self._end()
        self._handed_over = True
        return result

    async def step(self, step: StepSpec) -> StepResult:
        async def act(ui: Actions) -> StepResult:
            # It may have waited behind a step that ended the run.
            if self._last_step is None or self._last_step.succeeded:
                self._last_step = await ui.act(step)
            return self._last_step

        result = await self._submit(act)
        if not result.succeeded:
            raise NotPassedError(await self._end())
        return result

    async def read(self, target: TargetSpec, **options: Unpack[StepOptions]) -> str:
        """The text of an element, or the value of a field."""
        await self.step({"read": {"from": target, "as": "text_just_read"}, **options})

        async def value(ui: Actions) -> str:
            return ui.variables["text_just_read"]

        return await self._submit(value)

    async def _submit(self, work: Callable[[Actions], Awaitable[_Answer]]) -> _Answer:
        self._require_entered()
        try:
            return await self._driver.submit(work)
        except RunEndedError:
            if self._handed_over:
                raise RuntimeError("The session has finished, and takes no more steps.") from None
            raise NotPassedError(await self._end()) from None

    async def _end(self) -> Result:
        self._require_entered()
        if not self._driver.abandoned:
            await self._driver.finish()
        return self.result

    def _require_entered(self) -> None:
        if not self._entered:
            raise RuntimeError("A session takes steps only inside its `with` block.")

    def _keep(self, result: Result) -> None:
        self._result = result
        if self._on_result:
            self._on_result(result)


class Session(StepMethods[StepResult]):
    """Made by `session`. The blocking twin of AsyncSession."""

    def __init__(
        self, scenario: Scenario, settings: Settings, *, on_result: OnResult | None = None
    ) -> None:
        self._inner = AsyncSession(scenario, settings, None, blocking=True, on_result=on_result)

    def __enter__(self) -> Self:
        background().call(self._inner.__aenter__())
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        background().call(self._inner.__aexit__(kind, error, trace))

    @property
    def result(self) -> Result:
        return self._inner.result

    def finish(self) -> Result:
        """Read the state checks and give the verdict."""
        return background().call(self._inner.finish())

    def step(self, step: StepSpec) -> StepResult:
        return background().call(self._inner.step(step))

    def read(self, target: TargetSpec, **options: Unpack[StepOptions]) -> str:
        """The text of an element, or the value of a field."""
        return background().call(self._inner.read(target, **options))


def session(scenario: FilePath | ScenarioSpec, **settings: Unpack[Settings]) -> Session:
    """Open a scenario, which needs no steps, and add steps from Python in a `with` block."""
    return Session(load_with(scenario, settings, steps_optional=True), settings)


def asession(
    scenario: FilePath | ScenarioSpec, *, page: "Page | None" = None, **settings: Unpack[Settings]
) -> AsyncSession:
    """`session` for async code. With `page`, the run goes on in that Playwright page."""
    return AsyncSession(load_with(scenario, settings, page, steps_optional=True), settings, page)
