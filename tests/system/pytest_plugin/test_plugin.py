import json
import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest

from tests.support.scenario_files import Files
from tests.support.suite_command import closed_port

FORM = """<input aria-label="Name">
<button onclick="post('/api/save' + location.search, {name: $('input').value})
  .then(() => $('p').append('Saved'))">Save</button><p></p>"""
SAVE = """\
url: ${BASE}/${QUERY:-}
steps:
  - type: {into: Name, text: "${who}"}
  - click: Save
    expect: {visible: Saved}
verify:
  - {http: /api/state, json: {name: "${who}"}, within: 200ms}
"""


@pytest.fixture
def project(tmp_path, site):
    site.page(FORM)
    files = Files(tmp_path)
    files.write(
        "conftest.py",
        f"""\
        import pytest

        @pytest.fixture
        def surefoot_vars():
            return {{"BASE": "{site.url}", "who": "Ann"}}
        """,
    )
    return files


def run_pytest(files, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-rA", "--strict-markers", *arguments]
    command += [f"--basetemp={files.folder / '.temp'}", "--surefoot-out=out"]
    done = subprocess.run(command, cwd=files.folder, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


def stored(files):
    return json.loads((files.folder / "out/report.json").read_text())["results"]


def test_files_are_tests_and_a_failure_links_to_its_trace(project, site):
    project.write("people.csv", "person\nBo\nCy\n")
    each = SAVE.replace("who", "person").replace(
        "verify:", "  - wait: {looks_like: a.png}\nverify:"
    )
    project.write("a.surefoot.yaml", each + "each_row: people.csv")
    project.write("lost.surefoot.yaml", SAVE + "vars: {QUERY: '?lose=1'}")
    project.write("slow.surefoot.yml", SAVE + "tags: [nightly]")
    project.write("typo.surefoot.yaml", SAVE.replace("click", "clik"))
    project.write("other.yaml", SAVE)

    options = ("--junitxml=junit.xml", "--surefoot-update-baseline")
    output = run_pytest(project, "-m", "surefoot", "-k", "not nightly", *options)

    assert "2 failed, 2 passed, 1 deselected" in output
    assert "PASSED a.surefoot.yaml::a[row2]" in output
    assert (project.folder / "a.png").exists()
    assert 'typo.surefoot.yaml:4: unknown key "clik"' in output
    assert 'Seen: name is "Cy", not "Ann"' in output
    assert [write["name"] for write in site.sent_to("/api/save")] == ["Bo", "Cy", "Ann"]
    page = Path(urlsplit(output.split("Trace: ")[1].split()[0]).path)
    assert [result["verdict"] for result in stored(project)] == ["passed", "passed", "failed"]
    assert page.samefile(project.folder / "out" / stored(project)[2]["trace"] / "index.html")
    linked = ElementTree.parse(project.folder / "junit.xml").find(".//*[@name='lost']//property")
    assert linked.attrib == {"name": "surefoot_trace", "value": str(page.parent)}


def test_the_fixture_shares_one_browser_beside_a_blocking_playwright(project, site):
    project.write("e2e/save.yaml", SAVE)
    project.write(
        "e2e/test_it.py",
        """\
        import psutil, pytest
        from playwright.sync_api import sync_playwright

        browsers = []

        @pytest.fixture
        def blocking_playwright():
            with sync_playwright() as playwright:
                yield playwright

        def note_browser():
            children = psutil.Process().children()
            browsers.append({it.pid for child in children for it in child.children()})

        def test_a_run(surefoot, blocking_playwright):
            assert surefoot.run("save.yaml").passed
            note_browser()

        def test_a_verdict_that_is_not_asserted(surefoot):
            surefoot.run("save.yaml", vars={"QUERY": "?lose=1", "who": "Bo"})

        def test_an_expected_failure(surefoot):
            result = surefoot.run("save.yaml", vars={"QUERY": "?lose=1", "who": "Bo"}, check=False)
            assert result.verdict == "failed"

        def test_a_session(surefoot):
            with surefoot.session({"url": "${BASE}", "verify": [lambda: True]}) as ui:
                ui.click("Send", within=0.1)

        def test_an_assert_inside_a_session(surefoot):
            with surefoot.session({"url": "${BASE}", "verify": [lambda: True]}) as ui:
                assert ui.read("Name") == "Ed"

        @pytest.mark.asyncio
        async def test_async(surefoot):
            assert (await surefoot.arun("save.yaml")).passed
            note_browser()
            assert browsers[0] and browsers[0] == browsers[1]
        """,
    )

    manual = (Path(__file__).parents[3] / "docs/pytest.md").read_text(encoding="utf-8")
    project.write("e2e/test_manual.py", re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[-1])

    output = run_pytest(project, "--surefoot-var", "who=Di")

    assert "3 failed, 5 passed" in output
    assert "FAILED e2e/test_it.py::test_a_verdict_that_is_not_asserted" in output
    failures = [stored(project)[at] for at in (1, 3, 4)]
    assert all(f"{result['trace']}index.html" in output for result in failures)
    assert "Already held" in output
    assert len(stored(project)) == 8
    names = [write["name"] for write in site.sent_to("/api/save")]
    assert names == ["Di", "Bo", "Bo", "Di", "Bo", "Cy"]


def test_xdist_workers_share_one_server_and_one_sign_in(project):
    port = closed_port()
    project.write(
        "pyproject.toml",
        f"""\
        [tool.surefoot]
        serve = {{ command = ["{sys.executable}", "app.py"], port = {port} }}
        """,
    )
    project.write(
        "app.py",
        f"""\
        from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
        open("starts", "a").write("x")
        ThreadingHTTPServer(("127.0.0.1", {port}), SimpleHTTPRequestHandler).serve_forever()
        """,
    )
    project.write(
        "index.html",
        """<button onclick="document.cookie = 'user=ann'; location.reload()">Sign in</button>
        <p id="who"></p><script>who.append(document.cookie)</script>""",
    )
    common = f"url: 127.0.0.1:{port}\nverify: [reload: {{visible: user=ann}}]\n"
    signs_in = "steps: [{click: Sign in, expect: {visible: user=ann}}]\nsave_sign_in: .auth/a.json"
    project.write("z-sign-in.surefoot.yaml", common + signs_in)
    for name in "abc":
        project.write(
            f"{name}.surefoot.yaml", common + "steps: [pause: 0]\nsign_in_from: .auth/a.json"
        )

    renews = project.folder / "a.surefoot.yaml"
    renews.write_text(renews.read_text() + "\nsave_sign_in: .auth/a.json")

    output = run_pytest(project, "-n", "2")

    assert "4 passed in" in output
    assert sorted(result["name"] for result in stored(project)) == ["a", "b", "c", "z-sign-in"]
    assert (project.folder / "starts").read_text() == "x"
    with socket.socket() as client:
        assert client.connect_ex(("127.0.0.1", port))


def test_workers_whose_sign_ins_wait_for_each_other_fail_and_do_not_hang(project):
    slow_loading = """
import time
from surefoot.scenarios.plans import Plan

load = Plan.load
Plan.load = lambda *given: time.sleep(0.3) or load(*given)
"""
    conftest = project.folder / "conftest.py"
    conftest.write_text(conftest.read_text() + slow_loading)
    for own, other in ("ab", "ba"):
        project.write(f"{own}.surefoot.yaml", f"{SAVE}save_sign_in: {own}\nsign_in_from: {other}")

    output = run_pytest(project, "-n", "2", "--timeout=60")

    assert ("2 failed in" in output, "Timeout" in output) == (True, False)
    assert "wait for each other's sign-in" in output


def test_a_project_that_does_not_use_it_pays_nothing(tmp_path):
    files = Files(tmp_path)
    files.write(
        "test_plain.py",
        """\
        import sys

        def test_nothing_heavy_is_loaded():
            assert "surefoot.pytest_plugin" in sys.modules
            assert not {"playwright", "pydantic", "typer", "ruamel.yaml"} & set(sys.modules)
        """,
    )
    assert "1 passed" in run_pytest(files)
    assert not (tmp_path / "out").exists()
