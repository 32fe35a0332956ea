"""Live progress and the closing summary of a suite."""

import sys
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.padding import Padding
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from surefoot.cli.terminal import printable
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.sweep_results import RouteResult
from surefoot.traces import layout, summary
from surefoot.traces.flakiness import COLUMNS, flakiness
from surefoot.traces.report import Report
from surefoot.traces.store import NOT_RECORDED

COLOURS = {
    "passed": "green",
    "done": "green",
    "already_done": "green",
    "failed": "red",
    "error": "yellow",
    "unconfirmed": "yellow",
    "skipped": "dim",
    "not_run": "dim",
}
_MOST_LIVE = 8
_MOST_LISTED = 20


def open_console(*, stderr: bool = False) -> Console:
    """A console that takes text as text, and does not fail on a letter it cannot encode."""
    stream = sys.stderr if stderr else sys.stdout
    if reconfigure := getattr(stream, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def line(text: str, style: str = "") -> Text:
    """Text from a user or a page, on one line, so that it cannot pass for a line of ours."""
    return Text(printable(" ".join(text.splitlines())), style)


def show(console: Console, *parts: Text | str) -> None:
    console.print(Text.assemble(*parts), soft_wrap=True)


def show_details(console: Console, details: Iterable[tuple[str, str]], style: str = "dim") -> None:
    for label, text in details:
        detail = Text.assemble((f"{label}: ", style), line(text))
        if console.is_terminal:
            console.print(Padding(detail, (0, 0, 0, 8), expand=False))
        else:
            show(console, " " * 8, detail)


def show_heading(console: Console, result: Result | RouteResult) -> None:
    timing = Text(f"  {summary.duration(result.duration_ms)}", "dim")
    show(console, _verdict(result), line(result.name, "bold"), timing)


def show_reason(console: Console, result: Result | RouteResult) -> None:
    if result.reason:
        show_details(console, [("Reason", result.reason)], COLOURS[result.verdict])


def show_result(console: Console, result: Result, *, steps: bool = False) -> None:
    """The verdict, each catch and caveat, and for a failure where it was and what to try."""
    show_heading(console, result)
    for step in result.steps if steps else ():
        show(console, " " * 8, _step_line(step))
        show_details(console, _indented(map(summary.catch_fact, step.catches)), "magenta")
        show_details(console, _indented(("Note", note) for note in step.notes))
    if steps:
        show_details(console, _checks(result))
    else:
        show_details(console, summary.catches(result), "magenta")
    show_reason(console, result)
    show_details(console, summary.failure(result))
    show_details(console, summary.caveats(result), "yellow")
    if result.triage:
        show_details(console, [(summary.MODEL_NOTE, result.triage)], "cyan")
    if usage := result.usage:
        tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
        calls = f"{usage.calls:,} call{'' if usage.calls == 1 else 's'}"
        show_details(console, [("Model", f"{calls}, {tokens}")])


def show_totals(console: Console, report: Report) -> None:
    _show_repeats(console, report.results)
    unpassed = [result for result in report.results if not result.passed]
    console.print()
    if report.total > 1:
        for result in unpassed[:_MOST_LISTED]:
            trace = line(f"  {result.trace or ''}".rstrip(), "dim")
            show(console, _verdict(result), line(result.name), trace)
        if len(unpassed) > _MOST_LISTED:
            show(console, f"        and {len(unpassed) - _MOST_LISTED:,} more")
    colour = {0: "green", 1: "red"}.get(report.exit_code, "yellow")
    held = summary.count_already_held(report.results)
    caveat = f" ({held:,} with a check that {summary.ALREADY_HELD})" if held else ""
    show(console, Text(summary.tally(report.results), f"bold {colour}"), Text(caveat, "yellow"))


class Progress:
    """Tells what is running and prints each result as it ends. Safe to call from any thread.

    Use it in a `with` block, so that the terminal is restored after an interruption too.
    """

    def __init__(
        self, total: int | None = None, *, stderr: bool = False, each_step: bool = False
    ) -> None:
        """`each_step` prints a line for each, and no live display, which would hide a prompt."""
        self.console = open_console(stderr=stderr)
        self._each_step = each_step or (total == 1 and not self.console.is_interactive)
        self._total = total
        self._ended = 0
        self._running: list[tuple[Scenario, StepResult | None]] = []
        self._lock = threading.RLock()
        self._spinner = Spinner("dots", style="cyan")
        self._live = Live(
            console=self.console,
            get_renderable=self._status,
            transient=True,
            refresh_per_second=8,
            redirect_stdout=False,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def started(self, scenario: Scenario) -> None:
        with self._lock:
            self._running = [*self._running, (scenario, None)]
            if self.console.is_interactive and not self._each_step:
                self._live.start()

    def step(self, scenario: Scenario, step: StepResult) -> None:
        with self._lock:
            # Repeats of one scenario may run at once: the step goes to one that is behind it.
            for index, (other, last) in enumerate(self._running):
                if other is scenario and (last is None or last.number < step.number):
                    self._running[index] = (scenario, step)
                    break
            if self._each_step:
                show(self.console, " " * 8, _step_line(step))

    def finished(self, scenario: Scenario, result: Result) -> None:
        with self._lock:
            self._ended += 1
            for index, (other, _) in enumerate(self._running):
                if other is scenario:
                    self._running = self._running[:index] + self._running[index + 1 :]
                    break
            show_result(self.console, result)

    def summary(self, report: Report, out: Path | None) -> None:
        self._stop()
        show_totals(self.console, report)
        if out is not None:
            show(self.console, Text("Report: ", "dim"), line(str(out / layout.PAGE)))

    def _stop(self) -> None:
        if self._live.is_started:
            self._live.stop()

    def _status(self) -> Table:
        """Called on the display's own thread, which must not wait for our lock."""
        table = Table.grid(padding=(0, 1))
        table.add_column(width=7, justify="right")
        table.add_column(no_wrap=True, overflow="ellipsis")
        for scenario, last in self._running[:_MOST_LIVE]:
            done = f"  {last.number}/{len(scenario.steps)} {last.action}" if last else ""
            name, done = map(scenario.secrets.redact, (scenario.name, done))
            table.add_row(self._spinner, Text.assemble(line(name), line(done, "dim")))
        if self._total and self._total > 1:
            table.add_row("", Text(f"{self._ended:,} of {self._total:,} finished", "dim"))
        return table


def _verdict(result: Result | RouteResult) -> Text:
    return Text(f"{result.verdict.upper():<8}", f"bold {COLOURS[result.verdict]}")


def _step_line(step: StepResult) -> Text:
    cost = [summary.duration(step.duration_ms)] if step.status != "not_run" else []
    cost += [f"{step.attempts} attempts"] if step.attempts > 1 else []
    status = NOT_RECORDED if step.reason_code == NOT_RECORDED else step.status
    return Text.assemble(
        (f"{step.number}. ", "dim"),
        line(step.action),
        (f"  {status.replace('_', ' ')}", COLOURS[step.status]),
        ("".join(f", {part}" for part in cost), "dim"),
    )


def _indented(details: Iterable[tuple[str, str]]) -> Iterable[tuple[str, str]]:
    return ((f"   {label}", text) for label, text in details)


def _checks(result: Result) -> Iterable[tuple[str, str]]:
    for number, check in enumerate(result.checks, 1):
        if check.holds:
            yield (f"Check {number} holds", summary.check_name(check))


def _show_repeats(console: Console, results: Sequence[Result]) -> None:
    if not (rows := flakiness(results)):
        return
    table = Table(*COLUMNS, box=None, header_style="dim", pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*map(line, row.cells), style="yellow" if row.flaky else None)
    console.print()
    console.print(table)
