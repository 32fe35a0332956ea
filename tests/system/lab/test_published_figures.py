"""The simulated experiment, at a size that can be compared with the published one."""

import asyncio
import math

import pytest

from surefoot.lab.simulated import simulate

# Of 50 moved runs: finished, failed silently, failed and said so; mean seconds; of 10 unchanged.
PUBLISHED = {
    "Replay coordinates": (2, 48, 0, 2.4, 10),
    "Look, act": (43, 4, 3, 8.07, 6),
    "Look, act, check": (47, 0, 3, 13.83, 8),
}


@pytest.fixture(scope="module")
def rows():
    return {row.bot: row for row in asyncio.run(simulate(2400)).rows}


def chance_of_so_extreme(count, of, rate):
    """The two-sided p-value of a binomial count."""
    chances = [math.comb(of, k) * rate**k * (1 - rate) ** (of - k) for k in range(of + 1)]
    return 2 * min(sum(chances[: count + 1]), sum(chances[count:]))


@pytest.mark.parametrize("bot", PUBLISHED)
def test_the_published_figures_are_a_likely_sample_of_the_reference_bots(rows, bot):
    *counts, seconds, unchanged = PUBLISHED[bot]
    row = rows[bot]
    ours = (row.finished, row.failed_silently, row.failed_and_said_so)

    for count, measured in zip(counts, ours, strict=True):
        assert chance_of_so_extreme(count, 50, measured.rate) > 0.05
    assert chance_of_so_extreme(unchanged, 10, row.unchanged_finished.rate) > 0.05
    error_of_fifty = (row.seconds.high - row.seconds.value) * math.sqrt(row.finished.of / 50)
    assert row.seconds.value == pytest.approx(seconds, abs=error_of_fifty + 1e-6)


def test_surefoot_finishes_99_in_100_sooner_than_the_reference_checker(rows):
    assert rows["Surefoot"].finished.rate >= 0.99
    assert rows["Surefoot"].seconds.high < rows["Look, act, check"].seconds.low
