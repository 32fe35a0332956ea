"""Each fault is done to a real suite, in which a healthy scenario follows it."""

import os
import signal
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from surefoot.traces.store import read_run
from tests.support.command_line import run_surefoot
from tests.support.site import Site, eventually
from tests.support.suite_command import (
    Command,
    held,
    holding,
    run_to_end,
    saved,
    saving,
    write_suite,
)

WITHIN = 2
BOUND = 25
"""Far above the promise, for a loaded machine, and far below any of Playwright's own limits."""

RENDERER, BROWSER, DRIVER = "--type=renderer", "--surefoot-launch", "run-driver"
HARM = {
    "crashed page": (RENDERER, signal.SIGKILL, "the page crashed"),
    "killed browser": (BROWSER, signal.SIGKILL, "closed or killed"),
    "killed driver": (DRIVER, signal.SIGKILL, "closed or killed"),
    "frozen browser": (BROWSER, signal.SIGSTOP, "stopped answering"),
    "frozen driver": (DRIVER, signal.SIGSTOP, "stopped answering"),
}
NEVER = "?delay=600"
PAGES = {
    "hung page": ("""<button onclick="for (;;);">Go</button>""", "error", "stopped answering"),
    "open dialog": ("""<button onclick="alert('Sure?')">Go</button>""", "failed", "Sure?"),
    "endless dialogs": ("""<button onclick="for (;;) alert('Hi')">Go</button>""", None, "step 1"),
    "unanswered form": (
        f"""<form method="post" action="/api/form{NEVER}"><button>Go</button></form>""",
        "failed",
        "unconfirmed",
    ),
    "unanswered fetch": (
        f"""<button onclick="post('/api/fetch{NEVER}')">Go</button>""",
        "failed",
        "unconfirmed",
    ),
}


def faulty_scenarios(site):
    for name, (_, number, _) in HARM.items():
        yield holding(site, name, within=WITHIN if number == signal.SIGSTOP else 120)
    for at, (name, (body, _, _)) in enumerate(PAGES.items()):
        yield {
            "name": name,
            "url": site.page(body, f"/page-{at}"),
            "steps": [{"click": "Go", "expect": {"visible": "Done"}, "within": WITHIN}],
            "verify": [{**site.stored(done=True), "within": 0.3}],
        }
    yield saving(site, "unanswered first page", url=site.url + "/" + NEVER, within=WITHIN)
    silent = {"http": f"{site.url}/api/state{NEVER}", "within": 1}
    yield saving(site, "unanswered check", verify=[silent])


@pytest.fixture(scope="module")
def ordeal(tmp_path_factory):
    folder, site = tmp_path_factory.mktemp("faults"), Site()
    pairs = ((it, saving(site, f"after {it['name']}")) for it in faulty_scenarios(site))
    write_suite(folder / "suite", [scenario for pair in pairs for scenario in pair])
    with Command(folder, "suite", "--json", "--out", "out") as command:
        for name, (mark, number, _) in HARM.items():
            assert eventually(lambda name=name: name in held(site), 90), name
            for process in command.family(mark):
                process.send_signal(number)
        command.wait(240)
        results = {result["name"]: result for result in command.report["results"]}
        yield SimpleNamespace(command=command, site=site, results=results, out=folder / "out")
    site.close()


def assert_survived(ordeal, name):
    """It ended in time, and the next scenario passed."""
    this, following = (ordeal.results[each] for each in (name, f"after {name}"))
    began = [read_run(ordeal.out / it["trace"]).header.started_at for it in (this, following)]
    assert began[1] - began[0] < BOUND
    assert following["verdict"] == "passed", following["reason"]


@pytest.mark.parametrize("name", HARM)
def test_a_lost_browser_is_an_error_and_its_click_is_not_sent_again(ordeal, name):
    result = ordeal.results[name]

    assert (result["verdict"], result["reasonCode"]) == ("error", "surface_lost")
    assert HARM[name][2] in result["reason"]
    assert [step["status"] for step in result["steps"]] == ["done", "unconfirmed"]
    assert held(ordeal.site).count(name) == 1
    assert_survived(ordeal, name)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_that_blocks_ends_its_own_run_only(ordeal, name):
    result, (_, verdict, words) = ordeal.results[name], PAGES[name]

    assert result["verdict"] in ([verdict] if verdict else ["failed", "error"])
    assert words in result["reason"]
    assert_survived(ordeal, name)


def test_a_write_that_is_never_answered_is_sent_once_and_named(ordeal):
    for kind in ("form", "fetch"):
        assert len(ordeal.site.sent_to(f"/api/{kind}")) == 1
        assert f"/api/{kind}" in ordeal.results[f"unanswered {kind}"]["openWrites"][0]


