from dataclasses import replace

import pytest

from surefoot.checks.freshness import FreshChange
from surefoot.core.conditions import AllOf, AnyOf, Gone, UrlHas, Visible
from surefoot.core.observation import Effects, Reaction, Write
from surefoot.core.targets import Target
from tests.support.sights import element, seeing

SAVED = Visible(Target.named("Saved"))
REACTED = Effects(reactions=(Reaction.PAGE_CHANGED,))
OLD = element("old")


def write(status, *, traced=True, method="POST"):
    return Write(method, "http://a/save", traced, open=status is None, status=status)


def holds(condition, before, *later):
    change = FreshChange(condition, before)
    return [change.judge(seen).holds for seen in later][-1]


def test_a_change_from_false_to_true_is_fresh():
    assert holds(SAVED, seeing(SAVED), seeing(SAVED, OLD))


def test_a_leftover_message_is_not_fresh_whatever_else_reacted():
    assert not holds(SAVED, seeing(SAVED, OLD), seeing(SAVED, OLD, effects=REACTED))


def test_a_message_that_went_and_came_back_is_fresh():
    assert holds(SAVED, seeing(SAVED, OLD), seeing(SAVED), seeing(SAVED, OLD))


def test_a_replaced_message_is_fresh_only_if_the_action_had_an_effect():
    assert holds(SAVED, seeing(SAVED, OLD), seeing(SAVED, element("new"), effects=REACTED))
    assert not holds(SAVED, seeing(SAVED, OLD), seeing(SAVED, element("new")))


@pytest.mark.parametrize(
    ("before", "now", "fresh"),
    [("SAVED", "Saved", True), ("Saved", "SAVED", False), ("saved 1", "Saved 2", False)],
)
def test_a_change_to_the_wanted_letter_case_is_fresh(before, now, fresh):
    old, new = (replace(OLD, text=text) for text in (before, now))

    assert holds(SAVED, seeing(SAVED, old), seeing(SAVED, new, effects=REACTED)) is fresh


def test_what_changes_by_itself_is_not_the_actions_effect():
    assert not holds(SAVED, seeing(SAVED), seeing(SAVED, element(self_changing=True)))


@pytest.mark.parametrize(
    ("writes", "fresh"),
    [
        ([write(200)], True),
        ([write(500)], False),
        ([write(None)], False),
        ([write(200, traced=False)], False),
        ([write(200), write(500)], False),
        ([write(200), write(None)], False),
        ([write(200), Write("POST", "http://a/save", True, failure="net::ERR_FAILED")], False),
    ],
)
def test_an_old_message_is_vouched_for_only_by_writes_that_were_all_accepted(writes, fresh):
    now = seeing(SAVED, OLD, effects=Effects(writes=tuple(writes)))
    assert holds(SAVED, seeing(SAVED, OLD), now) is fresh


def test_what_is_gone_must_have_been_there():
    gone, accepted = Gone(SAVED.target), Effects(writes=(write(200),))
    assert holds(gone, seeing(gone, OLD), seeing(gone))
    assert not holds(gone, seeing(gone), seeing(gone, effects=accepted))


def test_one_fresh_part_that_holds_is_enough():
    before, moved = seeing(SAVED, OLD, url="http://a/1"), seeing(SAVED, OLD, url="http://a/2")
    assert holds(AllOf((SAVED, UrlHas("/2"))), before, moved)
    assert not holds(AnyOf((SAVED, UrlHas("/3"))), before, moved)
