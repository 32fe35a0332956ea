import itertools

import pytest

from surefoot.checks.verdict import decide
from surefoot.core.results import CheckResult, RuleResult, StepResult

STATUSES = ("done", "already_done", "unconfirmed", "failed", "not_run")


def steps(*statuses, code=None):
    return [
        StepResult(number=n, action="click", status=status, reason_code=code or status)
        for n, status in enumerate(statuses, 1)
    ]


def check(holds=True, before=False, **more):
    words = {"kind": "http", "subject": "/state", "expected": "a", "seen": "b"}
    return CheckResult(holds=holds, held_before=before, **words, **more)


def test_a_pass_needs_every_step_rule_and_check_in_all_combinations():
    truths, both = (True, False, None), (True, False)
    for case in itertools.product(STATUSES, STATUSES, truths, truths, both, both):
        first, last, one, other, rule_holds, was_false = case
        decision = decide(
            steps(first, last),
            [check(one), check(other)],
            [RuleResult(rule="never", holds=rule_holds)],
            false_before_last_step=was_false,
        )
        last_ok = last in STATUSES[:2] or (last == "unconfirmed" and was_false)
        deserved = bool(first in STATUSES[:2] and last_ok and one and other and rule_holds)
        assert (decision.verdict == "passed") == deserved, case
        assert bool(decision.reason and decision.reason_code) != deserved, case


def test_no_check_is_an_error():
    assert decide(steps("done"), []).verdict == "error"


def test_unreadable_evidence_is_an_error_unless_another_check_is_false():
    assert decide(steps("done"), [check(None)]).verdict == "error"
    assert decide(steps("done"), [check(None), check(False)]).verdict == "failed"


@pytest.mark.parametrize(
    ("before", "verdict"), [(False, "passed"), (True, "failed"), (None, "failed")]
)
def test_must_change_needs_a_check_that_was_known_to_be_false(before, verdict):
    assert decide(steps("done"), [check(before=before, must_change=True)]).verdict == verdict
    assert decide(steps("done"), [check(before=before)]).verdict == "passed"


def test_the_first_step_that_stopped_is_named():
    decision = decide(steps("done", "failed", "not_run"), [check()])
    assert (decision.verdict, decision.failed_step) == ("failed", 2)


def test_a_last_step_that_lost_its_screen_is_not_decided_by_the_state():
    lost = steps("unconfirmed", code="surface_lost")
    assert decide(lost, [check()], false_before_last_step=True).verdict == "error"


def test_a_check_that_was_unknown_before_the_run_says_why():
    unknown = check(before=None, seen_before="the status is 401", must_change=True)
    assert "the status is 401" in decide(steps("done"), [unknown]).advice
