"""Suites on a real Dask scheduler with worker processes."""

import os
import pickle
import shutil
import signal
import socket

import pytest

from surefoot.runner.options import Options
from surefoot.runner.suite import task
from surefoot.runner.suite.job_locks import JobLocks
from surefoot.runner.suite.jobs import Job
from surefoot.runner.suite.messages import pack
from surefoot.scenarios.loader import load
from surefoot.traces.store import read_frame, read_run, read_spans
from tests.support.dask_cluster import Cluster
from tests.support.otlp_collector import collecting
from tests.support.site import eventually
from tests.support.suite_command import (
    PAGE,
    Command,
    alive,
    failing,
    held,
    holding,
    run_to_end,
    saved,
    saving,
    write_suite,
)


@pytest.fixture(scope="module")
def collector():
    with collecting() as running:
        yield running


def sending_to(collector, sender):
    return {"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": f"{collector.url}/{sender}"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, collector):
    """One worker knows the collector, and the other does not."""
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        running.add_workers(sending_to(collector, "worker"), {})
        yield running


def on(cluster, *more):
    return ("suite", "--json", "--out", "out", "--scheduler", cluster.address, *more)


def test_each_job_runs_once_and_its_trace_and_spans_come_back(site, tmp_path, cluster, collector):
    names = [f"job {number}" for number in range(6)]
    wrong = failing(site, "wrong")
    write_suite(tmp_path / "suite", [*(saving(site, name) for name in names), wrong])

    command = run_to_end(tmp_path, *on(cluster), env=sending_to(collector, "suite"))

    assert command.code == 1
    assert command.outcomes == [
        *((name, "passed", None) for name in names),
        ("wrong", "failed", "check_false"),
    ]
    assert sorted(saved(site)) == [*names, "wrong"]
    senders = set()
    for result in command.report["results"]:
        folder = tmp_path / "out" / result["trace"]
        stored = read_run(folder)
        assert (stored.result.run_id, stored.result.verdict) == (result["runId"], result["verdict"])
        assert all(read_frame(folder, frame) for frame in stored.frames)
        assert (folder / "index.html").is_file()
        senders |= assert_one_trace(collector, read_spans(folder), result)
    assert senders == {"/worker", "/suite"}


def assert_one_trace(collector, stored_spans, result):
    wanted = sorted(span.id for span in stored_spans)

    def whole_trace():
        for arrived in list(collector.traces.values()):
            if sorted(span.span_id.hex() for _, span in arrived) == wanted:
                return arrived
        return None

    arrived = eventually(whole_trace)
    assert arrived, result["name"]
    (root,) = (span for _, span in arrived if not span.parent_span_id)
    attributes = {pair.key: pair.value.string_value for pair in root.attributes}
    assert attributes["surefoot.run_id"] == result["runId"]
    assert attributes["surefoot.verdict"] == result["verdict"]
    assert (root.status.code == root.status.STATUS_CODE_ERROR) == (result["verdict"] != "passed")
    return {sender for sender, _ in arrived}


def test_a_worker_needs_no_file_of_the_suite(site, tmp_path, cluster):
    page = """<input type="file" aria-label="Paper" onchange="this.files[0].text()
        .then(text => post('/api/save', {[this.files[0].name]: text}))">"""
    steps = [{"upload": {"into": "Paper", "file": "paper.txt"}, "within": 30}]
    checks = [site.stored(**{"paper.txt": "Dear all"}), {"command": ["true"]}]
    suite = write_suite(
        tmp_path / "suite", [{"url": site.page(page), "steps": steps, "verify": checks}]
    )
    (suite / "paper.txt").write_text("Dear all")
    locks = JobLocks()
    order = pack(Job(load(suite / "000.json"), tmp_path / "out/run"), Options(), locks)
    shutil.rmtree(suite)

    with cluster.client() as client:
        locks.set_open(client, True)
        first, second = (
            pickle.loads(
                client.submit(task.perform, task.OpaquePayload(pickle.dumps(order)), pure=False)
                .result()
                .data
            )
            for _ in range(2)
        )

    assert first.result.verdict == "passed", first.result.reason
    assert "run.jsonl" in first.trace
    assert list(tmp_path.iterdir()) == []
    assert (second, len(site.writes)) == (None, 1)


def test_a_suite_that_is_over_reads_as_closed_to_a_run_that_asks_late(cluster):
    locks = JobLocks()
    with cluster.client() as client:
        locks.set_open(client, True)
        locks.forget(client)

        assert locks.is_open(client) is False