@pytest.mark.parametrize(
    ("name", "code"),
    [("unanswered first page", "cannot_run"), ("unanswered check", "evidence_unreadable")],
)
def test_a_server_that_never_answers_is_an_error(ordeal, name, code):
    assert (ordeal.results[name]["verdict"], ordeal.results[name]["reasonCode"]) == ("error", code)
    assert_survived(ordeal, name)


def test_after_all_those_faults_nothing_is_left_behind(ordeal):
    assert ordeal.command.code == 1
    assert not ordeal.command.leftovers()


@pytest.mark.parametrize(
    ("mark", "number"), [(BROWSER, signal.SIGSTOP), (DRIVER, signal.SIGKILL)], ids=str
)
def test_a_browser_lost_between_two_scenarios_costs_neither(site, tmp_path, mark, number):
    wait = "import os, time\nopen('waiting', 'w')\nwhile not os.path.exists('go'): time.sleep(0.02)"
    second = saving(site, "second", setup=[[sys.executable, "-c", wait]])
    suite = write_suite(tmp_path / "suite", [saving(site, "first"), second])
    with Command(tmp_path, "suite", "--json") as command:
        assert eventually((suite / "waiting").exists, 60)
        command.family(mark)[0].send_signal(number)
        (suite / "go").touch()

        assert command.wait().code == 0, command.stderr
        assert not command.leftovers()


def three_scenarios(site, folder):
    write_suite(folder / "suite", [saving(site, "a"), holding(site, "b"), saving(site, "c")])


@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_finished_results_and_reports_the_rest(site, tmp_path, send, number):
    three_scenarios(site, tmp_path)
    with Command(tmp_path, "suite", "--json", "--out", "out", "--junit", "junit.xml") as command:
        assert eventually(lambda: held(site), 60)
        assert command.family(BROWSER)
        send(command.process.pid, number)
        send(command.process.pid, number)

        assert command.wait(BOUND).code == 130
        assert not command.leftovers()
    assert command.outcomes == [
        ("a", "passed", None),
        ("b", "error", "interrupted"),
        ("c", "error", "not_started"),
    ]
    assert command.report["results"][1]["steps"][1]["status"] == "unconfirmed"
    assert (tmp_path / "out/report.json").read_text() == command.stdout
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("errors") == "2"
    assert saved(site) == ["a"]


@pytest.mark.parametrize("mark", [DRIVER, BROWSER])
def test_ctrl_c_while_the_browser_starts_leaves_nothing(site, tmp_path, mark):
    write_suite(tmp_path / "suite", [holding(site, "a")])
    with Command(tmp_path, "suite", "--json") as command:
        assert eventually(lambda: command.family(mark), 60)
        os.killpg(command.process.pid, signal.SIGINT)

        assert command.wait(BOUND).code == 130
        assert not command.leftovers()
    assert command.report["results"][0]["verdict"] == "error"


def test_after_sigkill_no_browser_stays_and_the_traces_open(site, tmp_path):
    three_scenarios(site, tmp_path)
    earlier = [tmp_path / "junit.xml", tmp_path / "summary.md"]
    for path in earlier:
        path.write_text("All passed")
    reports = ("--out", "out", "--junit", earlier[0], "--markdown", earlier[1])
    with Command(tmp_path, "suite", *reports) as command:
        assert eventually(lambda: held(site), 60)
        assert command.family(BROWSER)
        command.process.kill()

        assert not command.wait().leftovers()
    assert [path.read_text() for path in earlier] == ["", ""]
    shown = run_surefoot("trace", tmp_path / "out").stdout
    assert "PASSED  a" in shown
    assert "interrupted after step 1" in shown


def test_a_full_disk_changes_no_verdict_and_the_suite_goes_on(site, tmp_path):
    # Only files that are never read back: to read /dev/full is to read zeros without end.
    files = ["b/index.html", "jobs.jsonl", "report.json"]
    fill = [["ln", "-sf", "/dev/full", str(tmp_path / "out" / name)] for name in files]
    scenarios = [saving(site, "a"), saving(site, "b", setup=fill), saving(site, "c")]
    write_suite(tmp_path / "suite", scenarios)

    command = run_to_end(tmp_path, "suite", "--json", "--out", "out", "--junit", "junit.xml")

    assert command.outcomes == [(name, "passed", None) for name in "abc"]
    assert command.code == 3
    assert "report.json could not be written (No space left on device)" in command.stderr
    assert "The trace is incomplete" in command.report["results"][1]["advice"]
    assert read_run(tmp_path / "out/a").result.passed
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("tests") == "3"


def test_output_that_cannot_be_printed_does_not_end_the_suite(site, tmp_path):
    write_suite(tmp_path / "suite", [saving(site, "a"), saving(site, "b")])
    wrapper = ["sh", "-c", 'exec "$@" > /dev/full', "sh"]

    command = run_to_end(tmp_path, "suite", "--out", "out", wrapper=wrapper)

    assert (command.code, saved(site)) == (0, ["a", "b"])
    assert (tmp_path / "out/report.json").is_file()
