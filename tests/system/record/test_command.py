import asyncio
import contextlib
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest
from playwright.async_api import async_playwright

import surefoot
from surefoot.core.geometry import Point, Size
from surefoot.core.keys import parse_chord
from surefoot.tools.browser.install import find_chromium
from surefoot.tools.desktop.processes import Processes
from surefoot.tools.desktop.x11 import X11Screen
from tests.support.drafts import confirmed
from tests.support.site import eventually
from tests.support.suite_command import alive

COMMAND = [sys.executable, "-m", "surefoot", "record"]


def big_switch(state):
    return f"""<label style="display: block; height: 95vh"><input type=checkbox
        {"checked" * state.get("on", False)}
        onchange="post('/api/set', {{on: checked}})"> Lights</label>
        <script>
        requestAnimationFrame(() => requestAnimationFrame(() => post('/api/drawn')))</script>"""


@contextlib.contextmanager
def recording(*arguments, folder, env=None):
    command, pipe = [*COMMAND, *arguments], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, env=env, stderr=pipe, text=True) as process:
        try:
            assert process.stderr.readline().startswith("Recording to recording.yaml")
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
async def test_an_attached_recording_survives_its_ending_and_spares_other_tabs(
    site, tmp_path, ending
):
    file, profile = tmp_path / "recording.yaml", tmp_path / "profile"
    async with async_playwright() as playwright:
        users = await playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(playwright), args=["--remote-debugging-port=0"]
        )
        [private] = users.pages
        await private.goto(site.page("<button>Private</button>", "/private"))
        address = f"http://127.0.0.1:{(profile / 'DevToolsActivePort').read_text().split()[0]}"
        opening = asyncio.ensure_future(users.wait_for_event("page", timeout=120_000))
        with contextlib.ExitStack() as stack:
            started = recording(site.page(big_switch), "--attach", address, folder=tmp_path)
            process = await asyncio.to_thread(stack.enter_context, started)
            await private.get_by_text("Private").click()
            await (await opening).get_by_text("Lights").click()
            assert await asyncio.to_thread(eventually, lambda: "Lights" in file.read_text(), 30)
            process.send_signal(ending)
            code = await asyncio.to_thread(process.wait, 30)

        assert await private.evaluate("1 + 1") == 2
        await users.close()
    assert code == (0 if ending == signal.SIGINT else -signal.SIGKILL)
    assert "steps:\n  - turn_on: Lights\n\n" in file.read_text()


async def test_a_headed_recording_ends_with_its_window_and_replays(site, tmp_path):
    desktop, screen = Processes(), X11Screen()
    try:
        display = await desktop.start_server(Size(1400, 1000))
        await screen.connect(display, desktop.authority)
        env = {**os.environ, "DISPLAY": display, "XAUTHORITY": str(desktop.authority)}
        with recording(site.page(big_switch), folder=tmp_path, env=env) as process:
            family = psutil.Process(process.pid).children(recursive=True)
            assert eventually(lambda: site.sent_to("/api/drawn"), 60)
            await asyncio.sleep(1)
            await screen.move(Point(600, 500))
            await screen.button("left", down=True)
            await screen.button("left", down=False)
            assert eventually(lambda: site.state.get("on"), 30)
            await screen.press(parse_chord("Control+w"))
            code, said = process.wait(60), process.stderr.read()
    finally:
        await screen.close()
        desktop.stop()

    assert (code, said.partition("\n")[0]) == (0, "Wrote 1 step to recording.yaml.")
    assert eventually(lambda: not alive(family))
    file = tmp_path / "recording.yaml"
    file.write_text(confirmed(file.read_text()))
    site.state.clear()
    assert (await surefoot.arun(file, out=tmp_path / "out")).passed


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["{site}", "--out", "mine.yaml"], 2, "mine.yaml exists"),
        (["not a url"], 2, "http://"),
        (["http://ann:plum@{host}/"], 2, "Leave the user and password out"),
        (["{site}", "--attach", "{nowhere}"], 3, "No Chromium answers"),
    ],
)
def test_a_recording_that_cannot_start_leaves_the_folder_as_it_was(
    site, tmp_path, arguments, code, cause
):
    (tmp_path / "mine.yaml").write_text("mine")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        places = {"site": site.url, "host": f"127.0.0.1:{site.port}", "nowhere": nowhere}
        command = [*COMMAND, *(argument.format(**places) for argument in arguments)]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    assert (ended.returncode, ended.stdout) == (code, "")
    assert cause in ended.stderr
    assert "plum" not in ended.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"mine.yaml": "mine"}
