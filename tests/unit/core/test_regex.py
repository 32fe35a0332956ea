import pytest

from surefoot.core.regex import compile_regex
from tests.support.regex_cases import regex_cases


def test_it_agrees_with_pythons_engine():
    for source, texts, answers in regex_cases(400):
        assert list(map(compile_regex(source).search, texts)) == answers, (source, texts)


def test_an_expression_that_would_backtrack_for_years_is_answered():
    assert not compile_regex("^(a+)+$").search("a" * 200 + "!")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("(a", "missing \\)"),
        ("a)", "unbalanced"),
        ("a**", "nothing to repeat"),
        ("[a", "not closed"),
        ("a{2,1}", "min repeat"),
        ("a(?=b)", "lookarounds"),
        (r"(a)\1", "backreferences"),
        ("((){999}){999}", "over 500 parts"),
        ("a{99999999999999999999}", "too large"),
        ("(" * 300, "50 groups"),
        ("a" * 301, "300 characters"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(source, cause):
    with pytest.raises(ValueError, match=cause):
        compile_regex(source)
