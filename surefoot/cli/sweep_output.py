"""What `surefoot sweep` prints."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from rich.text import Text

from surefoot.checks.route_selftest import run_trials
from surefoot.cli.progress import line, open_console, show, show_facts
from surefoot.core.sweep_results import RouteResult, SweepReport
from surefoot.traces import layout, summary
from surefoot.traces.sweep_report import tally, to_json

_COLORS = {"passed": "green", "failed": "red", "error": "yellow"}
_EXIT_CODES = {"passed": 0, "failed": 1, "error": 3}
_HEAVY = {"playwright": "Playwright", "PIL": "Pillow"}


class SweepOutput:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._console = open_console(stderr=as_json)

    def show_route(self, result: RouteResult) -> None:
        color = _COLORS[result.verdict]
        timing = Text(f"  {summary.duration(result.duration_ms)}", "dim")
        verdict = Text(f"{result.verdict.upper():8}", f"bold {color}")
        show(self._console, verdict, line(result.name, "bold"), timing)
        if result.reason:
            show_facts(self._console, [summary.SummaryLine("Reason", result.reason)], color)
        show_facts(self._console, [summary.SummaryLine("Note", note) for note in result.notes])

    def finish(self, report: SweepReport) -> int:
        """Print the totals, and give the exit code."""
        for result in report.results:
            if result.triage:
                note = summary.SummaryLine(f"{summary.MODEL_NOTE} on {result.name}", result.triage)
                show_facts(self._console, [note], "cyan")
        self._console.print()
        skipped = f" Links not followed: {len(report.skipped)}." if report.skipped else ""
        show(self._console, line(f"{tally(report)}.", f"bold {_COLORS[report.verdict]}"), skipped)
        show(self._console, "Report: ", line(str(Path(report.folder) / layout.PAGE)))
        if self._as_json:
            print(to_json(report))
        return _EXIT_CODES[report.verdict]


def selftest(*, as_json: bool) -> int:
    trials = list(run_trials())
    imported = {name: module in sys.modules for module, name in _HEAVY.items()}
    passed = all(trial.got == trial.expected for trial in trials) and not any(imported.values())
    if as_json:
        cases = [asdict(trial) for trial in trials]
        print(json.dumps({"passed": passed, "cases": cases, "imported": imported}, indent=2))
        return 0 if passed else 1
    for trial in trials:
        mark = "ok   " if trial.got == trial.expected else f"WRONG (expected {trial.expected})"
        print(f"{mark} {trial.name} -> {trial.got}")
    for name, loaded in imported.items():
        print(f"WRONG {name} was imported" if loaded else f"ok    {name} was not imported")
    print("The self-test passed." if passed else "The self-test failed.")
    return 0 if passed else 1
