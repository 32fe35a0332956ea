"""Spans as OTLP JSON, one `ExportTraceServiceRequest` to a line.

The SDK's own encoder goes through protobuf, which costs more than a step can spare.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.util.instrumentation import InstrumentationScope


def encode(spans: Sequence[ReadableSpan]) -> dict[str, Any]:
    """One request for spans that share a resource."""
    by_scope: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for span in spans:
        by_scope.setdefault(_scope(span.instrumentation_scope), []).append(_span(span))
    scopes = [
        {"scope": {"name": name, "version": version}, "spans": members}
        for (name, version), members in by_scope.items()
    ]
    resource = {"attributes": _pairs(spans[0].resource.attributes)}
    return {"resourceSpans": [{"resource": resource, "scopeSpans": scopes}]}


def spans_in(request: Mapping[str, Any]) -> Iterable[dict[str, Any]]:
    for resource in request["resourceSpans"]:
        for scope in resource["scopeSpans"]:
            yield from scope["spans"]


def attributes_of(holder: Mapping[str, Any]) -> dict[str, Any]:
    """Of an encoded span, event or resource."""
    return {pair["key"]: _plain(pair["value"]) for pair in holder["attributes"]}


def _plain(value: Mapping[str, Any]) -> Any:
    """The Python value of an OTLP `AnyValue`."""
    match value:
        case {"intValue": digits}:
            return int(digits)
        case {"arrayValue": {"values": items}}:
            return [_plain(item) for item in items]
        case {"kvlistValue": {"values": pairs}}:
            return {pair["key"]: _plain(pair["value"]) for pair in pairs}
        case _:
            return next(iter(value.values()), None)


def _scope(scope: InstrumentationScope | None) -> tuple[str, str]:
    return (scope.name, scope.version or "") if scope else ("", "")


def _span(span: ReadableSpan) -> dict[str, Any]:
    assert span.context is not None
    encoded: dict[str, Any] = {
        "traceId": f"{span.context.trace_id:032x}",
        "spanId": f"{span.context.span_id:016x}",
        "name": span.name,
        "kind": span.kind.value + 1,  # OTLP keeps 0 for "unspecified".
        "startTimeUnixNano": str(span.start_time),
        "endTimeUnixNano": str(span.end_time),
        "attributes": _pairs(span.attributes),
    }
    if span.parent:
        encoded["parentSpanId"] = f"{span.parent.span_id:016x}"
    if code := span.status.status_code.value:
        encoded["status"] = {"code": code, "message": span.status.description or ""}
    if events := span.events:
        encoded["events"] = [
            {"name": e.name, "timeUnixNano": str(e.timestamp), "attributes": _pairs(e.attributes)}
            for e in events
        ]
    return encoded


def _pairs(attributes: Mapping[str, Any] | None) -> list[dict[str, Any]]:
    return [{"key": key, "value": _value(value)} for key, value in (attributes or {}).items()]


def _value(value: Any) -> dict[str, Any]:
    match value:
        case str():
            return {"stringValue": value}
        case bool():
            return {"boolValue": value}
        case int() if abs(value) < 2**63:
            return {"intValue": str(value)}
        case float() if math.isfinite(value):
            return {"doubleValue": value}
        case tuple() | list():
            return {"arrayValue": {"values": [_value(item) for item in value]}}
        case Mapping():
            return {"kvlistValue": {"values": _pairs(value)}}
        case _:
            return {} if value is None else {"stringValue": str(value)}
