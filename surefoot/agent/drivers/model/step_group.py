"""The many steps that stand for one step of the scenario."""

from dataclasses import dataclass, replace

from surefoot.agent.drivers.model.goal import GoalWatcher
from surefoot.agent.drivers.model.limits import Limits
from surefoot.agent.drivers.model.secret_mask import SecretMask
from surefoot.agent.executor import Executor
from surefoot.agent.guards import DuplicateWriteGuard
from surefoot.agent.step_log import StepContext, StepLog
from surefoot.core.actions import Step, Type
from surefoot.core.errors import SurfaceError
from surefoot.core.results import StepResult
from surefoot.core.targets import Target


@dataclass(frozen=True)
class StepGroup:
    executor: Executor
    log: StepLog
    """Of the scenario's step. It gets the attempts and catches of all."""
    goal: GoalWatcher
    limits: Limits
    guard: DuplicateWriteGuard
    secret_mask: SecretMask

    @property
    def context(self) -> StepContext:
        return self.executor.context

    async def perform(self, step: Step, *goals: GoalWatcher) -> StepResult:
        """Raises SurfaceError. `goals` are watched as well as the errand's own."""
        if self.log.step.repeatable is False:
            step = replace(step, repeatable=False)
        others = self.executor.guards
        # The goals come last, since they take an input that gets to them as sent.
        self.executor.guards = [*others, self.limits, self.guard, self.goal, *goals]
        self.limits.typed_into = None
        try:
            result = await self.executor.run(step, self.log.number)
        finally:
            self.executor.guards = others
        self.log.history += result.history
        self.log.catches += result.catches
        self.log.notes += result.notes
        self.log.attempts = max(self.log.attempts, result.attempts)
        if result.reason_code == "surface_lost":
            raise SurfaceError(result.reason)
        if isinstance(step.action, Type) and (field := self.limits.typed_into):
            target = step.action.target or Target(at=field.box.center)
            await self.secret_mask.typed(field, target, step.action.text)
        return result
