"""What a sweep found. These models are the stored format: add fields, and never change one."""

from surefoot.core.geometry import Box
from surefoot.core.results import Record, Verdict


class RouteCheck(Record):
    kind: str
    holds: bool | None
    """None when the evidence could not be read."""
    expected: str
    seen: str
    """A clause that can stand in a sentence."""
    viewport: str | None = None


class View(Record):
    """The pictures of a route at one viewport. Paths start at the report's folder."""

    viewport: str
    screenshot: str
    baseline: str | None = None
    difference: str | None = None
    regions: tuple[Box, ...] = ()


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
    views: tuple[View, ...] = ()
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
