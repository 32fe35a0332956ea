"""SQLite, through the standard library: it alone can refuse each kind of write by name."""

import re
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

_URL = re.compile(r"sqlite(?:\+\w+)?://(?:/(?:file:)?([^?]*))?", re.IGNORECASE)
_QUOTED = re.compile(
    r"""'[^']*+'|`[^`]*+`|\[[^\]]*+\]|--[^\n]*+|/\*.*?(?:\*/|\Z)|"((?:[^"]|"")*+)\"""", re.DOTALL
)


def is_sqlite(url: str) -> bool:
    return bool(_URL.match(url))


@contextmanager
def select(
    path: Path, sql: str, params: Mapping[str, Any], seconds: float
) -> Iterator[Iterable[Sequence[Any]]]:
    end = time.monotonic() + seconds
    uri = f"{path.as_uri()}?mode=ro"
    with closing(sqlite3.connect(uri, uri=True, timeout=seconds, isolation_level=None)) as database:
        database.text_factory = lambda raw: raw.decode(errors="replace")
        database.execute("PRAGMA query_only = ON")
        database.set_authorizer(_no_other_files)
        database.set_progress_handler(lambda: time.monotonic() > end, 10_000)
        try:
            rows = database.execute(_with_strict_names(sql), dict(params))
            if rows.description is None:
                raise ValueError("it is not a statement that gives rows")
            yield rows
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise TimeoutError(f"it did not end within {seconds:.2g}s") from None
            name = str(error).removeprefix("no such column: ")
            if f'"{name}"' in sql:
                raise ValueError(f"{error}. If it is text, write it in single quotes") from None
            raise


def _with_strict_names(query: str) -> str:
    """SQLite reads an unknown "name" as text, and an unknown `name` as an error."""

    def strict(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        return "`" + found[1].replace('""', '"').replace("`", "``") + "`"

    return _QUOTED.sub(strict, query)


def path_of(url: str, folder: Path) -> Path:
    found = _URL.match(url)
    name = found[1] if found else None
    if not name or name == ":memory:":
        raise ValueError("the URL names no file. Write sqlite:///app.db")
    for path in (folder / name, folder / unquote(name)):
        if path.is_file():
            return path.absolute()
    raise FileNotFoundError(f"there is no database at {folder / name}")


def _no_other_files(action: int, *_: str | None) -> int:
    """ATTACH and VACUUM INTO would create a file, even from a read-only connection."""
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_ATTACH else sqlite3.SQLITE_OK
