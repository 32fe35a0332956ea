"""`surefoot run`, from its arguments to its exit code and reports."""

import json
import sys
from xml.etree import ElementTree

import pytest

from surefoot.traces.store import read_spans
from tests.support.command_line import imports_of
from tests.support.site import eventually
from tests.support.suite_command import (
    PAGE,
    Command,
    closed_port,
    failing,
    held,
    holding,
    run_to_end,
    saved,
    saving,
    write_suite,
)


def test_every_form_of_the_report_agrees_when_one_scenario_fails(site, tmp_path):
    write_suite(tmp_path / "suite", [saving(site, "a"), failing(site, "b"), saving(site, "c")])
    reports = ("--out", "out", "--junit", "ci/junit.xml", "--markdown", "ci/summary.md")

    command = run_to_end(tmp_path, "suite", "--json", "--workers", 2, *reports)

    assert command.code == 1
    assert command.outcomes == [
        ("a", "passed", None),
        ("b", "failed", "check_false"),
        ("c", "passed", None),
    ]
    assert (command.report["total"], command.report["failed"]) == (3, 1)
    assert (tmp_path / "out/report.json").read_text() == command.stdout
    assert "2 passed, 1 failed" in command.stderr
    assert "2 passed, 1 failed" in (tmp_path / "ci/summary.md").read_text()
    cases = ElementTree.parse(tmp_path / "ci/junit.xml").iter("testcase")
    assert [case.find("failure") is not None for case in cases] == [False, True, False]
    for result in command.report["results"]:
        (root,) = (it for it in read_spans(tmp_path / "out" / result["trace"]) if not it.parent)
        assert (root.attributes["surefoot.verdict"], root.failure) == (
            result["verdict"],
            result["reason"],
        )
    assert sorted(saved(site)) == ["a", "b", "c"]


def test_a_pass_exits_0_and_gets_a_new_folder(site, tmp_path):
    write_suite(tmp_path / "suite", [saving(site, "a", url="${BASE}/")])

    command = run_to_end(tmp_path, "suite/000.json", "--var", f"BASE={site.url}")

    assert (command.code, command.stderr) == (0, "")
    (page,) = tmp_path.glob("traces/*/index.html")
    assert "PASSED  a" in command.stdout
    assert str(page.relative_to(tmp_path)) in command.stdout


def test_repeats_show_which_scenario_is_flaky(site, tmp_path):
    first_time_only = site.page(lambda state: "Gone" if state else PAGE, "/once")
    scenario = saving(site, "a", url=first_time_only)
    scenario["steps"][0]["within"] = 3
    write_suite(tmp_path / "suite", [scenario])

    command = run_to_end(tmp_path, "suite", "--json", "--repeat", 2)

    assert command.code == 1
    assert [(it["verdict"], it["trace"]) for it in command.report["results"]] == [
        ("passed", "a/"),
        ("failed", "a-2/"),
    ]
    assert "flaky" in command.stderr
    assert "1/2" in command.stderr


def test_workers_run_at_once_and_each_keeps_its_browser(site, tmp_path):
    write_suite(tmp_path / "suite", [saving(site, "a"), holding(site, "b"), holding(site, "c")])
    with Command(tmp_path, "suite", "--workers", 2) as command:
        assert eventually(lambda: len(command.family("run-driver")) == 2, 60)
        drivers = set(command.family("run-driver"))

        assert eventually(lambda: sorted(held(site)) == ["b", "c"], 90)
        assert set(command.family("run-driver")) == drivers


def test_no_browser_exits_3_with_the_fix(site, tmp_path):
    write_suite(tmp_path / "suite", [saving(site, name) for name in "abcde"])

    command = run_to_end(tmp_path, "suite", "--json", env={"SUREFOOT_BROWSER": "/no/chromium"})

    assert command.code == 3
    assert {verdict for _, verdict, _ in command.outcomes} == {"error"}
    assert all("Set it to Chromium's path" in it["reason"] for it in command.report["results"])


