"""What the phases of a step work with, and how one of them stops the step."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from surefoot.core.actions import InputAction, Step, describe_action
from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import NativeDialog, Observation, Query
from surefoot.core.protocols import Surface, Tracer
from surefoot.core.results import Attempt, Catch, Status, StepResult
from surefoot.core.text import excerpt

EVIDENCE_SECONDS = 1.5
"""The most that a picture or a list of names for a message may take."""


@dataclass(eq=False)
class StepError(Exception):
    """The step cannot go on."""

    code: str
    reason: str
    advice: str
    seen: str | None = None
    status: Literal["failed", "unconfirmed"] = "failed"


def stop_for(dialog: NativeDialog) -> StepError:
    return StepError(
        "unexpected_dialog",
        f'an unannounced {dialog.kind} dialog said "{excerpt(dialog.text, 200)}" and was dismissed',
        "If it is meant to show, add `dialog: accept` or `dialog: dismiss` to the step that "
        "opens it.",
    )


@dataclass(frozen=True)
class StepContext:
    surface: Surface
    recorder: Tracer
    clock: Clock
    popups: tuple[str, ...] = ()
    exact_frames: bool = False
    """Take a picture before every input, at the cost of speed."""
    held_back: list[str] = field(default_factory=list)
    """The writes that a barrier has stopped, until the step that is running records them."""

    def deadline(self, seconds: float) -> Deadline:
        return Deadline.after(self.clock, seconds)

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        seen = await self.surface.look(query, deadline)
        self.held_back.extend(w for w in seen.effects.held_back if w not in self.held_back)
        if dialog := seen.effects.unannounced_dialog:
            raise stop_for(dialog)
        return seen

    async def take_picture(self) -> None:
        """Evidence for the trace. Failing to get it changes no outcome."""
        with suppress(SurfaceError):
            self.recorder.frame(await self.surface.screenshot(self.deadline(EVIDENCE_SECONDS)))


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

    def stopped(self, stop: StepError, now: float) -> StepResult:
        return ended_by(stop, self.result(stop.status, now))

    def broken_off(self, code: str, reason: str, now: float) -> StepResult:
        """The step could not be seen through, so an input that was sent has an unknown outcome."""
        if self.attempts and isinstance(self.step.action, InputAction):
            advice = "The input may have landed. See what the app stored before you run this again."
            return self.stopped(StepError(code, reason, advice, status="unconfirmed"), now)
        return self.stopped(StepError(code, reason, "This step sent no input."), now)


def ended_by(stop: StepError, result: StepResult) -> StepResult:
    told = {"reason": stop.reason, "reason_code": stop.code, "advice": stop.advice}
    return result.model_copy(
        update={**told, "status": stop.status, "seen": stop.seen or stop.reason}
    )
