import asyncio
import base64
import json
from urllib.parse import quote

import pytest
from google.protobuf.json_format import ParseDict
from opentelemetry import trace
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.sdk.trace import TracerProvider

from surefoot.core.results import RuleResult
from surefoot.traces.frame_buffer import MOST_STORED
from surefoot.traces.recorder import RunRecorder
from surefoot.traces.store import read_run, read_spans
from tests.support.stored_runs import (
    START,
    HandClock,
    attempt,
    picture,
    result,
    scenario,
    step,
    wrong_click,
)


@pytest.fixture
def clock():
    return HandClock()


@pytest.fixture
def recorder(tmp_path, clock):
    return RunRecorder(tmp_path, scenario(), "run-1", clock)


def stored_times(folder):
    return [round(frame.at - START, 3) for frame in read_run(folder).frames]


def decoded(folder):
    """Through the official schema. OTLP JSON differs from protobuf's only in its hex ids."""
    spans = []
    for line in (folder / "spans.jsonl").read_text().splitlines():
        request = json.loads(line)
        for scope in request["resourceSpans"][0]["scopeSpans"]:
            for span in scope["spans"]:
                for key in {"traceId", "spanId", "parentSpanId"} & span.keys():
                    span[key] = base64.b64encode(bytes.fromhex(span[key])).decode()
        message = ParseDict(request, ExportTraceServiceRequest())
        spans += [span for scope in message.resource_spans[0].scope_spans for span in scope.spans]
    return {span.name: span for span in spans}


def test_spans_decode_with_the_official_schema_as_one_tree(tmp_path, recorder, clock):
    with recorder.span("run", {}), recorder.span("step", {"n": 1, "f": 0.5, "b": True}) as span:
        clock.time += 2
        span.set({"s": "half a pair \ud800", "nan": float("nan")})
        span.fail("it broke")

    run, inner = map(decoded(tmp_path).get, ("run", "step"))

    assert (len(run.trace_id), len(run.span_id), run.parent_span_id) == (16, 8, b"")
    assert (inner.trace_id, inner.parent_span_id) == (run.trace_id, run.span_id)
    assert (inner.start_time_unix_nano, inner.end_time_unix_nano) == (
        START * 1e9,
        (START + 2) * 1e9,
    )
    assert (inner.status.code, inner.status.message) == (inner.status.STATUS_CODE_ERROR, "it broke")
    assert inner.kind == inner.SPAN_KIND_INTERNAL
    kinds = [pair.value.WhichOneof("value") for pair in inner.attributes]
    assert kinds == ["int_value", "double_value", "bool_value", "string_value", "string_value"]


def test_runs_that_join_one_trace_keep_their_own_spans(tmp_path, clock, monkeypatch):
    monkeypatch.setenv("TRACEPARENT", f"00-{'ab' * 16}-{'cd' * 8}-00")
    one, other = (RunRecorder(tmp_path / name, scenario(), name, clock) for name in "ab")

    with one.span("run", {}), other.span("run", {}), one.span("step", {}), other.span("look", {}):
        pass

    for name, child in (("a", "step"), ("b", "look")):
        spans = decoded(tmp_path / name)
        assert spans.keys() == {"run", child}
        assert {span.trace_id.hex() for span in spans.values()} == {"ab" * 16}
        assert spans["run"].parent_span_id.hex() == "cd" * 8
        assert spans[child].parent_span_id == spans["run"].span_id
        assert {s.name for s in read_spans(tmp_path / name) if s.parent is None} == {"run"}


def test_a_step_and_its_spans_are_on_disk_when_step_returns(tmp_path, recorder):
    with recorder.span("run", {}):
        with recorder.span("step", {}):
            pass
        recorder.step(done := step(1, attempt(0, 1)))

        assert read_run(tmp_path).result.steps[0] == done
        assert [span.name for span in read_spans(tmp_path)] == ["step"]


def test_an_exception_passes_through_and_marks_its_span(tmp_path, recorder):
    with pytest.raises(KeyboardInterrupt), recorder.span("run", {}):
        raise KeyboardInterrupt

    assert read_spans(tmp_path)[0].failure == "KeyboardInterrupt"


def test_no_stored_file_holds_a_secret_even_from_a_librarys_span(tmp_path, clock):
    secret = "hunter2 & co"
    recorder = RunRecorder(tmp_path, scenario(secret, secrets={"PASSWORD": secret}), "r", clock)
    with recorder.span("run", {"url": f"/?p={quote(secret)}"}) as span:
        span.fail(secret)
        library = recorder.tracer_provider.get_tracer("library")
        with library.start_as_current_span("chat", attributes={"texts": [secret]}) as chat:
            chat.record_exception(ValueError(secret))
        recorder.keep(secret, picture(0))
        recorder.step(done := step(1, attempt(0, 1, seen=secret)))
    recorder.finish(result(steps=(done,), reason=secret))

    spans = decoded(tmp_path)
    assert spans["chat"].parent_span_id == spans["run"].span_id
    assert spans["run"].status.message == "[secret PASSWORD]"
    for path in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
        assert b"hunter2" not in path.read_bytes() + path.name.encode(), path


