import asyncio
import math
from random import Random

import pytest

from surefoot.lab import trials
from surefoot.lab.app import NOISE, SettingsApp
from surefoot.lab.scores import mean, share
from surefoot.lab.simulated import simulate
from surefoot.tools.simulation.app import overlap
from surefoot.tools.simulation.noise import NoisyLook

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


async def test_a_seed_gives_the_same_table_again_and_another_seed_another():
    first, again, other = [await simulate(30, seed) for seed in (1, 1, 2)]
    assert first == again
    assert first.rows != other.rows


def test_sixty_trials_move_fifty_controls_to_free_spots_and_cover_eight():
    pages = [trials.make_trial(number) for number in range(60)]
    home = trials.Trial()

    assert sum((p.toggle, p.save) != (home.toggle, home.save) for p in pages) == 50
    assert sum(page.popup is not None for page in pages) == 8
    for page in pages:
        assert not any(overlap(page.field, box) for box in (page.toggle, page.save))
        assert not overlap(page.toggle, page.save)
        moved = page.save if page.toggle == home.toggle else page.toggle
        assert page.popup is None or page.popup.contains(moved.center)


def test_the_observer_errs_at_the_published_rates():
    app, looks = SettingsApp(trials.Trial(), Random(0)), 20_000
    sights = [NoisyLook(app.screen, NOISE, app.random) for _ in range(looks)]
    home = trials.HEADER_RIGHT
    boxes = [found.box for sight in sights for found in sight.find(trials.SETTINGS)]
    errors = [math.hypot(box.x - home.x, box.y - home.y) for box in boxes]
    phantoms = sum(bool(sight.check_shows(trials.SAVED)) for sight in sights)

    assert 1 - len(boxes) / looks == pytest.approx(0.06, abs=0.005)
    assert sum(error > 6 for error in errors) / len(errors) == pytest.approx(0.04, abs=0.005)
    assert all(error <= 6 or 40 <= error <= 120 for error in errors)
    assert phantoms / looks == pytest.approx(0.03, abs=0.005)


def test_intervals_have_their_textbook_values():
    assert (share(0, 10).low, share(0, 10).high) == pytest.approx((0, 0.2775), abs=1e-4)
    assert (share(50, 100).low, share(50, 100).high) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert mean([1, 3] * 50).high == pytest.approx(2.197, abs=1e-3)
