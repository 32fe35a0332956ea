"""`surefoot mutate`, judged by what the server was sent."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.pages import Pages, Reply
from tests.support.site import Site

PAGE = """<label>Name <input id=n></label><p id=m></p>
<button onclick="post('/api/find').then(() => m.append('Found'))">Find</button>
<button onclick="post('/api/save', {name: n.value}).then((r) => m.append(r.ok ? ' Saved' : ' No'))">
Save</button>"""
SAVE = {"click": "Save", "expect": {"visible": "Saved"}}


@pytest.fixture
def site():
    with closing(Site()) as site:
        site.page(PAGE)
        yield site


@pytest.fixture
def mutate(site, tmp_path, call_main):
    def mutate(steps, verify, *options, **keys):
        scenario = {"name": "s", "url": site.url, "within": 1, "steps": steps, "verify": [verify]}
        (tmp_path / "s.json").write_text(json.dumps(scenario | keys))
        arguments = tmp_path / "s.json", "--out", tmp_path / "out", "--json", *options
        code, printed, errors = call_main("mutate", *arguments)
        return code, json.loads(printed), errors

    return mutate


def typed(text):
    return {"type": {"into": "Name", "text": text}}


def outcomes(report):
    return [(it["step"], it["request"], it["fault"], it["caught"]) for it in report["mutants"]]


def test_a_strong_check_catches_both_faults_and_neither_reaches_the_server(site, mutate):
    name = "Ann ${RUN_ID}"
    steps = [{"click": "Find"}, typed(name), SAVE]

    code, report, said = mutate(steps, site.stored(name=name), ignore_requests=["/api/find"])

    assert outcomes(report) == [(3, "POST /api/save", fault, True) for fault in ("lost", "refused")]
    assert (code, len(site.sent_to("/api/save"))) == (0, 1)
    assert said.index("2 more runs") < said.index("1 of 2")


@pytest.mark.parametrize(
    ("check", "reason", "advice"),
    [
        ({"page": {"visible": "Saved"}}, "only the screen", "{value: {of: Name, is: Ann}}"),
        ({"http": "/api/state", "json": {"name": "Ann"}}, "held already", "must_change"),
        ({"http": "/api/state"}, "ignore that data", "reload"),
    ],
)
def test_a_survivor_is_explained(mutate, check, reason, advice):
    code, report, said = mutate([typed("Ann"), SAVE], check)

    lost, refused = report["mutants"]
    assert (code, lost["caught"], refused["caught"]) == (1, False, True)
    assert reason in lost["reason"]
    assert advice in lost["advice"]
    assert "SURVIVED step 2, POST /api/save, lost" in said


def test_a_lost_form_gets_its_redirect_and_is_doubled_only_when_asked(site, mutate):
    site.page("""<form method=post action="/api/order?then=/thanks">
        <label>Name <input name=name></label><button>Save</button></form>""")
    site.page("Saved", "/thanks")

    _, report, _ = mutate([typed("Ann"), SAVE], {"page": {"url": "/thanks"}}, "--doubled")

    assert [it[2:] for it in outcomes(report)] == [
        ("lost", False),
        ("refused", True),
        ("doubled", False),
    ]
    assert site.sent_to("/api/order") == [{"name": "Ann"}] * 3


def test_what_is_left_alone_is_listed(site, mutate):
    site.page("""<script>post('/api/seen')</script><label>Word <input type=password></label>
        <button onclick="post('/session').then(() => post('/api/mocked'))
          .then(() => this.after(' Saved'))">Save</button>""")
    site.page("", "/session", {"Set-Cookie": "sid=1; HttpOnly"})
    steps = [{"pause": 0.3}, {"type": {"into": "Word", "text": "hunter22"}}, SAVE]

    code, report, _ = mutate(steps, {"http": "/"}, mocks=[{"request": "/api/mocked", "json": {}}])

    assert (code, report["mutants"]) == (0, [])
    assert {it["request"]: it["reason"] for it in report["untested"]} == {
        "/api/mocked": "a mock answers it",
        "POST /api/seen": "the page sent it by itself, before any input",
        "POST /session": "it signs in",
    }


def test_a_scenario_that_cannot_run_twice_or_at_all_is_an_error(site, mutate):
    site.page(lambda state: "Done" if state else PAGE)

    once = mutate([typed("Ann"), SAVE], site.stored(name="Ann"))
    never = mutate([typed("Ann"), SAVE], site.stored(name="Ann"))

    assert [(code, report["mutants"]) for code, report, _ in (once, never)] == [(3, [])] * 2
    assert "stopped without sending it" in once[2]
    assert "does not pass as it is" in never[2]


def test_a_lost_reply_sets_its_new_cookie_and_keeps_the_runs_own_session(mutate):
    page = """<script>document.cookie = `sid=${Math.random()}`; own = document.cookie</script>
        <button onclick="fetch('/note', {method: 'POST'}).then(() => /flash/.test(document.cookie)
        && this.after(document.cookie.includes(own) ? ' Saved as me' : ' Saved'))">Save</button>"""
    with Pages() as app:
        cookies = {"Set-Cookie": "sid=recorded", "set-cookie": "flash=1"}
        app.update({"/": page, "/note": Reply(headers=cookies)})

        _, report, _ = mutate([SAVE], {"page": {"visible": "Saved"}}, url=app.url)

    snapshots = Path(report["mutants"][0]["trace"], "snapshots.jsonl").read_text()
    assert (report["mutants"][0]["caught"], "Saved as me" in snapshots) == (False, True)


def test_a_retry_of_the_write_is_sabotaged_too(site, mutate):
    site.page(
        PAGE.replace("n.value}).then(", "n.value}).then(again).then(")
        + """<script>
        const again = (r) => (r.ok ? r : post('/api/save', {name: n.value}))</script>"""
    )

    code, _, _ = mutate([typed("${RUN_ID}"), SAVE], site.stored(name="${RUN_ID}"))

    assert (code, len(site.writes)) == (0, 1)
