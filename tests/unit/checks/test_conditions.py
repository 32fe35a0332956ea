import pytest

from surefoot.checks.conditions import judge
from surefoot.core import conditions as c
from surefoot.core.observation import Effects, Write
from surefoot.core.targets import Target
from tests.support.sights import element, seeing

THING = Target.named("Thing")


@pytest.mark.parametrize(
    "condition", [c.Gone(THING), c.Not(c.Visible(THING)), c.CountIs(THING, 0)], ids=repr
)
def test_absence_is_never_proved_by_a_blind_spot(condition):
    leaf = next(c.leaves(condition))
    assert judge(condition, seeing(leaf)).holds is True
    assert judge(condition, seeing(leaf, incomplete_because="a frame")).holds is None
    assert judge(condition, seeing()).holds is None


@pytest.mark.parametrize("leaf", [c.Checked(THING, True), c.ValueIs(THING, "a")], ids=repr)
@pytest.mark.parametrize("count", [0, 2])
def test_a_state_needs_exactly_one_match_even_under_not(leaf, count):
    seen = seeing(leaf, *[element(checked=True, value="a")] * count)
    assert judge(leaf, seen).holds is False
    assert judge(c.Not(leaf), seen).holds is False


def test_a_state_that_cannot_be_read_is_unknown():
    leaf = c.Checked(THING, False)
    assert judge(leaf, seeing(leaf, element())).holds is None


def test_a_password_is_not_quoted():
    leaf = c.ValueIs(THING, "other")
    finding = judge(leaf, seeing(leaf, element(value="hunter2", widget="password")))
    assert finding.holds is False
    assert "hunter2" not in finding.seen


@pytest.mark.parametrize(
    ("text", "url", "holds"),
    [
        ("/dashboard", "http://a/dashboard?tab=1", True),
        ("/dashboard", "http://a/login?next=/dashboard", False),
        ("/dashboard", "http://a/#/login?next=/dashboard", False),
        ("/dashboard", "http://a/#/dashboard", True),
        ("tab=1", "http://a/dashboard?tab=1", True),
        ("/café", "http://a/caf%C3%A9", True),
        ("/a", None, None),
    ],
)
def test_a_url_is_matched_without_its_query_unless_one_is_given(text, url, holds):
    assert judge(c.UrlHas(text), seeing(url=url)).holds is holds


@pytest.mark.parametrize(
    ("write", "holds"),
    [
        (Write("POST", "http://a/api/save?x=1", True, status=204), True),
        (Write("POST", "http://a/api/save", True, status=500), False),
        (Write("POST", "http://a/api/save", True, open=True), False),
        (Write("GET", "http://a/api/save", True, status=200), False),
        (Write("POST", "http://a/api/save-draft", True, status=200), False),
    ],
)
def test_a_request_must_fit_and_be_answered_under_400(write, holds):
    seen = seeing(effects=Effects(writes=(write,)))
    assert judge(c.Requested("POST", "/api/save"), seen).holds is holds


@pytest.mark.parametrize(
    ("pattern", "url"), [("api/wipe", "http://a/api/wipe"), ("/notes/*", "http://a/notes/a%0Ab")]
)
def test_a_request_is_not_missed_for_its_spelling(pattern, url):
    seen = seeing(effects=Effects(writes=(Write("POST", url, True, status=200),)))
    assert judge(c.Not(c.Requested("POST", pattern)), seen).holds is False


@pytest.mark.parametrize(("pattern", "holds"), [("*.CSV", True), ("a[1].csv", True), ("a", False)])
def test_a_download_is_matched_by_a_pattern_or_by_its_very_name(pattern, holds):
    seen = seeing(effects=Effects(downloads=("a[1].csv",)))
    assert judge(c.Downloaded(pattern), seen).holds is holds


def test_all_any_and_not_keep_unknown_apart_from_false():
    true, false, unknown = c.UrlHas("/a"), c.UrlHas("/b"), c.TitleHas("x")
    seen = seeing(url="http://host/a")
    expected = {
        c.AllOf((true, unknown)): None,
        c.AllOf((false, unknown)): False,
        c.AnyOf((true, unknown)): True,
        c.AnyOf((false, unknown)): None,
        c.Not(unknown): None,
        c.Not(c.AllOf((true, false))): True,
        c.Not(c.AnyOf((true, false))): False,
    }
    assert {condition: judge(condition, seen).holds for condition in expected} == expected
