import datetime
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest
from sqlalchemy.dialects.sqlite import dialect as sqlite_dialect

from surefoot.checks.state.sql import SqlCheck
from surefoot.core.evidence import Rows
from surefoot.tools.state import sql_servers
from surefoot.tools.state.sql import comparable

ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT {} FROM n"


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "my #1.db", isolation_level=None)) as database:
        database.executescript("CREATE TABLE users (id, name); INSERT INTO users VALUES (1, 'Ann')")
        yield database


def query(text, database="sqlite:///my #1.db", **params):
    return SqlCheck(query=text, database=database, params=params, rows=())


@pytest.mark.parametrize("journal", ["delete", "wal"])
async def test_each_read_sees_what_is_committed_and_no_more(read, database, journal):
    database.execute(f"PRAGMA journal_mode = {journal}")
    check = query("-- who; really\nSELECT name, 'a;b :c' FROM users WHERE id = :id;", id=1)
    database.executescript("BEGIN; UPDATE users SET name = 'Bo'")
    assert await read(check) == Rows((("Ann", "a;b :c"),))
    database.execute("COMMIT")
    assert await read(check) == Rows((("Bo", "a;b :c"),))


async def test_a_parameter_stays_a_value(read, database):
    assert await read(query("SELECT id FROM users WHERE name = :n", n="' OR 1 --")) == Rows(())


@pytest.mark.parametrize(
    "text",
    [
        "DELETE FROM users RETURNING id",
        "WITH x AS (SELECT 1) DELETE FROM users",
        "SELECT 1; DROP TABLE users",
        "PRAGMA user_version = 7",
        "PRAGMA journal_mode = wal",
        "VACUUM INTO '{folder}/copy.db'",
        "ATTACH '{folder}/other.db' AS other",
    ],
)
async def test_a_query_cannot_write(read, database, tmp_path, text):
    def stored():
        return {path: path.read_bytes() for path in tmp_path.iterdir()}

    before = stored()
    evidence = await read(query(text.format(folder=tmp_path), "sqlite:///my #1.db?mode=rwc"))
    assert "read" in evidence.cause or "one statement" in evidence.cause
    assert stored() == before


async def test_no_quoting_hides_a_second_statement_from_a_server(read, closed_port):
    hidden = "SELECT $$'$$; COMMIT; DELETE FROM users; SELECT $$'$$"
    evidence = await read(query(hidden, f"postgresql://127.0.0.1:{closed_port}/a"))
    assert "one statement" in evidence.cause


async def test_a_missing_database_is_unreadable_and_is_not_created(read, tmp_path):
    assert "there is no database at" in (await read(query("SELECT 1"))).cause
    assert not (tmp_path / "my #1.db").exists()


async def test_a_query_without_end_is_stopped(read, database):
    assert "did not end within" in (await read(query(ENDLESS.format("max(x)")), 0)).cause
    assert "more than 10,000 rows" in (await read(query(ENDLESS.format("x")))).cause


async def test_an_unusable_url_gives_the_cause_and_no_password(read, closed_port):
    server = f"ann:hunter2@127.0.0.1:{closed_port}/a"
    missing = await read(query("SELECT 1", f"oracle+oracledb://{server}"))
    unknown = await read(query("SELECT 1", f"nosuch://{server}"))
    assert "pip install oracledb" in missing.cause
    assert "kind of database URL" in unknown.cause
    assert "hunter2" not in missing.cause + unknown.cause


def test_through_sqlalchemy_only_named_parameters_are_bound_and_nothing_is_kept(database, tmp_path):
    engine = sql_servers.engine_for(f"sqlite:///{tmp_path}/my #1.db")
    with sql_servers.select(engine, "DELETE FROM users RETURNING ' :x', :n", {"n": 2}, 5) as rows:
        assert list(map(tuple, rows)) == [(" :x", 2)]
    assert database.execute("SELECT count(*) FROM users").fetchone() == (1,)


def test_cells_become_values_that_a_scenario_can_write():
    day = datetime.datetime(2026, 1, 31, 9, 30)
    cells = [Decimal("19.90"), Decimal("3.00"), day.date(), day, b"hi", b"\xff\0"]
    assert comparable(cells) == [19.9, 3, "2026-01-31", "2026-01-31 09:30:00", "hi", "ff00"]


async def test_a_misspelt_column_in_double_quotes_is_an_error(read, database):
    misspelt = await read(query("""SELECT count(*) FROM users WHERE "nmae" = 'Ann'"""))
    assert "no such column: nmae" in misspelt.cause
    right = """SELECT "name" AS "a""`b", '"x"' /* " */ FROM "users" -- it's "so" """
    assert await read(query(right)) == Rows((("Ann", '"x"'),))


def test_through_sqlalchemy_a_string_or_a_comment_holds_no_parameter(tmp_path):
    sql = "SELECT 'at :v', 'it''s :v:w', :v /* it's :v */, :v -- :v"
    with sql_servers.select(sql_servers.engine_for("sqlite://"), sql, {"v": 2}, 5) as rows:
        assert list(map(tuple, rows)) == [("at :v", "it's :v:w", 2, 2)]


@pytest.mark.parametrize(
    ("kind", "quoted"),
    [
        ("postgresql", "$$it's :v $$"),
        ("postgresql", "$a$ $$ :v $a$"),
        ("postgresql", r"E'it\'s :v'"),
        ("postgresql", r"'\', ':v'"),
        ("mysql", r"'it\'s :v'"),
        ("mysql", "1 # it's :v\n"),
    ],
)
def test_each_server_has_its_own_quotes(kind, quoted):
    escaped = sql_servers._with_colons_escaped(f"SELECT {quoted}, :v, 'a'", {"v": 1}, kind)
    assert str(sql_servers.text(escaped).compile(dialect=sqlite_dialect())) == (
        f"SELECT {quoted}, ?, 'a'"
    )


@pytest.mark.parametrize(
    ("seconds", "spelled"),
    [(34200, "09:30:00"), (-90.5, "-00:01:30.500000"), (360000, "100:00:00")],
)
def test_a_mysql_time_is_text(seconds, spelled):
    assert sql_servers._mysql_cell(datetime.timedelta(seconds=seconds)) == spelled


@pytest.mark.parametrize(
    ("scheme", "advice"),
    [
        ("mysql+mysqldb", "pip install mysqlclient"),
        ("mysql+mysqlconnector", "pip install mysql-connector-python"),
        ("postgresql+asyncpg", "Start the URL with postgresql+psycopg://"),
        ("mysql+aiomysql", "Start the URL with mysql+pymysql://"),
    ],
)
async def test_the_advice_on_a_driver_can_be_followed(read, closed_port, scheme, advice):
    assert advice in (await read(query("SELECT 1", f"{scheme}://127.0.0.1:{closed_port}/a"))).cause
