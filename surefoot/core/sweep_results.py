"""What a sweep found. These models are the stored format: add fields, and never change one."""

from surefoot.core.geometry import Box, Size
from surefoot.core.results import Record, Verdict


class RouteCheck(Record):
    kind: str
    holds: bool | None
    """None when the evidence could not be read."""
    expected: str
    seen: str
    """A clause that can stand in a sentence."""
    viewport: str | None = None


class AlignedRows(Record):
    """Rows that face each other, by their top in each picture. None for one that lacks them."""

    baseline_y: int | None
    current_y: int | None
    height: int


class Alignment(Record):
    """How to draw a baseline and a screenshot so that what only moved is level."""

    baseline_size: Size
    rows: tuple[AlignedRows, ...]
    """From the top."""
    changes: tuple[Box, ...]
    """In the pictures as they are drawn then, from the top."""


class View(Record):
    """The pictures of a route at one viewport. Paths start at the report's folder."""

    viewport: str
    screenshot: str
    baseline: str | None = None
    difference: str | None = None
    regions: tuple[Box, ...] = ()
    size: Size | None = None
    alignment: Alignment | None = None
    overflow: Box | None = None
    """Where the screenshot has what overflows the viewport."""


class RouteResult(Record):
    name: str
    verdict: Verdict
    reason: str | None = None
    reason_code: str | None = None
    duration_ms: int = 0
    checks: tuple[RouteCheck, ...] = ()
    url: str | None = None
    """Where the browser ended up."""
    linked_from: tuple[str, ...] = ()
    link_texts: tuple[str, ...] = ()
    """What the links to it say."""
    views: tuple[View, ...] = ()
    warnings: tuple[RouteCheck, ...] = ()
    """Likely faults that have no part in the verdict."""
    notes: tuple[str, ...] = ()
    """What is worth knowing and is no fault."""
    triage: str | None = None
    """A model's note. It has no part in the verdict."""

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"


class SkippedLink(Record):
    path: str
    why: str


class SweepReport(Record):
    format: int = 1
    generated_at: str
    total: int
    failed: int
    """All that did not pass."""
    url: str
    browser: str
    duration_ms: int
    folder: str
    """Where `report.json`, `index.html` and the pictures are."""
    results: tuple[RouteResult, ...]
    skipped: tuple[SkippedLink, ...] = ()

    @property
    def verdict(self) -> Verdict:
        verdicts = {result.verdict for result in self.results}
        if "failed" in verdicts:
            return "failed"
        return "passed" if verdicts == {"passed"} else "error"

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"
