"""The demo's site: a real HTTP server that keeps each account's settings in SQLite."""

import html
import json
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from surefoot.scenarios.demo.server import QuietHandler, local_server

_SITE = Path(__file__).parent / "site"
_ASSETS = {"/site.css": "text/css", "/site.js": "text/javascript"}
_FLAWS = ("moved", "popup", "shift", "lost-write")
_NEW_ACCOUNT = {"dark": False, "name": "Guest", "subscribed": False, "deleted": False}
_SCHEMA = """
CREATE TABLE settings (account TEXT PRIMARY KEY, dark INT, name TEXT, subscribed INT, deleted INT)
"""
_STORE = "REPLACE INTO settings VALUES (:account, :dark, :name, :subscribed, :deleted)"


@dataclass(frozen=True, slots=True)
class DemoSite:
    url: str
    database: Path

    @property
    def variables(self) -> dict[str, str]:
        """What the demo's scenarios need to be given."""
        return {"BASE": self.url, "DATABASE": self.database.as_posix()}


@contextmanager
def serve() -> Iterator[DemoSite]:
    """Run the site on a free local port, with a new database."""
    with tempfile.TemporaryDirectory(prefix="surefoot-demo-") as folder:
        database = Path(folder) / "settings.db"
        with closing(sqlite3.connect(database)) as connection:
            connection.execute(_SCHEMA)
        with local_server(partial(_DemoHandler, database)) as origin:
            yield DemoSite(origin, database)


def _read(database: Path, account: str) -> dict[str, Any]:
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        row = connection.execute("SELECT * FROM settings WHERE account = ?", [account]).fetchone()
    if row is None:
        return dict(_NEW_ACCOUNT)
    return {key: row[key] if key == "name" else bool(row[key]) for key in _NEW_ACCOUNT}


def _write(database: Path, account: str, changes: dict[str, Any], *, commit: bool) -> None:
    row = {**_read(database, account), **changes, "account": account}
    with closing(sqlite3.connect(database)) as connection:
        connection.execute(_STORE, row)
        if commit:
            connection.commit()


def _are_settings(changes: object) -> bool:
    return isinstance(changes, dict) and all(
        key in _NEW_ACCOUNT and type(value) is type(_NEW_ACCOUNT[key])
        for key, value in changes.items()
    )


class _DemoHandler(QuietHandler):
    def __init__(self, database: Path, *connection: Any) -> None:
        self._database = database
        super().__init__(*connection)

    def do_GET(self) -> None:  # noqa: N802 - http.server calls it so
        path, account, flaw = self._request()
        if path in _ASSETS:
            self.answer(_ASSETS[path], (_SITE / path[1:]).read_text(encoding="utf-8"))
        elif path == "/api/settings":
            self.answer("application/json", json.dumps(_read(self._database, account)))
        elif path == "/":
            settings = _read(self._database, account)
            page = Template((_SITE / "page.html").read_text(encoding="utf-8")).substitute(
                flaw=flaw if flaw in _FLAWS else "none",
                name=html.escape(settings["name"]),
                dark="checked" if settings["dark"] else "",
            )
            self.answer("text/html", page)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:  # noqa: N802 - http.server calls it so
        path, account, flaw = self._request()
        changes = self.json_body()
        if path != "/api/settings":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not _are_settings(changes):
            self.send_error(HTTPStatus.BAD_REQUEST)
        else:
            # The bug that the demo exposes: the commit is forgotten, and the answer is still 200.
            _write(self._database, account, changes, commit=flaw != "lost-write")
            self.answer("application/json", '{"ok": true}')

    def _request(self) -> tuple[str, str, str]:
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        return url.path, query.get("account", ""), query.get("flaw", "")
