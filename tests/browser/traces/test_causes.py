"""What a run keeps of a page's console, exceptions and requests, and what a failure says of it."""

import base64
from pathlib import Path
from urllib.parse import quote

import pytest

import surefoot
from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.page_log import PageException
from surefoot.pytest_plugin.failures import describe_result
from surefoot.tools.open import open_surface
from surefoot.traces.store import read_run
from tests.support.pages import Pages, Reply
from tests.support.seeded_failures import PRELUDE, SAVE, SEEDED_FAILURES, as_json
from tests.support.stored_runs import scenario


@pytest.fixture
def app():
    with Pages() as pages:
        yield pages


@pytest.fixture
def run(app, tmp_path):
    """Gives the result, and the stored activity of each step."""

    def run(page, *steps, **keys):
        app["/"] = PRELUDE + page
        written = {"url": app.url, "steps": list(steps), "verify": [{"http": app.url}]}
        result = surefoot.run(written | keys, out=tmp_path / "out")
        return result, read_run(Path(result.trace)).activity()

    return run


def causes(result):
    return [(cause.kind, cause.text) for cause in result.causes]


def test_a_click_that_throws_is_reported_with_the_exception(app, run):
    app["/cart.js"] = Reply("function save() {\n  window.cart.add();\n}", type="text/javascript")

    result, activity = run(
        "<script src=/cart.js></script><button onclick=save()>Save</button>", SAVE
    )

    thrown = "TypeError: Cannot read properties of undefined (reading 'add')"
    assert f'the page threw "{thrown}"' in result.reason
    assert f"Exception: {thrown} (at cart.js:2)" in describe_result(result)
    assert "no handler" not in result.model_dump_json()
    assert activity[1].exceptions[0].stack.startswith(f"at save ({app.url}/cart.js:2:")
    assert activity[1].url == f"{app.url}/"
    requests = (*activity[0].requests, *activity[1].requests)
    assert list(map(str, requests)) == ["GET /", "GET /cart.js"]


def test_a_refusal_is_reported_with_the_answer_and_the_pages_text_as_text(app, run, call_main):
    app["/save"] = as_json({"error": "Größe fehlt \x1b[2J [red]x"}, 422)
    page = """<button onclick="post('/save', {size: 0}).then((r) => r.json()).then((r) => {
        note.textContent = r.error; note.style.color = '#b00'; console.error('no\\nPASSED x');
    })">Save</button>"""

    result, activity = run(page, SAVE)
    _, printed, _ = call_main("trace", result.trace)

    (request,) = activity[1].requests
    assert (request.status, request.request_body) == (422, '{"size":0}')
    assert request.input_at == pytest.approx(result.steps[0].history[0].acted_at, abs=0.5)
    assert 'Request: POST /save answered 422: {"error": "Größe fehlt \\u001b[2J [red]x"}' in printed
    assert "Page says: Größe fehlt \\x1b[2J [red]x" in printed
    assert "Console error: no PASSED x" in printed
    assert "\x1b" not in printed + describe_result(result)


@pytest.mark.parametrize("name", SEEDED_FAILURES)
def test_pytest_the_trace_command_and_triage_give_the_cause(name, tmp_path, call_main, monkeypatch):
    failure, evidence = SEEDED_FAILURES[name], []

    async def explain(text, *_):
        evidence.append(text)

    monkeypatch.setenv("SUREFOOT_LLM_TRIAGE", "1")
    monkeypatch.setattr("surefoot.agent.triage.explain", explain)

    result = failure.run(tmp_path)

    assert result.verdict == "failed"
    assert failure.cause in result.causes[0].text
    assert failure.cause in describe_result(result)
    assert failure.cause in call_main("trace", result.trace)[1]
    assert failure.cause in evidence[0]


def test_what_broke_as_the_page_loaded_explains_a_missing_target(app, run):
    app["/config"] = Reply("down", 503)
    page = "<script>post('/config'); Promise.reject('no config')</script><img src=/gone.png>"

    result, _ = run(page, SAVE)

    assert causes(result) == [
        ("exception", "no config"),
        ("request", "POST /config answered 503: down"),
        ("offers", 'heading "Order"'),
    ]


def test_red_text_that_was_always_there_does_not_hide_the_new_error(run):
    page = """<b style="color: red">Sale</b><button onclick="note.innerHTML =
        '<span style=color:#c00>Too many</span>'">Save</button>"""

    assert causes(run(page, SAVE)[0]) == [("page_text", "Too many")]


