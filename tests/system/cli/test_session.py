"""The life of a shell's session. Its steps are those of an MCP session, and are tested there."""

import os
import re
import signal
import stat
import tempfile
from pathlib import Path

import pytest

from surefoot.scenarios.loader import load
from surefoot.scenarios.yaml_syntax import parse_yaml
from tests.support.command_line import imports_of, run_surefoot
from tests.support.site import eventually

PAGE = """<button onclick="post('/api/save?lose=1', {saved: true})">Save</button>"""


@pytest.fixture
def private(monkeypatch):
    """The folder of the sockets. One under pytest's may be too long for them."""
    with tempfile.TemporaryDirectory() as parent:
        monkeypatch.setenv("XDG_RUNTIME_DIR", parent)
        yield Path(parent, f"surefoot-{os.getuid()}")


@pytest.fixture
def session(tmp_path, private):
    return lambda *arguments, cwd=tmp_path: run_surefoot("session", *arguments, cwd=cwd)


def test_a_session_belongs_to_one_folder_and_exits_as_run_does(site, session, private, tmp_path):
    (tmp_path / "good.yaml").write_text("- {http: /api/state, json: {saved: true}, within: 0.1}")
    (tmp_path / "bad.yaml").write_text("- http: /api/state\n  jsno: 1")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    url = site.page(PAGE)

    opened = session("open", url, "--verify", "good.yaml", "--idle", 60)
    refused = session("open", url, "--verify", "bad.yaml")
    apart = session("act", "click: Save", cwd=elsewhere)
    wrong = session("act", "clack: Save")
    acted, loaded = imports_of("session", "act", "- click: Save", cwd=tmp_path)
    looked = session("look", "--screenshot", "screen.png")
    finished = session("finish", "--save", "kept.yaml")
    late = session("finish")

    ended = (opened, refused, apart, wrong, acted, looked, finished, late)
    assert [it.returncode for it in ended] == [0, 2, 2, 2, 0, 0, 1, 2]
    assert "bad.yaml:2" in refused.stderr
    assert not loaded & {"typer", "pydantic", "asyncio"}
    assert "Save" in looked.stdout
    assert (tmp_path / "screen.png").stat().st_size
    assert (finished.stdout[:6], len(site.writes)) == ("FAILED", 1)
    assert not (tmp_path / "kept.yaml").exists()
    assert stat.S_IMODE(private.stat().st_mode) == 0o700


def test_a_killed_session_is_told_and_an_idle_one_ends(site, session, private, tmp_path):
    url = site.page(PAGE)
    assert session("open", url, "--idle", 60).returncode == 0
    os.kill(int(next(private.glob("*.lock")).read_text()), signal.SIGKILL)

    assert eventually(lambda: "was killed" in session("act", "click: Save").stderr)
    assert session("open", url, "--idle", 60).returncode == 0
    assert session("open", url, "--idle", 1).returncode == 0
    assert eventually(lambda: len(list(tmp_path.glob("traces/*/index.html"))) == 2, 20)
    assert "No session is open" in session("act", "click: Save").stderr
    assert site.writes == []


def test_a_folder_that_others_can_enter_is_not_used(session, private):
    private.mkdir()
    private.chmod(0o755)

    ended = session("act", "click: Save")

    assert (ended.returncode, "mode 700" in ended.stderr) == (3, True)


def test_the_examples_of_the_skill_load(call_main):
    code, skill, _ = call_main("skill")
    steps = [parse_yaml(step) for step in re.findall(r"act '(.*?)'", skill)]
    [checks] = re.findall(r"```yaml\n(.*?)```", skill, re.DOTALL)

    scenario = load({"url": "http://localhost/", "steps": steps, "verify": parse_yaml(checks)})

    assert (code, skill.startswith("---\nname: surefoot\n"), len(scenario.steps)) == (0, True, 3)
