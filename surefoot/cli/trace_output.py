"""Printing a stored run or suite, and opening its page."""

import contextlib
import tempfile
import webbrowser
from pathlib import Path

from rich.console import Console
from rich.text import Text

from surefoot.cli.progress import line, show, show_details, show_result, show_totals
from surefoot.cli.terminal import print_error
from surefoot.core.errors import InputError, SetupError, SurefootError
from surefoot.core.text import excerpt
from surefoot.traces import layout
from surefoot.traces.files import write_whole
from surefoot.traces.folders import is_ours
from surefoot.traces.store import StoredRun, is_run, read_run
from surefoot.traces.suite import read_suite, run_folders
from surefoot.traces.viewer import run_page, suite_page

_OUR_FILES = (layout.JOURNAL, layout.SPANS, layout.REPORT, layout.PAGE)
_LONGEST_TEXT = 600


def show_stored(console: Console, path: Path) -> Path | None:
    """Print what is stored there, and give its page. A killed run's page is written now."""
    folder = path.parent if path.name in _OUR_FILES and path.is_file() else path
    if not folder.is_dir():
        problem = "is not a folder" if folder.exists() else "does not exist"
        raise InputError(f"{path} {problem}. Give the folder of a run or of a suite.")
    if is_run(folder):
        show_result(console, (run := read_run(folder)).result, steps=True)
        _show_turns(console, run)
        page = _page_of_run(folder)
    else:
        page = _show_suite(console, folder)
    if page:
        show(console, Text("Viewer: ", "dim"), line(str(page)))
    return page


def open_page(page: Path) -> None:
    if not webbrowser.open(page.resolve().as_uri()):
        print_error(f"No browser could be opened. Open {page} yourself.")


def _show_suite(console: Console, folder: Path) -> Path | None:
    suite = read_suite(folder)
    report = suite.report
    folders = {f"{run.name}/": run for run in run_folders(folder)}
    for result in report.results:
        show_result(console, result, steps=True)
        if result.trace in folders and (result.usage or not suite.finished):
            with contextlib.suppress(InputError):  # The report has said what matters.
                _show_turns(console, read_run(folders[result.trace]))
    show_totals(console, report)
    if not suite.finished:
        note = (
            "The suite has no report, so it did not finish. Some runs may be missing, "
            "or be left from an earlier suite."
        )
        show(console, Text(note, "yellow"))
    for run in folders.values():
        if not (run / layout.PAGE).exists() or not suite.finished:
            with contextlib.suppress(SurefootError):  # Its result above says what is wrong.
                _page_of_run(run)
    if suite.finished and (folder / layout.PAGE).exists():
        return folder / layout.PAGE
    return _store(folder, suite_page(report.results, report.generated_at, finished=suite.finished))


def _show_turns(console: Console, run: StoredRun) -> None:
    """The journal and the viewer have each text whole."""
    for turn in run.turns:
        tokens = f"{turn.input_tokens:,} tokens in, {turn.output_tokens:,} out"
        show_details(
            console, [(f"Step {turn.step}, turn {turn.number}", f"{turn.model}, {tokens}")]
        )
        parts = {
            "Saw": turn.saw,
            "Image": [str(run.folder / file) for file in turn.images],
            "Thought": [turn.reasoning],
            "Said": [turn.said],
            "Called": turn.calls,
            "Stopped": [turn.stopped or ""],
        }
        for label, texts in parts.items():
            shown = [(f"  {label}", excerpt(text, _LONGEST_TEXT)) for text in texts if text]
            show_details(console, shown, "cyan")


def _page_of_run(folder: Path) -> Path | None:
    if (folder / layout.PAGE).exists() and read_run(folder).finished:
        return folder / layout.PAGE
    return _store(folder, run_page(folder))


def _store(folder: Path, content: str) -> Path | None:
    """In the folder if it can be; else, as on a disk that is still full, in a temporary one."""
    page = folder / layout.PAGE
    try:
        if page.exists() and not is_ours(page):
            raise SetupError(f"{page} was not written by Surefoot.")
        write_whole(page, content)
    except SetupError as error:
        try:
            page = Path(tempfile.mkdtemp(prefix="surefoot-")) / layout.PAGE
            write_whole(page, content)
        except (SetupError, OSError):
            print_error(str(error))
            return None
    return page
