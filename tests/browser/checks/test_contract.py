"""What every `Check` promises, for each built-in one and a user's, through a real run."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass

import pytest

import surefoot
from surefoot.types import CheckOutcome

SECRET = "correct horse"


@dataclass
class StoredName:
    """A user's check that asks the reader for the name in every way that it offers."""

    kind = "name"
    name: str

    def describe(self):
        return f"every copy of {self.name}"

    async def read(self, state, deadline):
        return [
            json.loads((await state.http_get("/api/state")).body).get("name"),
            (await state.query("sqlite:///app.db", "SELECT name FROM me")).rows[0][0],
            (await state.read_file("name.txt")).text,
            (await state.run_command(["cat", "name.txt"])).stdout,
            (await state.reload({"visible": self.name})).holds and self.name,
        ]

    def judge(self, evidence, before):
        return CheckOutcome(set(evidence) == {self.name}, f"the copies are {evidence}")


class Store(dict):
    """The site's state, which also goes to a file and a database."""

    def __init__(self, folder):
        self.folder = folder
        with closing(sqlite3.connect(folder / "app.db", isolation_level=None)) as database:
            database.executescript("CREATE TABLE me (name); INSERT INTO me VALUES ('')")

    def update(self, values):
        (self.folder / "name.txt").write_text(values["name"])
        with closing(sqlite3.connect(self.folder / "app.db", isolation_level=None)) as database:
            database.execute("UPDATE me SET name = :name", values)
        super().update(values)


CHECKS = {
    "http": lambda site: site.stored(name=SECRET),
    "sql": lambda _: {
        "sql": "SELECT name FROM me",
        "database": "sqlite:///app.db",
        "rows": [[SECRET]],
    },
    "file": lambda _: {"file": "name.txt", "contains": SECRET},
    "command": lambda _: {"command": ["cat", "name.txt"], "contains": SECRET},
    "reload": lambda _: {"reload": {"visible": SECRET}},
    "page": lambda _: {"page": {"visible": SECRET}},
    "function": lambda site: {"function": lambda: site.state["name"] == SECRET},
    "name": lambda _: {"check": StoredName(SECRET)},
}


@pytest.fixture(params=CHECKS)
def rename(request, site, tmp_path, monkeypatch):
    """Has the app change the stored name with one click, and gives the check's result."""

    def run(old, new, **options):
        monkeypatch.chdir(tmp_path)
        site.state = Store(tmp_path)
        site.state.update({"name": old})
        save = f"post('/api/me', {{name: '{new}'}}).then(() => $('p').textContent = '{new}')"
        url = site.page(lambda state: f'<p>{state["name"]}</p><button onclick="{save}">Go</button>')
        scenario = {
            "url": url,
            "secrets": ["NAME"],
            "steps": [{"click": "Go", "expect": {"request": "POST /api/me"}}],
            "verify": [{**CHECKS[request.param](site), **options}],
        }
        result = surefoot.run(scenario, vars={"NAME": SECRET}, out=tmp_path / "out")
        assert len(site.writes) == 1
        assert result.checks[0].kind == request.param
        assert all((result.checks[0].subject, result.checks[0].expected, result.checks[0].seen))
        stored = (path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file())
        assert SECRET.encode() not in b"".join([result.model_dump_json().encode(), *stored])
        return result

    return run


def test_a_check_holds_once_the_state_has_changed(rename):
    result = rename("Ann", SECRET, must_change=True)
    assert (result.verdict, result.checks[0].held_before) == ("passed", False)


def test_a_check_is_false_if_the_state_is_wrong_though_it_held_before(rename):
    result = rename(SECRET, "Ann", within="100ms")
    assert (result.reason_code, result.checks[0].held_before) == ("check_false", True)


def test_a_check_that_must_change_fails_if_it_held_all_along(rename):
    assert rename(SECRET, SECRET, must_change=True).reason_code == "check_unchanged"


class Visited:
    kind = "visits"

    def describe(self):
        return "the stored visit"

    async def read(self, state, deadline):
        return json.loads((await state.http_get("/api/state")).body)

    def judge(self, evidence, before):
        return CheckOutcome(before is not None and evidence != before, f"it is {evidence}")


async def test_a_users_check_judges_an_async_run_and_a_session(site, tmp_path):
    url = site.page("""<button onclick="post('/api/visit', {at: Math.random()})">Go</button>""")
    scenario = {"url": url, "verify": [Visited()], "within": "1s"}

    assert (await surefoot.arun({**scenario, "steps": [{"click": "Go"}]}, out=tmp_path)).passed
    async with surefoot.asession(scenario, out=tmp_path) as idle:
        assert (await idle.finish()).reason_code == "check_false"
