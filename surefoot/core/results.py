"""What a run found. These models are the stored format: add fields, and never change one.

Times named `..._at` are seconds since the Unix epoch.
"""

from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from surefoot.core.actions import Location
from surefoot.core.geometry import Box, Point

Verdict: TypeAlias = Literal["passed", "failed", "error"]
Status: TypeAlias = Literal["done", "already_done", "skipped", "unconfirmed", "failed", "not_run"]
OnReload: TypeAlias = Literal["real", "aborted", "mocked"]


class Record(BaseModel):
    """Frozen, and stored with camelCase keys."""

    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )


class Catch(Record):
    """Something that would have derailed a plain script."""

    kind: Literal["wrong_click", "popup", "wiped_field", "held_back"]
    intended: str
    found: str
    outcome: str
    """What came of it, such as "stopped" or 'closed with "Not now"'."""
    caught_at: float
    point: Point | None = None
    box: Box | None = None


class Attempt(Record):
    """One input and the check of it."""

    number: int
    action: str
    started_at: float
    acted_at: float
    ended_at: float
    delivery: str
    confirmed: bool
    expected: str
    seen: str
    element: str | None = None
    box: Box | None = None
    point: Point | None = None
    writes: tuple[str, ...] = ()
    retried_because: str | None = None
    """The row of the retry table that allowed this attempt."""


class StepResult(Record):
    number: int
    action: str
    status: Status
    attempts: int = 0
    catches: tuple[Catch, ...] = ()
    id: str | None = None
    location: Location | None = None
    expected: str | None = None
    seen: str | None = None
    reason: str | None = None
    reason_code: str | None = None
    advice: str | None = None
    started_at: float | None = None
    duration_ms: int = 0
    history: tuple[Attempt, ...] = ()
    """Every input of the step. A custom list takes two or three for one attempt."""
    notes: tuple[str, ...] = ()
    """Such as that the page changed a field which an earlier step had set."""
    excused_because: str | None = None
    """Why this miss of an agent has no part in the verdict."""

    @property
    def succeeded(self) -> bool:
        return self.status in ("done", "already_done", "skipped")

    @property
    def stops_run(self) -> bool:
        return not (self.succeeded or self.excused_because)


class CheckResult(Record):
    kind: str
    holds: bool | None
    """None when the evidence could not be read."""
    held_before: bool | None
    subject: str
    """What was read: the URL, query, path or command."""
    expected: str
    seen: str
    seen_before: str | None = None
    must_change: bool = False
    weak: bool = False
    """It read only the screen, which can show what was never stored."""
    location: Location | None = None


class RuleResult(Record):
    rule: str
    holds: bool
    seen: str | None = None
    broken_at: float | None = None
    location: Location | None = None


class Cause(Record):
    """Something that the page said or did, and that may explain a failure."""

    kind: Literal["exception", "request", "page_text", "console", "offers"]
    text: str
    step: int | None = None
    """The step that it came with. None before the first."""


class MockResult(Record):
    request: str
    effect: str
    """Such as "answered 503", "aborted" or "delayed"."""
    used: int
    """How many of the run's requests it took."""
    on_reload: OnReload | None = None
    """What the page of a `reload` check got, if it sent such a request."""
    location: Location | None = None


class Usage(Record):
    """What a run asked of models."""

    calls: int
    input_tokens: int
    """Cached or not."""
    output_tokens: int


class ModelTurn(Record):
    """One reply of a model, and what it had been sent since its last. It decides nothing."""

    step: int
    number: int
    model: str
    answered_at: float
    saw: tuple[str, ...] = ()
    images: tuple[str, ...] = ()
    """Files in the run's folder, exactly as they were sent."""
    reasoning: str = ""
    said: str = ""
    calls: tuple[str, ...] = ()
    stopped: str | None = None
    """Why the reply did not end properly."""
    input_tokens: int = 0
    output_tokens: int = 0


class Result(Record):
    name: str
    verdict: Verdict
    reason: str | None = None
    reason_code: str | None = None
    failed_step: int | None = None
    duration_ms: int = 0
    steps: tuple[StepResult, ...] = ()
    checks: tuple[CheckResult, ...] = ()
    rules: tuple[RuleResult, ...] = ()
    open_writes: tuple[str, ...] = ()
    """Writes that had no answer when the checks' deadline came."""
    causes: tuple[Cause, ...] = ()
    """For a run that did not pass, the likeliest first. They have no part in the verdict."""
    mocks: tuple[MockResult, ...] = ()
    teardown_failures: tuple[str, ...] = ()
    """They have no part in the verdict."""
    advice: str | None = None
    """The likely cause and what to try, worked out by code."""
    triage: str | None = None
    """A model's note. It has no part in the verdict."""
    usage: Usage | None = None
    """None when no model answered."""
    trace: str | None = None
    run_id: str | None = None
    source: str | None = None
    tags: tuple[str, ...] = ()
    started_at: float | None = None

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"
