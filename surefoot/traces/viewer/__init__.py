"""The pages that show a run and a suite. Each is one file that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from surefoot.core.results import Result
from surefoot.traces import summary
from surefoot.traces.store import read_run, read_spans
from surefoot.traces.viewer.content import run_content, suite_content
from surefoot.traces.viewer.page import page


def run_page(folder: Path) -> str:
    run = read_run(folder)
    title = f"{run.result.verdict.capitalize()}: {run.result.name}"
    return page("run", title, run_content(run, read_spans(folder)))


def suite_page(results: Sequence[Result], generated_at: str, *, finished: bool = True) -> str:
    content = suite_content(results, generated_at, finished=finished)
    return page("suite", summary.tally(results), content)
