"""Answering a page's requests by the scenario's mocks, and counting what each one did."""

import json
from collections import Counter
from collections.abc import Sequence

from surefoot.core.clock import Clock
from surefoot.core.interception import (
    Abort,
    Fulfill,
    Handling,
    Mock,
    PageRequest,
    PassOn,
    cors_headers,
)
from surefoot.core.results import MockResult, OnReload
from surefoot.core.urls import url_fits


class MockRouter:
    """For one run. The first mock that fits a request, and is not used up, takes it."""

    def __init__(self, mocks: Sequence[Mock], clock: Clock) -> None:
        self._mocks = mocks
        self._clock = clock
        self._used: Counter[int] = Counter()
        self._on_reload: dict[int, OnReload] = {}

    async def handle(self, request: PageRequest) -> Handling:
        method = request.preflight_for or request.method
        if (at := self._first_for(method, request.url)) is None:
            return PassOn()
        mock = self._mocks[at]
        is_changed = mock.abort or mock.status is not None
        if request.for_check:
            fate = _on_reload(mock, method, request)
            if is_changed:
                self._on_reload[at] = fate
            if fate == "real":
                return PassOn()
        if request.preflight_for:
            return Fulfill(204, cors_headers(request)) if is_changed else PassOn()
        if request.for_check:
            return Abort() if fate == "aborted" else _reply(mock, request)
        self._used[at] += 1
        await self._clock.sleep(mock.delay)
        return _reply(mock, request)

    def results(self) -> tuple[MockResult, ...]:
        return tuple(
            MockResult(
                request=str(mock),
                effect=_effect(mock),
                used=self._used[at],
                on_reload=self._on_reload.get(at),
                location=mock.location,
            )
            for at, mock in enumerate(self._mocks)
        )

    def _first_for(self, method: str, url: str) -> int | None:
        for at, mock in enumerate(self._mocks):
            is_left = mock.times is None or self._used[at] < mock.times
            if (
                is_left
                and mock.request.method in (None, method)
                and url_fits(mock.request.url, url)
            ):
                return at
        return None


def _on_reload(mock: Mock, method: str, request: PageRequest) -> OnReload:
    """A check must see the server's own data, and must not send a write that was mocked."""
    only_reads = method in ("GET", "HEAD")
    if (request.navigation and only_reads and not mock.abort) or _effect(mock) == "delayed":
        return "real"
    if mock.keep_on_reload:
        return "mocked"
    return "real" if only_reads and not mock.abort else "aborted"


def _effect(mock: Mock) -> str:
    return "aborted" if mock.abort else f"answered {mock.status}" if mock.status else "delayed"


def _reply(mock: Mock, request: PageRequest) -> Handling:
    if mock.status is None:
        return Abort() if mock.abort else PassOn()
    kind = "application/json" if mock.json else "text/html" if request.navigation else "text/plain"
    headers = {
        "content-type": f"{kind}; charset=utf-8",
        "cache-control": "no-store",
        **cors_headers(request),
        **{name.lower(): value.strip() for name, value in mock.headers.items()},
    }
    if "origin" in request.headers and mock.headers:
        headers.setdefault("access-control-expose-headers", ", ".join(mock.headers))
    body = json.dumps(mock.json[0], ensure_ascii=False) if mock.json else mock.body
    return Fulfill(mock.status, headers, body.encode())
