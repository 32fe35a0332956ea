"""Every other database, through SQLAlchemy."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, create_engine, text
from sqlalchemy.exc import ArgumentError

from surefoot.core.state import SqlCheck

_READ_ONLY = {
    "postgresql": ("SET TRANSACTION READ ONLY", "SET LOCAL statement_timeout = {ms}"),
    "mysql": ("SET SESSION max_execution_time = {ms}", "START TRANSACTION READ ONLY"),
    "mariadb": ("SET SESSION max_statement_time = {seconds}", "START TRANSACTION READ ONLY"),
    "oracle": ("SET TRANSACTION READ ONLY",),
}


def engine_for(url: str) -> Engine:
    try:
        return create_engine(re.sub("^postgres:", "postgresql:", url), poolclass=NullPool)
    except (ArgumentError, ValueError):  # Their text may quote a part of the password.
        raise ValueError("SQLAlchemy does not know this kind of database URL") from None


@contextmanager
def select(check: SqlCheck, engine: Engine, seconds: float) -> Iterator[Iterable[Sequence[Any]]]:
    """The transaction is read-only where the database has that, and is always rolled back."""
    with engine.connect() as connection:
        _restrict(connection, seconds)
        # Any other colon is SQL's own, as in ' :x' inside a string. The space parts a
        # parameter from a cast, as in :id::int.
        query = re.sub(
            r"(?<![:\w\\]):(\w+)(?=(:)?)",
            lambda found: (
                found[0] + " " * bool(found[2]) if found[1] in check.params else f"\\{found[0]}"
            ),
            check.query,
        )
        with connection.execute(text(query), dict(check.params)) as rows:
            yield rows


def _restrict(connection: Connection, seconds: float) -> None:
    dialect = connection.dialect
    kind = "mariadb" if getattr(dialect, "is_mariadb", False) else dialect.name
    for statement in _READ_ONLY.get(kind, ()):
        connection.exec_driver_sql(statement.format(ms=int(seconds * 1000), seconds=seconds))
