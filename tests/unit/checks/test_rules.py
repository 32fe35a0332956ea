import pytest

from surefoot.checks.rules import judge_rule
from surefoot.core.conditions import Checked, TitleHas
from surefoot.core.observation import Observation
from surefoot.core.results import Attempt, StepResult
from surefoot.core.rules import Always, Eventually, Never, Timeline, TimelineSample
from surefoot.core.targets import Target
from tests.support.sights import element, seeing

ON = TitleHas("on")


def at(time, title, page="a", *, loading=False, **where):
    return TimelineSample(time, Observation(f"/{page}", title, loading), document=page, **where)


def click(time):
    times = {"started_at": time, "acted_at": time, "ended_at": time}
    words = dict.fromkeys(("action", "delivery", "expected", "seen"), "")
    attempt = Attempt(number=1, confirmed=True, **times, **words)
    return StepResult(number=1, action="click", status="done", id="go", history=(attempt,))


def outcome(rule, *moments, steps=(), end=100, noisy=False):
    """True if kept, the time at which it was broken, or None if it is still open."""
    result = judge_rule(rule, Timeline(moments, 0, end, noisy), steps).result
    return result and (result.holds or result.broken_at)


def test_never_is_broken_in_any_tab_and_while_loading():
    assert outcome(Never(ON), at(0, "-"), at(5, "on", loading=True, tab=1, in_front=False)) == 5
    assert outcome(Never(ON), at(0, "-")) is True


@pytest.mark.parametrize(
    ("later", "steps", "expected"),
    [
        ([at(5, "-"), at(5.1, "on")], [], 5),
        ([at(5, "-", loading=True), at(9, "on", "b")], [], True),
        ([at(5, "-", "b"), at(6, "on", "b")], [], True),
        ([at(5, "-", "b"), at(8, "on", "b")], [], 5),
        ([at(5, "-", "b"), at(6, "on", "b"), at(6.5, "-", "b")], [], 6.5),
        ([at(5, "-", "b"), at(6, "on", "c")], [], True),
        ([at(5, "-", "b"), at(6, "on", "c")], [click(5.5)], 5),
        ([at(5, "-", tab=1, in_front=False)], [], True),
        ([at(99, "-", "b")], [], None),
    ],
    ids=[
        "a blink", "a navigation", "drawn soon", "drawn late", "drawn and lost", "passed through",
        "worked in and left", "a tab behind", "too soon to say",
    ],
)  # fmt: skip
def test_always_pauses_only_while_a_page_arrives(later, steps, expected):
    assert outcome(Always(ON), at(0, "on"), *later, steps=steps) == expected


def test_always_waits_for_a_last_page_that_is_still_loading_but_not_for_ever():
    moments = at(0, "on"), at(5, "-", "b", loading=True)
    assert outcome(Always(ON), *moments, end=10) is None
    assert outcome(Always(ON), *moments, end=35) == 5


def test_always_does_not_wait_for_a_tab_that_has_no_page():
    assert (
        outcome(Always(ON), at(0, "on"), TimelineSample(5, Observation(loading=True), tab=1))
        is True
    )


def test_a_page_that_keeps_reloading_cannot_keep_always_open():
    reloads = [at(second, "-", f"p{second}") for second in range(5, 36)]
    assert outcome(Always(ON), at(0, "on"), *reloads[:5], end=10) is None
    assert outcome(Always(ON), at(0, "on"), *reloads, end=35.5) == 35


def test_always_must_have_held_at_some_moment():
    assert outcome(Always(ON), at(0, "-"), at(1, None, "b")) == 100


SPAM = Checked(Target.named("Spam"), on=True)


@pytest.mark.parametrize(
    ("looks", "expected"),
    [
        ([[element("1", checked=True), element("2", checked=True)]], 100),
        ([[element()]], 100),
        ([[element(), element()], [element(checked=False)]], True),
        ([], True),
    ],
    ids=["two matches", "no state", "readable later", "never there"],
)
def test_never_is_not_kept_by_a_field_that_was_there_and_could_not_be_judged(looks, expected):
    moments = [
        TimelineSample(time, seeing(SPAM, *found)) for time, found in enumerate([[], *looks, []])
    ]
    assert outcome(Never(SPAM), *moments) == expected


def test_one_noisy_look_does_not_break_always_and_two_do():
    assert outcome(Always(ON), at(0, "on"), at(5, "-"), at(6, "on"), noisy=True) is True
    assert outcome(Always(ON), at(0, "on"), at(5, "-"), at(6, "-"), noisy=True) == 5


@pytest.mark.parametrize(
    ("moments", "end", "expected"),
    [
        ([at(0, "-"), at(12, "on")], 100, True),
        ([at(0, "-"), at(12.1, "on")], 100, 12),
        ([at(0, "on"), at(9, "-")], 100, 12),
        ([at(0, "on")], 100, True),
        ([at(0, "-")], 11, None),
    ],
)
def test_eventually_counts_from_the_first_input_of_its_step(moments, end, expected):
    assert outcome(Eventually(ON, 2, "go"), *moments, steps=[click(10)], end=end) == expected


def test_a_rule_whose_step_did_not_run_is_not_judged_and_an_unknown_step_breaks_it():
    not_run = StepResult(number=1, action="click", status="not_run", id="go")

    assert outcome(Eventually(ON, 2, "go"), at(0, "on"), steps=[not_run]) is None
    assert outcome(Eventually(ON, 2, "typo"), at(0, "on"), steps=[click(1)]) == 100


@pytest.mark.parametrize("rule", [Never(ON), Always(ON)])
def test_a_rule_that_could_never_be_read_is_not_kept(rule):
    assert outcome(rule, at(0, None)) == 100
