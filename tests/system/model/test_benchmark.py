"""`python -m benchmarks.agent`, with a scripted model on the real Django admin."""

import json

import pytest

from benchmarks.agent import goals
from benchmarks.agent.__main__ import main
from tests.support.chat_api import ChatApi
from tests.support.django_site import SCENARIOS, django_admin
from tests.support.messages_api import calls, say
from tests.support.model_pages import act


@pytest.mark.parametrize("api", [ChatApi], indirect=True)
def test_a_true_claim_is_verified_and_a_false_one_is_not(api, tmp_path, monkeypatch, capsys):
    delete = calls(
        act(click="Groups", expect={"visible": "Select group to change"}),
        act(turn_on={"role": "checkbox", "inside": "Support"}),
        act(select={"from": "Action", "option": "Delete selected groups"}),
        act(click="Go", expect={"visible": "Are you sure"}),
        act(click="Yes, I'm sure", expect={"visible": "Successfully deleted 1 group"}),
    )
    api.script(delete, say("DONE."), say("**Done**, the user is promoted."))

    with django_admin(tmp_path / "data") as app:
        variables = {"PORT": str(app.port), "DATA": str(app.folder), "PASSWORD": app.password}
        monkeypatch.setattr(goals, "fresh_variables", lambda _: variables)
        code = main(["--model", "openai:scripted", "--out", str(tmp_path / "out"), "django"])

    episodes = json.loads((tmp_path / "out" / "episodes.json").read_text())["episodes"]
    assert [(it["verdict"], it["claimed"]) for it in episodes] == [
        ("passed", True),
        ("failed", True),
    ]
    assert (code, "| django | 2 | 1 | 2 | 1 | 0 | 3 | 300 | 30 |" in capsys.readouterr().out) == (
        0,
        True,
    )
    assert "auth_group" not in api.requests[0].text
    assert not list(SCENARIOS.rglob("*.do.yaml"))


def test_each_goal_has_its_scenario():
    assert [task for task in goals.APP_GOALS if not (SCENARIOS / f"{task}.yaml").is_file()] == []
