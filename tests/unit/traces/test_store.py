import codecs
import json

import pytest

from surefoot.core.errors import InputError
from surefoot.traces.report import Report, write_report
from surefoot.traces.store import read_frame, read_run
from surefoot.traces.suite import read_suite
from tests.support.stored_runs import attempt, picture, result, step, store, wrong_click

PASSED = result(steps=(step(1, attempt(1, 2)), step(2, attempt(3, 4), catches=(wrong_click(3),))))


@pytest.fixture
def journal(tmp_path):
    return store(tmp_path / "run", PASSED) / "run.jsonl"


def test_a_stored_result_reads_back_the_same(journal):
    assert read_run(journal.parent).result == PASSED


def test_a_run_cut_off_at_any_byte_opens_and_is_never_a_pass(journal):
    whole = journal.read_bytes().rstrip()
    for length in (*range(0, len(whole), 7), len(whole) - 1):
        journal.write_bytes(whole[:length])

        stored = read_run(journal.parent).result

        assert (stored.verdict, stored.reason_code) == ("error", "interrupted")
        assert sum(s.succeeded for s in stored.steps) >= whole[:length].count(b"\n") - 1


def test_a_journal_saved_again_by_an_editor_reads_the_same(journal):
    journal.write_bytes(codecs.BOM_UTF8 + journal.read_bytes().replace(b"\n", b"\r\n\r\n"))

    assert read_run(journal.parent).result == PASSED


def test_lines_and_fields_of_a_later_release_are_skipped(journal):
    later = journal.read_text().replace('"verdict"', '"mood":1,"verdict"') + '{"video":{}}\n'
    journal.write_text(later)

    assert read_run(journal.parent).result == PASSED


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":1', '"format":2', "format 2.*Upgrade Surefoot"),
        ('"format":1', '"formal":1', "not written by Surefoot"),
        ('{"step"', "{step", r"run.jsonl:2: .*not JSON"),
        ('"verdict":"passed"', '"verdict":"great"', r"run.jsonl:4: .*verdict"),
        ('{"step"', '7\n{"step"', r"run.jsonl:2: .*damaged"),
    ],
)
def test_a_newer_or_damaged_journal_names_the_file_line_and_cause(journal, old, new, message):
    journal.write_text(journal.read_text().replace(old, new, 1))

    with pytest.raises(InputError, match=message):
        read_run(journal.parent)


def test_a_stored_run_cannot_name_a_file_outside_itself(tmp_path):
    run = read_run(store(tmp_path / "run", PASSED, [picture(0)]))
    (frame,) = run.frames
    assert read_frame(run.folder, frame) == picture(0).data
    (tmp_path / "private.png").write_text("private")
    (run.folder / frame.file).unlink()
    (run.folder / frame.file).symlink_to(tmp_path / "private.png")

    assert read_frame(run.folder, frame) is None
    assert read_frame(run.folder, frame.model_copy(update={"file": "../private.png"})) is None


def test_a_suite_with_no_report_lists_its_whole_cut_off_and_damaged_runs(tmp_path):
    store(tmp_path / "whole", PASSED)
    store(tmp_path / "killed", PASSED, finish=False)
    (store(tmp_path / "damaged", PASSED) / "run.jsonl").write_text("nonsense\n")

    suite = read_suite(tmp_path)

    codes = {each.trace: each.reason_code for each in suite.report.results}
    assert codes == {"whole/": None, "killed/": "interrupted", "damaged/": "unreadable_trace"}
    assert not suite.finished


def test_a_report_reads_back_the_same(tmp_path):
    write_report(tmp_path, report := Report.of([PASSED]))

    assert read_suite(tmp_path).report == report


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1,\n"total": ', "report.json:2: .*not JSON"),
        (json.dumps({"format": 9}), "Upgrade Surefoot"),
        (json.dumps({"format": 1}), "generatedAt"),
        (json.dumps({"format": 1, "browser": "Chromium"}), "a sweep's report"),
        ("[]", "not written by Surefoot"),
    ],
)
def test_a_newer_or_damaged_report_says_so(tmp_path, text, message):
    (tmp_path / "report.json").write_text(text)

    with pytest.raises(InputError, match=message):
        read_suite(tmp_path)
