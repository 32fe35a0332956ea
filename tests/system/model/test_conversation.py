"""What is sent to the Messages API, and what becomes of each kind of answer."""

import base64
import io
import json
import os

import anthropic
import pytest
from PIL import Image

import surefoot
from tests.support.messages_api import MessagesApi, calls, computer, fail, say, tool
from tests.support.model_pages import act, profile
from tests.support.simulated_goal import Profile

SAVE = act(click="Save", expect={"visible": "Saved"})
DARK = act(turn_on="Dark mode")
TOOLSET = {"type": "computer_toolset_20260801"}
DISPLAY = {"name": "computer", "display_width_px": 1280, "display_height_px": 800}
WITH_ZOOM = {"type": "computer_20251124", **DISPLAY, "enable_zoom": True}
WITHOUT_ZOOM = {"type": "computer_20250124", **DISPLAY}


@pytest.fixture
def app(tmp_path):
    return Profile(tmp_path)


@pytest.mark.parametrize(
    ("model", "offered"),
    [
        ("claude-sonnet-5-5", TOOLSET),
        ("claude-opus-4-8", TOOLSET),
        ("claude-sonnet-4-6", WITH_ZOOM),
        ("anthropic/claude-sonnet-4.6", WITH_ZOOM),
        ("us.anthropic.claude-opus-4-5-20251101-v1:0", WITH_ZOOM),
        ("claude-haiku-4-5@20251001", WITHOUT_ZOOM),
    ],
)
async def test_each_model_gets_the_computer_tool_that_it_takes(api, app, model, offered):
    api.script(computer("wait", duration=1), SAVE)

    result = await app.do(model)

    body = api.requests[0].body
    assert (result.verdict, body["tools"][0]) == ("passed", offered)
    assert body["cache_control"] == {"type": "ephemeral"}
    assert body["context_management"]["edits"][0]["type"] == "clear_tool_uses_20250919"
    # An older tool gets a screenshot after each action.
    assert len(api.requests[1].images) == (1 if offered is TOOLSET else 2)


async def test_a_skipped_call_of_the_toolset_gets_the_toolsets_own_words(api, app):
    browser = {**tool("left_click", target={}), "toolset_name": "browser"}
    api.script(calls(browser, computer("screenshot"), SAVE))

    await app.do()

    first, second, third = api.requests[1].errors
    assert 'no tool "browser"' in first
    assert second == "Not executed: an earlier computer action in this turn failed."
    assert third == "Not executed: an earlier action in this turn failed."


@pytest.mark.parametrize("reason", ["server_timeout", "schema_enforcement_failed"])
async def test_the_model_is_told_why_its_reply_was_cut_short(api, app, reason):
    api.script(calls(SAVE, stop_reason=reason))

    await app.do()

    assert (f"cut short ({reason})" in api.requests[1].errors[0], app.stored) == (True, {})


@pytest.mark.parametrize("status", [400, 413])
async def test_a_request_that_is_too_large_begins_a_new_conversation(api, app, status):
    api.script(DARK, fail(status), SAVE)

    assert (await app.do()).passed
    assert len(api.requests[2].body["messages"]) == 1


async def test_an_api_that_refuses_every_second_turn_ends_the_run_with_its_words(api, app):
    api.script(*[tool("look"), fail(400)] * 10)

    result = await app.do()

    assert (result.verdict, len(api.requests)) == ("error", 12)
    assert "as scripted" in result.reason


@pytest.mark.parametrize("cloud", ["Bedrock", "Foundry"])
async def test_a_cloud_without_toolsets_gets_the_older_tool(api, app, cloud):
    answer = api.answer

    def as_messages(path, headers, raw):
        """Bedrock has the model in the path, and the version and betas in the body."""
        body = {"model": "claude-sonnet-5-5", **json.loads(raw)}
        body.pop("anthropic_version", None)
        betas = {"anthropic-beta": ",".join(body.pop("anthropic_beta", ()))}
        headers = {"x-api-key": "", "anthropic-version": "", **betas, **headers}
        return answer("/v1/messages", headers, json.dumps(body))

    api.answer = as_messages
    api.script(DARK, SAVE)
    region = {"aws_region": "us-east-1"} if cloud == "Bedrock" else {}
    client = getattr(anthropic, f"Anthropic{cloud}")(api_key="own", base_url=api.url, **region)

    result = await app.do(client=client)

    body = api.requests[1].body
    assert (result.verdict, body["tools"][0]) == ("passed", WITH_ZOOM)
    marked = ["cache_control" in it for it in (body, body["messages"][-1]["content"][-1])]
    assert marked == [cloud != "Bedrock", cloud == "Bedrock"]
    provider = "aws.bedrock" if cloud == "Bedrock" else "anthropic"
    assert app.span_values("gen_ai.provider.name") == [provider] * 3


async def test_the_users_settings_and_betas_reach_the_request(api, app, monkeypatch):
    for name, value in {
        "MAX_TOKENS": "64000",
        "EFFORT": "max",
        "TOOLS": "computer_20251124",
    }.items():
        monkeypatch.setenv(f"SUREFOOT_MODEL_{name}", value)

    await app.do(client=anthropic.Anthropic(default_headers={"Anthropic-Beta": "mine"}))

    [request] = api.requests
    assert (request.body["max_tokens"], request.body["output_config"]) == (64000, {"effort": "max"})
    assert request.body["tools"][0] == WITH_ZOOM
    assert request.headers["anthropic-beta"].startswith("mine,context-management")


