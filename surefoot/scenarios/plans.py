"""The runs that a file will make, for a caller that learns the variables only later."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.scenarios.builder import Builder
from surefoot.scenarios.models.paths import in_folder
from surefoot.scenarios.models.values import listed
from surefoot.scenarios.nodes import Document
from surefoot.scenarios.row_runs import has_rows, numbered, rows_of
from surefoot.scenarios.scope import TableRow
from surefoot.scenarios.sources import SourceCache


@dataclass(frozen=True, slots=True)
class Plan:
    document: Document
    tags: tuple[str, ...]
    """As they are written."""
    save_sign_in: Path | None
    row: TableRow | None = None
    row_number: int = 0

    def load(self, vars: Mapping[str, str]) -> Scenario:
        """Raises InputError. The scenario's sign-in may still be unsaved."""
        scenario = Builder(SourceCache(vars).source(self.document), self.row).build()
        return numbered(scenario, self.row_number) if self.row else scenario


def plans_of(path: Path, vars: Mapping[str, str]) -> list[Plan]:
    """Raises InputError if the file, or its table, cannot be read."""
    source = SourceCache(vars).source(path)
    document, saves = source.document, None
    written = document.data.get("tags") if isinstance(document.data, dict) else None
    tags = tuple(str(tag) for tag in listed(written) if isinstance(tag, str))
    if has_rows(document):
        return [Plan(document, tags, None, row, n) for n, row in enumerate(rows_of(source), 1)]
    with suppress(InputError):  # Most files have no such key, and `load` reports a broken one.
        saves = Builder(source).early_path("save_sign_in", in_folder)
    return [Plan(document, tags, saves)]
