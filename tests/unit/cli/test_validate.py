import json

import pytest

from tests.support.scenario_files import Files


@pytest.fixture
def validate(call_main, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: call_main("validate", *arguments)


def test_a_valid_folder_is_listed(validate, tmp_path):
    Files(tmp_path).scenario(head='name: "Pay \\e[2J"')
    code, out, err = validate(".")
    assert (code, err) == (0, "")
    assert out == 's.yaml: "Pay \\x1b[2J" is valid: 1 step, 1 check.\n'


def test_json_shows_what_was_understood_but_no_password(validate, tmp_path):
    check = "sql: SELECT 1\ndatabase: postgresql://ann:db-pw@db/shop\nrows: []"
    Files(tmp_path).scenario("type: {text: '${who} ${PW}'}", check, "secrets: [PW]")
    _, out, _ = validate("s.yaml", "--json", "--var", "who=a=b", "--var", "PW=hunter2")
    [scenario] = json.loads(out)
    assert scenario["steps"] == [{"type": {"text": "a=b ${PW}"}}]
    assert scenario["verify"][0]["database"] == "postgresql://ann:***@db/shop"


def test_bad_input_exits_2_with_only_the_cause(validate, tmp_path):
    Files(tmp_path).scenario("clik: A")
    code, out, err = validate("s.yaml")
    assert (code, out) == (2, "")
    assert err == 's.yaml:3: unknown key "clik" in step 1. Did you mean "click"?\n'
    code, out, err = validate("s.yaml", "--var", "hunter2")
    assert (code, "NAME=VALUE" in err) == (2, True)
    assert "hunter2" not in err
