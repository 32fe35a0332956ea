"""Judging the evidence about one route. `judge_route` is all that decides a sweep's checks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from urllib.parse import urlsplit

from surefoot.core.names import tidy
from surefoot.core.results import Verdict
from surefoot.core.sweep import ConsoleMessage, FailedRequest, PageFacts, Route, Violation, Visit
from surefoot.core.sweep_results import RouteCheck
from surefoot.core.text import excerpt
from surefoot.core.urls import origin_of

OVERFLOW_ALLOWED = 1
HARMLESS = (
    "favicon.ico",
    "apple-touch-icon",
    "ResizeObserver loop",
    "Download the React DevTools",
    "[Report Only]",
    "The policy is report-only",
    "Error while trying to use the following icon from the Manifest",
)
_PLACEHOLDER = re.compile(r"\W*(?:loading|please wait)?\W*", re.IGNORECASE)
_SIGN_IN = re.compile(r"(?:log|sign)[-_]?[io]n|auth\b|sso", re.IGNORECASE)
_MOST_NAMED = 3


def judge_route(route: Route, visit: Visit) -> tuple[RouteCheck, ...]:
    """Every check that applies to the route, with the likeliest causes first."""
    checks = [_status(route, visit)]
    if (page := visit.page) is None:
        return (*checks, *_content(route, None)) if checks[0].holds else tuple(checks)
    harmless = Allowlist((*HARMLESS, *route.allow))
    if page.is_html:
        images = [_short(url, page) for url in page.broken_images if not harmless.has(url)]
        thrown, logged = (harmless.sift(said, page) for said in (visit.exceptions, visit.console))
        checks += [
            _none_of("exceptions", "uncaught exception", thrown),
            _none_of("images", "broken image", images),
            _none_of("resources", "failed request", _failed(visit, page, harmless)),
            _console(logged, flooded=visit.flooded),
            _overflow(page),
            _not_blank(page),
        ]
    return (*checks, *_content(route, page))


def judge_accessibility(route: Route, violations: Sequence[Violation] | str) -> RouteCheck:
    """A text says why they could not be read."""
    check = partial(RouteCheck, kind="accessibility", expected="no violation of WCAG A or AA")
    if isinstance(violations, str):
        return check(holds=None, seen=f"axe-core could not read it: {violations}")
    allowed, found = Allowlist(route.allow), []
    for each in violations:
        if elements := [it for it in each.elements if not allowed.has(f"{each.rule} {it}")]:
            found.append(f"{each.rule} ({each.help}) at {listed(map(excerpt, elements))}")
    return check(holds=not found, seen=f"axe-core found {'; '.join(found) or 'no violation'}")


def awaits_content(route: Route, visit: Visit) -> bool:
    """Whether the page lacks something that may still come."""
    failing = {check.kind for check in judge_route(route, visit) if not check.holds}
    return "status" not in failing and bool(failing & {"blank", "text", "selector"})


def route_verdict(
    route: Route, checks: Sequence[RouteCheck]
) -> tuple[Verdict, str | None, str | None]:
    """The verdict, its reason, and the kind of the check that settled it."""
    failing = [check for check in checks if check.holds is False]
    causes = failing or [check for check in checks if check.holds is None]
    if not causes:
        return "passed", None, None
    first = causes[0]
    if first.kind == "status":  # What else is wrong with an error page does not matter.
        causes = [first]
    viewports = {check.viewport for check in checks}
    clauses = []
    for seen in dict.fromkeys(check.seen for check in causes):
        at = dict.fromkeys(check.viewport for check in causes if check.seen == seen)
        everywhere = len(at) == len(viewports) or first.kind == "status"
        clauses.append(seen if everywhere else f"at {' and '.join(map(str, at))} {seen}")
    if first.kind == "status" and route.linked_from:
        clauses.append(f"it is linked from {listed(route.linked_from)}")
    reason = "; ".join(clauses)
    return "failed" if failing else "error", f"{reason[0].upper()}{reason[1:]}.", first.kind


def route_notes(visit: Visit) -> Iterator[str]:
    """What a reader may want to know, though it does not fail the route."""
    if (page := visit.page) is None:
        return
    foreign = [_spell(r, page) for r in visit.failed_requests if not _is_own(r.url, page)]
    if foreign:
        yield f"Requests to other origins failed: {listed(foreign)}."
    if page.scrolls_inside:
        yield "Its baseline ends at the fold of a part that scrolls. Record it again to see below."
    if waiting := [_short(url, page) for url in visit.open_requests]:
        yield f"Requests were still open at the deadline: {listed(waiting)}."


class Allowlist:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = [pattern.casefold().split("*") for pattern in patterns]

    def has(self, *texts: str) -> bool:
        return any(_fits(parts, text.casefold()) for parts in self._patterns for text in texts)

    def sift(self, messages: Iterable[ConsoleMessage], page: PageFacts) -> list[str]:
        """The messages that are not allowed, in words. The page's own URL allows none."""
        faults = []
        for message in messages:
            script = "" if message.source == page.url else message.source
            if not self.has(message.text, script):
                where = f" in {_short(script, page)}" if script else ""
                faults.append(f'"{excerpt(message.text, 200)}"{where}')
        return faults


def _fits(parts: Sequence[str], text: str) -> bool:
    at = 0
    for part in parts:
        if (at := text.find(part, at)) < 0:
            return False
        at += len(part)
    return True


def _status(route: Route, visit: Visit) -> RouteCheck:
    holds, seen = _arrival(route, visit)
    expected = f"status {route.status}" if route.status else "a status under 400"
    return RouteCheck(kind="status", holds=holds, expected=expected, seen=seen)


