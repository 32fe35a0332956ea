import os
import socket
import subprocess
import sys

import pytest

from surefoot.traces.store import read_spans
from tests.support.otlp_collector import collecting

TWO_RUNS = """
import os, threading
from tests.support.stored_runs import *
folder = Path(os.environ["RUN_FOLDER"]) if "RUN_FOLDER" in os.environ else None
for _ in range(2):
    recorder = RunRecorder(folder, scenario(secrets={"KEY": "hunter22"}), "r", HandClock())
    with recorder.span("run", {}), recorder.span("step", {"text": "type hunter22"}):
        pass
    recorder.finish(result())
print(sum(thread.name.startswith("OtelBatch") for thread in threading.enumerate()))
"""


def two_runs(**settings):
    clean = {k: v for k, v in os.environ.items() if not k.startswith("OTEL_")}
    environment = {**clean, "NO_PROXY": "127.0.0.1", **settings}
    command = [sys.executable, "-c", TWO_RUNS]
    return subprocess.run(command, env=environment, capture_output=True, timeout=90, check=True)


@pytest.mark.parametrize(
    ("variable", "path"),
    [("OTEL_EXPORTER_OTLP_ENDPOINT", ""), ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "/v1/traces")],
)
def test_each_run_arrives_as_one_redacted_trace_through_one_exporter(variable, path):
    with collecting() as collector:
        ran = two_runs(**{variable: collector.url + path, "OTEL_BSP_SCHEDULE_DELAY": "600000"})

    traces = list(collector.traces.values())
    arrived = [[(path, span.name) for path, span in trace] for trace in traces]
    assert ran.stdout.strip() == b"1"
    assert arrived == [[("/v1/traces", "step"), ("/v1/traces", "run")]] * 2
    _, step = traces[0][0]
    assert step.attributes[0].value.string_value == "type [secret KEY]"


def test_a_collector_that_never_answers_does_not_hold_the_process():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"

        ran = two_runs(OTEL_EXPORTER_OTLP_ENDPOINT=url, OTEL_EXPORTER_OTLP_TIMEOUT="100000")

    assert (ran.stdout.strip(), ran.stderr) == (b"1", b"")


def test_runs_join_the_callers_trace_and_unsupported_settings_warn_once():
    with collecting() as collector:
        ran = two_runs(
            OTEL_EXPORTER_OTLP_ENDPOINT=collector.url,
            OTEL_EXPORTER_OTLP_PROTOCOL="grpc",
            OTEL_TRACES_EXPORTER="console, otlp",
            TRACEPARENT=f"00-{'ab' * 16}-{'cd' * 8}-01",
        )

    ((trace_id, spans),) = collector.traces.items()
    assert trace_id.hex() == "ab" * 16
    assert [span.parent_span_id.hex() for _, span in spans if span.name == "run"] == ["cd" * 8] * 2
    assert (ran.stderr.count(b"grpc is not supported"), ran.stderr.count(b"not console")) == (1, 1)


def test_a_disabled_sdk_sends_nothing_and_the_run_keeps_its_spans(tmp_path):
    with collecting() as collector:
        settings = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "OTEL_SDK_DISABLED": "true"}
        two_runs(RUN_FOLDER=str(tmp_path), **settings)

    assert not collector.traces
    assert {span.name for span in read_spans(tmp_path)} == {"run", "step"}
