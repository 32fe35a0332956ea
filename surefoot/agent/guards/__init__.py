"""Guards can refuse an input at the last moment, when its target is known."""

from surefoot.agent.plan import PlannedInput
from surefoot.core.observation import Effects, Observation
from surefoot.core.results import StepResult


class Guard:
    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        """Raise `StepError`, and nothing is sent. `seen` is the look that found the target."""

    def after_step(self, result: StepResult, effects: Effects) -> None:
        """`effects` are those of the step's last input."""
