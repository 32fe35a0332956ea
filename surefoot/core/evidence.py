"""State checks as a scenario states them, and the evidence that is read for them."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

from surefoot.core.actions import DEFAULT_WITHIN, Location
from surefoot.core.conditions import Condition
from surefoot.core.observation import Observation
from surefoot.core.targets import ElementQuery

Json: TypeAlias = Any

NOT_ALLOWED = (401, 403, 407, 429)
"""HTTP statuses that say nothing of what is stored."""
NOT_THERE = (404, 410)
MAX_EVIDENCE = 32 * 1024 * 1024
"""Bytes of one reply, file or command's output. More is unreadable."""


@dataclass(frozen=True, slots=True)
class JsonShape:
    """What a JSON document must contain."""

    value: Json
    nothing_else: bool = False
    ignore: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class _Check:
    within: float = DEFAULT_WITHIN
    must_change: bool = False
    location: Location | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class _ContentCheck(_Check):
    json: JsonShape | None = None
    contains: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class HttpCheck(_ContentCheck):
    kind: ClassVar[str] = "http"
    url: str
    headers: Mapping[str, str] = field(default_factory=dict)
    status: int | None = None
    """None for any 2xx."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SqlCheck(_Check):
    kind: ClassVar[str] = "sql"
    query: str
    database: str
    params: Mapping[str, Json] = field(default_factory=dict)
    rows: tuple[tuple[Json, ...], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class FileCheck(_ContentCheck):
    kind: ClassVar[str] = "file"
    path: str
    """A relative path starts at the scenario's folder."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CommandCheck(_ContentCheck):
    kind: ClassVar[str] = "command"
    argv: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReloadCheck(_Check):
    kind: ClassVar[str] = "reload"
    condition: Condition
    url: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class PageCheck(_Check):
    kind: ClassVar[str] = "page"
    condition: Condition


@dataclass(frozen=True, slots=True, kw_only=True)
class FunctionCheck(_Check):
    kind: ClassVar[str] = "function"
    function: Callable[[], bool | Awaitable[bool]]


StoreCheck: TypeAlias = HttpCheck | SqlCheck | FileCheck | CommandCheck | FunctionCheck
"""The checks that are read without the screen."""
StateCheck: TypeAlias = StoreCheck | ReloadCheck | PageCheck


@dataclass(frozen=True, slots=True)
class Unreadable:
    """No evidence either way. Never the same as false."""

    cause: str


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
class FunctionAnswer:
    holds: bool
    detail: str = ""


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
class Scrutiny:
    """How far to go in reading a page: past its start-up timers, and through its lists."""

    suffices: Callable[[Observation], bool]
    """Whether the reading may end on this, though the page has not been read whole."""
    absent: frozenset[ElementQuery] = frozenset()
    """The probes of which a pass relies on what the page lacks."""
    places: Mapping[ElementQuery, Place] = field(default_factory=dict)
    """From before the run."""


@dataclass(frozen=True, slots=True)
class PageReading:
    seen: Observation
    at_first: Observation
    """Before any wait for timers, and any scrolling."""
    places: Mapping[ElementQuery, Place] = field(default_factory=dict)


Evidence: TypeAlias = (
    Unreadable
    | HttpReply
    | Rows
    | FileContent
    | CommandOutput
    | FunctionAnswer
    | Observation
    | PageReading
)


@dataclass(frozen=True, slots=True)
class CheckOutcome:
    """A judgement of evidence, with what was seen."""

    holds: bool | None
    """None when the evidence cannot tell."""
    seen: str
