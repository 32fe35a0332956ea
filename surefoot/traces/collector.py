"""Sending spans to an OTLP collector, if the environment names one. A run never waits for it."""

import atexit
import logging
import os
import threading
from functools import cache

from opentelemetry.sdk.trace import SpanProcessor

_ENDPOINTS = ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
_PROTOCOLS = ("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL")
_FLUSH_SECONDS = 2.0
_QUEUED_SPANS = 20_000
_log = logging.getLogger("surefoot")


def collector() -> SpanProcessor | None:
    """This process's one exporter."""
    if _setting("OTEL_SDK_DISABLED").lower() == "true":
        return None
    exporters = set(_setting("OTEL_TRACES_EXPORTER").lower().replace(",", " ").split())
    if others := sorted(exporters - {"otlp", "none"}):
        _warn_once(f"OTEL_TRACES_EXPORTER: only otlp is supported, not {', '.join(others)}.")
    endpoint = _setting(*_ENDPOINTS)
    if not ("otlp" in exporters if exporters else endpoint):
        return None
    if (protocol := _setting(*_PROTOCOLS)) not in ("", "http/protobuf"):
        _warn_once(
            f"The OTLP protocol {protocol} is not supported. Spans are sent as http/protobuf, "
            "which collectors usually take on port 4318."
        )
    return _start(endpoint or "the default collector")


def _setting(*names: str) -> str:
    """The first that is set. An empty variable counts as unset."""
    return next(filter(None, (os.environ.get(name, "").strip() for name in names)), "")


@cache
def _warn_once(message: str) -> None:
    _log.warning("%s", message)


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
