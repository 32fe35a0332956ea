"""`openai:NAME`, with the real SDK against a loopback server."""

import openai
import pytest

import surefoot
from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.agent.drivers.model.preflight import require_model
from tests.support.chat_api import ChatApi
from tests.support.messages_api import calls, computer, fail, say
from tests.support.model_pages import act
from tests.support.simulated_goal import Profile

pytestmark = pytest.mark.parametrize("api", [ChatApi], indirect=True)

SAVE = act(click="Save", expect={"visible": "Saved"})
DARK = act(turn_on="Dark mode")


@pytest.fixture
def app(tmp_path):
    return Profile(tmp_path)


def offered(request):
    return [tool["function"]["name"] for tool in request.body["tools"]]


async def test_a_local_server_needs_no_key_and_gets_the_name_whole(api, app, no_key, monkeypatch):
    no_key()
    monkeypatch.delenv("OPENAI_API_KEY")
    api.script(calls(computer("screenshot"), DARK), SAVE)

    result = await app.do()

    assert (result.verdict, api.requests[0].body["model"]) == ("passed", "org/small:1b")
    assert result.model_dump()["usage"] == {"calls": 2, "inputTokens": 200, "outputTokens": 20}
    assert offered(api.requests[0]) == ["computer", "act", "look"]
    assert [len(request.images) for request in api.requests] == [1, 2]
    assert app.span_values("gen_ai.provider.name") == ["openai"] * 3


@pytest.mark.parametrize("status", [400, 500])
async def test_a_model_that_takes_no_images_works_from_text(api, app, status):
    api.image_status = status
    api.script(DARK, SAVE)

    assert (await app.do()).passed
    assert [offered(request) for request in api.requests] == [["act", "look"]] * 2
    assert "Dark mode" in api.requests[0].text
    assert not list(app.folder.glob("frames/*-model.*"))


async def test_the_users_settings_and_client_are_used(api, app, monkeypatch):
    for name, value in {"MAX_TOKENS": "500", "EFFORT": "low", "TOOLS": "text"}.items():
        monkeypatch.setenv(f"SUREFOOT_MODEL_{name}", value)
    client = openai.AsyncOpenAI(api_key="own")

    await app.do(client=client)

    [request] = api.requests
    assert (request.body["max_completion_tokens"], request.body["reasoning_effort"]) == (500, "low")
    assert (request.images, request.headers["authorization"]) == ([], "Bearer own")
    assert not client.is_closed()
    await client.close()


async def test_sloppy_calls_are_answered_and_go_back_in_a_valid_form(api, app):
    arguments = [{"turn_on": "Dark mode"}, '{"click": "Sa']
    sloppy = [{"id": "same", "function": {"name": "act", "arguments": it}} for it in arguments]
    api.script(say("", more={"tool_calls": sloppy, "reasoning_content": "Hm."}), SAVE)

    result = await app.do(holds=lambda: app.stored.get("dark") is True)

    assert result.passed
    assert api.requests[1].errors == ["Error: The input of a tool must be an object."]
    assert api.requests[1].body["messages"][2]["reasoning_content"] == "Hm."


@pytest.mark.parametrize(
    ("reply", "code", "words"),
    [
        (fail(401), "cannot_run", "Check OPENAI_API_KEY"),
        (fail(400), "cannot_run", "as scripted"),
        (say("", more={"refusal": "Not this."}), "model_refused", "Not this."),
        (say("", more={"tool_calls": [7]}), "cannot_run", "not a message"),
    ],
)
async def test_a_failure_says_why(api, app, reply, code, words):
    api.script(then=reply)

    result = await app.do()

    assert (result.reason_code, words in result.reason) == (code, True)


async def test_a_text_only_model_writes_the_triage_note(api, app, monkeypatch):
    monkeypatch.setenv("SUREFOOT_LLM_TRIAGE", "1")
    monkeypatch.delenv("SUREFOOT_MODEL")
    api.image_status = 500
    api.script(SAVE, say("The write was lost."))

    result = await app.do("openai:small", lambda: False)

    assert (result.verdict, result.triage) == ("failed", "The write was lost.")
    assert (result.usage.calls, "tools" in api.requests[1].body) == (2, False)


@pytest.mark.parametrize(
    ("variables", "client", "words"),
    [
        ({"OPENAI_API_KEY": "", "OPENAI_BASE_URL": ""}, None, "neither OPENAI_API_KEY"),
        ({"SUREFOOT_MODEL": "openai:"}, None, "has no name"),
        ({"SUREFOOT_MODEL_MAX_TOKENS": "-1"}, None, "above 0"),
        ({"SUREFOOT_MODEL_TOOLS": "browser"}, None, "one of computer, text"),
        ({}, object(), "not of the `openai` package"),
    ],
)
def test_a_bad_setting_is_refused_before_the_run(api, monkeypatch, variables, client, words):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    with pytest.raises(surefoot.InputError, match=words):
        require_model([], ModelOptions(heal=True, client=client))
