"""The steps of one run so far. The verdict reads this, and no driver sees it."""

from collections.abc import Callable
from dataclasses import dataclass

from surefoot.agent.guards import Guard
from surefoot.agent.step_log import StepError, ended_by
from surefoot.core.actions import Step
from surefoot.core.results import StepResult
from surefoot.core.scenario import Scenario, steps_not_run
from surefoot.policies.misses import is_harmless_miss


@dataclass
class _TakenStep:
    step: Step
    is_written: bool
    """It is one of the scenario's own, which nothing may weaken."""
    replay: Step | None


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
        self._taken: list[_TakenStep] = []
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

    @property
    def replay(self) -> list[Step]:
        """Steps that do the same again, with none of the misses that were excused."""
        return [taken.replay for taken in self._taken if taken.replay]

    def taken(self, start: int, stop: int) -> list[Step]:
        return [taken.step for taken in self._taken[start - 1 : stop - 1]]

    def add(self, step: Step, result: StepResult) -> None:
        index = next((at for at, it in enumerate(self._waiting) if _is_same(it, step)), None)
        if not self.trusted and is_harmless_miss(result):
            if index is not None:  # It says why the step is missing, unless a later try succeeds.
                self._waiting_results[index] = result
            return
        if index is not None:
            del self._waiting[index], self._waiting_results[index]
        self.results.append(result)
        self._taken.append(_TakenStep(step, index is not None, step))
        self._on_step(result)

    def fail_last(self, error: StepError) -> None:
        """For a dialog that came after its step had ended, and has no later step to fail."""
        if self.results:
            self.results[-1] = ended_by(error, self.results[-1])
            self.take_back_excuse(len(self.results))

    def excuse(self, number: int, because: str, replay: Step | None) -> None:
        if not self._taken[number - 1].is_written:
            self._revise(number, replay, excused_because=because)

    def take_back_excuse(self, number: int) -> None:
        self._revise(number, self._taken[number - 1].step, excused_because=None)

    def replace(self, number: int, by: int, replay: Step | None) -> None:
        """A later step has done its work. That of a written step must be the same step again."""
        old, new = self._taken[number - 1], self._taken[by - 1]
        is_again = _is_same(old.step, new.step) and not new.is_written
        if self.results[number - 1].stops_run and (is_again or not old.is_written):
            new.is_written |= old.is_written
            self._revise(number, replay, excused_because=f"step {by} replaced it")

    def confirm(self, number: int, by: int, corrected: Step) -> None:
        """A later `wait` has seen the change that the step caused."""
        result, wait = self.results[number - 1], self.results[by - 1]
        if self._taken[number - 1].is_written or result.reason_code != "unconfirmed":
            return
        note = f"step {by} confirmed it; it had expected that {result.expected}"
        cleared = dict.fromkeys(("reason", "reason_code", "advice", "excused_because"))
        told = {"expected": wait.expected, "seen": wait.seen, "notes": (*result.notes, note)}
        self._revise(number, corrected, status="done", **told, **cleared)
        self._revise(by, None, notes=(*wait.notes, f"this confirms step {number}"))

    def _revise(self, number: int, replay: Step | None, **fields: object) -> None:
        self._taken[number - 1].replay = replay
        self.results[number - 1] = self.results[number - 1].model_copy(update=fields)


def _is_same(written: Step, step: Step) -> bool:
    return (written.action, written.expect, written.id) == (step.action, step.expect, step.id)
