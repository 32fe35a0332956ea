"""Every other database, through SQLAlchemy."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, create_engine, make_url, text
from sqlalchemy.exc import ArgumentError

from surefoot.core.numbers import ExactNumber

_READ_ONLY = {
    "postgresql": ("SET TRANSACTION READ ONLY", "SET LOCAL statement_timeout = {ms}"),
    "mysql": ("SET SESSION max_execution_time = {ms}", "START TRANSACTION READ ONLY"),
    "mariadb": ("SET SESSION max_statement_time = {seconds}", "START TRANSACTION READ ONLY"),
    "oracle": ("SET TRANSACTION READ ONLY",),
}
_BLOCKING_DRIVERS = {
    "postgresql": "psycopg",
    "mysql": "pymysql",
    "mariadb": "pymysql",
    "oracle": "oracledb",
    "mssql": "pyodbc",
}
_MYSQL = ("mysql", "mariadb")
# Strings, quoted names and comments, in which a colon starts no parameter.
_STANDARD_QUOTED = r"""'[^']*+'|"[^"]*+"|--[^\n]*+|/\*.*?\*/"""
_MYSQL_QUOTED = (
    r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|`[^`]*+`|(?:#|--\s)[^\n]*+|/\*(?!!).*?\*/"""
)
_QUOTED = {
    "postgresql": (
        r"(?<!\w)[eE]'(?:[^'\\]|\\.|'')*+'|(?<![\w$])(?P<tag>\$(?:[^\W\d]\w*)?\$).*?(?P=tag)|"
        + _STANDARD_QUOTED
    ),
    "mssql": rf"\[[^\]]*+\]|{_STANDARD_QUOTED}",
    **dict.fromkeys(_MYSQL, _MYSQL_QUOTED),
}
_TAKEN_FOR_PARAMETER = re.compile(r"(?<![:\w$\\]):[\w$]++(?!:)")
"""What SQLAlchemy would bind, wherever it stands."""


@lru_cache
def engine_for(url: str) -> Engine:
    """It keeps no connection, so runs can share it."""
    try:
        parsed = make_url(re.sub("^postgres:", "postgresql:", url))
        if not parsed.get_dialect().is_async:
            return create_engine(parsed, poolclass=NullPool)
    except (ArgumentError, ValueError):  # Their text may quote a part of the password.
        raise ValueError("SQLAlchemy does not know this kind of database URL") from None
    kind = parsed.get_backend_name()
    driver = f"+{_BLOCKING_DRIVERS[kind]}" if kind in _BLOCKING_DRIVERS else ""
    raise ValueError(
        f"{parsed.get_driver_name()} is an async driver, which a check cannot use. "
        f"Start the URL with {kind}{driver}://"
    )


@contextmanager
def select(
    engine: Engine, sql: str, params: Mapping[str, Any], seconds: float
) -> Iterator[Iterable[Sequence[Any]]]:
    """The transaction is read-only where the database has that, and is always rolled back."""
    kind = engine.dialect.name
    values = {
        name: value.exact if isinstance(value, ExactNumber) else value
        for name, value in params.items()
    }
    with engine.connect() as connection:
        _restrict(connection, seconds)
        with connection.execute(text(_with_colons_escaped(sql, params, kind)), values) as rows:
            yield ([_mysql_cell(cell) for cell in row] for row in rows) if kind in _MYSQL else rows


def _with_colons_escaped(sql: str, params: Mapping[str, Any], kind: str) -> str:
    """Only a colon before a name in `params`, outside strings and comments, is a parameter."""

    def escaped(found: re.Match[str]) -> str:
        if found["name"] in params:
            return found[0] + " " * bool(found["cast"])  # Or :id::int would not be bound.
        if found["cast"]:
            return found[0]
        return _TAKEN_FOR_PARAMETER.sub(r"\\\g<0>", found[0])

    quoted = _QUOTED.get(kind, _STANDARD_QUOTED)
    parameter = r"(?<![:\w$\\]):(?P<name>[\w$]+)(?=(?P<cast>:)?)"
    return re.sub(f"{quoted}|{parameter}", escaped, sql, flags=re.DOTALL)


def _mysql_cell(cell: Any) -> Any:
    """Its drivers give a TIME as a length of time. This spells it as the server does."""
    if not isinstance(cell, timedelta):
        return cell
    minutes, rest = divmod(abs(cell), timedelta(minutes=1))
    sign = "-" if cell < timedelta(0) else ""
    fraction = f".{rest.microseconds:06}" if rest.microseconds else ""
    return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{rest.seconds:02}{fraction}"


def _restrict(connection: Connection, seconds: float) -> None:
    dialect = connection.dialect
    kind = "mariadb" if getattr(dialect, "is_mariadb", False) else dialect.name
    for statement in _READ_ONLY.get(kind, ()):
        connection.exec_driver_sql(statement.format(ms=int(seconds * 1000), seconds=seconds))
