"""Those who may stop an input at the last moment, when its target is known."""

from typing import Protocol

from surefoot.agent.moves import Move
from surefoot.core.observation import Effects, Observation
from surefoot.core.results import StepResult


class Warden(Protocol):
    async def before_input(self, move: Move, seen: Observation) -> None:
        """Raise `Stop`, and nothing is sent. `seen` is the look that the input is aimed by."""

    def after_step(self, result: StepResult, effects: Effects) -> None:
        """`effects` are those of the step's last input."""
