"""Sending spans to an OTLP collector, if the environment names one. A run never waits for it."""

import atexit
import logging
import os
import threading
from functools import cache

from opentelemetry.sdk.trace import SpanProcessor

_ENDPOINTS = ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
_FLUSH_SECONDS = 2.0
_QUEUED_SPANS = 20_000
_log = logging.getLogger("surefoot")


def collector() -> SpanProcessor | None:
    """This process's one exporter."""
    endpoint = next(filter(None, map(os.environ.get, _ENDPOINTS)), None)
    if endpoint is None or os.environ.get("OTEL_TRACES_EXPORTER", "").strip().lower() == "none":
        return None
    return _start(endpoint)


def flush_collector(seconds: float = _FLUSH_SECONDS) -> None:
    """Send what is queued, or give up. For a worker process, which may end without `atexit`."""
    if processor := collector():
        # The SDK ignores the timeout of `force_flush`, and retries a dead collector for long.
        flusher = threading.Thread(target=processor.force_flush, daemon=True)
        flusher.start()
        flusher.join(seconds)


@cache
def _start(endpoint: str) -> SpanProcessor | None:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    queued = None if "OTEL_BSP_MAX_QUEUE_SIZE" in os.environ else _QUEUED_SPANS
    delay = None if "OTEL_BSP_SCHEDULE_DELAY" in os.environ else 500
    try:
        processor: SpanProcessor = BatchSpanProcessor(OTLPSpanExporter(), queued, delay)
    except Exception as error:  # A bad OTEL_* setting is no reason to stop a run.
        _log.warning("Spans will not be sent to %s: %s", endpoint, error)
        return None
    # Python 3.12 starts no thread once it is shutting down, so this one waits from the start.
    leaving = threading.Event()

    def flush_on_leaving() -> None:
        leaving.wait()
        processor.shutdown()

    flusher = threading.Thread(target=flush_on_leaving, name="surefoot-otlp-exit", daemon=True)
    flusher.start()
    atexit.register(flusher.join, _FLUSH_SECONDS)
    atexit.register(leaving.set)  # Handlers run last first.
    return processor
