"""The report of a whole pytest run. Results come on test reports, so xdist carries them."""

from __future__ import annotations  # Older pytests lack some of the types.

from pathlib import Path

import pytest

RESULTS_ATTRIBUTE = "surefoot_results"
"""An attribute of a test report: pairs of the output folder and a result's JSON."""

_MOST_CAVEATS = 20


class Summary:
    def __init__(self) -> None:
        self._out: Path | None = None
        self._results: dict[str, None] = {}
        self._lines: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for out, result in getattr(report, RESULTS_ATTRIBUTE, ()):
            self._out = Path(out)
            self._results[result] = None

    def pytest_sessionfinish(self) -> None:
        if self._out is None:
            return
        from surefoot.core.errors import SetupError
        from surefoot.core.results import Result
        from surefoot.traces.layout import PAGE
        from surefoot.traces.report import Report, write_report
        from surefoot.traces.summary import caveats, tally

        results = [Result.model_validate_json(text) for text in self._results]
        notes = [f"{it.name}: {line}" for it in results if it.passed for line in caveats(it)]
        self._lines = notes[:_MOST_CAVEATS]
        if len(notes) > _MOST_CAVEATS:
            self._lines.append(f"... and {len(notes) - _MOST_CAVEATS} more, in the report.")
        try:
            write_report(self._out, Report.of(results))
            self._lines.append(f"{tally(results)}. Report: {(self._out / PAGE).as_uri()}")
        except SetupError as error:
            self._lines.append(str(error))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._lines:
            from surefoot.cli.terminal import printable

            terminalreporter.section("surefoot")
            terminalreporter.write_line(printable("\n".join(self._lines)))