async def test_runs_at_the_same_time_keep_their_own_traces(tmp_path, clock):
    async def run(name):
        recorder = RunRecorder(tmp_path / name, scenario(), name, clock)
        with recorder.span("run", {}):
            await asyncio.sleep(0)
            with recorder.span(name, {}):
                await asyncio.sleep(0)

    with TracerProvider().get_tracer("user").start_as_current_span("the user's own") as outer:
        await asyncio.gather(run("a"), run("b"))
        assert trace.get_current_span() is outer

    a, b = decoded(tmp_path / "a"), decoded(tmp_path / "b")
    assert (set(a), set(b)) == ({"run", "a"}, {"run", "b"})
    assert a["run"].trace_id != b["run"].trace_id
    assert not isinstance(trace.get_tracer_provider(), TracerProvider)


async def test_a_session_may_open_step_and_close_in_different_tasks(tmp_path, recorder, caplog):
    async def call(function, *arguments):
        function(*arguments)

    root, inner = recorder.span("run", {}), recorder.span("step", {})
    for part in ((root.__enter__,), (inner.__enter__,)):
        await asyncio.create_task(call(*part))
    for span in (inner, root):
        await asyncio.create_task(call(span.__exit__, None, None, None))

    spans = decoded(tmp_path)
    assert spans["step"].parent_span_id == spans["run"].span_id
    assert not caplog.records


def test_the_frames_around_an_attempt_are_kept_even_if_they_come_late(tmp_path, recorder):
    for at in (0.1, 0.5, 0.9, 1.2, 1.5):
        recorder.frame(picture(at))
    recorder.step(step(1, attempt(1, 2)))
    for at in (2.03, 2.5, 3, 4):
        recorder.frame(picture(at))
    recorder.finish(result())

    assert stored_times(tmp_path) == [0.9, 1.5, 2.03, 4]


def test_a_long_animation_pushes_out_neither_the_frame_before_nor_a_flash(
    tmp_path, recorder, clock
):
    for at in (0, 1, 1.1, *(2 + tick / 60 for tick in range(31))):
        recorder.frame(picture(at))
    clock.time = START + 2.51
    with recorder.span("act", {}):
        pass
    for tick in range(31, 600):
        recorder.frame(picture(2 + tick / 60))
    recorder.step(step(1, attempt(2.51, 12)))
    recorder.finish(result(rules=(RuleResult(rule="never", holds=False, broken_at=START + 0.99),)))

    assert {1, 2.5} <= set(stored_times(tmp_path))


def test_frames_are_bounded_and_a_late_catch_still_gets_its_own(tmp_path, recorder):
    for n in range(500):
        recorder.frame(picture(n))
        catches = (wrong_click(n + 0.2),) if n == 450 else ()
        recorder.step(step(n + 1, attempt(n + 0.1, n + 0.3), catches=catches))
    recorder.finish(result())

    assert len(list((tmp_path / "frames").iterdir())) <= MOST_STORED
    assert {450, 499} <= set(stored_times(tmp_path))


def test_a_named_picture_cannot_leave_the_folder_or_replace_another(tmp_path, recorder):
    for name in ("../../home", "../../home", "☃"):
        recorder.keep(name, picture(0))
    recorder.finish(result())

    files = [frame.file for frame in read_run(tmp_path).frames]
    assert files == ["frames/0001-home.png", "frames/0002-home.png", "frames/0003.png"]


def test_no_folder_means_no_file(tmp_path, clock, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recorder = RunRecorder(None, scenario(), "r", clock)
    with recorder.span("run", {}):
        recorder.frame(picture(0))
        recorder.keep("home", picture(0))
        recorder.step(step(1, attempt(0, 1)))
    recorder.finish(result())

    assert (list(tmp_path.iterdir()), recorder.problem) == ([], None)


def test_a_new_run_replaces_only_the_earlier_runs_files(tmp_path, recorder, clock):
    recorder.keep("old", picture(0))
    recorder.finish(result())
    (tmp_path / "repair.diff").write_text("the earlier run's")
    (tmp_path / "frames" / "mine.png").write_text("mine")

    RunRecorder(tmp_path, scenario(), "run-2", clock)

    assert read_run(tmp_path).result.verdict == "error"
    names = {path.name for path in tmp_path.rglob("*")}
    assert names == {"run.jsonl", "last-pass.jsonl", "frames", "mine.png"}


def test_a_folder_that_cannot_be_made_is_a_problem_and_not_an_exception(tmp_path, clock):
    (tmp_path / "file").touch()
    recorder = RunRecorder(tmp_path / "file" / "run", scenario(), "r", clock)
    with recorder.span("run", {}):
        recorder.keep("home", picture(0))
        recorder.step(step(1))
    recorder.finish(result())

    assert "could not be written (Not a directory)" in recorder.problem
