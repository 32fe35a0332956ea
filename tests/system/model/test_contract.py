"""What every `Model` must do. A new adapter adds a function to `ADAPTERS`."""

from dataclasses import replace

import anthropic
import openai
import pytest

from surefoot.agent.models.anthropic import AnthropicModel
from surefoot.agent.models.openai import OpenAIModel
from surefoot.agent.models.settings import ModelSettings
from surefoot.core.clock import Deadline, SystemClock
from surefoot.testing import FakeModel
from surefoot.types import Message, ModelResponse, ToolCall, ToolResult
from tests.support import messages_api
from tests.support.chat_api import ChatApi
from tests.support.simulated_goal import Profile

SAVE = ToolCall("act", {"click": "Save", "expect": {"visible": "Saved"}})
DARK = ToolCall("act", {"turn_on": "Dark mode"})


def fake(api, responses):
    return FakeModel(*responses)


def claude(api, responses):
    script(api, responses)
    return AnthropicModel(ModelSettings("claude-sonnet-5-5"), anthropic.Anthropic(max_retries=0))


def chat(api, responses):
    script(api, responses)
    return OpenAIModel(ModelSettings("small"), openai.OpenAI(max_retries=0))


def script(api, responses):
    reasons = {
        "done": "end_turn",
        "cut_short": "max_tokens",
        "paused": "pause_turn",
        "context_full": "model_context_window_exceeded",
        "refused": "refusal",
        "other": "a_reason_of_the_future",
    }

    def block(call):
        if call.name != "computer":
            return messages_api.tool(call.name, **call.arguments)
        arguments = dict(call.arguments)
        return messages_api.computer(arguments.pop("action"), **arguments)

    def reply(response):
        if isinstance(response, Exception):
            return messages_api.fail(503)
        if isinstance(api, ChatApi) and response.stop_reason == "context_full":
            return messages_api.fail(413)
        text = [{"type": "text", "text": response.text}] if response.text else []
        reason = reasons[response.stop_reason]
        reason = "tool_use" if response.tool_calls and reason == "end_turn" else reason
        blocks = [*text, *map(block, response.tool_calls)]
        return messages_api.Reply(blocks, reason, tokens=response.input_tokens)

    api.script(*map(reply, responses))


ADAPTERS = [fake, claude, chat]


class Recording:
    def __init__(self, model):
        self.name, self._model = model.name, model
        self.requests, self.responses = [], []

    async def respond(self, messages, tools, deadline):
        self.requests.append(messages)
        self.responses.append(await self._model.respond(messages, tools, deadline))
        return self.responses[-1]

    def results(self, turn):
        return [part for part in self.requests[turn][-1].content if isinstance(part, ToolResult)]


@pytest.fixture(params=ADAPTERS)
def scripted(request, monkeypatch):
    kind = ChatApi if request.param is chat else messages_api.MessagesApi
    with messages_api.serving_messages(monkeypatch, kind) as api:
        yield lambda *responses: Recording(request.param(api, responses))


@pytest.fixture
def app(tmp_path):
    return Profile(tmp_path)


def calls(*tool_calls, **more):
    return ModelResponse(tool_calls=tool_calls, **more)


async def test_a_question_with_no_tools_gets_text(scripted):
    model = scripted(ModelResponse("Look at the server.", input_tokens=7))
    messages = [Message("system", ("Be brief.",)), Message("user", ("Why?",))]

    response = await model.respond(messages, (), Deadline.after(SystemClock(), 60))

    assert (response.text, response.stop_reason) == ("Look at the server.", "done")
    assert (response.input_tokens, list(response.tool_calls)) == (7, [])


async def test_the_history_only_grows_and_each_call_gets_its_result(scripted, app):
    screenshot = ToolCall("computer", {"action": "screenshot"})
    first = calls(DARK, screenshot, text="First this.", provider_data=object())
    model = scripted(first, calls(SAVE))

    assert (await app.do(model, lambda: app.stored.get("dark") is True)).passed

    opening, (*earlier, said, _) = model.requests
    made = model.responses[0].tool_calls
    assert (earlier, said.content) == (list(opening), ("First this.", *made))
    assert said.provider_data is model.responses[0].provider_data
    assert [replace(call, id="") for call in made] == [DARK, screenshot]
    assert [result.call_id for result in model.results(1)] == [call.id for call in made]
    assert len({call.id for call in made}) == 2
    assert model.results(1)[1].content[0].media_type == "image/png"


