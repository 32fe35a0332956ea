"""The many steps that stand for one step of the scenario."""

from dataclasses import dataclass, replace

from surefoot.agent.claude.discretion import Discretion
from surefoot.agent.claude.goal import Goal
from surefoot.agent.claude.limits import Limits
from surefoot.agent.executor import Executor
from surefoot.agent.repeats import RepeatGuard
from surefoot.agent.stage import Stage
from surefoot.agent.steplog import StepLog
from surefoot.core.actions import Step, Type
from surefoot.core.errors import SurfaceError
from surefoot.core.results import StepResult
from surefoot.core.targets import Target


@dataclass(frozen=True)
class Errand:
    executor: Executor
    log: StepLog
    """Of the scenario's step. It gets the attempts and catches of all."""
    goal: Goal
    limits: Limits
    guard: RepeatGuard
    discretion: Discretion

    @property
    def stage(self) -> Stage:
        return self.executor.stage

    async def perform(self, step: Step, *goals: Goal) -> StepResult:
        """Raises SurfaceError. `goals` are watched as well as the errand's own."""
        if self.log.step.repeatable is False:
            step = replace(step, repeatable=False)
        others = self.executor.wardens
        # The goals come last, since they take an input that gets to them as sent.
        self.executor.wardens = [*others, self.limits, self.guard, self.goal, *goals]
        self.limits.typed_into = None
        try:
            result = await self.executor.perform(step, self.log.number)
        finally:
            self.executor.wardens = others
        self.log.history += result.history
        self.log.catches += result.catches
        self.log.notes += result.notes
        self.log.attempts = max(self.log.attempts, result.attempts)
        if result.reason_code == "surface_lost":
            raise SurfaceError(result.reason)
        if isinstance(step.action, Type) and (field := self.limits.typed_into):
            target = step.action.target or Target(at=field.box.center)
            await self.discretion.typed(field, target, step.action.text)
        return result
