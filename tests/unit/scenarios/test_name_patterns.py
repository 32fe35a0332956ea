import pytest

from surefoot.core.targets import Target
from surefoot.scenarios.writer import target_data


def test_a_pattern_loads_and_is_written_back(files):
    step = r"click: {name: {contains: Pay}, inside: {name: {matches: '^Order \d+$'}}}"

    target = files.load(step).steps[0].action.target

    assert target == Target(contains="Pay", inside=Target(matches=r"^Order \d+$"))
    assert target_data(target) == {
        "name": {"contains": "Pay"},
        "inside": {"name": {"matches": r"^Order \d+$"}},
    }


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("{matches: '(a'}", "cannot be used: missing )"),
        ("{matches: 'a${RUN_ID}'}", "known only during the run"),
        ("{contains: a, matches: b}", 'one of "contains" and "matches"'),
        ("{}", 'one of "contains" and "matches"'),
        ("{contains: ' '}", "empty"),
        ("{contain: a}", 'Did you mean "contains"?'),
    ],
)
def test_a_bad_pattern_is_refused_at_its_line(files, name, cause):
    refusal = files.refusal(f"click: {{name: {name}}}")

    assert refusal.startswith("s.yaml:3")
    assert cause in refusal
