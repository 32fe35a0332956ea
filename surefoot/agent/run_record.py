"""The steps of one run so far. The verdict reads this, and no driver sees it."""

from collections.abc import Callable

from surefoot.agent.guards import Guard
from surefoot.agent.step_log import StepError, ended_by
from surefoot.core.actions import Step
from surefoot.core.results import StepResult
from surefoot.core.scenario import Scenario, steps_not_run
from surefoot.policies.misses import is_harmless_miss


class RunRecord:
    def __init__(
        self, scenario: Scenario, on_step: Callable[[StepResult], None], *, trusted: bool
    ) -> None:
        """`trusted`: a person wrote each step. Otherwise an agent picks them, and may guess."""
        self.trusted = trusted
        self.guards: list[Guard] = []
        self.results: list[StepResult] = []
        self.was_cut_short = False
        """A step was cancelled. No guard knows what it sent, so no other may follow."""
        self._on_step = on_step
        self._waiting = list(scenario.steps)
        self._waiting_results = list(steps_not_run(scenario))

    @property
    def number(self) -> int:
        """That of the next step."""
        return len(self.results) + 1

    @property
    def steps(self) -> tuple[StepResult, ...]:
        """Those that were recorded, then the scenario's own that were not."""
        rest = enumerate(self._waiting_results, self.number)
        return (*self.results, *(it.model_copy(update={"number": at}) for at, it in rest))

    def add(self, step: Step, result: StepResult) -> None:
        index = next((at for at, it in enumerate(self._waiting) if _is_same(it, step)), None)
        if not self.trusted and is_harmless_miss(result):
            if index is not None:  # It says why the step is missing, unless a later try succeeds.
                self._waiting_results[index] = result
            return
        if index is not None:
            del self._waiting[index], self._waiting_results[index]
        self.results.append(result)
        self._on_step(result)

    def fail_last(self, error: StepError) -> None:
        """For a dialog that came after its step had ended, and has no later step to fail."""
        if self.results:
            self.results[-1] = ended_by(error, self.results[-1])


def _is_same(written: Step, step: Step) -> bool:
    return (written.action, written.expect, written.id) == (step.action, step.expect, step.id)
