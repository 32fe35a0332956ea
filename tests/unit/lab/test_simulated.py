import math
from random import Random

import pytest

from surefoot.lab import trials
from surefoot.lab.app import NOISE, SettingsApp
from surefoot.lab.scores import mean, share
from surefoot.lab.simulated import simulate
from surefoot.tools.simulation.app import overlap
from surefoot.tools.simulation.noise import NoisyLook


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
