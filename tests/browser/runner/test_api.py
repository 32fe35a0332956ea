"""The public Python API: blocking and async, whole and by hand, in any browser."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

import surefoot
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.browser.install import find_chromium
from tests.support.site import eventually
from tests.support.suite_command import closed_port

PAGE = """<label><input type=checkbox id=d>Dark mode</label><label>Name <input id=n></label>
    <p data-testid=code>A7</p><p id=m></p><button onclick="post('/api/save',
    {dark: d.checked, name: n.value}).then(() => m.textContent = 'Saved')">Save</button>"""
STEPS = [{"turn_on": "Dark mode"}, {"click": "Save", "expect": {"visible": "Saved"}}]


@pytest.fixture
def opening(site):
    return {"url": site.page(PAGE), "verify": [{**site.stored(dark=True), "within": "500ms"}]}


def stored_verdict(out):
    return json.loads((out / "report.json").read_text())["results"][0]["verdict"]


def test_a_run_gives_a_frozen_result_and_stores_its_report(opening, tmp_path):
    result = surefoot.run({**opening, "steps": STEPS}, out=tmp_path)

    assert (result.verdict, result.checks[0].held_before) == ("passed", False)
    assert Path(result.trace, "index.html").is_file()
    assert stored_verdict(tmp_path) == "passed"
    with pytest.raises(ValueError, match="frozen"):
        result.verdict = "failed"


def test_a_check_that_already_held_is_flagged_and_can_be_a_failure(site, opening, tmp_path):
    site.state["dark"] = True

    def run(**more):
        verify = [{**site.stored(dark=True), **more}]
        return surefoot.run({**opening, "steps": STEPS, "verify": verify}, out=tmp_path)

    assert (run().verdict, run().checks[0].held_before) == ("passed", True)
    assert run(must_change=True).reason_code == "check_unchanged"


def test_no_server_is_an_error_with_the_fix(site, opening, tmp_path):
    site.close()

    result = surefoot.run({**opening, "steps": STEPS}, out=tmp_path)

    assert (result.verdict, [step.status for step in result.steps]) == ("error", ["not_run"] * 2)
    assert "Start the server" in result.reason


def test_a_server_that_does_not_start_is_a_result_and_replaces_an_earlier_pass(opening, tmp_path):
    assert surefoot.run({**opening, "steps": STEPS}, out=tmp_path).passed
    serve = {"command": [sys.executable, "-c", "exit(4)"], "port": closed_port()}

    result = surefoot.run({**opening, "steps": STEPS, "serve": serve}, out=tmp_path)

    assert (result.reason_code, "exited with 4" in result.reason) == ("cannot_run", True)
    assert stored_verdict(tmp_path) == "error"


def test_a_report_that_cannot_be_written_does_not_cost_the_result(opening, tmp_path):
    block = ["mkdir", str(tmp_path / "report.json")]

    result = surefoot.run({**opening, "steps": STEPS, "setup": [block]}, out=tmp_path)

    assert (result.verdict, "report.json could not be written" in result.advice) == ("passed", True)


def test_a_table_is_refused_with_the_ways_to_run_it(opening):
    with pytest.raises(surefoot.InputError, match=r"`surefoot run`.*pytest.*`vars`"):
        surefoot.run({**opening, "steps": STEPS, "each_row": "people.csv"})


def test_a_forked_process_runs_scenarios_too(opening, tmp_path):
    script = f"""
import multiprocessing, surefoot
def verdict(out):
    return surefoot.run({ {**opening, "steps": STEPS} }, out=out).verdict
verdict("parent")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(verdict, ["child"]).get(40))
"""

    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)

    assert said == "passed\n"
    assert list(tmp_path.glob("child/*/frames/*"))


def test_threads_that_make_the_first_call_together_all_get_a_result(opening, tmp_path):
    script = f"""
import concurrent.futures, sys, threading, surefoot
sys.setswitchinterval(1e-6)
together, run = threading.Barrier(3), surefoot.run
def verdict(out):
    together.wait()
    return run({ {**opening, "steps": STEPS} }, out=out).verdict
with concurrent.futures.ThreadPoolExecutor(3) as pool:
    print(*pool.map(verdict, "abc"))
print(sum(thread.name == "surefoot" for thread in threading.enumerate()))
"""

    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)

    assert said == "passed passed passed\n1\n"


def test_a_setup_command_that_fails_stops_the_run(site, opening, tmp_path):
    setup = [[sys.executable, "-c", "exit('no database')"]]

    result = surefoot.run({**opening, "steps": STEPS, "setup": setup}, out=tmp_path)

    assert (result.verdict, "no database" in result.reason, site.writes) == ("error", True, [])