def _arrival(route: Route, visit: Visit) -> tuple[bool | None, str]:
    failure = visit.failure
    if failure and failure.kind in ("unreachable", "broken"):
        return None if failure.kind == "unreachable" else False, failure.detail
    if not visit.answers:
        return None, "no answer was seen"
    first, last = visit.answers[0], visit.answers[-1]
    seen = f"the status is {first.status}"
    if route.status not in (None, first.status):
        return False, f"{seen}, not {route.status}"
    if len(visit.answers) > 1:
        seen += f", then {last.status} at {urlsplit(last.url).path}"
    if last.status >= 400 and last.status != route.status:
        return False, seen
    is_meant_to_redirect = 300 <= (route.status or 0) < 400
    if failure and failure.kind == "barred":
        # Nothing was checked. That is fine for a stray link, but not for a page that was asked for.
        foreseen = bool(route.linked_from) or is_meant_to_redirect
        return foreseen, f"{seen}, and it leads to {failure.detail}, so it was not followed"
    if visit.page and not visit.page.is_parsed:
        return False, f"{seen}, but the page did not finish loading in time"
    if not is_meant_to_redirect and _sent_to_sign_in(visit):
        return False, f"{seen}, a sign-in page, so the signed-in state was not accepted"
    if failure and failure.kind == "download":
        seen += ", and it is a download or has no content"
    return True, seen


def _sent_to_sign_in(visit: Visit) -> bool:
    if not (visit.signed_in and visit.page and visit.page.asks_password):
        return False
    asked, reached = urlsplit(visit.url), urlsplit(visit.page.url)
    moves = (asked.path, reached.path), (asked.fragment, reached.fragment)
    return any(old.rstrip("/") != new.rstrip("/") and _SIGN_IN.search(new) for old, new in moves)


def _none_of(kind: str, noun: str, found: Sequence[str]) -> RouteCheck:
    count = len(dict.fromkeys(found))
    seen = f"it has {count or 'no'} {noun}{'s' * (count != 1)}"
    seen += f": {listed(found)}" if found else ""
    return RouteCheck(kind=kind, holds=not found, expected=f"no {noun}s", seen=seen)


def _console(errors: Sequence[str], *, flooded: bool) -> RouteCheck:
    check = _none_of("console", "console error", errors)
    if flooded and check.holds:
        seen = "it has too many harmless errors or failed requests to read them all"
        return check.model_copy(update={"holds": None, "seen": seen})
    return check


def _failed(visit: Visit, page: PageFacts, harmless: Allowlist) -> list[str]:
    def is_failure(request: FailedRequest) -> bool:
        # Asking "who am I?" and being told "nobody" is how many healthy apps start.
        anonymous = request.status == 401 and request.kind in ("fetch", "xhr")
        return (
            _is_own(request.url, page)
            and request.url not in page.icons
            and not (anonymous and not visit.signed_in)
            and not harmless.has(request.url, _spell(request, page))
        )

    return sorted(_spell(request, page) for request in visit.failed_requests if is_failure(request))


def _overflow(page: PageFacts) -> RouteCheck:
    expected = f"no horizontal overflow above {OVERFLOW_ALLOWED} px"
    overflow = page.overflow
    if overflow is None or overflow.pixels <= OVERFLOW_ALLOWED:
        return RouteCheck(kind="overflow", holds=True, expected=expected, seen="it fits its width")
    seen = f"{excerpt(overflow.culprit)} overflows the viewport by {overflow.pixels:g} px"
    seen += " and is cut off" if overflow.clipped else ""
    return RouteCheck(kind="overflow", holds=False, expected=expected, seen=f"the element {seen}")


def _not_blank(page: PageFacts) -> RouteCheck:
    text = tidy(page.text.partition("\0")[0])
    holds, seen = True, "it shows content"
    if not page.has_graphics and len(text) < 40 and _PLACEHOLDER.fullmatch(text):
        holds, seen = False, "the page is blank" + (f' but for "{text}"' if text else "")
    elif page.one_color:
        holds, seen = False, "the page is blank: its screenshot is all one color"
    return RouteCheck(kind="blank", holds=holds, expected="a page that is not blank", seen=seen)


def _content(route: Route, page: PageFacts | None) -> Iterator[RouteCheck]:
    shown = tidy(page.text) if page and route.expect_text else ""
    for text in route.expect_text:
        holds = tidy(text) in shown
        seen = f'the text "{excerpt(text)}" {"shows" if holds else "does not show"}'
        yield RouteCheck(kind="text", holds=holds, expected=f'the text "{text}"', seen=seen)
    for selector in route.require:
        holds = page is not None and selector in page.found
        seen = f'{"an" if holds else "no"} element matches "{selector}"'
        yield RouteCheck(
            kind="selector", holds=holds, expected=f'a match of "{selector}"', seen=seen
        )


def _is_own(url: str, page: PageFacts) -> bool:
    try:
        return origin_of(url) == origin_of(page.url)
    except ValueError:  # A page may ask for what is no URL at all.
        return False


def _short(url: str, page: PageFacts) -> str:
    return excerpt(url.removeprefix(origin_of(page.url)) if _is_own(url, page) else url)


def _spell(request: FailedRequest, page: PageFacts) -> str:
    return f"{_short(request.url.partition('?')[0], page)} ({request.status or request.cause})"


def listed(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - _MOST_NAMED
    return ", ".join(distinct[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
