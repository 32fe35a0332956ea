"""Passing a stored run's spans on to the collector, for a worker that knows of none."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import Event, ReadableSpan
from opentelemetry.sdk.util.instrumentation import InstrumentationScope
from opentelemetry.trace import SpanContext, SpanKind, Status, StatusCode, TraceFlags

from surefoot.core.errors import InputError
from surefoot.traces import layout, otlp, store
from surefoot.traces.collector import collector


def relay_spans(folder: Path) -> None:
    if (processor := collector()) is None:
        return
    with suppress(InputError):  # The disk refused the trace, and the result says so.
        for _, request in store.entries(folder / layout.SPANS):
            for group in request["resourceSpans"]:
                resource = Resource(otlp.attributes_of(group["resource"]))
                for members in group["scopeSpans"]:
                    scope = InstrumentationScope(**members["scope"])
                    for span in members["spans"]:
                        processor.on_end(_decoded(span, resource, scope))


def _decoded(span: dict[str, Any], resource: Resource, scope: InstrumentationScope) -> ReadableSpan:
    def context(span_id: str) -> SpanContext:
        sampled = TraceFlags(TraceFlags.SAMPLED)
        return SpanContext(int(span["traceId"], 16), int(span_id, 16), False, sampled)

    status = span.get("status", {})
    return ReadableSpan(
        name=span["name"],
        context=context(span["spanId"]),
        parent=context(span["parentSpanId"]) if "parentSpanId" in span else None,
        resource=resource,
        attributes=otlp.attributes_of(span),
        events=[
            Event(event["name"], otlp.attributes_of(event), int(event["timeUnixNano"]))
            for event in span.get("events", ())
        ],
        kind=SpanKind(span["kind"] - 1),
        status=Status(StatusCode(status.get("code", 0)), status.get("message") or None),
        start_time=int(span["startTimeUnixNano"]),
        end_time=int(span["endTimeUnixNano"]),
        instrumentation_scope=scope,
    )
