from dataclasses import replace

from surefoot.runner.suite.jobs import Job
from surefoot.runner.suite.messages import JobReply, unpack
from surefoot.traces.store import read_run
from tests.support import stored_runs


def test_a_sign_in_that_cannot_be_brought_back_leaves_no_pass_behind(tmp_path):
    (tmp_path / "file").touch()
    state = tmp_path / "file/state.json"
    passed = stored_runs.result()
    signing_in = replace(stored_runs.scenario(), save_sign_in=state)
    job = Job(signing_in, stored_runs.store(tmp_path / "run", passed))

    told = unpack(job, JobReply(passed, {}, {state: b"{}"}, spans_sent=False))

    assert (told.verdict, "state.json could not be written" in told.reason) == ("error", True)
    assert read_run(job.folder).result == told
