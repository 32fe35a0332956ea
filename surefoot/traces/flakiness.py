"""How a scenario fared over its repeats."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from surefoot.core.results import Result
from surefoot.traces.summary import duration

COLUMNS = ("Scenario", "Outcome", "Passed", "Retried", "Median", "Commonest reason")
_CUT_OFF = ("not_started", "interrupted")
"""These say that the suite was stopped, and nothing about the scenario."""


@dataclass(frozen=True, slots=True)
class Repeats:
    name: str
    runs: int
    passed: int
    retried: int
    """Runs in which some step needed a second attempt."""
    median_ms: float
    commonest_reason: str | None

    @property
    def flaky(self) -> bool:
        return 0 < self.passed < self.runs

    @property
    def cells(self) -> tuple[str, ...]:
        """One text for each of `COLUMNS`."""
        return (
            self.name,
            "flaky" if self.flaky else "steady" if self.passed else "never passed",
            f"{self.passed}/{self.runs}",
            str(self.retried),
            duration(self.median_ms),
            self.commonest_reason or "",
        )


def flakiness(results: Iterable[Result]) -> list[Repeats]:
    """One row for each scenario that ran more than once: flaky ones first, then the worst."""
    groups: dict[tuple[str | None, str], list[Result]] = {}
    for result in results:
        if result.reason_code not in _CUT_OFF:
            groups.setdefault((result.source, result.name), []).append(result)
    rows = [_summarise(runs) for runs in groups.values() if len(runs) > 1]
    return sorted(rows, key=lambda row: (not row.flaky, row.passed / row.runs))


def _summarise(runs: list[Result]) -> Repeats:
    reasons = Counter(run.reason or run.verdict for run in runs if not run.passed)
    return Repeats(
        name=runs[0].name,
        runs=len(runs),
        passed=sum(run.passed for run in runs),
        retried=sum(any(step.attempts > 1 for step in run.steps) for run in runs),
        median_ms=median(run.duration_ms for run in runs),
        commonest_reason=reasons.most_common(1)[0][0] if reasons else None,
    )
