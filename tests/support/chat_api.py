"""A Chat Completions server on loopback. It takes the same scripts as the Messages server."""

import base64
import io
import json
import re
from urllib.parse import urlsplit

from PIL import Image

from tests.support.messages_api import MessagesApi, Request
from tests.support.messages_rules import RefusedError, blocks_of, need

_KEYS = {"model", "messages", "tools", "max_completion_tokens", "reasoning_effort"}
_FINISH_REASONS = {
    "end_turn": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "refusal": "content_filter",
}


class ChatRequest(Request):
    @property
    def results(self):
        messages = self.body["messages"]
        last = max((n for n, it in enumerate(messages) if it["role"] == "assistant"), default=0)
        return [message for message in messages[last:] if message["role"] == "tool"]

    @property
    def errors(self):
        return [it["content"] for it in self.results if it["content"].startswith("Error: ")]

    @property
    def images(self):
        urls = [part["image_url"]["url"] for part in self._parts if part["type"] == "image_url"]
        return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]

    @property
    def text(self):
        texts = [part["text"] for part in self._parts if part["type"] == "text"]
        return "\n".join([json.dumps(self.body.get("tools")), *texts])

    @property
    def _parts(self):
        return [part for message in self.body["messages"] for part in blocks_of(message)]


class ChatApi(MessagesApi):
    def __init__(self):
        super().__init__()
        self.image_status = None
        """Set it for a model that takes no images."""
        self.environment = {"OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": "loopback"}
        self.environment["SUREFOOT_MODEL"] = "openai:org/small:1b"

    def answer(self, path, headers, raw):
        if urlsplit(path).path != "/v1/chat/completions":
            return self._refuse(404, "not found")
        request = ChatRequest(json.loads(raw), headers)
        if self.image_status and request.images:
            return self.image_status, {"retry-after-ms": "1"}, {"error": {"message": "no"}}
        self.requests.append(request)
        try:
            _check(request.body)
        except (RefusedError, KeyError, TypeError, ValueError) as error:
            return self._refuse(400, str(error))
        return self._reply_to(request)

    def _message(self, body, reply):
        text = " ".join(block["text"] for block in reply.blocks if block["type"] == "text")
        calls = [self._call(block) for block in reply.blocks if block["type"] == "tool_use"]
        message = {"role": "assistant", "content": text or None, "tool_calls": calls or None}
        reason = _FINISH_REASONS.get(reply.stop_reason, reply.stop_reason)
        return {
            "object": "chat.completion",
            "choices": [{"index": 0, "message": message | reply.more, "finish_reason": reason}],
            "usage": {"prompt_tokens": reply.tokens, "completion_tokens": 10},
        }

    def _call(self, block):
        name, given = block["name"], block["input"]
        if toolset := block.get("toolset_name"):
            name, given = toolset, {"action": name, **given}
        function = {"name": name, "arguments": json.dumps(given)}
        return {"id": f"call_{next(self._ids)}", "type": "function", "function": function}


def _check(body):
    """What OpenAI refuses, and what strict chat templates do."""
    need(set(body) <= _KEYS, f"unknown parameters: {sorted(set(body) - _KEYS)}")
    need(body.get("tools") != [], "tools may not be empty")
    for function in (tool["function"] for tool in body.get("tools", ())):
        need(re.fullmatch(r"[\w-]{1,64}", function["name"]), "a function needs a name")
        need(function["parameters"]["type"] == "object", "parameters must be an object")
    unanswered, last_role = [], None
    for message in body["messages"]:
        role, calls = message["role"], message.get("tool_calls", [])
        need(message["content"] or calls, "a message is empty")
        need(role == "user" or isinstance(message["content"], str), "only a user sends images")
        if role == "tool":
            unanswered.remove(message["tool_call_id"])
        else:
            need(not unanswered, "each tool call needs a tool message")
            need(role != last_role, "roles must alternate")
            unanswered = [call["id"] for call in calls]
            need(len(set(unanswered)) == len(calls), "ids must differ")
        for call in calls:
            need(isinstance(json.loads(call["function"]["arguments"]), dict), "bad arguments")
        last_role = role
    need(not unanswered, "each tool call needs a tool message")
