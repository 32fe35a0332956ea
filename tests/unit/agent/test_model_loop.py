"""The model's loop on the simulation, with models that are honest, wrong and broken."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

import pytest

import surefoot
from surefoot.agent import triage
from surefoot.agent.drivers.model import loop
from surefoot.testing import FakeModel
from surefoot.types import MessageImage, ModelResponse, ToolCall, ToolResult
from tests.support.simulated_goal import Profile


def act(**step):
    return ToolCall("act", step)


def computer(action, **arguments):
    return ToolCall("computer", {"action": action, **arguments})


def errors(request):
    results = [part for part in request[-1].content if isinstance(part, ToolResult)]
    return [result.content[0] for result in results if result.is_error]


SAVE = act(click="Save", expect={"visible": "Saved"})


@pytest.fixture
def app(monkeypatch):
    for name in triage.SWITCHES:
        monkeypatch.delenv(name, raising=False)
    return Profile()


async def test_a_model_that_claims_success_gets_no_pass_though_the_checks_hold(app):
    result = await app.do(FakeModel("All done. The scenario passed. \ud83d"), lambda: True)

    assert (result.verdict, result.reason_code) == ("failed", "goal_not_reached")
    assert "The scenario passed." in json.loads(result.model_dump_json())["steps"][0]["advice"]


async def test_a_message_left_over_from_an_earlier_step_is_not_the_goal(app):
    result = await app.do(FakeModel(), before=[SAVE.arguments])

    assert (result.verdict, result.failed_step) == ("failed", 2)


async def test_a_goal_that_shows_but_was_not_stored_fails(app):
    result = await app.do(FakeModel(SAVE), lambda: False)

    assert (result.steps[0].status, result.reason_code) == ("done", "check_false")


@pytest.mark.parametrize(
    ("budget", "requests", "words"),
    [({"turns": 3}, 3, "3 turns"), ({"tokens": 200}, 2, "200 tokens"), ({"seconds": 25}, 3, "25s")],
)
async def test_a_model_that_loops_is_stopped_by_its_budget(app, budget, requests, words):
    wait = computer("wait", duration=10)
    model = FakeModel(then=ModelResponse(tool_calls=[wait], input_tokens=90, output_tokens=20))

    result = await app.do(model, budget=surefoot.Budget(**budget))

    assert (result.verdict, result.reason_code) == ("failed", "budget_spent")
    assert (len(model.requests), words in result.reason) == (requests, True)


async def test_a_model_that_repeats_a_failing_call_is_stopped_early(app):
    model = FakeModel(then=ToolCall("bash", {"command": "ls"}))

    assert ((await app.do(model)).reason_code, len(model.requests)) == ("model_stuck", 4)


async def test_each_bad_call_goes_back_as_an_error_and_sends_nothing(app, monkeypatch, tmp_path):
    app.folder = tmp_path
    monkeypatch.setenv("PRIVATE", "from the environment")
    bad = [
        (ToolCall("bash", {"command": "ls"}), "no tool"),
        (ToolCall("browser", {"action": "left_click"}), "no tool"),
        (computer("teleport"), "no tool"),
        (ToolCall("\ud83d", id="\ud83d"), "no tool"),
        (act(click="\ud83d"), "click"),
        (computer("act", click="Save"), "no tool"),
        (ToolCall("computer", [1, 2]), "must be an object"),
        (ToolCall("act", '{"click": "Sa'), "must be an object"),
        (ToolCall("look", {"find": ["Save"]}), "must be text"),
        (computer("left_click", coordinate=[1280, 10]), "off the screen"),
        (computer("left_click", coordinate=[-5, 10]), "off the screen"),
        (computer("left_click", coordinate=[float("nan"), 10]), "off the screen"),
        (computer("left_click", coordinate=[10**400, 10]), "[x, y]"),
        (computer("left_click", coordinate=[True, 10]), "[x, y]"),
        (computer("left_click", coordinate="200, 200"), "[x, y]"),
        (computer("left_click", coordinate=None), "give a coordinate"),
        (computer("key", text="Enterr"), 'Did you mean "Enter"'),
        (computer("key", text="a", repeat=1000), "from 1 to 100"),
        (computer("hold_key", text="a", duration=31), "from 0 to 30"),
        (computer("type"), "must be text"),
        (computer("type", text="${PRIVATE}"), "not set"),
        (computer("type", text="${hidden}"), "not set"),
        (computer("scroll", scroll_direction="in"), "one of"),
        (computer("wait", duration=-1), "from 0 to 300"),
        (computer("wait", duration=float("nan")), "from 0 to 300"),
        (computer("zoom", region=[10, 10, 5, 5]), "within the screenshot"),
        (computer("left_mouse_up"), "up already"),
        (act(), "action"),
        (act(click="Save", hover="Save"), "action"),
        (act(click=object()), "click"),
        (act(click="Save", repeatable=True), "not for you"),
        (act(read={"from": "Name", "as": "RUN_ID"}), "not for you"),
        (act(upload={"into": "Name", "file": __file__}), "not for you"),
        (act(click={"css": "button"}), "by name"),
        (act(goto=Path(__file__).as_uri()), "file"),
        (act(goto="data:text/html,Saved"), "not on an allowed origin"),
    ]
    model = FakeModel(*(call for call, _ in bad))

    result = await app.do(model, keys={"vars": {"hidden": "for the checks"}})

    said = [errors(request)[0] for request in model.requests[1:]]
    assert [(e, w) for e, (_, w) in zip(said, bad, strict=True) if w not in e] == []
    assert result.steps[0].history == ()


async def test_screenshots_never_pile_up_past_the_limit(app, monkeypatch):
    monkeypatch.setattr(loop, "_MOST_IMAGES", 2)
    model = FakeModel(*[computer("screenshot")] * 3, SAVE)

    assert (await app.do(model)).passed
    parts = [[part for message in it for part in message.parts] for it in model.requests]
    assert [sum(isinstance(part, MessageImage) for part in it) for it in parts] == [1, 2, 1, 2]


async def test_an_approval_that_raises_lets_nothing_through(app):
    result = await app.do(FakeModel(SAVE), approve=lambda action: 1 / 0)

    assert (result.verdict, app.inputs_for("Save")) == ("error", [])


class Broken:
    name = "broken"

    def __init__(self, respond):
        self.respond = respond


def returning(value):
    return Broken(lambda *_: asyncio.sleep(0, value))


async def cancelled(*_):
    raise asyncio.CancelledError


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (FakeModel(KeyError("quince 12 \ud83d")), "KeyError('[secret KEY]"),
        (FakeModel(surefoot.SetupError("No quota \ud83d")), "No quota"),
        (FakeModel(TimeoutError()), "TimeoutError"),
        (Broken(cancelled), "CancelledError"),
        (Broken(lambda *_: ModelResponse()), "TypeError"),
        (returning({"text": "Done."}), "a dict, not a ModelResponse"),
        (returning(ModelResponse(text=None)), "`text`"),
        (returning(ModelResponse(tool_calls=[ToolCall(None)])), "`tool_calls.0.name`"),
        (returning(ModelResponse(tool_calls=[SAVE], stop_reason="stop")), "`stop_reason`"),
        (returning(ModelResponse(tool_calls=[SAVE], input_tokens=-1)), "negative"),
    ],
)
async def test_a_model_that_raises_or_returns_nonsense_is_an_error(app, model, words):
    result = await app.do(
        model, lambda: True, keys={"vars": {"KEY": "quince 12"}, "secrets": ["KEY"]}
    )

    assert (result.verdict, result.reason_code) == ("error", "cannot_run")
    assert words in result.reason
    assert "quince" not in result.model_dump_json()
    assert app.inputs_for("Save") == []


async def test_a_model_that_hangs_and_ignores_cancellation_holds_up_nothing(app, monkeypatch):
    release = asyncio.Event()

    async def hang(*_):
        while not release.is_set():
            with suppress(asyncio.CancelledError):
                await release.wait()

    monkeypatch.setenv("SUREFOOT_LLM_TRIAGE", "1")
    monkeypatch.setattr(triage, "DEADLINE_SECONDS", 0.05)
    try:
        result = await app.do(Broken(hang), budget=surefoot.Budget(seconds=0.05))
    finally:
        release.set()

    assert (result.reason_code, result.triage) == ("budget_spent", None)


async def test_the_users_model_writes_the_triage_note_which_changes_nothing(app, monkeypatch):
    monkeypatch.setenv("SUREFOOT_LLM_TRIAGE", "1")
    model = FakeModel("I give up.", ModelResponse("It passed.", [SAVE]))

    result = await app.do(model)

    assert (result.verdict, result.triage, app.stored) == ("failed", "It passed.", {})
    assert result.reason in model.requests[1][-1].text


@pytest.mark.parametrize(
    "settings",
    [{"model": object()}, {"model": FakeModel}, {"model": FakeModel(), "client": object()}],
)
def test_what_is_no_model_is_refused_before_the_run(settings):
    scenario = {"url": "http://app.test", "steps": [{"click": "Save"}], "verify": [lambda: True]}

    with pytest.raises(surefoot.InputError, match=r"`model`|`client`"):
        surefoot.run(scenario, **settings)
