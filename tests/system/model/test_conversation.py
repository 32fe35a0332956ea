"""What is sent to the API, and what becomes of each kind of answer."""

import base64
import io
import os

import anthropic
import pytest
from PIL import Image

from surefoot.agent.drivers.model import loop
from tests.support.messages_api import MessagesApi, Reply, calls, computer, fail, say
from tests.support.model_pages import at, click, profile


@pytest.fixture(autouse=True)
def page(site):
    site.page(profile())


@pytest.mark.parametrize(
    ("model", "tool"),
    [
        ("claude-sonnet-5-5", "computer_toolset_20260801"),
        ("claude-sonnet-4-6", "computer_20251124"),
        ("claude-haiku-4-5", "computer_20250124"),
    ],
)
def test_each_model_gets_the_computer_tool_that_it_takes(api, do, model, tool):
    api.script(computer("screenshot"), click(2), click(3))

    result = do({"dark": True}, settings={"model": model})

    body = api.requests[0].body
    assert (result.verdict, body["tools"][0]["type"]) == ("passed", tool)
    assert body["cache_control"] == {"type": "ephemeral"}
    assert body["context_management"]["edits"][0]["type"] == "clear_tool_uses_20250919"


@pytest.mark.parametrize("reason", ["max_tokens", "server_timeout", "schema_enforcement_failed"])
def test_a_call_in_a_reply_that_was_cut_short_is_not_carried_out(site, api, do, reason):
    api.script(calls(click(2), stop_reason=reason), say("So", stop_reason=reason), click(3))

    assert do({"dark": False}).verdict == "passed"
    assert "cut short" in api.requests[1].errors[0]


def test_a_paused_turn_is_sent_back_to_be_continued(api, do):
    api.script(say("Thinking", stop_reason="pause_turn"), click(3))

    assert do({"dark": False}).verdict == "passed"
    assert api.requests[1].body["messages"][-1]["role"] == "assistant"


@pytest.mark.parametrize(
    ("reason", "verdict"), [("refusal", "failed"), ("a_reason_of_the_future", "error")]
)
def test_a_refusal_or_an_unknown_ending_sends_nothing(site, api, do, reason, verdict):
    api.script(calls(click(3), stop_reason=reason))

    assert (do().verdict, site.writes) == (verdict, [])


def test_a_full_context_begins_a_new_conversation_that_knows_what_was_done(api, do):
    api.script(click(2), Reply(stop_reason="model_context_window_exceeded"), click(3))

    assert do({"dark": True}).verdict == "passed"
    assert len(api.requests[2].body["messages"]) == 1
    assert 'click "Dark mode": done' in api.requests[2].text


def test_screenshots_never_pile_up_past_the_size_limit(api, do, monkeypatch):
    monkeypatch.setattr(loop, "_MOST_BYTES", 30_000)
    api.script(*[computer("screenshot")] * 8, click(3))

    assert do({"dark": False}).verdict == "passed"
    counts = [len(request.images) for request in api.requests]
    assert counts.count(1) > 1
    assert 1 < max(counts) < 9


def test_rate_limits_and_overload_are_retried_without_repeating_an_action(site, api, do):
    api.script(click(2), fail(429, retry_after_ms=10), fail(529, retry_after_ms=10), click(3))

    assert do({"dark": True}).verdict == "passed"
    assert api.requests[1].body == api.requests[3].body


@pytest.mark.parametrize(
    ("reply", "requests"),
    [(fail(529, retry_after_ms=1), 5), (fail(401), 1), (fail(429, retry_after=86400), 1)],
)
def test_an_api_that_stays_down_is_an_error_and_only_the_sdk_retries(api, do, reply, requests):
    api.script(then=reply)

    result = do()

    assert (result.verdict, len(api.requests)) == ("error", requests)
    assert str(reply.status) in result.reason


def test_a_gateways_sparse_answer_is_taken_and_one_that_is_no_message_is_an_error(api, do):
    given = {"action": "left_click", "coordinate": at(2)}
    call = {"type": "tool_use", "id": "1", "name": "computer", "input": given}
    answers = iter([{"content": [{"type": "text", "text": ""}, call]}, ["Not", "a", "message"]])
    api._message = lambda body, reply: next(answers)

    result = do()

    assert (result.verdict, len(result.steps[0].history)) == ("error", 1)
    assert "not a message" in result.reason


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
def test_the_live_api_reaches_a_goal(drive):
    step = {"do": "Set the name to Ada, turn on dark mode and save", "expect": {"visible": "Saved"}}

    result = drive([step], {"name": "Ada", "dark": True})

    assert result.verdict == "passed", result.reason
