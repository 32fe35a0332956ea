"""Requests in `setup` and `teardown`, graded by what the server received."""

import asyncio
import json
import sys
from contextlib import suppress

import pytest

import surefoot
from surefoot.traces.summary import caveats
from tests.support.pages import Pages, Reply, redirect

TOKEN = "kettle-4417-lantern"
CREATE = {"request": "POST /users", "json": {"name": "ann-${RUN_ID}"}, "read": {"user": "ids.1"}}
REMOVE = {"request": "POST /users/${user}/remove"}


@pytest.fixture
def app():
    with Pages() as pages:
        pages.got = {}

        def keep(path, reply):
            def answer(request):
                body = request.rfile.read(int(request.headers.get("Content-Length") or 0))
                pages.got[path] = request.headers, body.decode()
                return reply

            pages[path] = answer

        created = json.dumps({"ids": [6, 7], "token": TOKEN, "none": None})
        keep("/users", Reply(created, 201, "application/json", {"Set-Cookie": "setup=1"}))
        keep("/users/7", Reply("<h1>User 7</h1>", headers={"Set-Cookie": "page=2; Path=/"}))
        keep("/users/7/remove", Reply(status=204))
        keep("/form", redirect("/users/7"))
        pages["/refuse"] = Reply(f'{{"error": "bad {TOKEN}"}}', 409, "application/json")
        yield pages


def scenario(app, **keys):
    return {
        "url": app.url + "/users/${user}",
        "setup": [CREATE],
        "teardown": [REMOVE],
        "steps": [{"wait": {"visible": "User ${user}"}}],
        "verify": [{"http": "/users/${user}", "contains": "User 7", "within": 0.2}],
        **keys,
    }


def test_what_a_reply_holds_serves_the_whole_run_and_its_teardown(app, tmp_path):
    sign_in = tmp_path / "state.json"
    cookies = [("saved", "127.0.0.1"), ("foreign", "elsewhere.test")]
    listed = [{"name": name, "value": "0", "domain": host, "path": "/"} for name, host in cookies]
    sign_in.write_text(json.dumps({"cookies": listed}))
    form = {"request": "POST /form", "form": {"a": ["${token}", "&"]}, "status": 302}
    keys = {
        "secrets": ["token"],
        "sign_in_from": sign_in,
        "headers": {"X-Team": "blue", "X-Key": "${token}"},
        "setup": [
            {**CREATE, "read": {"user": "ids.1", "token": "token", "c": {"cookie": "setup"}}},
            {**form, "read": {"to": {"header": "Location"}}},
        ],
        "teardown": [{"request": "GET /refuse"}, {"request": "POST ${to}/remove", "body": "${c}"}],
        "rules": [{"never": {"visible": "Not ${user}"}}],
    }

    result = surefoot.run(scenario(app, **keys), out=tmp_path / "out")

    assert result.passed, result.reason
    headers, body = app.got["/users"]
    assert json.loads(body) == {"name": f"ann-{result.run_id}"}
    assert (headers["Cookie"], headers["X-Team"], headers["X-Key"]) == ("saved=0", "blue", None)
    assert app.got["/form"][1] == f"a={TOKEN}&a=%26"
    assert "setup" not in app.got["/users/7"][0]["Cookie"]
    headers, body = app.got["/users/7/remove"]
    assert (headers["Cookie"], headers["X-Key"], body) == ("saved=0; page=2; setup=1", TOKEN, "1")
    assert f'GET {app.url}/refuse was answered 409: {{"error": "bad [secret token]"}}' in next(
        line.text for line in caveats(result) if line.label == "Teardown failed"
    )
    stored = b"".join(file.read_bytes() for file in (tmp_path / "out").rglob("*.*"))
    assert TOKEN.encode() not in stored
    assert b'"teardown"' in stored


def test_a_failed_teardown_does_not_hide_a_failure(app, tmp_path):
    teardown = [[sys.executable, "-c", "exit('no disk')"], REMOVE]
    steps = [{"click": "Absent", "within": 0.1}]

    result = surefoot.run(scenario(app, steps=steps, teardown=teardown), out=tmp_path)

    assert (result.verdict, result.failed_step) == ("failed", 1)
    assert [it.endswith("exited 1: no disk.") for it in result.teardown_failures] == [True]
    assert app.asked[-1] == "/users/7/remove"


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"request": "GET /refuse"}, "was answered 409"),
        (
            {"request": "POST /form"},
            "to /users/7. If that is success, add `status: 302`",
        ),
        ({**CREATE, "read": {"late": "none"}}, 'no value at "none". The keys there are ids, token'),
        ({"request": "GET /users/7", "read": {"late": "id"}}, "not JSON"),
        ({"request": "GET /slow", "within": 0.1}, "no answer within 100ms"),
    ],
)
def test_a_failed_setup_is_an_error_and_what_it_made_is_removed(app, tmp_path, second, cause):
    app["/slow"] = Reply(delay=30)
    setup = [CREATE, second, {**CREATE, "read": {"late": "ids.0"}}]
    teardown = [{"request": "POST /users/${late}/remove"}, REMOVE]

    result = surefoot.run(scenario(app, setup=setup, teardown=teardown), out=tmp_path)

    assert (result.verdict, result.reason_code) == ("error", "cannot_run")
    assert cause in result.reason
    assert app.asked[2:] == ["/users/7/remove"]
    assert "was left out: the variable late has not been read" in result.teardown_failures[0]


@pytest.mark.parametrize("during", ["/users/7", "/slow"])
async def test_an_interruption_waits_for_the_teardown(app, tmp_path, during):
    app["/slow"] = Reply(delay=0.5)
    keys = {"teardown": [{"request": "GET /slow"}, REMOVE]}
    keys |= {"steps": [{"pause": 60}], "verify": [lambda: True]} if during != "/slow" else {}
    running = asyncio.create_task(surefoot.arun(scenario(app, **keys), out=tmp_path))
    async with asyncio.timeout(60):
        while during not in app.asked:  # noqa: ASYNC110 - another thread's list
            await asyncio.sleep(0.01)

    running.cancel()
    with suppress(asyncio.CancelledError):
        await running

    assert app.asked[-1] == "/users/7/remove"
    (stored,) = json.loads((tmp_path / "report.json").read_text())["results"]
    assert stored["verdict"] == ("passed" if during == "/slow" else "error")
