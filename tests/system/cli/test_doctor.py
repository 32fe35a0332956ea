import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from surefoot.tools.browser.install import manual_install
from tests.support.command_line import run_surefoot


@pytest.fixture
def no_browser(tmp_path):
    """A machine with no Chromium, whose download server refuses every request."""

    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        yield {
            "PATH": str(tmp_path),
            "SUREFOOT_BROWSER": "",
            "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path),
            "PLAYWRIGHT_DOWNLOAD_HOST": url,
            "PLAYWRIGHT_CHROMIUM_DOWNLOAD_HOST": url,
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        server.shutdown()


def test_a_working_machine_passes_and_the_key_is_not_shown():
    ran = run_surefoot("doctor", "--install", env={"ANTHROPIC_API_KEY": "sk-not-to-be-shown"})

    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "starts and draws" in ran.stdout
    assert "ANTHROPIC_API_KEY is set" in ran.stdout
    assert "sk-not" not in ran.stdout + ran.stderr


def test_each_lack_comes_with_its_fix(no_browser):
    ran = run_surefoot("doctor", env={"ANTHROPIC_API_KEY": "", **no_browser})

    assert ran.returncode == 3
    for fix in (manual_install(), "apt-get install xvfb", "Set ANTHROPIC_API_KEY"):
        assert fix in ran.stdout


def test_a_program_that_is_no_browser_does_not_pass_for_one():
    ran = run_surefoot("doctor", env={"SUREFOOT_BROWSER": "false"})

    assert (ran.returncode, "did not start" in ran.stdout) == (3, True)


@pytest.mark.parametrize("command", [("doctor", "--install"), ("demo",)])
def test_a_failed_download_says_what_to_run_instead(no_browser, command):
    ran = run_surefoot(*command, env=no_browser)

    assert ran.returncode == 3
    assert "could not be downloaded" in ran.stderr
    assert "404" in ran.stderr
    assert manual_install() in ran.stderr
