"""Judging temporal rules over the timeline of a run."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import assert_never

from surefoot.checks.conditions import judge, matches_of
from surefoot.core.clock import spell_duration
from surefoot.core.conditions import AboutOneElement, leaves
from surefoot.core.evidence import CheckOutcome
from surefoot.core.observation import Effects
from surefoot.core.results import RuleResult, StepResult
from surefoot.core.rules import (
    Always,
    Eventually,
    Never,
    Rule,
    Timeline,
    TimelineSample,
    describe_rule,
)

ARRIVAL_SECONDS = 2.0
"""How long a page that has loaded may take to draw itself before `always` applies to it."""
LONGEST_NAVIGATION = 30.0
"""How long the end of a run waits for a page that keeps loading, or keeps passing it on."""


@dataclass(frozen=True, slots=True)
class RuleStatus:
    result: RuleResult | None
    """None if the run ended before the rule could be judged."""
    open_until: float | None = None
    """Watching until then may change the result."""


@dataclass(frozen=True, slots=True)
class _RuleReading:
    number: int
    sample: TimelineSample
    outcome: CheckOutcome


def judge_rule(rule: Rule, timeline: Timeline, steps: Sequence[StepResult]) -> RuleStatus:
    match rule:
        case Never():
            return _never(rule, timeline)
        case Always():
            return _always(rule, timeline, steps)
        case Eventually():
            return _eventually(rule, timeline, steps)
        case _:
            assert_never(rule)


def _never(rule: Never, timeline: Timeline) -> RuleStatus:
    readings = list(_read(rule, timeline.samples))
    if found := next((reading for reading in readings if reading.outcome.holds), None):
        return _broken(rule, found.sample.at, found.outcome.seen)
    for leaf in leaves(rule.condition):
        if isinstance(leaf, AboutOneElement) and (why := _why_never_judged(leaf, timeline)):
            return _unchecked(rule, timeline, why)
    return _kept_if_seen(rule, readings, timeline, proof=False)


def _why_never_judged(field: AboutOneElement, timeline: Timeline) -> str | None:
    """For a field that showed, but each time as one of several or with no state to read."""
    why = None
    for sample in timeline.samples:
        if count := matches_of(field, sample.seen).count:
            outcome = judge(field, sample.seen)
            if count == 1 and outcome.holds is not None:
                return None
            why = outcome.seen
    return why


def _always(rule: Always, timeline: Timeline, steps: Sequence[StepResult]) -> RuleStatus:
    """A stay is the time spent on one page. It begins with a pause, for the page to arrive."""
    readings = [reading for reading in _read(rule, timeline.samples) if reading.sample.in_front]
    stays = [list(stay) for _, stay in groupby(readings, _page_of)]
    ends = [stay[0].sample.at for stay in stays[1:]]
    inputs = [attempt.acted_at for step in steps for attempt in step.history]
    for stay, left_at in zip(stays, [*ends, None], strict=False):
        shown = [reading for reading in stay if not reading.sample.seen.loading]
        lapses = _lapses(shown, timeline.noisy)
        held = next((reading for reading in stay if reading.outcome.holds), None)
        due = shown[0].sample.at + ARRIVAL_SECONDS if shown else math.inf
        if held and held.sample.at <= due:
            lapses = [lapse for lapse in lapses if lapse.number > held.number]
        elif left_at is not None:
            acted_in = any(stay[0].sample.at <= at < left_at for at in inputs)
            if left_at < due and not acted_in:
                continue  # A page that only passed the browser on is part of the navigation.
        elif lapses or (not shown and stay[0].sample.seen.url):  # A download has no page.
            due = min(due, _lost_at(readings) + LONGEST_NAVIGATION)
            if timeline.ended_at < due:
                return RuleStatus(None, due)
            lapses = lapses or stay
        if lapses:
            return _broken(rule, lapses[0].sample.at, lapses[0].outcome.seen)
    return _kept_if_seen(rule, readings, timeline, proof=True)


def _lost_at(readings: Sequence[_RuleReading]) -> float:
    """Since when the condition has not held."""
    since = list(takewhile(lambda reading: not reading.outcome.holds, reversed(readings)))
    return (since or readings)[-1].sample.at


def _page_of(reading: _RuleReading) -> tuple[int, str, str | None]:
    sample = reading.sample
    return sample.tab, sample.document, sample.seen.url


def _lapses(readings: Sequence[_RuleReading], noisy: bool) -> list[_RuleReading]:
    """From a noisy observer, only those that the next look bears out."""
    confirming = readings[1:] if noisy else readings
    pairs = zip(readings, confirming, strict=False)
    return [now for now, then in pairs if now.outcome.holds is then.outcome.holds is False]


def _eventually(rule: Eventually, timeline: Timeline, steps: Sequence[StepResult]) -> RuleStatus:
    step = next((step for step in steps if step.id == rule.after), None) if rule.after else None
    if rule.after and step is None:
        return _broken(rule, timeline.ended_at, f'no step has the id "{rule.after}"')
    start = _start_of(step) if step else timeline.started_at
    if start is None:
        return RuleStatus(None)
    due = start + rule.within
    earlier = [it for it in timeline.samples if it.at < start and it.in_front][-1:]
    standing = [replace(it, at=start, seen=replace(it.seen, effects=Effects())) for it in earlier]
    readings = list(_read(rule, [*standing, *(it for it in timeline.samples if it.at >= start)]))
    held = next((reading for reading in readings if reading.outcome.holds), None)
    after = spell_duration(round(held.sample.at - start, 2)) if held else None
    if held and held.sample.at <= due:
        return RuleStatus(_result(rule, True, f"it held after {after}"))
    if timeline.ended_at < due:
        return RuleStatus(None, due)
    in_time = [r.outcome.seen for r in readings if r.sample.at <= due] or ["nothing was seen"]
    return _broken(rule, due, f"it held only after {after}" if held else in_time[-1])


def _start_of(step: StepResult) -> float | None:
    """Its first input, or its start if it succeeded without any."""
    if step.history:
        return step.history[0].acted_at
    return step.started_at if step.succeeded and step.status != "skipped" else None


def _read(rule: Rule, samples: Sequence[TimelineSample]) -> Iterator[_RuleReading]:
    """A request, a download or an exception, once it has happened, stays true."""
    so_far = Effects()
    for number, sample in enumerate(samples):
        new = sample.seen.effects
        if new.exceptions is not None:
            thrown = dict.fromkeys((*(so_far.exceptions or ()), *new.exceptions))
            so_far = replace(so_far, exceptions=tuple(thrown))
        if new.writes or new.downloads:
            writes = tuple(dict.fromkeys((*so_far.writes, *new.writes)))
            downloads = tuple(dict.fromkeys((*so_far.downloads, *new.downloads)))
            so_far = replace(so_far, writes=writes, downloads=downloads)
        seen = replace(sample.seen, effects=so_far)
        yield _RuleReading(number, sample, judge(rule.condition, seen))


def _kept_if_seen(
    rule: Rule, readings: Sequence[_RuleReading], timeline: Timeline, *, proof: bool
) -> RuleStatus:
    """A rule that nothing broke is kept only if its condition was once read as `proof`."""
    if any(reading.outcome.holds is proof for reading in readings):
        return RuleStatus(_result(rule, True, None))
    return _unchecked(rule, timeline, readings[-1].outcome.seen if readings else "nothing was seen")


def _unchecked(rule: Rule, timeline: Timeline, why: str) -> RuleStatus:
    return _broken(rule, timeline.ended_at, f"it could not be checked, since {why}")


def _broken(rule: Rule, at: float, seen: str) -> RuleStatus:
    return RuleStatus(_result(rule, False, seen).model_copy(update={"broken_at": at}))


def _result(rule: Rule, holds: bool, seen: str | None) -> RuleResult:
    return RuleResult(rule=describe_rule(rule), holds=holds, seen=seen, location=rule.location)
