"""The evidence that is read for state checks, and what a check makes of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from surefoot.core.observation import Observation
from surefoot.core.targets import ElementQuery

Json: TypeAlias = Any
_Evidence = TypeVar("_Evidence")

NOT_ALLOWED = (401, 403, 407, 429)
"""HTTP statuses that say nothing of what is stored."""
NOT_THERE = (404, 410)
MAX_EVIDENCE = 32 * 1024 * 1024
"""Bytes of one reply, file or command's output. More is unreadable."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """No evidence either way. Never the same as false."""

    cause: str


class UnreadableError(Exception):
    """A `StateReader` could not read. The runner makes it `Unreadable`, so no check judges it."""


def readable(evidence: _Evidence | Unreadable) -> _Evidence:
    if isinstance(evidence, Unreadable):
        raise UnreadableError(evidence.cause)
    return evidence


@dataclass(frozen=True, slots=True)
class HttpReply:
    status: int
    body: str


@dataclass(frozen=True, slots=True)
class Rows:
    rows: tuple[tuple[Json, ...], ...]


@dataclass(frozen=True, slots=True)
class FileContent:
    text: str | None
    """None when there is no such file."""


@dataclass(frozen=True, slots=True)
class CommandOutput:
    exit_code: int
    stdout: str
    stderr: str


@dataclass(frozen=True, slots=True)
class Place:
    """Where a thing stood on a page that was loaded afresh."""

    frame: str
    track: str
    """Names the scroller that it was in."""
    position: float
    shown_despite: frozenset[str] = frozenset()
    """What the page was still waiting for while the thing showed."""


@dataclass(frozen=True, slots=True)
class PageSearch:
    """How far to go in reading a page: past its start-up timers, and through its lists."""

    suffices: Callable[[Observation], bool]
    """Whether the reading may end on this, though the page has not been read whole."""
    absent: frozenset[ElementQuery] = frozenset()
    """The queries of which a pass relies on what the page lacks."""
    places: Mapping[ElementQuery, Place] = field(default_factory=dict)
    """From before the run."""


@dataclass(frozen=True, slots=True)
class PageReading:
    seen: Observation
    at_first: Observation
    """Before any wait for timers, and any scrolling."""
    places: Mapping[ElementQuery, Place] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CheckOutcome:
    """A judgement of evidence, with what was seen."""

    holds: bool | None
    """None when the evidence cannot tell."""
    seen: str


Evidence: TypeAlias = Observation | PageReading | CheckOutcome | Unreadable
"""What came of loading a page again. It is an outcome if the server has no such page."""
