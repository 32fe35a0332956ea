"""The pages that show a run and a suite. Each is one file that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from surefoot.core.results import Result
from surefoot.traces import layout, wording
from surefoot.traces.files import write_whole
from surefoot.traces.store import read_run, read_spans
from surefoot.traces.viewer.content import run_content, suite_content
from surefoot.traces.viewer.page import page


def write_run_page(folder: Path) -> Path:
    run = read_run(folder)
    title = f"{run.result.verdict.capitalize()}: {run.result.name}"
    path = folder / layout.PAGE
    write_whole(path, page("run", title, run_content(run, read_spans(folder))))
    return path


def suite_page(results: Sequence[Result], generated_at: str, *, finished: bool = True) -> str:
    content = suite_content(results, generated_at, finished=finished)
    return page("suite", wording.tally(results), content)
