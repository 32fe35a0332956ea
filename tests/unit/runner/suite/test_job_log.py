"""What `--resume` keeps, and what it runs again."""

from dataclasses import replace

import pytest

from surefoot.core.clock import SystemClock
from surefoot.core.errors import InputError
from surefoot.core.results import Result, StepResult
from surefoot.runner.options import Options
from surefoot.runner.suite.job_log import JobLog, JobRecord, fingerprint_of, key_of
from surefoot.runner.suite.jobs import Job, store_unrun, without_verdict
from surefoot.scenarios.loader import load
from surefoot.traces.recorder import RunRecorder


def a_scenario(**more):
    steps, verify = [{"click": "Pay"}], [{"file": "paid"}]
    return load({"url": "http://localhost/", "steps": steps, "verify": verify, **more})


def store_earlier(out, verdict=None, code=None, attempts=1, run_id="one"):
    """A suite that started one job. With no verdict, it was killed during it."""
    job_log = JobLog(out, resume=False)
    job_log.begin(out)
    job_log.add(JobRecord(key="pay", fingerprint="same", run_id="one", trace="pay"))
    recorder = RunRecorder(out / "pay", a_scenario(), run_id, SystemClock())
    if verdict:
        step = StepResult(number=1, action="click", status="failed", attempts=attempts)
        recorder.finish(Result(name="pay", verdict=verdict, reason_code=code, steps=(step,)))


def kept(out, fingerprint="same", **more):
    result = JobLog(out, resume=True).kept("pay", a_scenario(**more), fingerprint)
    return result and result.verdict


@pytest.mark.parametrize(
    ("earlier", "as_it_is", "if_changed", "if_safe"),
    [
        ({"verdict": "passed"}, "passed", None, "passed"),
        ({"verdict": "failed"}, "failed", None, "failed"),
        ({}, "error", "error", None),
        ({"verdict": "error", "code": "interrupted"}, "error", "error", None),
        ({"verdict": "error", "code": "interrupted", "attempts": 0}, None, None, None),
        ({"verdict": "error", "code": "cannot_run", "attempts": 0}, None, None, None),
        ({"verdict": "error", "code": "internal_error", "attempts": 0}, "error", "error", None),
        ({"verdict": "passed", "run_id": "of an older suite"}, "error", "error", None),
    ],
)
def test_a_run_that_may_have_written_is_repeated_only_if_safe(
    tmp_path, earlier, as_it_is, if_changed, if_safe
):
    store_earlier(tmp_path, **earlier)

    assert kept(tmp_path) == as_it_is
    assert kept(tmp_path, "changed") == if_changed
    assert kept(tmp_path, safe_to_rerun=True) == if_safe


def test_a_scenario_of_checks_alone_that_could_not_run_runs_again(tmp_path):
    store_earlier(tmp_path)
    job = Job(a_scenario(steps=[]), tmp_path / "pay", "one")
    store_unrun(job, without_verdict(job.scenario, "No server.", "cannot_run"))

    assert kept(tmp_path, steps=[]) is None


def test_a_file_whose_name_is_not_utf8_is_recognised(tmp_path):
    key = key_of(replace(a_scenario(), source="caf\udce9.yaml"), tmp_path)
    job_log = JobLog(tmp_path, resume=False)
    job_log.begin(tmp_path)
    job_log.add(JobRecord(key=key, fingerprint="same", run_id="one", trace="pay"))

    assert JobLog(tmp_path, resume=True).traces == {key: "pay"}


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data + b'{"key":"cut o',
    ],
)
def test_a_ledger_that_was_resaved_or_cut_off_resumes_again_and_again(tmp_path, resave):
    store_earlier(tmp_path, "passed")
    path = tmp_path / "jobs.jsonl"
    path.write_bytes(resave(path.read_bytes()))

    job_log = JobLog(tmp_path, resume=True)
    job_log.begin(tmp_path)
    job_log.add(JobRecord(key="more", fingerprint="", run_id="two", trace="more"))

    assert kept(tmp_path) == "passed"


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.unlink(), "missing or empty"),
        (lambda path: path.write_text(""), "missing or empty"),
        (lambda path: path.write_text("my own jobs\n"), "not written by Surefoot"),
        (lambda path: path.write_text(path.read_text() + "[]\n"), "jobs.jsonl:3"),
        (lambda path: path.write_text(path.read_text().replace('"pay"}', '"../pay"}')), "trace"),
    ],
)
def test_a_ledger_that_cannot_be_trusted_is_refused(tmp_path, harm, words):
    store_earlier(tmp_path, "passed")
    harm(tmp_path / "jobs.jsonl")

    with pytest.raises(InputError, match=words):
        JobLog(tmp_path, resume=True)


def test_a_change_is_what_the_run_would_notice_but_no_secret_is_hashed(tmp_path):
    path, paper = tmp_path / "s.yaml", tmp_path / "paper.txt"
    text = """url: http://localhost/
secrets: [PIN]
steps:
  - type: {into: PIN, text: "${WHO} ${PIN}"}
  - upload: {into: Paper, file: paper.txt}
verify: [{file: done}]
"""

    def fingerprint(text=text, content="one", observer="dom", **variables):
        path.write_text(text)
        paper.write_text(content)
        scenario = load(path, {"WHO": "ann", "PIN": "123456", **variables})
        return fingerprint_of(scenario, Options(observer=observer))

    assert fingerprint() == fingerprint(text="# A note\n" + text) == fingerprint(PIN="654321")
    others = [fingerprint(WHO="bo"), fingerprint(content="two"), fingerprint(observer="pixels")]
    assert len({fingerprint(), *others}) == 4
