"""`each_row`: one scenario for each row of a table."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.core.variables import join_parts, parts_of
from surefoot.scenarios.builder import Builder, Source
from surefoot.scenarios.files import shortest
from surefoot.scenarios.models.base import is_blank
from surefoot.scenarios.models.paths import stored_file
from surefoot.scenarios.nodes import Document
from surefoot.scenarios.scope import NAME, TableRow
from surefoot.scenarios.tables import read_table


def has_rows(document: Document) -> bool:
    return isinstance(document.data, dict) and not is_blank(document.data.get("each_row"))


def rows_of(source: Source) -> list[TableRow]:
    table = Builder(source).early_path("each_row", stored_file)
    names = set(_names_used(source.document.data, source.folder, source, set()))
    return read_table(shortest(table), names)


def runs_of(source: Source) -> list[Scenario]:
    """Raises InputError for the first row that makes a broken scenario."""
    if not has_rows(source.document):
        return [Builder(source).build()]
    runs = [Builder(source, row).build() for row in rows_of(source)]
    times = Counter(run.name for run in runs)
    own_names = "${" in str(source.document.data.get("name"))
    return [
        run if own_names and times[run.name] == 1 else numbered(run, number)
        for number, run in enumerate(runs, 1)
    ]


def numbered(run: Scenario, row: int) -> Scenario:
    return replace(run, name=join_parts([*parts_of(run.name), f" (row {row})"]))


def _names_used(data: Any, folder: Path, source: Source, seen: set[Path]) -> Iterator[str]:
    """The variables that a scenario and its shared steps refer to, as far as is plain to see."""
    if isinstance(data, str):
        yield from re.findall(rf"\$\{{\s*({NAME})", data)
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _names_used(item, folder, source, seen)
    match data:
        case {"use": str(name)} if len(seen) < 20 and (path := folder / name) not in seen:
            seen.add(path)
            with suppress(InputError):  # The builder reports it, with the step's line.
                yield from _names_used(source.read(path).data, path.parent, source, seen)
