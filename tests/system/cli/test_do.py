import json
import os
import subprocess
import sys

import pytest

from tests.support.messages_api import calls, say, serving_messages
from tests.support.model_pages import click, profile


@pytest.fixture
def api(monkeypatch):
    with serving_messages(monkeypatch) as served:
        yield served


@pytest.fixture
def surefoot_do(site, tmp_path):
    site.page(profile())
    checks = tmp_path / "checks.yaml"
    checks.write_text(json.dumps([{**site.stored(dark=True), "within": 0.3}]))

    def run(*, key=True):
        kept = {k: v for k, v in os.environ.items() if key or not k.startswith("ANTHROPIC_")}
        command = ["do", "Go dark", "--url", site.url, "--verify", checks, "--json"]
        return subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "surefoot", *command],
            env={**kept, "ANTHROPIC_CONFIG_DIR": str(tmp_path / "none")},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    return run


def test_the_checks_decide_and_a_second_run_does_not_even_load_the_sdk(site, api, surefoot_do):
    api.script(calls(click(2), click(3)))

    first = surefoot_do()
    site.state.clear()
    second = surefoot_do(key=False)

    assert (first.returncode, second.returncode, len(api.requests)) == (0, 0, 2)
    assert json.loads(second.stdout)["results"][0]["name"] == "Go dark"
    assert " anthropic\n" in first.stderr
    assert " anthropic\n" not in second.stderr


def test_a_claim_of_success_fails_though_the_checks_held_all_along(site, api, surefoot_do):
    site.state["dark"] = True
    api.script(say("It passed."))

    assert surefoot_do().returncode == 1


def test_a_missing_key_exits_2_before_anything_runs(surefoot_do, tmp_path):
    done = surefoot_do(key=False)

    assert (done.returncode, "ANTHROPIC_API_KEY" in done.stderr) == (2, True)
    assert not (tmp_path / "traces").exists()
