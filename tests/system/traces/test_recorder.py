"""The recorder in a process that is killed, runs out of disk, or lives long."""

import gc
import subprocess
import sys
import textwrap
import tracemalloc

from surefoot.traces.recorder import RunRecorder
from surefoot.traces.store import read_run
from tests.support.stored_runs import (
    START,
    HandClock,
    attempt,
    picture,
    result,
    scenario,
    step,
)


def in_new_process(code, *arguments):
    prelude = "import sys\nfrom tests.support.stored_runs import *\nfolder = Path(sys.argv[1])\n"
    command = [sys.executable, "-c", prelude + textwrap.dedent(code), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def test_a_disk_that_fills_in_mid_line_keeps_the_earlier_steps_and_no_pass(tmp_path):
    ran = in_new_process(
        """
        import resource
        recorder = RunRecorder(folder, scenario(steps=50), "r", HandClock())
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
        for n in range(1, 51):
            recorder.step(step(n, attempt(n, n + 1)))
        recorder.finish(result())
        print(recorder.problem)
        """,
        tmp_path,
    )

    assert "run.jsonl could not be written" in ran.stdout, ran.stderr
    stored = read_run(tmp_path).result
    assert (stored.verdict, stored.steps[0].status) == ("error", "done")
    assert not list(tmp_path.glob("*.part"))


def test_after_sigkill_the_finished_steps_and_their_frames_are_there(tmp_path):
    ran = in_new_process(
        """
        import os, time
        from surefoot.traces.store import read_run
        recorder = RunRecorder(folder, scenario(), "r", HandClock())
        with recorder.span("run", {}):
            recorder.frame(picture(0))
            recorder.step(step(1, attempt(1, 2)))
            recorder.frame(picture(2.03))
            while len(read_run(folder).frames) < 2:
                time.sleep(0.01)
            os.kill(os.getpid(), 9)
        """,
        tmp_path,
    )

    assert ran.returncode == -9, ran.stderr
    stored = read_run(tmp_path).result
    assert (stored.verdict, stored.reason_code) == ("error", "interrupted")
    assert [each.status for each in stored.steps] == ["done", "not_run"]
    assert [round(frame.at - START, 3) for frame in read_run(tmp_path).frames] == [0, 2.03]


def test_finished_runs_leave_nothing_in_memory(tmp_path):
    clock, frame = HandClock(), picture(0)

    def held_after(runs):
        for _ in range(runs):
            recorder = RunRecorder(tmp_path, scenario(), "r", clock)
            with recorder.span("run", {}), recorder.span("step", {}):
                recorder.frame(frame)
            recorder.step(step(1, attempt(1, 2)))
            recorder.finish(result())
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    held_after(5)
    tracemalloc.start()
    try:
        early, late = held_after(20), held_after(200)
    finally:
        tracemalloc.stop()

    assert late - early < 200 * 250
