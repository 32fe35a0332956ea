"""What `surefoot sweep` prints."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from surefoot.checks.route_selftest import run_cases
from surefoot.cli.progress import (
    COLOURS,
    line,
    open_console,
    show,
    show_details,
    show_heading,
    show_reason,
)
from surefoot.core.sweep_results import RouteResult, SweepReport
from surefoot.traces import layout, summary
from surefoot.traces.sweep_report import tally, to_json

_EXIT_CODES = {"passed": 0, "failed": 1, "error": 3}
_HEAVY = {"playwright": "Playwright", "PIL": "Pillow"}


class SweepOutput:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._console = open_console(stderr=as_json)

    def show_route(self, result: RouteResult) -> None:
        show_heading(self._console, result)
        show_reason(self._console, result)
        if result.reason_code == "status":
            show_details(self._console, [("Link text", text) for text in result.link_texts])
        show_details(self._console, [("Note", note) for note in result.notes])

    def finish(self, report: SweepReport) -> int:
        """Print the warnings and the totals, and give the exit code."""
        for result in report.results:
            warnings = [(f"Warning on {result.name}", each.seen) for each in result.warnings]
            show_details(self._console, warnings, "yellow")
            if result.triage:
                note = (f"{summary.MODEL_NOTE} on {result.name}", result.triage)
                show_details(self._console, [note], "cyan")
        self._console.print()
        rest = f" Links not followed: {len(report.skipped)}." if report.skipped else ""
        count = sum(len(result.warnings) for result in report.results)
        rest += f" Warnings: {count}." if count else ""
        show(self._console, line(f"{tally(report)}.", f"bold {COLOURS[report.verdict]}"), rest)
        show(self._console, "Report: ", line(str(Path(report.folder) / layout.PAGE)))
        if self._as_json:
            print(to_json(report))
        return _EXIT_CODES[report.verdict]


def selftest(*, as_json: bool) -> int:
    cases = list(run_cases())
    imported = {name: module in sys.modules for module, name in _HEAVY.items()}
    passed = all(case.got == case.expected for case in cases) and not any(imported.values())
    if as_json:
        rows = [asdict(case) for case in cases]
        print(json.dumps({"passed": passed, "cases": rows, "imported": imported}, indent=2))
        return 0 if passed else 1
    for case in cases:
        mark = "ok   " if case.got == case.expected else f"WRONG (expected {case.expected})"
        print(f"{mark} {case.name} -> {case.got}")
    for name, loaded in imported.items():
        print(f"WRONG {name} was imported" if loaded else f"ok    {name} was not imported")
    print("The self-test passed." if passed else "The self-test failed.")
    return 0 if passed else 1
