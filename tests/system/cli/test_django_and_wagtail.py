"""The team's suite, and `surefoot mutate`, on the unmodified Django and Wagtail admins."""

import json

import pytest

from tests.support.command_line import run_surefoot
from tests.support.django_site import SCENARIOS, django_admin, wagtail_admin

pytestmark = pytest.mark.timeout(900)

APPS = {
    "django": (django_admin, "auth/user/1/change/", "was changed successfully"),
    "wagtail": (wagtail_admin, "account/", "have been changed successfully"),
}


@pytest.fixture(scope="module", params=APPS)
def app(request, tmp_path_factory):
    launch, *form = APPS[request.param]
    with launch(tmp_path_factory.mktemp(request.param) / "data") as app:
        app.name, (app.form, app.message) = request.param, form
        yield app


def surefoot(app, command, path, out, *options):
    variables = (f"--var={name}={app.variables[name]}" for name in ("PORT", "DATA"))
    arguments = command, path, "--out", out, *variables, *options
    return run_surefoot(*arguments, env={"PASSWORD": app.password})


def test_the_teams_suite_passes_on_two_workers(app, tmp_path):
    ended = surefoot(app, "run", SCENARIOS / "team" / app.name, tmp_path, "--workers=2")

    assert ended.returncode == 0, ended.stdout + ended.stderr


@pytest.mark.parametrize("is_strong", [True, False])
def test_mutate_tells_a_check_of_the_database_from_one_of_the_screen(app, tmp_path, is_strong):
    stored = {
        "sql": "select first_name from auth_user where username = 'admin'",
        "database": "sqlite:///${DATA}/db.sqlite3",
        "rows": [["Site ${RUN_ID}"]],
        "within": "2s",
    }
    scenario = {
        "url": f"{app.url}/admin/",
        "secrets": ["PASSWORD"],
        "within": "10s",
        "steps": [
            {"use": str(SCENARIOS / app.name / "sign-in.yaml")},
            {"goto": f"/admin/{app.form}"},
            {"type": {"into": "First name", "text": "Site ${RUN_ID}"}},
            {"type": {"into": "Last name", "text": "Owner"}},
            {"click": "Save", "expect": {"visible": app.message}},
        ],
        "verify": [stored if is_strong else {"page": {"visible": app.message}}],
    }
    (tmp_path / "rename.json").write_text(json.dumps(scenario))

    ended = surefoot(app, "mutate", tmp_path / "rename.json", tmp_path / "out", "--json")

    assert ended.returncode == (0 if is_strong else 1), ended.stderr
    caught = {it["fault"]: it["caught"] for it in json.loads(ended.stdout)["mutants"]}
    assert caught == {"lost": is_strong, "refused": True}
