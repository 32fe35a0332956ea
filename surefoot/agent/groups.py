"""Many steps that are recorded as one: a `do`, a repair, a tool, or a driver's own group."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from surefoot.agent.goal import GoalWatcher
from surefoot.agent.guards import Guard
from surefoot.agent.guards.duplicate_writes import DuplicateWriteGuard
from surefoot.agent.step_log import StepError, StepLog
from surefoot.core.actions import InputAction, Step
from surefoot.core.errors import SurfaceError
from surefoot.core.results import Status, StepResult

GroupKind: TypeAlias = Literal["goal", "repair", "tool", "custom"]

_MOST_WRITES = 4


@dataclass(frozen=True, slots=True)
class GroupSummary:
    """How the work of a group ended. It goes into messages, and has no part in the status."""

    ending: str
    advice: str = "The trace shows what it did."


class StepGroup:
    """The work can make its step fail. Only what the executor saw can make it succeed."""

    def __init__(
        self, log: StepLog, kind: GroupKind, guards: list[Guard], parent: "StepGroup | None"
    ) -> None:
        self.kind = kind
        self.number = log.number
        self.goal = GoalWatcher(log.context, log.step.expect)
        self.replaying = False
        """Saved steps passed once as they are, so they may repeat a write."""
        self._log = log
        self._goals: list[GoalWatcher] = [self.goal, *(parent._goals if parent else ())]
        self._duplicates: DuplicateWriteGuard = (
            parent._duplicates if parent else DuplicateWriteGuard(log.context)
        )
        # Goals come last, since they take an input that gets to them as sent.
        self.guards: list[Guard] = [*guards, *([] if parent else [self._duplicates]), self.goal]
        self._error: StepError | SurfaceError | None = None
        self._has_steps = False
        self._confirmed_as: Status | None = None

    def prepare(self, step: Step) -> Step:
        """The step with the options that it inherits. Raises if the group has failed."""
        self._raise_if_failed()
        self._duplicates.enforcing = not self.replaying
        whole = self._log.step
        if self.kind == "tool":
            step = replace(step, dialog=step.dialog or whole.dialog)
        return replace(step, repeatable=False) if whole.repeatable is False else step

    def add(self, step: Step, result: StepResult) -> None:
        log = self._log
        log.history += result.history
        log.catches += result.catches
        log.notes += result.notes
        log.attempts = max(log.attempts, result.attempts)
        self._has_steps, self._confirmed_as = True, None
        if result.reason_code == "surface_lost":
            self._error = SurfaceError(result.reason)
        elif self.kind == "tool" and not result.succeeded:
            self._error = stopped_by(result, f"its step ({result.action})", result.advice or "")

    def fail_last(self, error: StepError) -> None:
        self._error = self._error or error

    async def after_step(self) -> None:
        """The model's loop watches the goal by itself, and hears of dialogs."""
        if self._error is None and self._is_scripted:
            for goal in self._goals:
                await goal.check()
        self._raise_if_failed()

    def confirm_by(self, saved: Step, result: StepResult) -> None:
        """The executor has judged the goal's very change, whose message may have gone by now."""
        expect = self.goal.expect
        is_same = isinstance(saved.action, InputAction) and saved.expect == expect
        if result.succeeded and (expect is None or is_same):
            self._confirmed_as = result.status

    async def conclude(self, summary: GroupSummary) -> None:
        """Set the step's status from our own look at `expect`, or raise."""
        log, goal, ending = self._log, self.goal, summary.ending
        if goal.expect and not (self._error or self._confirmed_as):
            await goal.wait(log.step.within)
        self._raise_if_failed()
        log.seen = f"{ending}, and {goal.seen}" if goal.reached else ending
        if self._confirmed_as or goal.reached:
            log.status = self._confirmed_as or "done"
        elif goal.expect:
            raise StepError("goal_not_reached", f"{ending}, but {goal.seen}", summary.advice)
        elif self.kind in ("goal", "custom"):
            reason = f"{ending}, which proves nothing"
            advice = f"With no `expect`, a check must go from false to true. {summary.advice}"
            raise StepError("unconfirmed", reason, advice, status="unconfirmed")
        elif not self._has_steps:
            raise StepError("goal_not_reached", f"{ending} and took no step", summary.advice)

    def with_writes(self, error: StepError) -> StepError:
        """Work that was given up halfway may have left something behind."""
        writes = [write for attempt in self._log.history for write in attempt.writes]
        stored = list(dict.fromkeys(write for write in writes if not write.startswith("GET ")))
        if not stored or error.status == "unconfirmed":
            return error
        reason = f"{error.reason}; {', '.join(stored[:_MOST_WRITES])} had been sent"
        advice = f"Look at what the app stored before you run this again. {error.advice}"
        return StepError(error.code, reason, advice, error.seen or error.reason, "unconfirmed")

    @property
    def _is_scripted(self) -> bool:
        return self.replaying or self.kind in ("tool", "custom")

    def _raise_if_failed(self) -> None:
        """The error is kept, so that work which catches it still cannot go on."""
        if self._is_scripted and (dialogs := self.goal.dialogs()):
            advice = "Add `dialog` to the step that opens it."
            self.fail_last(StepError("unexpected_dialog", dialogs[0], advice))
        if self._error:
            raise self._error


def stopped_by(result: StepResult, which: str, advice: str) -> StepError:
    """The error of a group that one missed step has ended."""
    # Not the code "unconfirmed", which lets the state decide: the steps after this one never ran.
    code = "goal_not_reached" if result.reason_code == "unconfirmed" else result.reason_code
    error = StepError(code or "failed", f"{which} stopped: {result.reason}", advice)
    if result.status == "unconfirmed":
        error.status = "unconfirmed"
    return error
