"""The results of a suite, as `report.json` holds them."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from surefoot.core.results import Record, Result
from surefoot.traces import layout
from surefoot.traces.files import write_whole
from surefoot.traces.viewer import suite_page


class Report(Record):
    format: int = layout.FORMAT
    generated_at: str
    total: int
    failed: int
    """All that did not pass, errors included."""
    results: tuple[Result, ...]

    @classmethod
    def of(cls, results: Iterable[Result]) -> Self:
        kept = tuple(results)
        return cls(
            generated_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            total=len(kept),
            failed=sum(not result.passed for result in kept),
            results=kept,
        )

    @property
    def passed(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        """0 if all passed, 1 if any failed, else 3. An empty suite proves nothing, so it is 3."""
        verdicts = {result.verdict for result in self.results}
        return 1 if "failed" in verdicts else 0 if verdicts == {"passed"} else 3

    def to_json(self) -> str:
        try:
            return self.model_dump_json(indent=2)
        except ValueError:  # Half a surrogate pair, which a page can produce, has no UTF-8 form.
            text = json.dumps(self.model_dump(), indent=2, ensure_ascii=False)
            return text.encode(errors="replace").decode()


def write_report(out: Path, report: Report) -> None:
    """Write `report.json` and the suite's page, each whole or not at all."""
    write_whole(out / layout.REPORT, report.to_json() + "\n")
    write_whole(out / layout.PAGE, suite_page(report.results, report.generated_at))