def test_a_late_write_stays_with_its_step_and_a_script_is_no_write(app, run):
    app.update({"/save": as_json({}), "/editor": Reply("1", type="text/javascript")})
    page = """<button onclick="note.append('Queued'); window.go = new Promise((r) => {
        setTimeout(() => post('/save').then(r), 400) })">Save</button>
    <button onclick="fetch('/editor').then(() => go).then(() => note.append('Open'))">Edit"""

    result, activity = run(
        page,
        {"click": "Save", "expect": {"visible": "Queued"}},
        {"click": "Edit", "expect": {"visible": "QueuedOpen"}},
    )

    assert (result.passed, result.causes) == (True, ())
    assert [(str(each), each.status) for each in activity[1].requests] == [("POST /save", 200)]
    assert [(str(each), each.is_write) for each in activity[2].requests] == [("GET /editor", False)]
    assert not any("editor" in write for write in result.steps[1].history[0].writes)


def test_no_credential_is_stored_in_any_form(app, run, tmp_path):
    key, cookie, bearer, typed = "k3y/of+ours", "c00kie-value", "bearer-of-news", "pa55 wörd&x"

    def echo(request):
        said = [request.path, *map(request.headers.get, ("Cookie", "Authorization"))]
        body = request.rfile.read(int(request.headers["Content-Length"])).decode()
        return as_json([*said, body, base64.b64encode(body.encode()).decode()], 401)

    app["/session"] = Reply(headers={"Set-Cookie": f"sid={cookie}; HttpOnly"})
    app["/login"] = echo
    page = f"""<img src=/session><input id=a aria-label=Key>
    <input id=b aria-label=Word type=password>
    <button onclick="fetch('/login?' + new URLSearchParams({{a: a.value, b: b.value}}), {{
        method: 'POST', headers: {{Authorization: 'Bearer {bearer}'}}, body: a.value + b.value,
    }}).then((r) => r.text()).then((text) => {{ console.error(text); throw Error(text) }})">Save"""

    result, activity = run(
        page,
        {"type": {"into": "Key", "text": "${KEY}"}},
        {"type": {"into": "Word", "text": typed}},
        SAVE,
        vars={"KEY": key},
        secrets=["KEY"],
    )

    step = activity[3]
    assert step.requests[0].request_body == "[secret KEY][secret password 1]"
    assert "[hidden]" in step.requests[0].response_body
    assert (len(step.exceptions), result.causes[0].kind) == (1, "exception")
    stored = step.model_dump_json() + describe_result(result)
    for value in (key, quote(key, safe=""), cookie, bearer, "pa55"):
        assert value not in stored


@pytest.mark.parametrize("passes", [True, False])
def test_a_flood_is_cut_and_a_failed_run_keeps_its_end(app, run, passes):
    app["/big"] = as_json("x" * 50_000)
    page = """<button onclick="for (let n = 0; n < 400; n++) console.log(n, 'x'.repeat(2000));
        post('/big', 'y'.repeat(50000)).then((r) => r.text())
        .then(() => note.append('Saved'))">Save"""

    result, activity = run(
        page, SAVE | {"within": "9s"}, *[] if passes else [SAVE | {"click": "X"}]
    )

    step = activity[1]
    assert result.passed is passes
    assert len(step.console) + step.omitted == 400
    assert len(step.console) < (40 if passes else 140)
    assert step.console[-1].text.startswith("399 ") is not passes
    (request,) = step.requests
    assert (len(request.request_body), len(request.response_body)) == (4000, 4000)


@pytest.mark.asyncio(loop_scope="module")
async def test_a_subscriber_hears_of_every_exception_and_answer(app, chromium):
    app["/"] = """<script>for (let n = 0; n < 300; n++) reportError(Error(n));
        fetch("/gone").then(() => document.title = "Done")</script>"""
    heard, clock = [], SystemClock()

    async with open_surface(scenario(), chromium, clock) as web:
        web.page_log.subscribe(heard.append)
        await web.open(app.url, Deadline.after(clock, 10))
        await web.page.wait_for_function("document.title === 'Done'")

    thrown = [event.text for event in heard if isinstance(event, PageException)]
    assert thrown == [f"Error: {number}" for number in range(300)]
    assert (str(heard[-1]), heard[-1].status) == ("GET /gone", 404)


def test_a_passing_run_of_a_chatty_page_stays_small(app, run):
    app["/save"] = as_json("x" * 9000)
    page = """<button onclick="for (let n = 0; n < 50; n++) console.error(n, 'x'.repeat(200));
        post('/save').then(() => (note.textContent = `Saved ${++window.count}.`))">Save</button>
        <script>window.count = 0</script>"""
    steps = [{"click": "Save", "expect": {"visible": f"Saved {n}."}} for n in range(1, 41)]

    result, activity = run(page, *steps)

    assert (result.passed, activity[40].url) == (True, f"{app.url}/")
    assert Path(result.trace, "run.jsonl").stat().st_size < 400_000