def test_no_server_is_an_error_of_the_scenarios_that_need_it(site, tmp_path):
    absent = saving(site, "absent", url=f"http://127.0.0.1:{closed_port()}/")
    serve = {"command": [sys.executable, "-c", "exit(4)"], "port": closed_port()}
    write_suite(tmp_path / "suite", [absent, saving(site, "dies", serve=serve), saving(site, "a")])

    command = run_to_end(tmp_path, "suite", "--json")

    assert command.code == 3
    first, second, third = command.report["results"]
    assert "Start the server" in first["reason"]
    assert "exited with 4" in second["reason"]
    assert third["verdict"] == "passed"


def test_attach_goes_on_in_the_users_page_and_leaves_their_browser(site, tmp_path):
    from playwright.sync_api import sync_playwright

    from surefoot.tools.browser.install import find_chromium

    scenario, profile = saving(site, "a"), tmp_path / "profile"
    url = scenario.pop("url")
    write_suite(tmp_path / "suite", [scenario])
    with sync_playwright() as playwright:
        theirs = playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(playwright), args=["--remote-debugging-port=0"]
        )
        theirs.pages[0].goto(url)
        assert eventually((profile / "DevToolsActivePort").exists)
        port = (profile / "DevToolsActivePort").read_text().split()[0]

        command = run_to_end(tmp_path, "suite", "--attach", f"http://127.0.0.1:{port}")

        assert command.code == 0, command.stdout
        assert theirs.pages[0].inner_text("p") == "Saved"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.yaml"], "missing.yaml"),
        (["suite", "broken.yaml"], "broken.yaml:2"),
        (["suite", "--var", "BASE"], "NAME=VALUE"),
        (["suite", "--tag", "smoek"], "The tags are: smoke"),
        (["suite", "--name", "zebra"], '"zebra"'),
        (["suite", "--skip-tag", "smoke"], "leave no scenario"),
        (["suite", "--shard", "0/2"], "I/N"),
        (["suite", "--shard", "2/2"], "is empty"),
        (["suite", "--repeat", "0"], "--repeat"),
        (["suite", "--repeat", "99999999999"], "a suite holds"),
        (["suite", "--workers", "0"], "--workers"),
        (["suite", "--observer", "sonar"], "--observer"),
        (["suite", "--resume"], "--out"),
        (["suite", "--out", "broken.yaml"], "not a folder"),
        (["suite", "--junit", "suite"], "is a folder"),
        (["--junit", "broken.yaml", "suite"], "would replace broken.yaml"),
        (["suite", "--markdown", "broken.yaml/x.md"], "not a folder"),
        (["suite", "--scheduler", "nonsense"], "tcp://HOST:8786"),
        (["suite", "--scheduler", ""], "tcp://HOST:8786"),
        (["suite", "--scheduler", "127.0.0.1:1", "--headed"], "--headed"),
        (["suite", "--attach", "http://127.0.0.1:1", "--workers", "2"], "--workers"),
    ],
)
def test_bad_input_exits_2_and_nothing_runs(
    site, tmp_path, monkeypatch, call_main, arguments, words
):
    write_suite(tmp_path / "suite", [saving(site, "a", tags=["smoke"])])
    (tmp_path / "broken.yaml").write_text("url: http://localhost/\nstpes: []\nverify: []\n")
    monkeypatch.chdir(tmp_path)

    code, out, err = call_main("run", "--json", *arguments)

    assert (code, out) == (2, "")
    assert words in err
    assert (site.writes, (tmp_path / "traces").exists()) == ([], False)


def test_a_fault_in_surefoot_is_not_taken_for_a_failed_scenario(monkeypatch, call_main):
    monkeypatch.setattr("surefoot.scenarios.loader.load_all", lambda *_, **__: 1 / 0)

    code, _, err = call_main("run", "suite")

    assert (code, "ZeroDivisionError" in err) == (3, True)


def test_the_last_refusal_still_comes_before_playwright_is_loaded(site, tmp_path):
    write_suite(tmp_path / "suite", [saving(site, "a")])
    (tmp_path / "report.json").write_text(json.dumps({"theirs": True}))

    ended, loaded = imports_of("run", "suite", "--out", ".", cwd=tmp_path)

    assert ended.returncode == 2
    assert "was not written by Surefoot" in ended.stderr
    assert "pydantic" in loaded
    assert not loaded & {"playwright", "anthropic", "distributed"}
