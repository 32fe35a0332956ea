"""Picking from a page's log what may explain a failure. It has no part in the verdict."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from surefoot.core.observation import ListedElement
from surefoot.core.page_log import NetworkRequest, PageException, PageLogEntry
from surefoot.core.results import Cause, StepResult
from surefoot.core.secrets import Secrets
from surefoot.core.text import excerpt
from surefoot.traces.step_activity import StepActivity, by_step

_MOST = 5
_MOST_OF_A_KIND = 2
_LONGEST = 400
_MOST_OFFERS = 12
_NEEDED_KINDS = ("document", "fetch", "xhr", "script")
"""A missing picture or font stops nothing."""
_SHOWS = re.compile(r'"([^"]+)" shows')
_PLACE = re.compile(r"([^/\s(?]*)(?:\?\S*)?(:\d+):\d+\)?$")


def find_causes(
    log: Sequence[PageLogEntry], steps: Sequence[StepResult], error_texts: Sequence[str]
) -> tuple[Cause, ...]:
    """Those during the last step come first, then what the page shows, then earlier ones."""
    activity = by_step(log, steps)
    last, *earlier = reversed(activity)
    requests = sorted((r for a in activity.values() for r in a.requests), key=lambda r: r.at)
    latest = {(request.method, request.url): request for request in requests}

    began = max((step.started_at or 0 for step in steps), default=0)

    def errors_in(number: int, since: float = 0) -> Iterator[Cause]:
        for thrown in activity[number].exceptions:
            if thrown.at >= since:
                yield Cause(kind="exception", text=_describe_exception(thrown), step=number or None)
        for request in sorted(activity[number].requests, key=lambda r: not r.is_write):
            still_wrong = request.went_wrong and latest[request.method, request.url].went_wrong
            is_needed = request.is_write or request.kind in _NEEDED_KINDS
            if still_wrong and is_needed and request.at >= since:
                yield Cause(kind="request", text=_describe_answer(request), step=number or None)

    found = [
        *errors_in(last),
        *(cause for number in earlier for cause in errors_in(number, since=began)),
        *(
            Cause(kind="page_text", text=excerpt(t, _LONGEST), step=last or None)
            for t in _unexpected(error_texts, steps)
        ),
        *(cause for number in earlier for cause in errors_in(number)),
        *_console_errors(activity[last], last),
    ]
    if not any(cause.kind in ("exception", "request") and cause.step == last for cause in found):
        found += islice(_accepted_writes(activity), 1)
    kept: list[Cause] = []
    for cause in found:
        alike = [other.text for other in kept if other.kind == cause.kind]
        if len(alike) < _MOST_OF_A_KIND and cause.text not in alike:
            kept.append(cause)
    return tuple(kept[:_MOST])


def describe_offers(listed: Sequence[ListedElement], secrets: Secrets, step: int | None) -> Cause:
    """What a step could have named instead. `listed` has the controls first."""
    elements = (each.element for each in listed)
    names = ((it.role, secrets.redact(it.name or it.text)) for it in elements)
    offers = list(dict.fromkeys(f'{role} "{excerpt(name, 60)}"' for role, name in names if name))
    more = len(offers) - _MOST_OFFERS
    text = ", ".join(offers[:_MOST_OFFERS]) + (f" and {more:,} more" if more > 0 else "")
    return Cause(kind="offers", text=text or "no control and no text", step=step)


def _unexpected(texts: Sequence[str], steps: Sequence[StepResult]) -> list[str]:
    """A message that the last input was meant to bring, such as "Saved", explains nothing."""
    last = next((step for step in reversed(steps) if step.history), None)
    wanted = _SHOWS.findall(last.expected or "") if last and last.succeeded else []
    return [text for text in texts if not any(each.lower() in text.lower() for each in wanted)]


def _console_errors(activity: StepActivity, number: int) -> Iterator[Cause]:
    for entry in activity.console:
        # The browser's own line for a request that failed says less than the request does.
        if entry.level == "error" and not entry.text.startswith("Failed to load resource"):
            yield Cause(kind="console", text=excerpt(entry.text, _LONGEST), step=number or None)


def _accepted_writes(activity: dict[int, StepActivity]) -> Iterator[Cause]:
    """The answer to the last write, since some servers refuse with the status 200."""
    for number, step in reversed(activity.items()):
        for request in reversed(step.requests):
            if request.is_write and request.input_at:
                if not request.went_wrong and any(map(str.isalpha, request.response_body or "")):
                    yield Cause(kind="request", text=_describe_answer(request), step=number or None)
                return


def _describe_exception(thrown: PageException) -> str:
    place = _PLACE.search(excerpt(thrown.stack.partition("\n")[0], _LONGEST))
    at = f" (at {place[1] or 'the page'}{place[2]})" if place else ""
    return excerpt(thrown.text, _LONGEST) + at


def _describe_answer(request: NetworkRequest) -> str:
    if request.status is None:
        return f"{request} got no answer ({request.failure})"
    body = request.response_body or ""
    with suppress(ValueError, RecursionError):
        body = json.dumps(json.loads(body), ensure_ascii=False)  # Letters, not their escapes.
    said = f": {excerpt(body, _LONGEST)}" if any(map(str.isalnum, body)) else ""
    return f"{request} answered {request.status}{said}"
