import json
from dataclasses import replace

import httpx2
import pytest

from surefoot.cli import demo as demo_module
from surefoot.cli.progress import Progress
from surefoot.scenarios.demo.app import serve
from surefoot.scenarios.demo.cases import CASES
from surefoot.traces.suite import read_report
from tests.support.command_line import run_surefoot


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Run from an empty folder, with the default place for its output."""
    folder = tmp_path_factory.mktemp("demo")
    ran = run_surefoot("demo", "--json", cwd=folder)
    assert ran.returncode == 0, ran.stderr
    (out,) = (folder / "traces").iterdir()
    return ran, out


def test_the_demo_prints_only_its_report_and_leaves_a_page_for_each_run(demo):
    ran, out = demo

    report = json.loads(ran.stdout)

    assert report == json.loads((out / "report.json").read_text())
    assert [result["verdict"] for result in report["results"]] == [*["passed"] * 4, "failed"]
    for result in report["results"]:
        assert "data:image/" in (out / result["trace"] / "index.html").read_text()


def test_each_act_accepts_its_own_ending_and_no_other_flaws(demo):
    results = read_report(demo[1] / "report.json").results

    accepted = [[r.name for r in results if act.ended_as_intended(r, results[0])] for act in CASES]

    assert accepted[1:] == [
        ["Moved button", "Wrong click"],  # The shift moves Save too.
        ["Popup in the way"],
        ["Wrong click"],
        ["Lost write"],
    ]


async def test_a_pass_without_the_intended_catch_fails_the_demo(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(demo_module, "CASES", [replace(CASES[3], file=CASES[0].file)])
    played = demo_module.Demo(Progress())

    await played.run(tmp_path, headed=False)

    assert (played.report.failed, played.exit_code) == (0, 1)
    assert "should have passed with a wrong click caught" in capsys.readouterr().out


def test_the_site_stores_what_is_sound_and_shows_it_as_text():
    with serve() as site, httpx2.Client(base_url=site.url, trust_env=False) as client:
        sound = client.post("/api/settings", json={"name": "<b>$name"})
        unsound = client.post("/api/settings", json={"dark": "yes"})

        assert (sound.status_code, unsound.status_code) == (200, 400)
        assert 'value="&lt;b&gt;$name"' in client.get("/").text
        assert client.get("/api/settings").json()["dark"] is False
