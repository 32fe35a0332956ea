"""What has happened in a step so far, and the result that it adds up to."""

from dataclasses import dataclass, field

from surefoot.agent.stage import Stop
from surefoot.core.actions import InputAction, Step, describe_action
from surefoot.core.results import Attempt, Catch, Status, StepResult


@dataclass
class StepLog:
    step: Step
    number: int
    started_at: float
    expected: str | None = None
    seen: str | None = None
    attempts: int = 0
    history: list[Attempt] = field(default_factory=list)
    catches: list[Catch] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def result(self, status: Status, now: float) -> StepResult:
        return StepResult(
            number=self.number,
            action=describe_action(self.step.action),
            status=status,
            attempts=self.attempts,
            catches=tuple(self.catches),
            id=self.step.id,
            location=self.step.location,
            expected=self.expected,
            seen=self.seen,
            started_at=self.started_at,
            duration_ms=round((now - self.started_at) * 1000),
            history=tuple(self.history),
            notes=tuple(self.notes),
        )

    def stopped(self, stop: Stop, now: float) -> StepResult:
        return ended_by(stop, self.result(stop.status, now))

    def broken_off(self, code: str, reason: str, now: float) -> StepResult:
        """The step could not be seen through, so an input that was sent has an unknown outcome."""
        if self.attempts and isinstance(self.step.action, InputAction):
            advice = "The input may have landed. See what the app stored before you run this again."
            return self.stopped(Stop(code, reason, advice, status="unconfirmed"), now)
        return self.stopped(Stop(code, reason, "This step sent no input."), now)


def ended_by(stop: Stop, result: StepResult) -> StepResult:
    told = {"reason": stop.reason, "reason_code": stop.code, "advice": stop.advice}
    return result.model_copy(
        update={**told, "status": stop.status, "seen": stop.seen or stop.reason}
    )
