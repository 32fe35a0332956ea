"""What the phases of a step work with, what they note down, and how one stops the step."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal

from surefoot.core.actions import InputAction, Step, describe_action
from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.forms import StoredState
from surefoot.core.observation import NativeDialog, Observation, Query
from surefoot.core.protocols import Attributes, Surface, Tracer
from surefoot.core.results import Attempt, Catch, Status, StepResult
from surefoot.core.text import excerpt
from surefoot.core.web_surface import WebSurface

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


def dialog_error(dialog: NativeDialog) -> StepError:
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
    variables: dict[str, str] = field(default_factory=dict)
    """What `read` steps have stored."""
    held_back: list[str] = field(default_factory=list)
    """The writes that a barrier has stopped, until the step that is running records them."""
    read_stored: Callable[[bool], Awaitable[StoredState]] | None = None
    """What the state checks see, for a guard to compare. True asks for a new reading."""
    web: WebSurface | None = None
    """For tabs, users and whether the page is busy."""

    def deadline(self, seconds: float) -> Deadline:
        return Deadline.after(self.clock, seconds)

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        seen = await self.surface.look(query, deadline)
        self.held_back.extend(w for w in seen.effects.held_back if w not in self.held_back)
        if dialog := seen.effects.unannounced_dialog:
            raise dialog_error(dialog)
        return seen

    async def take_picture(self) -> None:
        """Evidence for the trace. Failing to get it changes no outcome."""
        with suppress(SurfaceError):
            self.recorder.frame(await self.surface.screenshot(self.deadline(EVIDENCE_SECONDS)))


@dataclass
class StepLog:
    """What has happened in a step so far, and the result that it adds up to."""

    context: StepContext
    step: Step
    number: int
    status: Status = "done"
    error: StepError | None = None
    expected: str | None = None
    seen: str | None = None
    attempts: int = 0
    history: list[Attempt] = field(default_factory=list)
    catches: list[Catch] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.started_at = self.context.clock.now()

    @asynccontextmanager
    async def recording(self) -> AsyncIterator[None]:
        """The step's span. A `StepError` or `SurfaceError` in it becomes the step's `error`."""
        action = describe_action(self.step.action)
        about: Attributes = {"surefoot.step": self.number, "surefoot.action": action}
        with self.context.recorder.span("step", about) as span:
            try:
                yield
            except StepError as error:
                await self.context.take_picture()
                self.error = error
            except SurfaceError as error:
                self.error = self.broken_off("surface_lost", str(error))
            self._catch_held_back()
            status = self.error.status if self.error else self.status
            span.set({"surefoot.status": status, "surefoot.attempts": self.attempts})
            if self.error:
                span.fail(self.error.reason)

    def _catch_held_back(self) -> None:
        if writes := self.context.held_back:
            self.catches.append(
                Catch(
                    kind="held_back",
                    intended="closing an overlay",
                    found=", ".join(writes),
                    outcome="held back",
                    caught_at=self.context.clock.now(),
                )
            )
            writes.clear()

    def confirm_late(self, index: int, seen: str) -> None:
        late = {"confirmed": True, "seen": seen}
        self.history[index] = self.history[index].model_copy(update=late)

    def broken_off(self, code: str, reason: str) -> StepError:
        """The step could not be seen through, so an input that was sent has an unknown outcome."""
        if self.history or (self.attempts and isinstance(self.step.action, InputAction)):
            advice = "An input may have landed. See what the app stored before you run this again."
            return StepError(code, reason, advice, status="unconfirmed")
        return StepError(code, reason, "This step sent no input.")

    def result(self, error: StepError | None = None) -> StepResult:
        result = StepResult(
            number=self.number,
            action=describe_action(self.step.action),
            status=self.status,
            attempts=self.attempts,
            catches=tuple(self.catches),
            id=self.step.id,
            location=self.step.location,
            expected=self.expected,
            seen=self.seen,
            started_at=self.started_at,
            duration_ms=round((self.context.clock.now() - self.started_at) * 1000),
            history=tuple(self.history),
            notes=tuple(self.notes),
        )
        error = error or self.error
        return ended_by(error, result) if error else result


def ended_by(error: StepError, result: StepResult) -> StepResult:
    told = {"reason": error.reason, "reason_code": error.code, "advice": error.advice}
    return result.model_copy(
        update={**told, "status": error.status, "seen": error.seen or error.reason}
    )
