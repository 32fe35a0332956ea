"""What the phases of a step work with, and how one of them stops the step."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import NativeDialog, Observation, Query
from surefoot.core.protocols import Recorder, Surface
from surefoot.core.text import excerpt

EVIDENCE_SECONDS = 1.5
"""The most that a picture or a list of names for a message may take."""


@dataclass(eq=False)
class Stop(Exception):  # noqa: N818 - an outcome of a step, not a fault of the program
    """The step cannot go on."""

    code: str
    reason: str
    advice: str
    seen: str | None = None
    status: Literal["failed", "unconfirmed"] = "failed"


def stop_for(dialog: NativeDialog) -> Stop:
    return Stop(
        "unexpected_dialog",
        f'an unannounced {dialog.kind} dialog said "{excerpt(dialog.text, 200)}" and was dismissed',
        "If it is meant to show, add `dialog: accept` or `dialog: dismiss` to the step that "
        "opens it.",
    )


@dataclass(frozen=True)
class Stage:
    surface: Surface
    recorder: Recorder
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
