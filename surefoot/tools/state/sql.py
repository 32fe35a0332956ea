"""One read-only query for a check. Every call here blocks."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from surefoot.core.evidence import MAX_EVIDENCE, Json, Rows, Unreadable
from surefoot.core.numbers import ExactNumber
from surefoot.core.text import excerpt
from surefoot.tools.state import sqlite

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


def warm_up(database: str) -> None:
    """Load the database's driver. No connection is made."""
    if not sqlite.is_sqlite(database):
        from surefoot.tools.state import sql_servers

        sql_servers.engine_for(database)


def run_query(
    database: str, sql: str, params: Mapping[str, Json], folder: Path, seconds: float
) -> Rows | Unreadable:
    """Each query has a connection and a transaction of its own."""
    if refusal := _refusal(database, sql):
        return Unreadable(refusal)
    try:
        if sqlite.is_sqlite(database):
            reading = sqlite.select(sqlite.path_of(database, folder), sql, params, seconds)
        else:
            from surefoot.tools.state import sql_servers

            reading = sql_servers.select(sql_servers.engine_for(database), sql, params, seconds)
        with reading as rows:
            return _collect(rows)
    except ImportError as error:
        return Unreadable(_missing_driver(error))
    except Exception as error:
        cause = getattr(error, "orig", None) or error  # Without the query and its parameters.
        return Unreadable(f"the query failed: {excerpt(str(cause), 300)}")


def _missing_driver(error: ImportError) -> str:
    if not (isinstance(error, ModuleNotFoundError) and error.name):
        return f"the database's driver cannot be loaded: {excerpt(str(error), 300)}"
    module = error.name.partition(".")[0]
    return f"the database's driver is missing: pip install {_PACKAGES.get(module, module)}"


def _refusal(database: str, sql: str) -> str | None:
    """A first guard. The read-only transaction is the second, but a COMMIT would end it."""
    first = _FIRST_WORD.match(sql)
    if not first or first[1].lower() not in _READS:
        return "a check may only read, so its SQL must be a SELECT"
    # Each server has its own quotes and comments, so no semicolon is taken for a harmless one.
    if ";" in sql.rstrip("; \t\n") and not sqlite.is_sqlite(database):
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
