import os
import socket
import subprocess
import sys

import pytest

from tests.support.otlp_collector import collecting

TWO_RUNS = """
import threading
from tests.support.stored_runs import *
for _ in range(2):
    recorder = RunRecorder(None, scenario(secrets={"KEY": "hunter22"}), "r", HandClock())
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