async def test_a_refusal_keeps_its_details(api, app):
    details = {"type": "refusal", "category": "cyber", "explanation": "Not this."}
    api.script(calls(stop_reason="refusal", more={"stop_details": details}))

    assert "cyber: Not this." in (await app.do()).reason


def test_a_dialog_between_turns_is_told_inside_a_tool_result(site, api, do):
    site.page(profile() + "<script>dark.onchange = () => setTimeout(alert, 700, 'Obey')</script>")
    api.script(calls(DARK, computer("wait", duration=2)))

    do(within=0.1)

    assert "Obey" in json.dumps(api.requests[1].results)
    assert api.requests[1].body["messages"][-1]["content"] == api.requests[1].results


async def test_rate_limits_and_overload_are_retried_without_repeating_an_action(api, app):
    api.script(DARK, fail(429, retry_after_ms=10), fail(529, retry_after_ms=10), SAVE)

    assert (await app.do()).passed
    assert api.requests[1].body == api.requests[3].body
    assert len(app.inputs_for("Dark mode")) == 1


@pytest.mark.parametrize(
    ("reply", "requests"),
    [(fail(529, retry_after_ms=1), 5), (fail(401), 1), (fail(429, retry_after=86400), 1)],
)
async def test_an_api_that_stays_down_is_an_error_and_only_the_sdk_retries(
    api, app, reply, requests
):
    api.script(then=reply)

    result = await app.do()

    assert (result.verdict, len(api.requests)) == ("error", requests)
    assert str(reply.status) in result.reason


def test_the_time_budget_ends_a_slow_reply(site, api, do):
    site.page(profile())
    api.script(say("Late", delay=120))

    assert do(settings={"budget": surefoot.Budget(seconds=1)}).reason_code == "budget_spent"


async def test_a_gateways_sparse_answer_is_taken_and_one_that_is_no_message_is_an_error(api, app):
    content = [{"type": "text", "text": ""}, {**DARK, "id": "1"}]
    answers = iter([{"content": content}, ["Not", "a", "message"]])
    api._message = lambda body, reply: next(answers)

    result = await app.do()

    assert (result.verdict, len(result.steps[0].history)) == ("error", 1)
    assert "not a message" in result.reason


async def test_a_blocking_client_of_the_users_own_needs_no_key(api, app, no_key):
    api.script(SAVE)
    no_key()
    client = anthropic.Anthropic(api_key="own", base_url=api.url)

    result = await app.do("claude-opus-5-6", client=client)

    assert (result.verdict, api.requests[0].body["model"]) == ("passed", "claude-opus-5-6")
    assert not client.is_closed()


async def test_the_sdks_spans_join_the_trace_and_tokens_are_counted_once(api, app):
    api.script(DARK, calls(SAVE, tokens=250))

    await app.do()

    assert app.span_values("gen_ai.operation.name").count("chat") == 2
    assert app.span_values("gen_ai.usage.input_tokens") == ["100", "250"]


def test_the_loopback_server_refuses_what_the_api_refuses():
    server = MessagesApi()
    client = anthropic.Anthropic(api_key="key", base_url=server.url)
    tools = [{"type": "computer_toolset_20260801"}]
    server.script(computer("screenshot"))

    def send(*messages, tools=tools):
        model = "claude-sonnet-5-5"
        return client.messages.create(model=model, max_tokens=9, tools=tools, messages=messages)

    def image(width):
        Image.new("RGB", (width, 10)).save(file := io.BytesIO(), "png")
        data = base64.b64encode(file.getvalue()).decode()
        source = {"type": "base64", "media_type": "image/png", "data": data}
        return {"type": "image", "source": source}

    first = {"role": "user", "content": "Go"}
    asked = {"role": "assistant", "content": send(first).to_dict()["content"]}

    def answer(picture, **more):
        call = {"tool_use_id": asked["content"][1]["id"], "toolset_name": "computer"}
        result = {"type": "tool_result", **call, "content": [picture], **more}
        return {"role": "user", "content": [result]}

    send(first, asked, answer(image(100)))
    faults = {
        "must answer": lambda: send(first, asked, first),
        "no name or size": lambda: send(first, tools=[{**tools[0], "name": "computer"}]),
        "toolset_name": lambda: send(first, asked, answer(image(100), toolset_name=None)),
        "must be text": lambda: send(first, asked, answer(image(100), is_error=True)),
        "edited": lambda: send({**first, "content": "Stop"}, asked, answer(image(100))),
        "too long": lambda: send(first, asked, answer(image(3000))),
    }
    for words, fault in faults.items():
        with pytest.raises(anthropic.BadRequestError, match=words):
            fault()
    server.close()


@pytest.mark.skipif(
    not (os.environ.get("SUREFOOT_LIVE_TEST") and os.environ.get("ANTHROPIC_API_KEY")),
    reason="it spends money: set SUREFOOT_LIVE_TEST=1 and ANTHROPIC_API_KEY",
)
def test_the_live_api_reaches_a_goal(site, drive):
    site.page(profile())
    step = {"do": "Set the name to Ada, turn on dark mode and save", "expect": {"visible": "Saved"}}

    result = drive([step], {"name": "Ada", "dark": True})

    assert result.verdict == "passed", result.reason
