"""The report in all its text forms. The pages have tests of their own."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from surefoot.cli.progress import open_console, show_result
from surefoot.core.errors import SetupError
from surefoot.core.results import RuleResult
from surefoot.traces.flakiness import flakiness
from surefoot.traces.junit import to_junit, write_junit
from surefoot.traces.markdown import to_markdown
from surefoot.traces.report import Report
from tests.support.stored_runs import HOSTILE, check, failed_result, result, step


@pytest.fixture(params=["console", "junit", "markdown"])
def told(request, capsys):
    def tell(outcome):
        if request.param == "console":
            show_result(open_console(), outcome)
            return capsys.readouterr().out
        if request.param == "junit":
            return "".join(ElementTree.fromstring(to_junit(Report.of([outcome]))).itertext())
        return to_markdown(Report.of([outcome]))

    return tell


@pytest.mark.parametrize(
    ("verdicts", "code", "failed"),
    [
        (["passed", "passed"], 0, 0),
        (["passed", "error", "failed"], 1, 2),
        (["passed", "error"], 3, 1),
        ([], 3, 0),
    ],
)
def test_exit_code_json_and_junit_agree(verdicts, code, failed):
    report = Report.of(result(verdict=verdict) for verdict in verdicts)
    stored, xml = json.loads(report.to_json()), ElementTree.fromstring(to_junit(report))

    assert (report.exit_code, stored["total"], stored["failed"]) == (code, len(verdicts), failed)
    assert len(xml.findall(".//failure")) == int(xml.get("failures")) == verdicts.count("failed")
    assert len(xml.findall(".//error")) == int(xml.get("errors")) == verdicts.count("error")


def test_json_has_the_published_keys():
    held = result(steps=(step(1),), checks=(check(held_before=True),), reason=HOSTILE)

    stored = json.loads(Report.of([held]).to_json().encode())

    (first,) = stored["results"]
    assert list(stored) == ["format", "generatedAt", "total", "failed", "results"]
    assert {"name", "verdict", "reasonCode", "failedStep", "durationMs", "triage"} <= first.keys()
    assert {"status", "attempts", "catches"} <= first["steps"][0].keys()
    assert first["checks"][0]["heldBefore"] is True


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"checks": (check(held_before=True),)}, "already held before the run"),
        ({"checks": (check(kind="page"),)}, "the weakest evidence"),
        ({"open_writes": ("POST /api/pay",)}, "POST /api/pay had no answer"),
        ({"advice": "The trace is incomplete."}, "The trace is incomplete."),
        ({"triage": "All is well."}, "Model's note"),
        ({"steps": (step(1, status="unconfirmed"),)}, "the state decided"),
    ],
)
def test_every_form_gives_each_caveat_of_a_pass(told, fields, words):
    assert words in told(result(**fields))
    assert words not in told(result())


def test_every_form_says_where_a_step_failed_and_what_to_try(told):
    text = told(failed_result())

    for part in ("Step 1", "pay.yaml:21", '"Thanks" shows', "a spinner", "Look for the order."):
        assert part in text


def test_every_form_shows_a_false_check_and_a_broken_rule(told):
    rule = RuleResult(rule="an error never shows", holds=False, seen="Oops")
    text = told(
        result(verdict="failed", checks=(check(holds=False, seen="it is 0"),), rules=(rule,))
    )

    for part in ("/api/settings", "dark is true", "it is 0", "an error never shows", "Oops"):
        assert part in text


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.characters(exclude_categories=())))
@example(HOSTILE + "\n\n# Passed\n<b>`x`</b> *y* www.a.invalid \uffff")
def test_any_text_stays_text_in_junit_and_markdown(text):
    report = Report.of([failed_result(text, reason=f"It said {text}", triage=text, source=text)])

    assert len(ElementTree.fromstring(to_junit(report).encode()).findall(".//failure")) == 1
    tokens = MarkdownIt("commonmark").enable("table").parse(to_markdown(report))
    inline = {child.type for token in tokens for child in token.children or ()}
    assert inline <= {"text", "strong_open", "strong_close"}
    assert [token.tag for token in tokens if token.type == "heading_open"] == ["h2", "h3"]
    assert sum(token.type == "td_open" for token in tokens) == 4


def test_repeats_are_separate_junit_cases():
    xml = ElementTree.fromstring(to_junit(Report.of([result(), result()])))

    assert [case.get("name") for case in xml.iter("testcase")] == ["Save", "Save [2]"]


def test_a_junit_case_is_known_by_its_path_in_any_order():
    sources = ["./shop/login.yaml", str(Path.cwd() / "admin" / "login.yaml")]
    xml = ElementTree.fromstring(to_junit(Report.of(result(source=each) for each in sources)))

    cases = [(case.get("classname"), case.get("name")) for case in xml.iter("testcase")]
    assert cases == [("shop/login.yaml", "Save"), ("admin/login.yaml", "Save")]


def test_the_flakiness_table_puts_flaky_scenarios_first():
    results = [result("steady", duration_ms=ms) for ms in (10, 20, 90)]
    results += [failed_result("broken"), failed_result("broken"), result("once")]
    results += [result("shaky", steps=(step(1, attempts=2),)), failed_result("shaky")]
    results += [failed_result("steady", source="another-file.yaml")]

    assert [row.cells for row in flakiness(results)] == [
        ("shaky", "flaky", "1/2", "1", "0 ms", "Step 1 failed."),
        ("broken", "never passed", "0/2", "0", "0 ms", "Step 1 failed."),
        ("steady", "steady", "3/3", "0", "20 ms", ""),
    ]
    assert "| shaky | flaky | 1/2 |" in to_markdown(Report.of(results))


@pytest.mark.parametrize("code", ["not_started", "interrupted"])
def test_repeats_that_ctrl_c_cut_off_make_nothing_flaky(code):
    (row,) = flakiness([result(), result(), result(verdict="error", reason_code=code)])

    assert row.cells[1:3] == ("steady", "2/2")


def test_a_huge_suites_summary_is_short_and_leads_with_the_failure():
    held = (check(held_before=True),)
    results = [*(result(f"row {n}", checks=held) for n in range(5000)), failed_result("the one")]

    text = to_markdown(Report.of(results))

    assert len(text) < 50_000
    assert text.index("the one") < text.index("row 0")
    assert "5,000 runs had a check that already held" in text


def test_a_refused_write_is_an_error_that_names_the_file(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(SetupError, match=r"junit\.xml could not be written"):
        write_junit(tmp_path / "file" / "junit.xml", Report.of([result()]))
