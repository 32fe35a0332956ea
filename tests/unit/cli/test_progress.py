import sys
from pathlib import Path

import pytest

from surefoot.cli.progress import Progress
from surefoot.traces.report import Report
from tests.support.stored_runs import (
    HOSTILE,
    attempt,
    check,
    failed_result,
    result,
    scenario,
    step,
    wrong_click,
)


@pytest.fixture(autouse=True)
def plain_output(monkeypatch):
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)


def play(results, **options):
    with Progress(len(results), **options) as progress:
        scenarios = [scenario(each.name) for each in results]
        for each in scenarios:
            progress.started(each)
        for running, outcome in zip(scenarios, results, strict=True):
            for done in outcome.steps:
                progress.step(running, done)
            progress.finished(running, outcome)
        progress.summary(Report.of(results), Path("out"))


def test_without_a_terminal_the_lines_are_plain_and_end_with_the_tally(capsys):
    caught = step(1, attempt(0, 1), catches=(wrong_click(1),))

    play([result(steps=(caught,), checks=(check(held_before=True),)), failed_result()])

    out = capsys.readouterr().out
    assert "\x1b" not in out
    assert 'aimed at button "Save", but button "Delete" was there; the click was stopped' in out
    assert out.splitlines()[-2:] == [
        "1 passed, 1 failed (1 with a check that already held before the run)",
        f"Report: {Path('out/index.html')}",
    ]


def test_beside_json_everything_goes_to_stderr(capsys):
    play([failed_result()], stderr=True)

    captured = capsys.readouterr()
    assert (captured.out, "FAILED  Pay" in captured.err) == ("", True)


def test_a_pages_text_cannot_drive_the_terminal_or_forge_a_line(capsys):
    play([failed_result(HOSTILE, reason="no\nPASSED  Pay", triage=HOSTILE)])

    out = capsys.readouterr().out
    assert "[red]x[/red]" in out
    assert "\x1b" not in out
    assert "\nPASSED" not in out


def test_repeats_get_a_flakiness_table(capsys):
    play([result("Pay"), failed_result("Pay")])

    assert "Pay flaky 1/2" in " ".join(capsys.readouterr().out.split())


def test_a_terminal_shows_what_runs_and_gets_its_cursor_back(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    first, second = scenario("First ${RUN_ID}"), scenario("Second")

    with Progress(2) as progress:
        progress.started(first)
        progress.started(second)
        progress.step(second, step(1, attempt(0, 1)))
        progress.finished(first, result("First 3f2a"))

    _, _, last_status = capsys.readouterr().out.rpartition("PASSED")
    assert '1/2 click "Button 1"' in last_status
    assert "1 of 2 finished" in last_status
    assert "RUN_ID" not in last_status.split("finished")[-2]
    assert "\x1b[?25h" in last_status
