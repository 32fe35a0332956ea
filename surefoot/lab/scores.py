"""Counting outcomes, with 95% confidence intervals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev

from surefoot.core.results import Record

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class TrialOutcome:
    moved: bool
    finished: bool
    """The saved state is the wanted one."""
    claimed: bool
    """The bot said that it had finished, before any state check."""
    seconds: float


class Share(Record):
    count: int
    of: int
    low: float
    high: float

    @property
    def rate(self) -> float:
        return self.count / self.of if self.of else 0.0


class Mean(Record):
    value: float
    low: float
    high: float


class ScoreRow(Record):
    """All but `unchanged_finished` are over the runs in which a control was moved."""

    bot: str
    finished: Share
    failed_silently: Share
    failed_and_said_so: Share
    seconds: Mean
    unchanged_finished: Share


class Table(Record):
    title: str
    seed: int
    runs: int
    rows: tuple[ScoreRow, ...]


def share(count: int, of: int) -> Share:
    """Wilson's interval, which stays honest near 0% and 100%."""
    if not of:
        return Share(count=0, of=0, low=0, high=1)
    middle = (count + _Z**2 / 2) / (of + _Z**2)
    half = _Z * math.sqrt(count * (of - count) / of + _Z**2 / 4) / (of + _Z**2)
    low, high = round(middle - half, 6), round(middle + half, 6)
    return Share(count=count, of=of, low=max(0.0, low), high=min(1.0, high))


def mean(values: Sequence[float]) -> Mean:
    value = fmean(values)
    half = _Z * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0
    return Mean(value=round(value, 4), low=round(value - half, 4), high=round(value + half, 4))


def tabulate(title: str, seed: int, outcomes: Mapping[str, Sequence[TrialOutcome]]) -> Table:
    rows = tuple(_row(bot, each) for bot, each in outcomes.items())
    return Table(title=title, seed=seed, runs=max(map(len, outcomes.values())), rows=rows)


def _row(bot: str, outcomes: Sequence[TrialOutcome]) -> ScoreRow:
    moved = [outcome for outcome in outcomes if outcome.moved]
    unchanged = [outcome.finished for outcome in outcomes if not outcome.moved]
    reports = [outcome.claimed for outcome in moved if not outcome.finished]
    return ScoreRow(
        bot=bot,
        finished=share(len(moved) - len(reports), len(moved)),
        failed_silently=share(reports.count(True), len(moved)),
        failed_and_said_so=share(reports.count(False), len(moved)),
        seconds=mean([outcome.seconds for outcome in moved]),
        unchanged_finished=share(sum(unchanged), len(unchanged)),
    )