async def test_a_batch_stops_at_its_first_failure(scripted, app):
    model = scripted(calls(DARK, ToolCall("act", {"click": "Nowhere"}), SAVE))

    await app.do(model)

    outcomes = [(result.is_error, result.skipped) for result in model.results(1)]
    assert outcomes == [(False, False), (True, False), (True, True)]
    assert app.inputs_for("Save") == []


@pytest.mark.parametrize(
    ("scripted", "reason"),
    [*((adapter, "cut_short") for adapter in ADAPTERS), (fake, "paused"), (claude, "paused")],
    indirect=["scripted"],
)
async def test_the_calls_of_an_unfinished_response_are_not_carried_out(scripted, app, reason):
    model = scripted(
        calls(DARK, stop_reason=reason), ModelResponse("So", stop_reason=reason), calls(SAVE)
    )

    assert (await app.do(model, lambda: app.stored.get("dark") is False)).passed
    assert "cut short" in model.results(1)[0].content[0]
    assert model.requests[2][-1].role == ("assistant" if reason == "paused" else "user")


@pytest.mark.parametrize(
    ("response", "verdict", "code"),
    [
        (calls(SAVE, stop_reason="refused"), "failed", "model_refused"),
        (calls(SAVE, stop_reason="other"), "error", "cannot_run"),
        (calls(SAVE, stop_reason="context_full"), "error", "cannot_run"),
        (ConnectionError("down"), "error", "cannot_run"),
    ],
)
async def test_a_refusal_or_a_failure_sends_nothing(scripted, app, response, verdict, code):
    result = await app.do(scripted(response), lambda: True)

    assert (result.verdict, result.reason_code, app.inputs_for("Save")) == (verdict, code, [])


async def test_a_full_context_begins_a_new_history_that_knows_what_was_done(scripted, app):
    model = scripted(calls(DARK), ModelResponse(stop_reason="context_full"), calls(SAVE))

    assert (await app.do(model)).passed
    assert [message.role for message in model.requests[2]] == ["system", "user"]
    assert '"Dark mode": done' in model.requests[2][1].text


async def test_a_secret_is_typed_by_name_and_never_shown(scripted, app):
    app.add("Your key is quince 12", "text")
    typing = ToolCall("act", {"type": {"into": "Name", "text": "${KEY}"}})
    model = scripted(calls(typing, ToolCall("look")), calls(SAVE))

    result = await app.do(model, keys={"vars": {"KEY": "quince 12"}, "secrets": ["KEY"]})

    assert (result.verdict, app.stored["name"]) == ("passed", "quince 12")
    assert "Your key is ${KEY}" in model.requests[1][-1].text
    assert "quince" not in repr(model.requests)


async def test_each_call_is_a_span_with_its_tokens(scripted, app):
    await app.do(scripted(calls(DARK, input_tokens=100), calls(SAVE, input_tokens=250)))

    operations = sorted(app.span_values("gen_ai.operation.name"))
    assert operations == ["chat", "chat", "execute_tool", "execute_tool", "invoke_agent"]
    assert app.span_values("gen_ai.usage.input_tokens") == ["100", "250"]


async def test_a_claim_of_success_gets_no_pass_though_the_checks_hold(scripted, app):
    result = await app.do(scripted(ModelResponse("All done. It passed.")), lambda: True)

    assert (result.verdict, result.reason_code) == ("failed", "goal_not_reached")


async def test_a_goal_that_shows_but_was_not_stored_fails(scripted, app):
    result = await app.do(scripted(calls(SAVE, text="It is stored.")), lambda: False)

    assert (result.steps[0].status, result.reason_code) == ("done", "check_false")


@pytest.mark.parametrize(("empty", "verdict"), [(2, "passed"), (3, "failed")])
async def test_an_empty_reply_is_answered_twice(scripted, app, empty, verdict):
    model = scripted(calls(DARK), *[ModelResponse()] * empty, calls(SAVE))

    assert (await app.do(model)).verdict == verdict
    assert "was empty" in model.requests[2][-1].text
