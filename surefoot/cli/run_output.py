"""Running a suite in the terminal, and writing its reports."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from surefoot.cli import INTERRUPTED
from surefoot.cli.progress import Progress
from surefoot.cli.signals import Interruption
from surefoot.cli.terminal import print_error
from surefoot.core.errors import SetupError
from surefoot.runner.suite.conductor import Suite
from surefoot.traces.junit import write_junit
from surefoot.traces.markdown import write_markdown
from surefoot.traces.report import Report, write_report


@dataclass(frozen=True, kw_only=True)
class Outputs:
    as_json: bool
    junit: Path | None
    markdown: Path | None


def run_and_report(suite: Suite, outputs: Outputs) -> int:
    """The exit code."""
    interruption = Interruption()
    with interruption.listening(), Progress(suite.total, stderr=outputs.as_json) as progress:
        interruption.run(suite.run(progress))
        report = Report.of(suite.results)
        stored = _write(write_report, suite.out, report)
        extras = [
            _write(write_junit, outputs.junit, report),
            _write(write_markdown, outputs.markdown, report),
        ]
        progress.summary(report, suite.out if stored else None)
        if outputs.as_json:
            sys.stdout.buffer.write(report.to_json().encode() + b"\n")
            sys.stdout.flush()
    if interruption.happened:
        return INTERRUPTED
    return report.exit_code or (0 if stored and all(extras) else SetupError.exit_code)


def _write(writer: Callable[[Path, Report], None], path: Path | None, report: Report) -> bool:
    """One form that cannot be written does not hold back the others."""
    try:
        if path:
            writer(path, report)
    except SetupError as error:
        print_error(str(error))
        return False
    return True
