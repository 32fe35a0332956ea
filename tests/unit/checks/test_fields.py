import pytest

from surefoot.checks.fields import judge_setting
from surefoot.checks.values import is_masked_form, is_same_value, keeps_text
from surefoot.core.actions import Select, Type, Upload
from surefoot.core.observation import Segment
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
        ("2.500", "2500"),
        ("f(x))", "f(x)"),
        ("a[0]]", "a[0]"),
        ("f()", "f("),
        ("(5)", "5"),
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
    ("shown", "typed", "kind", "same"),
    [
        ("#0a0bff", "#0A0BFF", {"input_type": "color"}, True),
        ("#000000", "teal", {"input_type": "color"}, False),
        ("09:05", "09:05:00", {"input_type": "time"}, True),
        ("09:00", "09:00:30", {"input_type": "time"}, False),
        ("2031-03-14T09:00", "2031-03-14 09:00:00", {"input_type": "datetime-local"}, True),
        ("7", "07.0", {"input_type": "range"}, True),
        ("10", "70", {"input_type": "range"}, False),
        ("$5,000.00", "5000", {}, True),
        ("12,00 €", "12", {}, True),
        ("2.500", "2500", {"decimal_mark": ","}, True),
        ("2,500", "2500", {"decimal_mark": ","}, False),
        ("1.234.567", "1234567", {}, True),
        ("$50", "5", {}, False),
        ("0.05", "5", {}, False),
        ("-$5", "5", {}, False),
        ("7", "007", {}, False),
        ("1.1", "1.10", {}, False),
        ("1.0", "sNaN", {"input_type": "range"}, False),
    ],
)
def test_a_value_may_be_spelled_another_way_but_never_be_another(shown, typed, kind, same):
    assert is_same_value(element(value=shown, **kind), typed) is same


@pytest.mark.parametrize(
    ("shown", "typed", "kept"),
    [
        ("my-post", "My Post", True),
        ("Oslo, Norway", "Osl", True),
        ("5.00", "5", True),
        ("50", "5", False),
        ("1.500", "1500", False),
        ("Harb", "Harbour", False),
    ],
)
def test_tidying_loses_no_letter_digit_or_amount(shown, typed, kept):
    assert keeps_text(element(value=shown), typed) is kept


@pytest.mark.parametrize(
    ("shown", "typed", "same"),
    [
        ("+1 (202) 555-0143", "2025550143", True),
        ("(202) 555-0143", "202-555-0143", True),
        ("+44 7700 900123", "07700 900123", True),
        ("+20 2555 0143", "2025550143", False),
        ("+1 (202) 555-014_", "2025550143", False),
        ("+1 202 555 0143", "+44 202 555 0143", False),
        ("192.16.81.10", "192.168.1.10", False),
        ("12345-____", "12345", True),
        ("USD 1,250.50", "1250.5", True),
        ("70.0 kg", "70", True),
        ("1250.75", "$1,250.75", True),
        ("€5", "$5", False),
        ("5k", "5", False),
    ],
)
def test_a_mask_may_add_a_country_or_a_unit(shown, typed, same):
    assert is_same_value(element(value=shown), typed) is same


@pytest.mark.parametrize(
    ("parts", "typed", "same"),
    [
        ({"month": "3", "day": "14", "year": "2031"}, "03/14/2031", True),
        ({"day": "04", "month": "Mar", "year": "2031"}, "2031-03-04", True),
        ({"day": "03", "month": "04", "year": "2031"}, "2031-03-04", False),
        ({"hour": "5", "minute": "45", "period": "PM"}, "17:45", True),
        ({"hour": "5", "minute": "45", "period": "AM"}, "17:45", False),
        ({"hour": "12", "minute": "05", "period": "a.m."}, "00:05", True),
        ({"hour": "17", "minute": "45", "second": "00"}, "5:45pm", True),
        ({"hour": "05", "minute": "45"}, "5:45 PM", False),
        ({"hour": "23", "minute": "15"}, "17:45", False),
    ],
)
def test_a_date_or_time_is_compared_part_by_part(parts, typed, same):
    segments = tuple(Segment(unit, text) for unit, text in parts.items())
    assert is_same_value(element(value="", segments=segments), typed) is same
