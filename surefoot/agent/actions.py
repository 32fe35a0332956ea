"""Drivers propose steps. Each goes through the executor, and into the run's record."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Protocol
from urllib.parse import urljoin

from surefoot.agent.executor import Executor
from surefoot.agent.step_log import StepError, StepLog
from surefoot.core.actions import Do, Goto, Step
from surefoot.core.observation import Query
from surefoot.core.results import StepResult
from surefoot.core.variables import UnboundError, bind


class Helper(Protocol):
    """Takes over where the written steps say too little."""

    async def run_goal(self, step: Step, number: int) -> StepResult:
        """Carry out a `do` step."""

    async def heal(self, step: Step, missed: StepResult) -> StepResult:
        """Carry out a step that failed, if it can be repaired. Otherwise give `missed` back."""


@dataclass
class GuardedActions:
    """The steps of one run so far. This is all that a driver gets: it never sees a check."""

    executor: Executor
    planned: Sequence[Step]
    """The scenario's own steps."""
    before_last_step: Callable[[], Awaitable[None]]
    on_step: Callable[[StepResult], None]
    results: list[StepResult] = field(default_factory=list)
    helper: Helper | None = None

    async def perform(
        self, step: Step, *, last: bool = False, upcoming: Step | None = None
    ) -> StepResult:
        if last:
            await self.before_last_step()
        result = await self.attempt(step, upcoming)
        self.record(result)
        return result

    def record(self, result: StepResult) -> None:
        self.results.append(result)
        self.executor.context.recorder.step(result)
        self.on_step(result)

    async def attempt(self, step: Step, upcoming: Step | None = None) -> StepResult:
        """The caller must `record` the result if any input was sent."""
        number = len(self.results) + 1
        try:
            step = bind(step, self.executor.context.variables)
        except UnboundError as error:
            advice = "Have an earlier `read` step give it a value."
            return self._refused(step, number, StepError("unbound_variable", str(error), advice))
        if isinstance(step.action, Do):
            if self.helper:
                return await self.helper.run_goal(step, number)
            stop = StepError("cannot_run", "no model is set up", "Write the steps out.")
            return self._refused(step, number, stop)
        if isinstance(step.action, Goto):
            step = replace(step, action=Goto(await self._absolute(step.action.url, step.within)))
        result = await self.executor.run(step, number, upcoming)
        if self.helper and not result.succeeded:
            return await self.helper.heal(step, result)
        return result

    async def _absolute(self, url: str, within: float) -> str:
        """A link that was read from the page may be relative to it."""
        if "://" in url:
            return url
        context = self.executor.context
        return urljoin(
            (await context.surface.look(Query(), context.deadline(within))).url or "", url
        )

    def _refused(self, step: Step, number: int, stop: StepError) -> StepResult:
        return StepLog(self.executor.context, step, number).result(stop)


class Driver(Protocol):
    async def drive(self, course: GuardedActions) -> None:
        """Propose steps until there are none left, or one does not succeed."""


class ScriptedDriver:
    async def drive(self, course: GuardedActions) -> None:
        for step, upcoming in pairwise([*course.planned, None]):
            assert step is not None
            if not (await course.perform(step, last=upcoming is None, upcoming=upcoming)).succeeded:
                return
