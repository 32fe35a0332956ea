"""Real programs on X servers that these tests start."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import surefoot
from surefoot.core.geometry import Size
from surefoot.tools.desktop.processes import Processes
from tests.support.desktop_programs import mousepad
from tests.support.site import eventually

SCENARIOS = Path(__file__).parents[4] / "scenarios" / "desktop"


@pytest.fixture
def started(monkeypatch, tmp_path):
    """Lists the live processes that this test's runs have started."""
    monkeypatch.setenv("STARTED_BY_TEST", str(tmp_path))
    monkeypatch.delenv("DISPLAY", raising=False)

    def names():
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                variables = process.environ()
                mine = variables.get("STARTED_BY_TEST") == str(tmp_path)
                found += [process.name()] if mine and "SUREFOOT_DESKTOP" in variables else []
        return found

    return names


@pytest.fixture
def server():
    """A display that is there before the run."""
    processes = Processes()
    try:
        yield asyncio.run(processes.start_server(Size(700, 500))), processes
    finally:
        processes.stop()


def run(tmp_path, **scenario):
    scenario = {"steps": [{"press": "a"}], "verify": [{"file": str(tmp_path / "x")}], **scenario}
    return surefoot.run(scenario, out=tmp_path / "out")


@pytest.mark.parametrize("program", ["mousepad", "galculator", "featherpad"])
def test_an_unmodified_program_is_driven_to_its_stored_files(program, tmp_path, started):
    scenario = SCENARIOS / f"{program}.yaml"

    result = surefoot.run(scenario, vars={"DIR": str(tmp_path)}, out=tmp_path / "out")

    assert result.passed, result.reason
    assert [check.held_before for check in result.checks] == [False] * len(result.checks)
    assert started() == []


def test_the_wheel_a_drag_and_more_letters_than_spare_keys_work_at_double_density(tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("".join(f"filler {n}\n" for n in range(30)) + "apple\nbanana\ncherry\n")
    letters = "天地玄黄宇宙洪荒日月盈昃辰宿列张寒来暑往秋收冬藏闰余成岁 Привет"

    result = run(
        tmp_path,
        app=mousepad(tmp_path, note),
        viewport="560x400",
        scale=2,
        steps=[
            {"scroll": "cherry", "within": "30s"},
            {"drag": {"from": "apple", "to": "cherry"}},
            {"press": "Delete", "expect": {"gone": "banana"}},
            {"press": "Control+s", "expect": {"not": {"title": "*"}}},
            {"press": "Control+a"},
            {"press": "Control+c"},
            {"type": {"text": letters}},
            {"press": "Control+End"},
            {"press": "Control+v"},
            {"press": "Control+s"},
        ],
        verify=[{"file": str(note), "contains": letters + "filler"}],
    )

    assert result.passed, result.reason
    assert "banana" not in note.read_text()


def test_a_named_display_is_used_and_left_running(tmp_path, server, monkeypatch):
    name, processes = server
    monkeypatch.setenv("XAUTHORITY", str(processes.authority))
    (note := tmp_path / "note.txt").write_text("old words")
    program = processes.start_program(mousepad(tmp_path, note), tmp_path, name, 1)

    result = run(
        tmp_path,
        display=name,
        steps=[
            {"wait": {"visible": "old words"}, "within": "60s"},
            {"type": {"text": "new words"}},
            {"press": "Control+s"},
        ],
        verify=[{"file": str(note), "contains": "new words"}],
    )

    assert result.passed, result.reason
    assert program.poll() is None


def test_a_private_display_lets_nobody_in_without_its_key(tmp_path, server, monkeypatch):
    monkeypatch.setenv("XAUTHORITY", str(tmp_path / "no-key"))

    result = run(tmp_path, display=server[0])

    assert result.verdict == "error"
    assert f"`Xvfb {server[0]}`" in result.reason


@pytest.mark.parametrize("when", ["before the run", "as the program starts"])
def test_a_frozen_server_ends_the_run_and_lets_its_process_exit(tmp_path, server, when):
    name, processes = server
    xvfb = next(child for child in psutil.Process().children() if child.name() == "Xvfb")
    scenario = {"display": name, "steps": [], "verify": [{"file": "x"}]}
    if when == "before the run":
        xvfb.suspend()
    else:
        scenario["app"] = ["sh", "-c", f"kill -STOP {xvfb.pid}; sleep 600"]
    program = f"""import surefoot
from surefoot.tools.desktop import opening, x11
opening.WINDOW_SECONDS = x11.CONNECT_SECONDS = 1
print(surefoot.run({scenario!r}).verdict)"""
    environment = {**os.environ, "XAUTHORITY": str(processes.authority)}

    try:
        said = subprocess.check_output(
            [sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True, timeout=60
        )
    finally:
        xvfb.resume()

    assert said == "error\n"


def test_the_users_own_display_is_not_given_to_the_program(tmp_path, server, monkeypatch):
    monkeypatch.setenv("DISPLAY", server[0])

    result = run(tmp_path, app=["sh", "-c", 'echo "on $DISPLAY"; exit 4'])

    assert "exited with status 4 before it showed a window: on :" in result.reason
    assert f"on {server[0]}." not in result.reason


def test_a_child_that_detaches_itself_is_stopped_too(tmp_path, started):
    result = run(tmp_path, app=["sh", "-c", "setsid sleep 600 & sleep 0.2; exit 1"])

    assert result.verdict == "error"
    assert started() == []


def test_a_killed_run_leaves_no_server_no_bus_and_no_frozen_program(tmp_path, started):
    scenario = {"app": mousepad(tmp_path), "steps": [{"pause": "2m"}], "verify": [{"file": "x"}]}
    program = f"import surefoot; surefoot.run({scenario!r})"
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, env=environment) as owner:
        try:
            assert eventually(lambda: "mousepad" in started(), 90)
            children = psutil.Process(owner.pid).children()
            next(it for it in children if it.name() == "mousepad").suspend()
            assert {"dbus-daemon", "at-spi2-registryd"} <= set(started())
        finally:
            owner.kill()

    assert eventually(lambda: not started(), 30), started()


def test_an_argument_that_no_program_can_take_is_named(tmp_path):
    assert "has a NUL character" in run(tmp_path, app=["sh", "a\0b"]).reason


def test_a_missing_program_or_server_is_named_with_the_command_that_installs_it(
    tmp_path, monkeypatch
):
    no_program = run(tmp_path, app=["no-such-editor"])
    shell = shutil.which("sh")
    monkeypatch.setenv("PATH", str(tmp_path))
    no_server = run(tmp_path, app=[shell])

    assert (no_program.verdict, no_server.verdict) == ("error", "error")
    assert "`apt-get install no-such-editor`" in no_program.reason
    assert "`apt-get install xvfb`" in no_server.reason
