"""Shared steps, tables, a started server and a reused sign-in, in real Chromium."""

import json
import socket
import stat
import sys

import pytest

import surefoot
from surefoot.runner.options import Options
from surefoot.runner.run import run_scenario
from surefoot.scenarios.loader import load_all
from surefoot.tools.browser.cdp.launcher import Chromium
from tests.support.scenario_files import Files

APP = """<input aria-label="Password" type="password"><input aria-label="Name">
<button onclick="document.cookie = 'user=ann'; localStorage.token = 't1';
  post('/api/sign-in', {password: $('input').value})">Sign in</button>
<button onclick="post('/api/add', {name: $('input + input').value,
  by: document.cookie + ' ' + localStorage.token})">Add</button>"""


@pytest.fixture
def suite(tmp_path, site):
    site.page(APP)
    files = Files(tmp_path / "suite")
    files.write(
        "parts/sign-in.yaml",
        "secrets: [PW]\nsteps:\n- type: {into: Password, text: '${PW}'}\n- click: Sign in",
    )
    files.write(
        "sign-in.yaml",
        f"""\
        url: {site.url}/
        save_sign_in: .auth/ann.json
        steps: [use: parts/sign-in.yaml]
        verify: [{{http: /api/state, json: {{password: right-pw}}, within: 200ms}}]
        """,
    )
    files.write("people.csv", 'Name;Note\r\n"Lee; Bo";x\r\n007;y\r\n'.encode("utf-8-sig"))
    files.write(
        "add.yaml",
        f"""\
        url: {site.url}/
        sign_in_from: .auth/ann.json
        each_row: people.csv
        steps: [type: {{into: Name, text: "${{name}}"}}, click: Add]
        verify: [{{http: /api/state, json: {{name: "${{name}}"}}, must_change: true}}]
        """,
    )
    return files


async def run_all(files, password):
    async with Chromium() as chromium:
        return [
            await run_scenario(it, chromium, Options(), files.folder.parent / f"out/{number}")
            for number, it in enumerate(load_all([files.folder], {"PW": password}))
        ]


async def test_one_sign_in_serves_every_row(suite, site):
    results = await run_all(suite, "right-pw")

    assert [(it.name, it.verdict) for it in results] == [
        ("sign-in", "passed"),
        ("add (row 1)", "passed"),
        ("add (row 2)", "passed"),
    ]
    assert len(site.sent_to("/api/sign-in")) == 1
    added = [(write["name"], write["by"]) for write in site.sent_to("/api/add")]
    assert added == [("Lee; Bo", "user=ann t1"), ("007", "user=ann t1")]
    saved = suite.folder / ".auth/ann.json"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert sorted(path.name for path in saved.parent.iterdir()) == [".gitignore", "ann.json"]
    assert str(results[0].steps[1].location).endswith("parts/sign-in.yaml:4")
    assert "right-pw" not in json.dumps(results[0].model_dump())


async def test_a_failed_sign_in_is_not_saved_and_its_users_do_nothing(suite, site):
    sign_in, *users = await run_all(suite, "wrong-pw")

    assert [it.verdict for it in (sign_in, *users)] == ["failed", "error", "error"]
    assert "no sign-in at" in users[0].reason
    assert not (suite.folder / ".auth").exists()
    assert site.sent_to("/api/add") == []


def test_a_sign_in_that_cannot_be_stored_is_an_error(suite, tmp_path):
    suite.write(".auth", "a file where the folder should be")
    result = surefoot.run(
        suite.folder / "sign-in.yaml", vars={"PW": "right-pw"}, out=tmp_path / "o"
    )
    assert result.verdict == "error"
    assert "ann.json could not be written" in result.reason


def test_a_run_starts_its_app_and_stops_it(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    files = Files(tmp_path)
    files.write("index.html", "<h1>Shop</h1>")
    path = files.write(
        "s.yaml",
        f"""\
        url: 127.0.0.1:{port}
        serve: ['{sys.executable}', -m, http.server, -b, 127.0.0.1, {port}]
        steps: [wait: {{visible: Shop}}]
        verify: [{{http: /, contains: Shop}}]
        """,
    )
    assert surefoot.run(path, out=tmp_path / "out").passed
    with socket.socket() as client:
        assert client.connect_ex(("127.0.0.1", port))
