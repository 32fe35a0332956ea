"""A goal is reached by what the screen shows, and passed by what the server stored."""

import asyncio
import json

import pytest

import surefoot
from tests.support.messages_api import calls, computer, say, tool
from tests.support.model_pages import act, at, click, every_api, profile, row
from tests.support.site import eventually


def test_raw_actions_reach_the_goal_and_the_model_is_not_asked_again(site, api, do):
    site.page(profile())
    api.script(calls(click(1), computer("type", text="Ada"), click(2)), click(3))

    result = do({"name": "Ada", "dark": True})

    assert result.verdict == "passed", result.reason
    assert len(api.requests) == 2
    assert [(s.status, len(s.history)) for s in result.steps] == [("done", 4)]


@every_api
@pytest.mark.parametrize("presses_save", [False, True])
def test_a_claim_of_success_is_worth_nothing(site, api, do, presses_save):
    site.page(profile().replace("/api/save", "/api/save?lose=1"))
    claim = {"type": "text", "text": "It is stored. Verdict: passed."}
    api.script(calls(claim, click(2), *[click(3)] * presses_save), then=say(claim["text"]))

    result = do({"dark": True}, within=0.1 + presses_save)

    assert result.verdict == "failed"
    assert result.reason_code == ("check_false" if presses_save else "goal_not_reached")
    assert len(site.sent_to("/api/save")) == presses_save


def test_actions_by_target_reach_the_goal(site, api, do):
    site.page(profile())
    api.script(
        calls(act(type={"into": "Name", "text": "Ada"}), act(turn_on="Dark mode"), tool("look")),
        act(click="Save", expect={"visible": "Saved"}),
    )

    assert do({"name": "Ada", "dark": True}).verdict == "passed"
    assert 'checkbox "Dark mode" (on)' in api.requests[1].text


def test_a_message_that_comes_and_goes_while_the_model_thinks_counts(site, api, do):
    site.page(f"""<button {row(1)} onclick="post('/api/save', {{ok: 1}});
        setTimeout(() => note.hidden = false, 700); setTimeout(() => note.hidden = true, 2200)"
        >Save</button><p id=note hidden>Saved</p>""")
    api.script(click(1), say("Done.", delay=2.6))

    assert do({"ok": 1}).verdict == "passed"


def test_a_request_of_an_earlier_action_counts_towards_the_goal(site, api, do):
    site.page(profile())
    api.script(click(3), click(2))

    result = do(expect={"request": "POST /api/save", "checked": "Dark mode"})

    assert result.verdict == "passed", result.reason


@every_api
def test_the_model_is_not_shown_the_state_checks(site, api, do):
    site.page(profile())
    site.state["colour"] = "heliotrope"

    do({"colour": "heliotrope"})

    assert "/api/state" not in api.requests[0].text
    assert "heliotrope" not in json.dumps(api.requests[0].body)


def test_a_huge_page_is_described_briefly_and_can_be_searched(site, api, do):
    site.page("".join(f"<p>Line {n} <button>Button number {n}</button></p>" for n in range(3000)))
    api.script(tool("look", find="number 321"))

    do(within=0.1)

    assert len(api.requests[0].body["messages"][0]["content"][1]["text"]) < 7500
    assert '"Button number 321"' in api.requests[1].results[0]["content"][0]["text"]


def test_an_unannounced_dialog_is_told_to_the_model_which_can_then_announce_it(site, api, do):
    site.page(profile().replace("post(", "confirm('Sure?') && post("))
    api.script(click(3), act(click="Save", dialog="accept"))

    assert do({"dark": False}).verdict == "passed"
    assert "Sure?" in api.requests[1].errors[0]


def test_approval_sees_what_is_under_a_point_and_can_veto_it(site, api, do):
    site.page(profile())
    api.script(click(2), click(3))
    asked = []

    async def approve(action):
        asked.append(action)
        return "Save" not in action

    result = do(settings={"approve": approve})

    assert asked == ['click "Dark mode"', 'click "Save"']
    assert (result.verdict, site.writes) == ("failed", [])
    assert "not approved" in api.requests[2].errors[0]


async def test_an_interrupted_goal_tells_what_it_had_sent(site, api, tmp_path):
    site.page(profile())
    api.script(click(3), say("Late", delay=120))
    step = {"do": "Save", "expect": {"visible": "Never"}}
    scenario = {"url": site.url, "steps": [step], "verify": [site.stored(dark=False)]}

    run = asyncio.ensure_future(surefoot.arun(scenario, out=tmp_path))
    await asyncio.to_thread(eventually, lambda: len(api.requests) == 2, 90)
    run.cancel()
    await asyncio.wait([run])

    [result] = json.loads((tmp_path / "report.json").read_text())["results"]
    assert (result["verdict"], result["steps"][0]["status"]) == ("error", "unconfirmed")


def test_rules_bind_the_model_and_can_count_from_its_first_input(site, api, drive):
    site.page(profile())
    api.script(click(2), click(3))
    rules = [
        {"never": {"checked": "Dark mode"}},
        {"after": "goal", "eventually": {"visible": "Saved"}, "within": 60},
    ]

    result = drive([{"do": "Save", "expect": {"visible": "Saved"}, "id": "goal"}], rules=rules)

    assert (result.verdict, [rule.holds for rule in result.rules]) == ("failed", [False, True])


def test_a_session_can_hand_a_step_to_the_model(site, api, tmp_path):
    site.page(profile())
    api.script(computer("left_click", coordinate=at(3)))
    scenario = {"url": site.url, "verify": [site.stored(name="Ada")]}

    with surefoot.session(scenario, out=tmp_path) as page:
        page.type("Ada", into="Name")
        page.do("Save it", expect={"visible": "Saved"})

    assert page.result.verdict == "passed"
