"""Which step each entry of the page's log belongs to."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import assert_never

from surefoot.core.page_log import (
    ConsoleEntry,
    NetworkRequest,
    OmittedEntries,
    PageException,
    PageLogEntry,
    UrlChange,
)
from surefoot.core.results import Record, StepResult


class StepActivity(Record):
    """What the page did from a step's start to the next one's, each in order of time."""

    url: str | None = None
    """At its end."""
    console: tuple[ConsoleEntry, ...] = ()
    exceptions: tuple[PageException, ...] = ()
    requests: tuple[NetworkRequest, ...] = ()
    """Those that descend from its inputs are here, however late they were sent."""
    omitted: int = 0
    """How many more entries were past a limit."""


def by_step(log: Iterable[PageLogEntry], steps: Sequence[StepResult]) -> dict[int, StepActivity]:
    """0 stands for the time before the first step."""
    starts = sorted((s.started_at, s.number) for s in steps if s.started_at is not None)
    numbers = [0, *(number for _, number in starts)]
    entries: dict[int, list[PageLogEntry]] = {number: [] for number in numbers}
    for entry in sorted(log, key=lambda entry: entry.at):
        at = (isinstance(entry, NetworkRequest) and entry.input_at) or entry.at
        entries[numbers[bisect_right(starts, at, key=lambda start: start[0])]].append(entry)
    activity, url = {}, None
    for number in numbers:
        activity[number] = _activity(entries[number], url)
        url = activity[number].url
    return activity


def by_position(
    log: Iterable[PageLogEntry], steps: Sequence[StepResult]
) -> dict[int, StepActivity]:
    """Counted from 1, so that the actions of a goal, which share a number, are kept apart."""
    return by_step(log, [s.model_copy(update={"number": at}) for at, s in enumerate(steps, 1)])


def _activity(entries: Iterable[PageLogEntry], url: str | None) -> StepActivity:
    console, exceptions, requests, omitted = [], [], [], 0
    for entry in entries:
        match entry:
            case ConsoleEntry():
                console.append(entry)
            case PageException():
                exceptions.append(entry)
            case NetworkRequest():
                requests.append(entry)
            case UrlChange():
                url = entry.url
            case OmittedEntries():
                omitted += entry.count
            case _:
                assert_never(entry)
    return StepActivity(
        url=url,
        console=tuple(console),
        exceptions=tuple(exceptions),
        requests=tuple(requests),
        omitted=omitted,
    )
