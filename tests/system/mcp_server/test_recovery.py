"""A wrong guess and a rejected form on the unmodified Django admin, over MCP and from a shell."""

import json
import sqlite3
import tempfile
from contextlib import closing

import pytest

import surefoot
from tests.support.command_line import run_surefoot
from tests.support.django_site import PASSWORD, django_admin

SAVE = {"click": "Save", "expect": {"visible": "was changed successfully"}}
STEPS = [
    ({"type": {"into": "Username", "text": "admin"}}, "done"),
    ({"type": {"into": "Password", "text": "${PASSWORD}"}}, "done"),
    ({"click": "Log in", "expect": {"visible": "Site administration"}}, "done"),
    ({"click": "Users", "expect": {"visible": "All accounts"}, "within": 1}, "unconfirmed"),
    ({"click": "editor", "expect": {"visible": "Change user"}}, "done"),
    ({"type": {"into": "Email address", "text": "ed@example"}}, "done"),
    ({**SAVE, "within": 2}, "unconfirmed"),
    (SAVE, "failed"),
    ({"type": {"into": "Email address", "text": "ed@example.test"}}, "done"),
    ({"click": "Save", "expect": {"visible": "User saved"}, "within": 2}, "unconfirmed"),
    ({"wait": {"visible": "was changed successfully"}}, "done"),
]


@pytest.fixture(scope="module")
def admin(tmp_path_factory):
    with django_admin(tmp_path_factory.mktemp("django") / "data") as app:
        app.checks = [
            {
                "sql": "select email, is_active from auth_user where username = 'editor'",
                "database": f"sqlite:///{app.folder}/db.sqlite3",
                "rows": [["ed@example.test", 1]],
                "must_change": True,
            }
        ]
        yield app


def forget_the_email(admin):
    with closing(sqlite3.connect(admin.folder / "db.sqlite3")) as database, database:
        database.execute("update auth_user set email = '' where username = 'editor'")


async def test_a_client_recovers_and_its_scenario_replays(admin, serve, tmp_path):
    forget_the_email(admin)
    async with serve("--allow=files", "--secret=PASSWORD", env={"PASSWORD": PASSWORD}) as agent:
        await agent.say("open", url=f"{admin.url}/admin/", verify=admin.checks)
        answers = [(await agent.call("act", step=step)).content[0].text for step, _ in STEPS]
        result = await agent.verdict()

    assert [said.partition(":")[0] for said in answers] == [status for _, status in STEPS]
    assert "does not count against the run" in answers[3]
    assert answers[6].splitlines()[1].startswith("Error on the page: ")
    assert "correct a field" in answers[6]
    assert "confirm it with a `wait`" in answers[9]
    assert result["verdict"] == "passed", result["reason"]
    assert result["scenario"].count("click: Save") == 1
    forget_the_email(admin)
    (replay := tmp_path / "replay.yaml").write_text(result["scenario"])
    replayed = await surefoot.arun(replay, vars={"PASSWORD": PASSWORD}, out=tmp_path / "out")
    assert replayed.passed, replayed.reason
    assert all(step.succeeded for step in replayed.steps)


def test_a_shell_recovers_and_its_scenario_replays(admin, tmp_path):
    forget_the_email(admin)
    (tmp_path / "checks.yaml").write_text(json.dumps(admin.checks))
    with tempfile.TemporaryDirectory() as private:
        env = {"PASSWORD": PASSWORD, "XDG_RUNTIME_DIR": private}

        def shell(*arguments):
            return run_surefoot(*arguments, cwd=tmp_path, env=env)

        flags = ["--verify=checks.yaml", "--secret=PASSWORD", "--idle=60"]
        opened = shell("session", "open", f"{admin.url}/admin/", *flags)
        acted = [shell("session", "act", json.dumps(step)) for step, _ in STEPS]
        finished = shell("session", "finish", "--save", "kept.yaml")

    assert "Username" in opened.stdout, opened.stderr
    assert [it.returncode for it in acted] == [int(status != "done") for _, status in STEPS]
    assert (finished.returncode, finished.stdout[:6]) == (0, "PASSED"), finished.stdout
    assert not any("lanterns" in it.stdout for it in (*acted, finished))
    forget_the_email(admin)
    assert shell("run", "kept.yaml").returncode == 0
