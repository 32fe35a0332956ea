"""One OpenTelemetry trace a run, on a provider of our own, with secrets removed."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from opentelemetry import context, trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import Event, ReadableSpan, SpanLimits, SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.sampling import ALWAYS_ON
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from surefoot.core.clock import Clock
from surefoot.core.protocols import Attributes
from surefoot.core.secrets import Secrets
from surefoot.traces import otlp
from surefoot.traces.collector import collector
from surefoot.traces.files import Journal
from surefoot.traces.layout import json_line

_SCOPE = "surefoot"
_MOST_UNWRITTEN = 256
# These hold our own fixed words. A password such as "passed" must not rewrite them.
_OWN_WORDS = frozenset(
    f"surefoot.{key}" for key in ("verdict", "status", "reason_code", "delivery", "run_id")
)


class _Router(SpanProcessor):
    """Hands each span to its run. One from no run is dropped, as nobody could redact it."""

    def __init__(self) -> None:
        self.runs: WeakValueDictionary[int, RunTrace] = WeakValueDictionary()
        """By span, since runs that join a caller's trace share its id."""

    def on_start(self, span: ReadableSpan, parent_context: context.Context | None = None) -> None:
        if span.context and span.parent and (run := self.runs.get(span.parent.span_id)):
            self.runs[span.context.span_id] = run

    def on_end(self, span: ReadableSpan) -> None:
        if span.context and (run := self.runs.get(span.context.span_id)):
            run.ended(span)


@cache
def _shared() -> tuple[TracerProvider, trace.Tracer, _Router]:
    """One provider for the process, since each leaves a fork handler behind for good."""
    named = "service.name=" in os.environ.get("OTEL_RESOURCE_ATTRIBUTES", "")
    named = named or bool(os.environ.get("OTEL_SERVICE_NAME"))
    provider = TracerProvider(
        sampler=ALWAYS_ON,
        resource=Resource.create({} if named else {"service.name": _SCOPE}),
        shutdown_on_exit=False,
        # A value that was cut short could hold a part of a secret that is no longer recognised.
        span_limits=SpanLimits(
            max_attribute_length=SpanLimits.UNSET, max_span_attribute_length=SpanLimits.UNSET
        ),
    )
    # OTEL_SDK_DISABLED stops the export alone, and the SDK has no argument to say so.
    provider._disabled = False
    provider.add_span_processor(router := _Router())
    return provider, provider.get_tracer(_SCOPE), router


class OpenSpan:
    def __init__(self, span: trace.Span) -> None:
        self._span = span

    def set(self, attributes: Attributes) -> None:
        self._span.set_attributes(attributes)

    def fail(self, reason: str) -> None:
        self._span.set_status(trace.StatusCode.ERROR, reason)


class RunTrace:
    def __init__(self, journal: Journal | None, secrets: Secrets, clock: Clock) -> None:
        self.provider, self._tracer, self._router = _shared()
        self._journal = journal
        self._secrets = secrets
        self._clock = clock
        self._collector = collector()
        self._root: trace.SpanContext | None = None
        self._unwritten: list[ReadableSpan] = []

    @contextmanager
    def span(self, name: str, attributes: Attributes) -> Iterator[OpenSpan]:
        outer = context.get_current()
        span = self._tracer.start_span(
            name, self._parent(outer), attributes=attributes, start_time=self._nanoseconds()
        )
        if self._root is None:
            self._root = span.get_span_context()
            self._router.runs[self._root.span_id] = self
        context.attach(trace.set_span_in_context(span, outer))
        try:
            yield OpenSpan(span)
        except BaseException as error:
            if isinstance(span, ReadableSpan) and span.status.is_unset:
                span.set_status(trace.StatusCode.ERROR, str(error) or type(error).__name__)
            raise
        finally:
            # Not `detach`: a session that is stepped by hand closes its root in another task.
            context.attach(outer)
            span.end(self._nanoseconds())

    def ended(self, span: ReadableSpan) -> None:
        if self._secrets:
            span = _redacted(span, self._secrets)
        if self._collector:
            self._collector.on_end(span)
        self._unwritten.append(span)
        if span.context == self._root or len(self._unwritten) >= _MOST_UNWRITTEN:
            self.flush()

    def flush(self) -> None:
        spans, self._unwritten = self._unwritten, []
        if spans and self._journal:
            self._journal.append(json_line(otlp.encode(spans)))

    def _parent(self, outer: context.Context) -> context.Context:
        """The open span if it is this run's, else the root. Only `TRACEPARENT` is above that."""
        if self._root is None:
            carrier = {
                key: os.environ.get(key.upper(), "") for key in ("traceparent", "tracestate")
            }
            return TraceContextTextMapPropagator().extract(carrier, context.Context())
        if self._router.runs.get(trace.get_current_span(outer).get_span_context().span_id) is self:
            return outer
        return trace.set_span_in_context(trace.NonRecordingSpan(self._root), context.Context())

    def _nanoseconds(self) -> int:
        return int(self._clock.now() * 1e9)


def _redacted(span: ReadableSpan, secrets: Secrets) -> ReadableSpan:
    def clean(value: Any) -> Any:
        if isinstance(value, str):
            return secrets.redact(value)
        if isinstance(value, Mapping):
            return {key: item if key in _OWN_WORDS else clean(item) for key, item in value.items()}
        return tuple(map(clean, value)) if isinstance(value, tuple | list) else value

    scope = span.instrumentation_scope
    return ReadableSpan(
        name=span.name if scope and scope.name == _SCOPE else clean(span.name),
        context=span.context,
        parent=span.parent,
        resource=span.resource,
        attributes=clean(span.attributes),
        events=[Event(clean(e.name), clean(e.attributes), e.timestamp) for e in span.events],
        kind=span.kind,
        status=trace.Status(span.status.status_code, clean(span.status.description)),
        start_time=span.start_time,
        end_time=span.end_time,
        instrumentation_scope=scope,
    )
