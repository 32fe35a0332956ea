"""One read-only query for a check. Every call here blocks."""

import datetime
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from surefoot.core.evidence import MAX_EVIDENCE, Json, Rows, SqlCheck, Unreadable
from surefoot.core.numbers import ExactNumber
from surefoot.core.text import excerpt
from surefoot.tools.state import sqlite

if TYPE_CHECKING:
    from sqlalchemy import Engine

MAX_ROWS = 10_000

_READS = ("select", "with", "values", "table", "show", "pragma")
_FIRST_WORD = re.compile(r"(?:[\s(]|--[^\n]*|/\*(?!!).*?\*/)*+(\w+)", re.DOTALL)
# The drivers whose package has another name than their module.
_PACKAGES = {
    "MySQLdb": "mysqlclient, or pip install pymysql and start the URL with mysql+pymysql://",
    "mysql": "mysql-connector-python",
    "psycopg": '"psycopg[binary]"',
    "psycopg2": "psycopg2-binary",
}


class Databases:
    """The databases of one run. Each query has a connection and a transaction of its own."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._engines: dict[str, Engine] = {}

    def prepare(self, url: str) -> None:
        if not sqlite.is_sqlite(url):
            self._engine(url)

    def query(self, check: SqlCheck, seconds: float) -> Rows | Unreadable:
        if refusal := _refusal(check):
            return Unreadable(refusal)
        try:
            if sqlite.is_sqlite(check.database):
                reading = sqlite.select(check, self._folder, seconds)
            else:
                from surefoot.tools.state import sql_servers

                reading = sql_servers.select(check, self._engine(check.database), seconds)
            with reading as rows:
                return _collect(rows)
        except ImportError as error:
            return Unreadable(_missing_driver(error))
        except Exception as error:
            cause = getattr(error, "orig", None) or error  # Without the query and its parameters.
            return Unreadable(f"the query failed: {excerpt(str(cause), 300)}")

    def close(self) -> None:
        while self._engines:
            self._engines.popitem()[1].dispose()

    def _engine(self, url: str) -> "Engine":
        from surefoot.tools.state import sql_servers

        if url not in self._engines:
            self._engines[url] = sql_servers.engine_for(url)
        return self._engines[url]


def _missing_driver(error: ImportError) -> str:
    if not (isinstance(error, ModuleNotFoundError) and error.name):
        return f"the database's driver cannot be loaded: {excerpt(str(error), 300)}"
    module = error.name.partition(".")[0]
    return f"the database's driver is missing: pip install {_PACKAGES.get(module, module)}"


def _refusal(check: SqlCheck) -> str | None:
    """A first guard. The read-only transaction is the second, but a COMMIT would end it."""
    first = _FIRST_WORD.match(check.query)
    if not first or first[1].lower() not in _READS:
        return "a check may only read, so its SQL must be a SELECT"
    # Each server has its own quotes and comments, so no semicolon is taken for a harmless one.
    if ";" in check.query.rstrip("; \t\n") and not sqlite.is_sqlite(check.database):
        return "a check may only read, with one statement. Pass text with a ; through params"
    return None


def _collect(rows: Iterable[Sequence[Any]]) -> Rows | Unreadable:
    found, size = list[tuple[Json, ...]](), 0
    for row in rows:
        found.append(tuple(map(comparable, row)))
        size += sum(len(cell) for cell in found[-1] if isinstance(cell, str))
        if len(found) > MAX_ROWS or size > MAX_EVIDENCE:
            limit = f"{MAX_ROWS:,} rows or {MAX_EVIDENCE // 1024**2} MiB"
            return Unreadable(f"the query gives more than {limit}")
    return Rows(tuple(found))


def comparable(cell: Any) -> Json:
    """The cell as a scenario can write it."""
    match cell:
        case None | bool() | int() | float() | str():
            return cell
        case Decimal():
            return int(cell) if cell.is_finite() and cell == int(cell) else _fraction(cell)
        case bytes() | bytearray() | memoryview():
            try:
                return bytes(cell).decode()
            except UnicodeDecodeError:
                return bytes(cell).hex()
        case datetime.timedelta():
            return cell.total_seconds()
        case list() | tuple():
            return [comparable(item) for item in cell]
        case dict():
            return {str(key): comparable(item) for key, item in cell.items()}
    return str(cell)


def _fraction(cell: Decimal) -> float:
    return ExactNumber(cell) if cell.is_finite() else float(cell)