def test_a_session_reads_like_a_scenario(site, tmp_path):
    def stored():
        return site.state == {"dark": True, "name": "A7"}

    with surefoot.session({"url": site.page(PAGE), "verify": [stored]}, out=tmp_path) as ui:
        ui.turn_on("Dark mode")
        ui.type(ui.read({"test_id": "code"}), into="Name")
        ui.click("Save", expect={"visible": "Saved"})

    assert (ui.result.verdict, len(ui.result.steps)) == ("passed", 4)


def test_a_session_cannot_end_quietly_on_a_false_check(opening, tmp_path):
    with (
        pytest.raises(surefoot.NotPassedError) as caught,
        surefoot.session(opening, out=tmp_path) as ui,
    ):
        ui.click("Save")

    assert caught.value.result.reason_code == "check_false"


def test_no_step_of_a_session_runs_after_one_that_failed(site, opening, tmp_path):
    def carry_on():
        with surefoot.session(opening, out=tmp_path) as ui:
            with pytest.raises(surefoot.NotPassedError):
                ui.click("Missing", within="100ms")
            with pytest.raises(surefoot.NotPassedError):
                ui.click("Save")

    with pytest.raises(surefoot.NotPassedError):
        carry_on()
    assert site.writes == []


def test_a_session_that_an_exception_ends_is_not_stored_as_passed(site, opening, tmp_path):
    site.state["dark"] = True

    with pytest.raises(KeyError), surefoot.session(opening, out=tmp_path) as ui:  # noqa: PT012
        ui.click("Dark mode")
        raise KeyError

    assert (stored_verdict(tmp_path), ui.result.reason_code) == ("error", "interrupted")


def test_an_earlier_steps_write_does_not_confirm_a_step_by_hand(opening, tmp_path):
    with (
        pytest.raises(surefoot.NotPassedError),
        surefoot.session({**opening, "steps": STEPS}, out=tmp_path) as ui,
    ):
        ui.click("Save", expect={"visible": "Published"}, within="200ms")

    assert (ui.result.steps[-1].status, stored_verdict(tmp_path)) == ("unconfirmed", "failed")


async def test_a_step_that_waited_behind_a_failed_one_is_not_sent(site, opening, tmp_path):
    async with surefoot.asession(opening, out=tmp_path) as ui:
        steps = ui.click("Missing", within="100ms"), ui.click("Save")
        raised = await asyncio.gather(*steps, return_exceptions=True)
        await ui.finish()

    assert ([type(it) for it in raised], site.writes) == ([surefoot.NotPassedError] * 2, [])


def test_a_session_that_was_not_entered_says_so(opening):
    with pytest.raises(RuntimeError, match="`with` block"):
        surefoot.session(opening).click("Save")


async def test_the_blocking_api_works_inside_a_running_loop_as_in_a_notebook(opening, tmp_path):
    assert asyncio.get_running_loop()
    assert surefoot.run({**opening, "steps": STEPS}, out=tmp_path).passed


async def test_runs_go_on_in_the_users_page_and_leave_it_open(site, opening, tmp_path):
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page()
        await page.goto(opening.pop("url"))
        await page.get_by_label("Name").fill("Typed before")

        first = await surefoot.arun({**opening, "steps": STEPS}, page=page, out=tmp_path)
        async with surefoot.asession(opening, page=page, out=tmp_path) as ui:
            await ui.type("Typed after", into="Name")
            await ui.click("Save")
        await page.get_by_label("Dark mode").uncheck(timeout=5000)

    assert (first.verdict, ui.result.verdict) == ("passed", "passed")
    assert [data["name"] for data in site.sent_to("/api/save")] == ["Typed before", "Typed after"]


async def test_a_run_attaches_to_a_running_chromium_and_leaves_it_running(opening, tmp_path):
    async with async_playwright() as playwright:
        profile = tmp_path / "profile"
        users = await playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(playwright), args=["--remote-debugging-port=0"]
        )
        port_file = profile / "DevToolsActivePort"
        assert eventually(port_file.exists)
        address = f"http://127.0.0.1:{port_file.read_text().split()[0]}"

        result = await surefoot.arun(
            {**opening, "steps": STEPS}, attach=address, out=tmp_path / "o"
        )

        assert result.verdict == "passed", result.reason
        assert await users.pages[0].evaluate("1 + 1") == 2
        await users.close()
