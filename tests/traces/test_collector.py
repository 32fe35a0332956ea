import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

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


@pytest.fixture
def collector():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append((self.path, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()

    received = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", received
        server.shutdown()


@pytest.mark.parametrize(
    ("variable", "path"),
    [("OTEL_EXPORTER_OTLP_ENDPOINT", ""), ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "/v1/traces")],
)
def test_each_run_arrives_as_one_redacted_trace_through_one_exporter(collector, variable, path):
    url, received = collector

    ran = two_runs(**{variable: url + path, "OTEL_BSP_SCHEDULE_DELAY": "600000"})

    requests = [ExportTraceServiceRequest.FromString(body) for _, body in received]
    spans = [span for r in requests for span in r.resource_spans[0].scope_spans[0].spans]
    assert ran.stdout.strip() == b"1"
    assert {path for path, _ in received} == {"/v1/traces"}
    assert sorted(span.name for span in spans) == ["run", "run", "step", "step"]
    assert len({span.trace_id for span in spans}) == 2
    assert spans[0].attributes[0].value.string_value == "type [secret KEY]"


def test_a_collector_that_never_answers_does_not_hold_the_process():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"

        ran = two_runs(OTEL_EXPORTER_OTLP_ENDPOINT=url, OTEL_EXPORTER_OTLP_TIMEOUT="100000")

    assert (ran.stdout.strip(), ran.stderr) == (b"1", b"")
