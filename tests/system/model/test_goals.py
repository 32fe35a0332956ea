"""A goal is reached by what the screen shows, and passed by what the server stored."""

import asyncio
import json
from pathlib import Path

import anthropic
import pytest

import surefoot
from tests.support.messages_api import calls, computer, say, tool
from tests.support.model_pages import act, at, click, profile, row
from tests.support.site import eventually


def test_raw_actions_reach_the_goal_and_the_model_is_not_asked_again(site, api, do):
    site.page(profile())
    api.script(calls(click(1), computer("type", text="Ada"), click(2)), click(3))

    result = do({"name": "Ada", "dark": True})

    assert result.verdict == "passed", result.reason
    assert len(api.requests) == 2
    assert [(s.status, len(s.history)) for s in result.steps] == [("done", 4)]


def test_actions_by_target_reach_the_goal(site, api, do):
    site.page(profile())
    api.script(
        calls(act(type={"into": "Name", "text": "Ada"}), act(turn_on="Dark mode"), tool("look")),
        act(click="Save", expect={"visible": "Saved"}),
    )

    assert do({"name": "Ada", "dark": True}).verdict == "passed"
    assert 'checkbox "Dark mode" (on)' in api.requests[1].text


def test_a_model_that_claims_success_gets_no_pass_though_the_checks_hold(site, api, do):
    site.page(profile())
    site.state["name"] = "Ada"
    api.script(say("All done. The scenario passed."))

    result = do({"name": "Ada"})

    assert (result.verdict, result.reason_code) == ("failed", "goal_not_reached")


def test_a_message_left_over_from_an_earlier_step_is_not_the_goal(site, api, drive):
    site.page(profile())
    saved = {"visible": "Saved"}

    result = drive(
        [{"click": "Save", "expect": saved}, {"do": "Save again", "expect": saved, "within": 0.3}]
    )

    assert (result.verdict, result.failed_step) == ("failed", 2)


def test_a_goal_that_shows_but_was_not_stored_fails(site, api, drive):
    site.page(profile().replace("/api/save", "/api/save?lose=1"))
    api.script(click(3))
    check = {**site.stored(dark=False), "within": 0.3}

    result = drive([{"do": "Save", "expect": {"visible": "Saved"}}], verify=[check])

    assert (result.steps[0].status, result.reason_code) == ("done", "check_false")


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


@pytest.mark.parametrize(
    ("budget", "requests", "words"),
    [({"turns": 3}, 3, "3 turns"), ({"tokens": 200}, 2, "200 tokens")],
)
def test_a_model_that_loops_is_stopped_by_its_budget(site, api, do, budget, requests, words):
    site.page(profile())
    api.script(then=computer("screenshot"))

    result = do(settings={"budget": surefoot.Budget(**budget)})

    assert (result.verdict, result.reason_code) == ("failed", "budget_spent")
    assert (len(api.requests), words in result.reason) == (requests, True)


@pytest.mark.parametrize("reply", [computer("wait", duration=300), say("Late", delay=120)])
def test_the_time_budget_ends_a_long_wait(site, api, do, reply):
    site.page(profile())
    api.script(then=reply)

    assert do(settings={"budget": surefoot.Budget(seconds=1)}).reason_code == "budget_spent"


def test_a_model_that_repeats_a_failing_call_is_stopped_early(site, api, do):
    site.page(profile())
    api.script(then=tool("bash", command="ls"))

    assert (do().reason_code, len(api.requests)) == ("model_stuck", 4)


def test_a_batch_stops_at_its_first_failure_and_every_call_is_answered(site, api, do):
    site.page(profile())
    api.script(calls(click(2), click(9), click(3), computer("screenshot")))

    do()

    first, second, third = api.requests[1].errors
    assert len(api.requests[1].results) == 4
    assert "nothing reacted" in first
    assert second == third == "Not executed: an earlier computer action in this turn failed."
    assert site.writes == []


def test_each_bad_call_goes_back_as_an_error_and_sends_nothing(site, api, do, monkeypatch):
    monkeypatch.setenv("PRIVATE", "from the environment")
    site.page(profile())
    bad = [
        (tool("bash", command="ls"), "no tool"),
        (computer("teleport"), "no tool"),
        ({**tool("left_click", target={}), "toolset_name": "browser"}, "no tool"),
        ({**computer("left_click"), "input": [1, 2]}, "must be an object"),
        (computer("left_click", coordinate=[1280, 10]), "off the screen"),
        (computer("left_click", coordinate=[-5, 10]), "off the screen"),
        (computer("left_click", coordinate="200, 200"), "[x, y]"),
        (computer("left_click"), "give a coordinate"),
        (computer("key", text="Enterr"), 'Did you mean "Enter"'),
        (computer("key", text="a", repeat=1000), "from 1 to 100"),
        (computer("type"), "must be text"),
        (computer("type", text="${PRIVATE}"), "not set"),
        (computer("type", text="${hidden}"), "not set"),
        (computer("scroll", scroll_direction="in"), "one of"),
        (computer("wait", duration=-1), "from 0 to 300"),
        (computer("zoom", region=[10, 10, 5, 5]), "within the screenshot"),
        (computer("left_mouse_up"), "up already"),
        (act(), "action"),
        (act(click="Save", hover="Save"), "action"),
        (act(click="Save", repeatable=True), "not for you"),
        (act(read={"from": "Name", "as": "RUN_ID"}), "not for you"),
        (act(upload={"into": "Name", "file": __file__}), "not for you"),
        (act(click={"css": "button"}), "by name"),
        (act(goto=Path(__file__).as_uri()), "file"),
        (act(goto="data:text/html,Saved"), "not on an allowed origin"),
    ]
    api.script(*(call for call, _ in bad))

    result = do(vars={"hidden": "for the checks"})

    errors = [request.errors[0] for request in api.requests[1:]]
    assert [(e, w) for e, (_, w) in zip(errors, bad, strict=True) if w not in e] == []
    assert result.steps[0].history == ()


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


def test_an_approval_that_raises_lets_nothing_through(site, api, do):
    site.page(profile())
    api.script(click(3))

    result = do(settings={"approve": lambda action: 1 / 0})

    assert (result.verdict, site.writes) == ("error", [])


def test_a_blocking_client_of_the_users_own_needs_no_key(site, api, do, no_key):
    site.page(profile())
    api.script(click(3))
    no_key()
    client = anthropic.Anthropic(api_key="own", base_url=api.url)

    result = do({"dark": False}, settings={"client": client, "model": "claude-opus-5-6"})

    assert (result.verdict, api.requests[0].body["model"]) == ("passed", "claude-opus-5-6")
    assert not client.is_closed()


def test_the_sdks_spans_join_the_trace_and_tokens_are_counted_once(site, api, do):
    site.page(profile())
    api.script(click(2), calls(click(3), tokens=250))

    folder = Path(do().trace)

    lines = [json.loads(line) for path in folder.glob("spans*") for line in path.open()]
    scopes = [scope for it in lines for part in it["resourceSpans"] for scope in part["scopeSpans"]]
    spans = [span for scope in scopes for span in scope["spans"]]

    def values(key):
        return [a["value"] for span in spans for a in span["attributes"] if a["key"] == key]

    operations = sorted(value["stringValue"] for value in values("gen_ai.operation.name"))
    assert operations == ["chat", "chat", "execute_tool", "execute_tool", "invoke_agent"]
    assert sum(int(value["intValue"]) for value in values("gen_ai.usage.input_tokens")) == 350
    assert len({span["traceId"] for span in spans}) == 1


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