def test_a_sign_in_and_a_baseline_travel_both_ways(site, tmp_path, cluster):
    signing_in = saving(site, "signs in", save_sign_in="state.json")
    signing_in["url"] = site.page(PAGE, "/in", {"Set-Cookie": "who=ann; Max-Age=999"})
    greeting = site.page("<p></p><script>$('p').textContent = document.cookie</script>", "/hello")
    steps = [{"wait": {"visible": "who=ann"}}, {"wait": {"looks_like": "hello.png"}}]
    user = saving(site, "is known", url=greeting, steps=steps, sign_in_from="state.json")
    suite = write_suite(tmp_path / "suite", [{**user, "verify": signing_in["verify"]}, signing_in])

    recorded = run_to_end(tmp_path, *on(cluster, "--update-baseline"))
    compared = run_to_end(tmp_path, *on(cluster))

    assert (recorded.code, compared.code) == (0, 0), recorded.stderr + compared.stderr
    assert (suite / "state.json").stat().st_mode & 0o777 == 0o600
    assert (suite / "hello.png").read_bytes().startswith(b"\x89PNG")


def test_setup_mocks_and_a_device_work_on_a_worker(site, tmp_path, cluster):
    site.state["id"] = 7
    page = """<script>fetch('/api/rate/7').then((reply) => reply.json()).then((rate) =>
      post('/api/tell', {rate, touch: navigator.maxTouchPoints > 0}))</script>"""
    keys = {
        "url": site.page(page, "/rates"),
        "device": "Pixel 7",
        "setup": [{"request": "GET /api/state", "read": {"id": "id"}}],
        "mocks": [{"request": "GET /api/rate/${id}", "json": 2}],
        "teardown": [{"request": "DELETE /api/users/${id}"}],
        "steps": [],
        "verify": [{**site.stored(rate=2, touch=True), "within": 30}],
    }
    write_suite(tmp_path / "suite", [saving(site, "uses them", **keys)])

    ended = run_to_end(tmp_path, *on(cluster))

    assert ended.code == 0, ended.stdout + ended.stderr
    assert [write.path for write in site.writes] == ["/api/tell", "/api/users/7"]


def test_ctrl_c_stops_the_runs_on_the_workers_and_withdraws_the_rest(site, tmp_path, cluster):
    write_suite(tmp_path / "suite", [holding(site, str(number)) for number in range(6)])
    with Command(tmp_path, *on(cluster)) as command:
        assert eventually(lambda: len(held(site)) == 2, 90)
        os.killpg(command.process.pid, signal.SIGINT)

        assert command.wait(30).code == 130
        assert not command.leftovers()
    with cluster.client() as client:
        assert eventually(
            lambda: not any(client.run(lambda dask_worker: len(dask_worker.state.tasks)).values()),
            30,
        )
    codes = {name: code for name, _, code in command.outcomes}
    assert len(held(site)) == 2
    assert codes == {n: "interrupted" if n in held(site) else "not_started" for n in "012345"}


@pytest.mark.parametrize("safe", [False, True])
def test_a_job_whose_worker_dies_runs_again_only_if_it_is_safe(site, tmp_path, cluster, safe):
    victim = holding(site, "victim", safe_to_rerun=safe)
    victim["url"] = site.page(lambda state: PAGE + "Saved" * ("key" in state), "/victim")
    victim["steps"][1:] = [{"click": "Hold"}, {"wait": {"visible": "Saved"}, "within": 120}]
    victim["verify"] = [site.stored(key="victim")]
    write_suite(tmp_path / "suite", [victim, saving(site, "other")])
    with Command(tmp_path, *on(cluster)) as command:
        assert eventually(lambda: held(site), 90)
        assert eventually((tmp_path / "out/other/index.html").exists, 90)
        worker = cluster.busy_worker()
        its_browser = worker.children(recursive=True)
        worker.kill()
        worker.wait()
        command.wait()
    cluster.add_workers({})

    first = ("victim", "passed", None) if safe else ("victim", "error", "worker_lost")
    assert command.outcomes == [first, ("other", "passed", None)]
    assert command.code == (0 if safe else 3)
    assert (len(held(site)), saved(site)) == (2 if safe else 1, ["other"])
    assert read_run(tmp_path / "out/victim").result.verdict == first[1]
    assert eventually(lambda: not alive(its_browser), 40)


def test_a_scheduler_that_dies_leaves_every_scenario_in_the_report(site, tmp_path):
    write_suite(tmp_path / "suite", [saving(site, "a"), *(holding(site, n) for n in "bcde")])
    with Cluster(tmp_path / "cluster") as doomed:
        doomed.add_workers({})
        with Command(tmp_path, *on(doomed)) as command:
            assert eventually(lambda: held(site) and (tmp_path / "out/a/index.html").exists(), 90)
            doomed.scheduler.kill()

            assert command.wait().code == 3
            assert not command.leftovers()
    assert [verdict for _, verdict, _ in command.outcomes] == ["passed", *["error"] * 4]
    assert command.outcomes[-1] == ("e", "error", "not_started")
    assert len(held(site)) == 1


def test_an_unreachable_scheduler_is_named_before_any_action(site, tmp_path):
    write_suite(tmp_path / "suite", [saving(site, "a")])
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"

        command = run_to_end(tmp_path, "suite", "--json", "--scheduler", address)

    assert (command.code, command.outcomes) == (3, [("a", "error", "not_started")])
    assert f"No Dask scheduler answers at {address}" in command.stderr
    assert site.writes == []
