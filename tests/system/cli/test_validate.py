import json

from tests.support.command_line import run_surefoot
from tests.support.scenario_files import Files


def test_a_valid_folder_is_listed(tmp_path):
    Files(tmp_path).scenario(head='name: "Pay \\e[2J"')
    done = run_surefoot("validate", ".", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == 's.yaml: "Pay \\x1b[2J" is valid: 1 step, 1 check.\n'


def test_json_shows_what_was_understood_but_no_password(tmp_path):
    check = "sql: SELECT 1\ndatabase: postgresql://ann:db-pw@db/shop\nrows: []"
    Files(tmp_path).scenario("type: {text: '${who} ${PW}'}", check, "secrets: [PW]")
    done = run_surefoot(
        "validate", "s.yaml", "--json", "--var", "who=a=b", "--var", "PW=hunter2", cwd=tmp_path
    )
    [scenario] = json.loads(done.stdout)
    assert scenario["steps"] == [{"type": {"text": "a=b ${PW}"}}]
    assert scenario["verify"][0]["database"] == "postgresql://ann:***@db/shop"


def test_bad_input_exits_2_with_only_the_cause(tmp_path):
    Files(tmp_path).scenario("clik: A")
    done = run_surefoot("validate", "s.yaml", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == 's.yaml:3: unknown key "clik" in step 1. Did you mean "click"?\n'
    done = run_surefoot("validate", "s.yaml", "--var", "hunter2", cwd=tmp_path)
    assert (done.returncode, "NAME=VALUE" in done.stderr) == (2, True)
    assert "hunter2" not in done.stderr
