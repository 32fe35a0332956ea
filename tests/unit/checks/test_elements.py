import pytest

from surefoot.checks.conditions import judge
from surefoot.core.conditions import queries_of
from surefoot.core.errors import InputError
from surefoot.core.geometry import Box
from surefoot.core.observation import Element, Matches, Observation
from surefoot.core.urls import url_fits
from surefoot.scenarios.loader import load
from surefoot.scenarios.writer import step_data


def step_for(condition):
    scenario = {
        "url": "http://localhost/",
        "steps": [{"wait": condition}],
        "verify": [{"file": "f"}],
    }
    return load(scenario).steps[0]


def judged(written, **state):
    condition = step_for(written).action.condition
    found = Matches((Element("1", "text", "A", Box(0, 0, 9, 9), **state),), 1)
    return judge(condition, Observation(found=dict.fromkeys(queries_of(condition), found)))


BEYOND_TEXT = [
    {"enabled": "A"},
    {"disabled": "A"},
    {"focused": "A"},
    {"attribute": {"of": "A", "name": "href"}},
    {"attribute": {"of": "A", "name": "href", "is": ""}},
    {"exception": ""},
]


@pytest.mark.parametrize("condition", BEYOND_TEXT)
def test_what_a_surface_does_not_tell_is_unknown_either_way(condition):
    assert (judged(condition).holds, judged({"not": condition}).holds) == (None, None)


@pytest.mark.parametrize(
    "condition",
    [
        *BEYOND_TEXT,
        {"text": {"of": "A", "matches": r"^\d+$"}},
        {"response": {"to": "GET /api/*", "status": "5xx"}},
    ],
)
def test_a_condition_is_written_as_it_was_read(condition):
    assert step_data(step_for(condition)) == {"wait": condition}


@pytest.mark.parametrize(
    ("pattern", "text", "holds"),
    [
        ({"matches": "^(a+)+$"}, "a" * 5000 + "!", False),
        ({"matches": "(a?){100}b"}, "a" * 90_000, None),
        ({"matches": "a$"}, "a" * 100_001, None),
        ({"contains": "b"}, "a" * 100_001, None),
        ({"contains": "a"}, "a" * 100_001, True),
        ({"is": "it's 2 m²"}, " it\u2019s\xa02\nm² ", True),
        ({"contains": "Saved"}, "saved", False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_text_is_compared_in_bounded_time_or_not_at_all(pattern, text, holds):
    assert judged({"text": {"of": "A", **pattern}}, text=text).holds is holds


def test_a_password_is_compared_but_not_quoted():
    outcome = judged({"text": {"of": "A", "contains": "2"}}, widget="password", value="hunter2")

    assert (outcome.holds, "hunter" in outcome.seen) == (True, False)


def test_many_stars_in_a_url_do_not_backtrack():
    assert not url_fits("*a" * 30 + "*b", "http://localhost/" + "a" * 2000)
    assert url_fits("/api/*/x/*/x", "http://localhost/api/1/x/x/2/x/")


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ({"text": {"of": "A"}}, "give one of"),
        ({"text": {"of": "A", "is": "a", "contains": "a"}}, "give one of"),
        ({"text": {"of": "A", "contains": ""}}, "the text is empty"),
        ({"text": {"of": "A", "matches": r"(a)\1"}}, "backreferences"),
        ({"attribute": {"of": "A", "name": "a b"}}, "not an attribute's name"),
        ({"response": {"to": "/a", "status": "5x5"}}, "such as 404"),
    ],
)
def test_a_bad_condition_is_refused(condition, cause):
    with pytest.raises(InputError, match=cause):
        step_for(condition)
