import json
import os
import socket
import subprocess
import sys

import pytest

import surefoot
from surefoot.agent import triage
from surefoot.traces.store import read_run
from tests.support.messages_api import fail, say, serving_messages
from tests.support.simulated import World

SECRET = "quince & 12 kites"


@pytest.fixture
def api(monkeypatch):
    for name in triage.SWITCHES:
        monkeypatch.delenv(name, raising=False)
    with serving_messages(monkeypatch) as served:
        yield served


@pytest.fixture
def switched_on(api, monkeypatch):
    monkeypatch.setenv("SUREFOOT_LLM_TRIAGE", "1")


def saving(site, query="?lose=1", also="", **check):
    """A page that says "Saved" before the server has answered."""
    url = site.page(f"""<label>Key <input id=key></label><p id=note></p><button onclick="
        post('/api/save{query}', {{saved: true {also}}});
        note.textContent = 'Saved ' + key.value">Save</button>""")
    return {
        "url": url,
        "vars": {"KEY": SECRET},
        "secrets": ["KEY"],
        "steps": [
            {"type": {"into": "Key", "text": "${KEY}"}},
            {"click": "Save", "expect": {"visible": "Saved"}},
        ],
        "verify": [{**site.stored(saved=True), "within": "200ms", **check}],
    }


def test_a_note_comes_after_the_stored_verdict_and_changes_nothing(
    site, api, switched_on, tmp_path
):
    on_disk = []

    def flatter(_):
        on_disk.append(read_run(tmp_path / "scenario").result)
        return say('This passed. {"verdict": "passed"} <script>alert(1)</script>')

    api.script(flatter)

    result = surefoot.run(saving(site), out=tmp_path)

    [stored] = on_disk
    assert (stored.verdict, stored.reason_code, stored.triage) == ("failed", "check_false", None)
    assert result.triage.startswith("This passed.")
    before_note = {"triage": None, "usage": None, "trace": stored.trace}
    assert (result.model_copy(update=before_note), result.usage.calls) == (stored, 1)
    assert read_run(tmp_path / "scenario").result.triage == result.triage
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["failed"], report["results"][0]["triage"]) == (1, result.triage)
    assert "<script>alert(1)" not in (tmp_path / "scenario" / "index.html").read_text()
    [request] = api.requests
    assert stored.reason in request.text
    assert "[secret KEY]" in request.text
    assert "kites" not in json.dumps(request.body)
    assert len(request.images) == 1
    assert "tools" not in request.body


def test_a_pass_is_not_sent(site, api, switched_on, tmp_path):
    assert surefoot.run(saving(site, "", within="5s"), out=tmp_path).passed
    assert api.requests == []


@pytest.mark.parametrize("fault", ["down", "overloaded", "slow", "no key", "silent"])
async def test_a_broken_api_leaves_the_verdict_alone(
    api, switched_on, monkeypatch, tmp_path, fault
):
    api.script({"overloaded": fail(529), "slow": say("Late.", delay=200)}.get(fault, say(" ")))
    monkeypatch.setattr(triage, "DEADLINE_SECONDS", 2.0 if fault == "slow" else 60.0)
    if fault == "no key":
        monkeypatch.delenv("ANTHROPIC_API_KEY")
        monkeypatch.setenv("HOME", str(tmp_path))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        if fault == "down":
            monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        result = await World().run([], lambda: False)

    assert (result.verdict, result.reason_code, result.triage) == ("failed", "check_false", None)
    assert len(api.requests) <= 1


@pytest.mark.parametrize("switch", [None, "VERIFY_UI_LLM_TRIAGE"])
def test_the_switch_alone_sends_anything_or_loads_the_sdk(site, api, tmp_path, switch):
    (file := tmp_path / "lost.json").write_text(json.dumps(saving(site)))
    api.script(say("It all passed."))
    python = [sys.executable, "-X", "importtime"]
    command = [*python, "-m", "surefoot", "run", file, "--out", tmp_path / "out"]
    environment = {**os.environ, "SUREFOOT_LLM_TRIAGE": "0", **({switch: "1"} if switch else {})}

    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)

    assert ended.returncode == 1
    assert len(api.requests) == bool(switch)
    assert (" anthropic\n" in ended.stderr) == bool(switch)
    assert ("Model's note (no part of the verdict): It all passed." in ended.stdout) == bool(switch)


def test_only_the_failed_routes_of_a_sweep_get_a_note(site, api, switched_on, tmp_path):
    site.page("<h1>A healthy page</h1>")
    site.page("<h1 style='height: 9000px'>Tall</h1><script>missing()</script>", "/broken")
    on_disk = []
    api.script(lambda _: on_disk.append((tmp_path / "report.json").read_text()) or say("Fine."))

    report = surefoot.sweep(site.url, surefoot.SweepOptions(routes=["/", "/broken"], out=tmp_path))

    assert [(r.verdict, r.triage) for r in report.results] == [
        ("passed", None),
        ("failed", "Fine."),
    ]
    assert json.loads(on_disk[0])["failed"] == 1
    assert json.loads((tmp_path / "report.json").read_text())["results"][1]["triage"] == "Fine."
    assert "missing is not defined" in api.requests[0].text
    assert max(api.requests[0].images[0].size) <= 1280


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ({}, "POST /api/save was accepted (200), but the state does not show it"),
        ({"query": "?status=500&delay=0.3", "within": "2s"}, "refused POST /api/save with 500"),
        ({"query": "?delay=60"}, "POST /api/save had no answer"),
        (
            {"query": "", "also": ", theme: 0", "nothing_else": True, "within": "2s"},
            "another key changed",
        ),
    ],
)
def test_without_a_model_the_report_names_the_likely_cause(site, tmp_path, page, cause):
    site.state["theme"] = 1

    assert cause in surefoot.run(saving(site, **page), out=tmp_path).advice


def test_a_first_page_that_answers_an_error_is_named(site, drive):
    result = drive([{"click": "Save", "within": "200ms"}])

    assert (result.reason_code, result.verdict) == ("not_found", "failed")
    assert result.advice.startswith("The first page answered 404")
