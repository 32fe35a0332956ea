import itertools

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from surefoot.checks.visual import compare, judge_difference
from surefoot.core.geometry import Box
from surefoot.core.visual import DiffMode


def flat(shade=255, height=100, width=150):
    return np.full((height, width, 3), shade, np.uint8)


def written(text, ink="black", x=10.0):
    """Drawn large and shrunk, so that it can lie between pixels."""
    image = Image.new("RGB", (800, 320), "white")
    ImageDraw.Draw(image).text((8 * x, 80), text, ink, ImageFont.load_default(8 * 13))
    return np.asarray(image.reduce(8))


def same(before, after, **options):
    return judge_difference(compare(before, after, **options))[0]


@pytest.mark.parametrize("ink", ["black", "#999999"])
def test_every_change_of_one_digit_is_seen(ink):
    pictures = {digit: written(f"4{digit}7", ink) for digit in range(10)}

    missed = [
        (a, b) for a, b in itertools.combinations(pictures, 2) if same(pictures[a], pictures[b])
    ]

    assert missed == []


@pytest.mark.parametrize(("shift", "excused"), [(0.25, True), (0.5, True), (1, True), (2, False)])
def test_a_shift_is_excused_up_to_one_pixel(shift, excused):
    assert same(written("Total 407"), written("Total 407", x=10 + shift)) is excused


def test_a_slight_change_of_hue_in_thin_text_is_seen():
    assert not same(written("Total", "#787878"), written("Total", "#8c7364"))


def test_dithering_is_excused_and_a_faint_lost_background_is_not():
    noise = np.random.default_rng(1).integers(0, 4, flat().shape, np.uint8)

    assert same(flat(200), flat(200) + noise)
    assert not same(flat(247), flat(255))


def test_each_change_gets_a_tight_region_even_at_the_edge():
    after = flat()
    after[20:36, 30:46] = after[97:, 146:] = 0

    assert compare(flat(), after).regions == (Box(30, 20, 16, 16), Box(146, 97, 4, 3))


def test_a_mask_hides_only_what_it_covers_even_when_partly_off_the_page():
    after = flat()
    after[:10, :10] = after[50:60, 50:60] = 0

    assert compare(flat(), after, [Box(-5, -5, 14.5, 14.5)]).regions == (Box(50, 50, 10, 10),)


def test_a_change_of_size_fails_at_any_threshold():
    holds, seen = judge_difference(compare(flat(), flat(height=101)), threshold=1)

    assert (holds, seen) == (False, "its size changed from 150x100 to 150x101 since the baseline")


def test_the_coarse_mode_fails_above_a_two_percent_mean_difference():
    assert same(flat(100), flat(105), mode=DiffMode.COARSE)
    assert not same(flat(100), flat(106), mode=DiffMode.COARSE)
