"""Running the moved-button experiment with a progress bar, and printing its tables."""

import asyncio
import textwrap
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table as Grid
from rich.text import Text

from surefoot.cli.progress import line, open_console, show
from surefoot.lab import wording
from surefoot.lab.report import LabReport, write_report
from surefoot.lab.scores import Table
from surefoot.lab.simulated import simulate
from surefoot.lab.trials import TABLE_RUNS
from surefoot.runner.options import ObserverName
from surefoot.traces.folders import open_output

_MANY_RUNS = 10_000


def run_lab(
    runs: int | None, observer: ObserverName | None, out: Path | None, *, as_json: bool
) -> None:
    """With no observer, in the simulation."""
    experiment: Callable[..., Coroutine[Any, Any, Table]] = simulate
    sizes = list(dict.fromkeys((TABLE_RUNS, runs or _MANY_RUNS)))
    if observer:
        from surefoot.lab.browser import run_in_browser  # It loads Playwright.

        experiment, sizes = partial(run_in_browser, observer=observer), [runs or TABLE_RUNS]
    folder, console, tables = open_output(out), open_console(stderr=as_json), []
    for size in sizes:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            advance = partial(bar.advance, bar.add_task(f"{size:,} runs", total=size))
            tables.append(asyncio.run(experiment(size, on_trial=advance)))
        if not as_json:
            _show_table(console, tables[-1])
    report = LabReport.of(tables)
    page = write_report(folder, report)
    if as_json:
        typer.echo(report.to_json())
    else:
        show(console, "Chart: ", line(str(page)))


def _show_table(console: Console, table: Table) -> None:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in wording.COLUMNS:
        grid.add_column(
            "\n".join(textwrap.wrap(column, 11)), justify="right" if grid.columns else "left"
        )
    for row in table.rows:
        cells = wording.cells(table, row)
        figures = (Text.assemble(figure, (span and f"\n{span}", "dim")) for figure, span in cells)
        grid.add_row(row.bot, *figures)
    console.print(Text(table.title, "bold"), grid, Text(wording.caption(table), "dim"), sep="\n")
    console.print()
