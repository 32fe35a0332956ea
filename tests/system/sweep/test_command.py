import json
import subprocess
import sys

import psutil

from tests.support.pages import Reply
from tests.support.site import eventually
from tests.support.suite_command import alive

COMMAND = [sys.executable, "-m", "surefoot", "sweep"]


def surefoot(*arguments, cwd):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, check=False)


def test_the_exit_code_stdout_and_stored_report_agree(site, tmp_path):
    site["/"] = '<a href="/old">Old</a>'

    done = surefoot(site.url, "--discover", "--json", cwd=tmp_path)

    report = json.loads(done.stdout)
    (stored,) = tmp_path.glob("traces/*/report.json")
    assert (done.returncode, report["format"], report["total"], report["failed"]) == (1, 1, 2, 1)
    assert report == json.loads(stored.read_text())
    assert (stored.parent / report["results"][0]["views"][0]["screenshot"]).is_file()
    assert "linked from /" in done.stderr


def test_sigterm_ends_a_sweep_and_its_browser(site, tmp_path):
    site["/"] = Reply(delay=600)
    with subprocess.Popen([*COMMAND, site.url, "--timeout", "60"], cwd=tmp_path) as process:
        assert eventually(lambda: site.asked, 60)
        family = psutil.Process(process.pid).children(recursive=True)
        process.terminate()

    assert process.returncode == 130
    assert eventually(lambda: not alive(family))


def test_the_selftest_judges_without_a_browser_or_an_image_library(tmp_path):
    done = surefoot("--selftest", "--json", cwd=tmp_path)

    shown = json.loads(done.stdout)
    assert (done.returncode, shown["imported"]) == (0, {"Playwright": False, "Pillow": False})
    assert {case["got"] for case in shown["cases"]} > {
        "passed",
        "failed: overflow",
        "error: status",
    }


def test_no_module_of_the_checks_loads_a_heavy_library():
    code = """
import importlib, pkgutil, sys, surefoot.checks as checks
for module in pkgutil.walk_packages(checks.__path__, "surefoot.checks."):
    importlib.import_module(module.name)
print(sorted({"playwright", "PIL", "numpy", "anthropic"} & set(sys.modules)))"""

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_bad_url_exits_2_and_writes_nothing(tmp_path):
    done = surefoot("localhost:3000", cwd=tmp_path)

    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "http://" in done.stderr
    assert "Traceback" not in done.stderr
