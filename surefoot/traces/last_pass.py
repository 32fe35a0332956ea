"""Finding the last run of a scenario that passed, among those stored beside a run."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from surefoot.core.errors import InputError
from surefoot.traces import layout
from surefoot.traces.store import StoredRun, read_run

_MOST_READ = 30
_DATED = re.compile(r"\d{4}-\d\d-\d\d-\d{6}(?:-\d+)?")
_PASS = re.compile(rb'^\{"result":\{"name":"(?:[^"\\]|\\.)*","verdict":"passed"', re.MULTILINE)


def set_aside(folder: Path) -> None:
    """Keep the journal of a pass that a new run is about to replace. Raises OSError."""
    if _PASS.search((journal := folder / layout.JOURNAL).read_bytes()):
        journal.replace(folder / layout.LAST_PASS)


def last_pass(run: StoredRun) -> StoredRun | None:
    with suppress(OSError):
        journals = (path for path in _journals_near(run.folder.resolve()) if path.is_file())
        newest_first = sorted(journals, key=lambda path: -path.stat().st_mtime)
        for path in islice(newest_first, _MOST_READ):
            with suppress(InputError):
                if _PASS.search(path.read_bytes()):
                    other = read_run(path.parent, path.name)
                    is_earlier = other.header.started_at <= run.header.started_at
                    if is_earlier and _scenario_of(other) == _scenario_of(run):
                        return other
    return None


def _scenario_of(run: StoredRun) -> tuple[str, str]:
    return run.header.name, Path(run.header.source or "").name


def _journals_near(folder: Path) -> Iterator[Path]:
    """In its repeats, and in the earlier suites of a folder that has one for each time."""
    out = folder.parent
    stem = re.sub(r"-\d+$", "", folder.name)
    suites = [out]
    if _DATED.fullmatch(out.name):
        dated = (path for path in out.parent.iterdir() if _DATED.fullmatch(path.name))
        suites = sorted((path for path in dated if path.is_dir()), reverse=True)[:_MOST_READ]
    for suite in suites:
        for path in suite.iterdir():
            if path.name == folder.name or re.sub(r"-\d+$", "", path.name) == stem:
                yield from (path / layout.JOURNAL, path / layout.LAST_PASS)
