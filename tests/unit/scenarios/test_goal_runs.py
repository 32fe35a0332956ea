import pytest

from surefoot.core.errors import InputError
from surefoot.scenarios.goal_runs import load_goal


@pytest.mark.parametrize(
    "text", ["http: /state", "- http: /state", "vars: {a: b}\nverify:\n  - http: /state"]
)
def test_the_file_is_a_check_a_list_of_them_or_a_scenario_without_steps(tmp_path, text):
    (path := tmp_path / "checks.yaml").write_text(text)

    scenario = load_goal("Go", "http://127.0.0.1:1/", path, None, {})

    assert [check.url for check in scenario.verify] == ["http://127.0.0.1:1/state"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "a state check is required"),
        ("- http: /a\n  jsno: {}", r"checks.yaml:2: .*json"),
        ("verify: [{http: /a}]\nsteps: []", "checks.yaml:2: this file has steps"),
        ("- page: {visible: Saved}", "--expect"),
    ],
)
def test_a_wrong_file_is_refused_with_its_line(tmp_path, text, error):
    (path := tmp_path / "checks.yaml").write_text(text)

    with pytest.raises(InputError, match=error):
        load_goal("Go", "http://127.0.0.1:1/", path, None, {})
