import pytest

from surefoot.checks.diagnosis import advise
from surefoot.core.observation import Write
from surefoot.core.results import Attempt, CheckResult, Result, StepResult

SAVE = "http://app.test/api/save"


def step(number, action, *writes, status="done"):
    times = {"started_at": 0, "acted_at": 0, "ended_at": 0}
    told = {"delivery": "reached", "confirmed": True, "expected": "", "seen": ""}
    attempt = Attempt(number=1, action=action, writes=writes, **times, **told)
    return StepResult(number=number, action=action, status=status, history=(attempt,))


def failed(*steps, **check):
    fields = {"kind": "http", "held_before": False, "seen": "a is 0", "seen_before": "a is 0"}
    false = CheckResult(holds=False, subject="", expected="a is 1", **fields | check)
    steps = steps or (step(1, 'click "Save"'),)
    return Result(
        name="",
        verdict="failed",
        reason_code="check_false",
        advice="plain",
        steps=steps,
        checks=(false,),
    )


def post(url=SAVE, **answer):
    return Write("POST", url, traced=True, **answer)


@pytest.mark.parametrize(
    ("result", "writes", "cause"),
    [
        (failed(), [Write("GET", SAVE, traced=True, status=404)], "No step sent a write"),
        (failed(step(1, 'turn_on "Dark"')), [], "saves the form may be missing"),
        (
            failed(),
            [post(status=500), post(f"{SAVE}d", status=200)],
            "refused POST /api/save with 500",
        ),
        (failed(), [post(status=503), post(status=200)], "may have lost the write"),
        (failed(), [post(open=True)], "had no answer"),
        (failed(), [post(failure="net::ERR_EMPTY_RESPONSE")], "broke off"),
        (failed(seen="a is 2"), [post(status=200)], "not to what the check expects"),
        (failed(), [post(status=200, navigation=True)], "form with an error"),
        (failed(held_before=True), [post(status=200)], "undid it"),
        (failed(kind="page"), [], "only the last screen"),
        (failed(step(1, 'turn_on "Dark"', status="already_done")), [], "No input was sent"),
        (
            failed(step(1, 'click "Sign in"', "POST /api/save (302)"), step(2, 'turn_on "Dark"')),
            [post(status=302)],
            "What step 2 set was never sent",
        ),
    ],
)
def test_the_cause_follows_from_the_writes(result, writes, cause):
    assert cause in advise(result, writes, 200)


def test_a_surface_that_cannot_see_writes_never_says_that_none_was_sent():
    assert advise(failed(), None, 200) == "plain"


def test_a_first_page_that_asked_for_a_sign_in_is_not_blamed_once_steps_have_worked():
    assert "first page" not in advise(failed(), [], 401)


def test_a_pass_gets_no_cause():
    assert advise(Result(name="", verdict="passed"), [post(status=500)], 404) is None
