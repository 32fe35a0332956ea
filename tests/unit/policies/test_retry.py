import itertools

import pytest

from surefoot.core.inputs import Delivery
from surefoot.core.observation import Effects, NativeDialog, Reaction, Write
from surefoot.policies.retry import RetryEvidence, RetryReason, retry_reason
from tests.support.simulated import DOM, PIXELS

QUIET = Effects()
WROTE = Effects(writes=(Write("POST", "/pay", traced=True, open=True),))
ANYTHING = [
    WROTE,
    Effects(writes=(Write("GET", "/maybe", traced=False),)),
    Effects(reactions=(Reaction.TIMER,)),
    Effects(possible_reactions=(Reaction.CANVAS,)),
    Effects(dialogs=(NativeDialog("confirm", "Sure?", announced=True),)),
    Effects(downloads=("a.csv",)),
]


def ground(
    delivery=Delivery.REACHED, effects=QUIET, capabilities=DOM, repeatable=None, after=5, **seen
):
    return retry_reason(RetryEvidence(delivery, effects, capabilities, repeatable, after, **seen))


def test_repeatable_false_forbids_every_retry():
    cases = itertools.product(Delivery, [QUIET, *ANYTHING], [DOM, PIXELS], [False, True])
    for delivery, effects, capabilities, seen in cases:
        assert not ground(delivery, effects, capabilities, False, off_target=seen, still_unset=seen)


@pytest.mark.parametrize("delivery", [Delivery.STOPPED, Delivery.STRAYED, Delivery.PRESSED])
def test_an_input_that_never_arrived_is_retried_at_once_unless_it_wrote(delivery):
    assert ground(delivery, after=0) is RetryReason.NEVER_REACHED
    assert ground(delivery, WROTE) is None


def test_pixels_prove_a_miss_only_off_the_target_on_a_still_screen():
    assert ground(Delivery.UNKNOWN, QUIET, PIXELS, off_target=True) is RetryReason.NEVER_REACHED
    assert ground(Delivery.UNKNOWN, QUIET, PIXELS) is None
    for effects in ANYTHING:
        assert ground(Delivery.UNKNOWN, effects, PIXELS, off_target=True) is None


def test_a_repeatable_step_is_retried_unless_a_wrong_click_wrote():
    assert ground(effects=WROTE, repeatable=True) is RetryReason.REPEATABLE
    assert ground(Delivery.STRAYED, WROTE, repeatable=True) is None


def test_a_state_that_is_still_unset_is_set_again_only_if_the_input_had_no_effect():
    own_text = Effects(reactions=(Reaction.PAGE_CHANGED,), confined=True)
    assert ground(effects=own_text, still_unset=True) is RetryReason.STILL_UNSET
    assert [ground(effects=e, still_unset=True) for e in ANYTHING] == [None] * len(ANYTHING)


@pytest.mark.parametrize("delivery", [Delivery.STRAYED, Delivery.PRESSED])
def test_a_press_with_no_click_is_sent_again_only_if_it_had_no_effect(delivery):
    redraw = Effects(reactions=(Reaction.PAGE_CHANGED,), confined=True)
    assert ground(delivery, redraw) is RetryReason.NEVER_REACHED
    assert [ground(delivery, effects) for effects in ANYTHING] == [None] * len(ANYTHING)


def test_an_input_that_timed_out_may_still_land_and_is_not_repeated():
    assert ground(Delivery.UNKNOWN, off_target=True, still_unset=True) is None


def test_silence_earns_a_retry_only_after_a_second_on_a_surface_that_hears_everything():
    assert ground(after=1) is RetryReason.NOTHING_REACTED
    assert ground(after=0.99) is None
    assert ground(capabilities=PIXELS) is None
    assert [ground(effects=effects) for effects in ANYTHING] == [None] * len(ANYTHING)
