"""Running a suite in the terminal, and writing its reports."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO, cast

from surefoot.cli import INTERRUPTED
from surefoot.cli.progress import Progress, show, show_result
from surefoot.cli.safe_stream import SafeStream
from surefoot.cli.signals import Interruption
from surefoot.cli.terminal import print_error
from surefoot.core.errors import InputError, SetupError
from surefoot.runner.suite.suite import Suite
from surefoot.traces.junit import write_junit
from surefoot.traces.markdown import write_markdown
from surefoot.traces.report import Report, write_report


@dataclass(frozen=True, kw_only=True)
class Outputs:
    as_json: bool
    junit: Path | None
    markdown: Path | None
    each_step: bool = False

    def refuse_unwritable(self) -> None:
        """Now, and not after the suite has run."""
        for option, path in (("--junit", self.junit), ("--markdown", self.markdown)):
            if path is None:
                continue
            if os.path.isdir(path):  # noqa: PTH112 - never raises
                raise InputError(f"{path} is a folder, and {option} needs a file. Nothing was run.")
            # As in `surefoot run --junit *.yaml`, where the option's own file was forgotten.
            if path.suffix.lower() in (".yaml", ".yml") and os.path.lexists(path):
                raise InputError(f"{option} would replace {path}. Name another. Nothing was run.")
            if file := next(filter(os.path.isfile, path.parents), None):
                raise InputError(f"{file} is not a folder ({option}). Nothing was run.")


def run_and_report(suite: Suite, outputs: Outputs) -> int:
    """The exit code."""
    interruption, stdout = Interruption(), SafeStream(sys.stdout)
    with (
        interruption.listening(),
        redirect_stdout(cast(TextIO, stdout)),
        redirect_stderr(cast(TextIO, SafeStream(sys.stderr))),
        reporting(suite, outputs, stdout) as (progress, written),
    ):
        interruption.run(suite.run(progress))
    if interruption.happened:
        return INTERRUPTED
    return Report.of(suite.results).exit_code or (0 if all(written) else SetupError.exit_code)


@contextmanager
def reporting(
    suite: Suite, outputs: Outputs, stdout: SafeStream
) -> Iterator[tuple[Progress, list[bool]]]:
    """Around a suite's run. Afterwards the list says of each report whether it was written."""
    written: list[bool] = []
    total = suite.total - len(suite.kept)
    with Progress(total, stderr=outputs.as_json, each_step=outputs.each_step) as progress:
        if suite.kept:
            show(progress.console, f"Resuming: {len(suite.kept):,} of {suite.total:,} are kept.")
        for result in suite.kept:
            if not result.passed:
                show_result(progress.console, result)
        _empty(outputs.junit)
        _empty(outputs.markdown)
        try:
            yield progress, written
        finally:
            if suite.problem:
                print_error(suite.problem)
            report = Report.of(suite.results)
            written += [
                _write(write_report, suite.out, report),
                _write(write_junit, outputs.junit, report),
                _write(write_markdown, outputs.markdown, report),
            ]
            progress.summary(report, suite.out if written[0] else None)
            if outputs.as_json:
                stdout.write_utf8(report.to_json() + "\n")
                written.append(not stdout.broken)


def _empty(path: Path | None) -> None:
    """After a kill, CI must not take an earlier suite's file for this one's."""
    with suppress(OSError):
        if path and path.is_file() and not path.is_symlink():
            path.write_bytes(b"")


def _write(writer: Callable[[Path, Report], None], path: Path | None, report: Report) -> bool:
    """One form that cannot be written does not hold back the others."""
    try:
        if path:
            writer(path, report)
    except SetupError as error:
        print_error(str(error))
        return False
    return True
