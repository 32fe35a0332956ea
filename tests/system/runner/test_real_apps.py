"""The scenarios in the repository, on the unmodified Django admin."""

import sqlite3
from contextlib import closing
from urllib.parse import quote_plus

import pytest

import surefoot
from tests.support.django_site import SCENARIOS, django_admin


@pytest.fixture
def admin(tmp_path):
    with django_admin(tmp_path / "data") as app:
        yield app


def rows(app, query):
    with closing(sqlite3.connect(app.folder / "db.sqlite3")) as database:
        return database.execute(query).fetchall()


def test_a_user_is_promoted_and_the_password_is_in_no_file(admin, tmp_path):
    out = tmp_path / "out"

    result = surefoot.run(SCENARIOS / "django" / "promote-user.yaml", vars=admin.variables, out=out)

    assert result.verdict == "passed", result.reason
    assert rows(admin, "select username from auth_user where is_staff") == [("admin",), ("editor",)]
    written = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert b"[secret PASSWORD]" in written
    assert b"lanterns" in quote_plus(admin.password).encode()
    assert b"lanterns" not in written


def test_a_true_success_message_does_not_pass_a_task_that_was_not_done(admin, tmp_path):
    for name in ("promote-user.yaml", "sign-in.yaml"):
        text = (SCENARIOS / "django" / name).read_text()
        text = text.replace("must_change: true", "must_change: true\n    within: 200ms")
        (tmp_path / name).write_text(text.replace("  - click: Choose selected groups\n", ""))

    result = surefoot.run(
        tmp_path / "promote-user.yaml", vars=admin.variables, out=tmp_path / "out"
    )

    assert all(step.succeeded for step in result.steps)
    assert (result.verdict, result.reason_code) == ("failed", "check_false")
    assert rows(admin, "select * from auth_user_groups") == []


def test_a_group_is_deleted_through_its_row(admin, tmp_path):
    path = SCENARIOS / "django" / "delete-group.yaml"

    result = surefoot.run(path, vars=admin.variables, out=tmp_path / "out")

    assert result.verdict == "passed", result.reason
    assert ("Support",) not in rows(admin, "select name from auth_group")
