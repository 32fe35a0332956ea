import pytest

from surefoot.checks.fields import is_masked_form, judge_setting, was_tidied
from surefoot.core.actions import Select, Type, Upload
from surefoot.core.targets import Target
from tests.support.sights import element

FIELD = Target.named("Field")


@pytest.mark.parametrize(
    ("shown", "typed"),
    [
        ("(555) 123-4567", "5551234567"),
        ("4242 4242", "42424242"),
        ("12/26", "1226"),
        ("1,234,567.50", "1234567.50"),
        ("1.234,5", "1234,5"),
        ("1'000", "1000"),
        ("a\nb", "a\r\nb"),
    ],
)
def test_a_mask_may_add_its_marks(shown, typed):
    assert is_masked_form(shown, typed)


@pytest.mark.parametrize(
    ("shown", "typed"),
    [
        ("-5", "5"),
        ("5-", "5"),
        ("12.50", "1250"),
        ("1,5", "15"),
        ("0.125", "0125"),
        ("Calm", "Calm R"),
        ("CalmR", "Calm R"),
        ("CALM", "Calm"),
        ("oldnew", "new"),
        ("12", "21"),
    ],
)
def test_a_lost_or_changed_character_is_no_mask(shown, typed):
    assert not is_masked_form(shown, typed)


def test_a_password_and_a_skip_need_the_very_text():
    typing = Type(FIELD, "ab")
    assert judge_setting(typing, element(value="a b")).holds
    assert not judge_setting(typing, element(value="a b"), exactly=True).holds
    assert not judge_setting(typing, element(value="a b", widget="password")).holds
    assert judge_setting(typing, element()).holds is None


def test_an_option_is_matched_whole():
    choose = Select(FIELD, "Guinea")
    assert judge_setting(choose, element(chosen=("guinea", "GN"))).holds
    assert not judge_setting(choose, element(chosen=("Guinea-Bissau",))).holds


def test_an_upload_is_known_by_its_file_name():
    assert judge_setting(
        Upload(FIELD, "/in/a.csv"), element(widget="file", chosen=("a.csv",))
    ).holds
    other = element(widget="file", chosen=("b.csv",))
    assert judge_setting(Upload(FIELD, "/in/a.csv"), other).holds is False
    assert judge_setting(Upload(FIELD, "/in/a.csv"), element()).holds is None


@pytest.mark.parametrize(
    ("shown", "typed", "tidied"),
    [
        ("a", " a ", True),
        ("5.00", "5", True),
        ("$5,000.00", "5000", True),
        ("$50", "5", False),
        ("1,5", "15", False),
        ("7", "007", False),
        ("", "a", False),
        ("1.0", "sNaN", False),
    ],
)
def test_only_trimming_and_writing_an_amount_count_as_tidying(shown, typed, tidied):
    assert was_tidied(shown, typed) is tidied
