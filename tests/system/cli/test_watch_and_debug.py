"""`--watch` and `--debug`, as real processes. The server's record says what was run."""

import json
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.command_line import run_surefoot
from tests.support.site import Site, eventually
from tests.support.suite_command import Command, closed_port, saved, saving, write_suite


@pytest.fixture
def site():
    with closing(Site()) as site:
        yield site


def names_in(out):
    report = out / "report.json"
    return report.exists() and [it["name"] for it in json.loads(report.read_text())["results"]]


def test_a_save_runs_what_it_touches_in_the_same_browser_and_app(site, tmp_path):
    port = closed_port()
    serve = {
        "command": [sys.executable, "-m", "http.server", port, "-b", "127.0.0.1"],
        "port": port,
    }
    first, second = saving(site, "a", serve=serve), saving(site, "b", serve=serve)
    shared = tmp_path / "_steps.json"
    shared.write_text(json.dumps(second["steps"]))
    suite = write_suite(tmp_path / "suite", [first, {**second, "steps": [{"use": str(shared)}]}])
    out = tmp_path / "out"

    def ran(names, keys):
        return eventually(lambda: saved(site) == keys and names_in(out) == names, 90)

    with Command(tmp_path, suite, "--watch", "--out", out) as command:
        assert ran(["a", "b"], ["a", "b"])
        kept = {*command.family("http.server"), *command.family("--remote-debugging-pipe")[:1]}
        assert len(kept) == 2

        (suite / "state.json").write_text("{}")  # As an app would. It starts no run.
        shared.write_text("[{")
        assert eventually(lambda: b"_steps.json:1" in command.printed())
        shared.write_text(json.dumps(second["steps"]))
        assert ran(["b"], ["a", "b", "b"])

        (suite / "new.json").write_text(json.dumps(saving(site, "c")))
        assert ran(["c"], ["a", "b", "b", "c"])
        assert kept <= set(command.family())

        command.process.send_signal(signal.SIGINT)
        assert command.wait().code == 130
        assert not command.leftovers()


def debug(folder, scenario, typed):
    ended = subprocess.run(
        [
            sys.executable,
            "-m",
            "surefoot",
            "run",
            write_suite(folder, [scenario]),
            "--debug",
            "--json",
        ],
        input=typed,
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return ended, json.loads(ended.stdout)["results"][0]


def test_debug_tries_steps_on_the_live_page_and_goes_on_but_cannot_pass(site, tmp_path):
    scenario = saving(site, "a")
    scenario["steps"][0] = {"type": {"into": "Kee", "text": "a"}, "within": 0.3}
    typed = "look\nclik: Save\n[:\nretry\n- type: {into: Key, text: a}\ncontinue\n"

    ended, result = debug(tmp_path, scenario, typed)

    assert [step["status"] for step in result["steps"]] == ["failed", "failed", "done", "done"]
    assert saved(site) == ["a"]
    assert (ended.returncode, result["failedStep"], result["checks"][0]["holds"]) == (1, 1, True)
    for told in ("000.json:1", "- click: Save", 'Did you mean "click"', "not valid YAML"):
        assert told in ended.stderr


def test_debug_with_nobody_at_the_keyboard_ends_the_run(site, tmp_path):
    scenario = saving(site, "a")
    scenario["steps"][0] = {"click": "Missing", "within": 0.3}

    ended, result = debug(tmp_path, scenario, "")

    assert [step["status"] for step in result["steps"]] == ["failed", "not_run"]
    assert (ended.returncode, saved(site)) == (1, [])


@pytest.mark.parametrize("options", [("--debug", "--workers", "2"), ("--watch", "--resume")])
def test_options_that_do_not_go_together_are_refused(tmp_path, options):
    ended = run_surefoot("run", tmp_path, *options)

    assert (ended.returncode, "cannot go with" in ended.stderr) == (2, True)
