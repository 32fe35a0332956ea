import json
import subprocess
import sys

from tests.support.scenario_files import Files

WATCHED = """
import atexit, sys
from surefoot.cli import main
heavy = {"playwright", "anthropic", "sqlalchemy", "PIL", "numpy"}
atexit.register(lambda: print(*heavy & set(sys.modules), end="", file=sys.stderr))
main()
"""


def validate(folder, *arguments):
    command = [sys.executable, "-c", WATCHED, "validate", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_a_valid_folder_is_listed_with_no_heavy_import(tmp_path):
    Files(tmp_path).scenario(head='name: "Pay \\e[2J"')
    done = validate(tmp_path, ".")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == 's.yaml: "Pay \\x1b[2J" is valid: 1 step, 1 check.\n'


def test_json_shows_what_was_understood_but_no_password(tmp_path):
    check = "sql: SELECT 1\ndatabase: postgresql://ann:db-pw@db/shop\nrows: []"
    Files(tmp_path).scenario("type: {text: '${who} ${PW}'}", check, "secrets: [PW]")
    done = validate(tmp_path, "s.yaml", "--json", "--var", "who=a=b", "--var", "PW=hunter2")
    [scenario] = json.loads(done.stdout)
    assert scenario["steps"] == [{"type": {"text": "a=b ${PW}"}}]
    assert scenario["verify"][0]["database"] == "postgresql://ann:***@db/shop"


def test_bad_input_exits_2_with_only_the_cause(tmp_path):
    Files(tmp_path).scenario("clik: A")
    done = validate(tmp_path, "s.yaml")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == 's.yaml:3: unknown key "clik" in step 1. Did you mean "click"?\n'
    done = validate(tmp_path, "s.yaml", "--var", "hunter2")
    assert (done.returncode, "NAME=VALUE" in done.stderr) == (2, True)
    assert "hunter2" not in done.stderr
