"""Fixed evidence with known verdicts, to show that judging a route needs no browser."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from surefoot.checks.routes import judge_route, route_verdict
from surefoot.core.geometry import Size
from surefoot.core.sweep import (
    ConsoleMessage,
    FailedRequest,
    LoadFailure,
    Overflow,
    PageFacts,
    Route,
    RouteResponse,
    Visit,
)

_URL = "https://shop.example/"
_ROUTE = Route("/", expect_text=("Welcome",), require=("nav",))
_PAGE = PageFacts(_URL, text="Welcome back", found=("nav",))
_VISIT = Visit(_URL, Size(1280, 800), (RouteResponse(_URL, 200),), _PAGE)
_TO_SIGN_IN = (RouteResponse(_URL, 307), RouteResponse(f"{_URL}login", 200))


@dataclass(frozen=True, slots=True)
class SelfTestCase:
    name: str
    expected: str
    got: str


def run_cases() -> Iterator[SelfTestCase]:
    for name, expected, route, visit in _cases():
        verdict, _, kind = route_verdict(route, judge_route(route, visit))
        yield SelfTestCase(name, expected, f"{verdict}: {kind}" if kind else verdict)


def _cases() -> Iterator[tuple[str, str, Route, Visit]]:
    protected = replace(_ROUTE, status=307)
    yield "an expected redirect", "passed", protected, replace(_VISIT, answers=_TO_SIGN_IN)
    yield "a protected route left open", "failed: status", protected, _VISIT
    for name, expected, page in (
        ("a healthy page", "passed", _PAGE),
        ("1 px of overflow", "passed", replace(_PAGE, overflow=Overflow(1, "table"))),
        ("2 px of overflow", "failed: overflow", replace(_PAGE, overflow=Overflow(2, "table"))),
        ("missing text", "failed: text", replace(_PAGE, text="Goodbye")),
        ("a missing element", "failed: selector", replace(_PAGE, found=())),
        ("a broken image", "failed: images", replace(_PAGE, broken_images=(f"{_URL}a.png",))),
        ("a blank page", "failed: blank", replace(_PAGE, text="")),
    ):
        yield name, expected, _ROUTE, replace(_VISIT, page=page)
    for name, expected, file in (
        ("a missing script", "failed: resources", "app.js"),
        ("a missing favicon", "passed", "favicon.ico"),
    ):
        missing = (FailedRequest(_URL + file, "other", 404),)
        yield name, expected, _ROUTE, replace(_VISIT, failed_requests=missing)
    error, harmless = (
        (ConsoleMessage("No cart"),),
        (ConsoleMessage("ResizeObserver loop limit exceeded"),),
    )
    down = LoadFailure("unreachable", "no server answers")
    for name, expected, visit in (
        ("a server error", "failed: status", replace(_VISIT, answers=(RouteResponse(_URL, 500),))),
        ("a console error", "failed: console", replace(_VISIT, console=error)),
        ("a harmless console error", "passed", replace(_VISIT, console=harmless)),
        ("an uncaught exception", "failed: exceptions", replace(_VISIT, exceptions=error)),
        ("no server", "error: status", Visit(_URL, _VISIT.viewport, failure=down)),
    ):
        yield name, expected, _ROUTE, visit
