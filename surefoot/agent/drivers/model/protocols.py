"""What the model's driver needs beyond `Actions`. None of it sends input past the executor."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeAlias

from surefoot.agent.goal import GoalWatcher
from surefoot.agent.groups import GroupSummary
from surefoot.agent.guards.origins import OriginGuard
from surefoot.agent.guards.secret_fields import SecretFieldGuard
from surefoot.agent.snapshot import ScreenView
from surefoot.core.actions import Step
from surefoot.core.protocols import Actions
from surefoot.core.results import StepResult

ModelWork: TypeAlias = Callable[["ModelActions"], Awaitable[GroupSummary]]


class ModelActions(Actions, Protocol):
    number: int
    """That of the scenario's step."""
    goal: GoalWatcher
    """To stop the model once `expect` holds, which may be only for a moment."""
    screen: ScreenView
    """To name what is under a point, or has the focus."""
    origins: OriginGuard
    """To show the model no foreign page, and to tell it what was blocked."""
    secrets: SecretFieldGuard
    """To hide secrets in its text and pictures."""

    async def replay(self, step: Step) -> StepResult:
        """`act` for a saved step, which may repeat a write."""

    async def repair(self, step: Step, work: ModelWork) -> StepResult:
        """`group` for a saved step whose target is gone."""
