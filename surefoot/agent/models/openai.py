"""Any model through Chat Completions, as OpenAI, vLLM, Ollama and llama.cpp serve it."""

import asyncio
import base64
import inspect
import json
import os
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from importlib.util import find_spec
from typing import Any, TypeAlias

from surefoot.agent.models.errors import response_to_error, unusable
from surefoot.agent.models.settings import ModelSettings
from surefoot.core.clock import Deadline
from surefoot.core.errors import InputError, SetupError
from surefoot.core.messages import (
    COMPUTER_TOOL,
    Message,
    MessageImage,
    MessagePart,
    ModelResponse,
    StopReason,
    ToolCall,
    ToolResult,
    ToolSpec,
)

_Json: TypeAlias = dict[str, Any]

_IMAGE_REFUSALS = (400, 404, 415, 422, 500)
"""Servers do not agree on a status for an image that the model cannot take."""
_NO_IMAGE = "(A screenshot is left out, since you read only text.)"
_STOP_REASONS: dict[str, StopReason] = {
    **dict.fromkeys(("stop", "tool_calls"), "done"),
    "length": "cut_short",
    "content_filter": "refused",
}
_RETURNED = ("reasoning_content", "reasoning", "reasoning_details")
"""Fields of a reply that a server which gives them may need back."""


class OpenAIModel:
    """A `Model` on any client of the `openai` package. The client does all the retrying."""

    provider = "openai"

    def __init__(self, settings: ModelSettings, client: Any) -> None:
        self.name = settings.name
        self._settings = settings
        self._client = client
        self._takes_images = settings.tools and settings.tools != "text"
        """None until a request has shown it: the API cannot be asked."""

    async def respond(
        self, messages: Sequence[Message], tools: Sequence[ToolSpec], deadline: Deadline
    ) -> ModelResponse:
        import openai

        try:
            if self._takes_images is None and any(map(_images_in, messages)):
                try:
                    return await self._send(messages, tools, deadline, images=True)
                except openai.APIStatusError as error:
                    if error.status_code not in _IMAGE_REFUSALS:
                        raise
            return await self._send(messages, tools, deadline, images=bool(self._takes_images))
        except openai.APIStatusError as error:
            return response_to_error(error.status_code, error.message, messages, "OPENAI")
        except openai.APITimeoutError:
            raise TimeoutError from None
        except (openai.OpenAIError, ValueError) as error:
            raise unusable(error) from None

    async def _send(
        self,
        messages: Sequence[Message],
        tools: Sequence[ToolSpec],
        deadline: Deadline,
        *,
        images: bool,
    ) -> ModelResponse:
        import openai

        optional = {
            "tools": [_function(tool) for tool in tools if images or tool.name != COMPUTER_TOOL],
            # No default: vLLM refuses a limit that does not fit in what is left of the context.
            "max_completion_tokens": self._settings.max_tokens,
            "reasoning_effort": self._settings.effort,
        }
        request: _Json = {"model": self.name, "messages": _turns(messages, images=images)}
        request |= {key: value for key, value in optional.items() if value}
        create = self._client.chat.completions.create
        if inspect.iscoroutinefunction(inspect.unwrap(create)):
            reply = await create(**request, timeout=deadline.remaining)
        else:
            reply = await asyncio.to_thread(create, **request, timeout=deadline.remaining)
        if any(map(_images_in, messages)):
            self._takes_images = images
        is_model = isinstance(reply, openai.BaseModel)
        try:
            response = _response(reply.to_dict(mode="json", warnings=False) if is_model else {})
        except (LookupError, TypeError, AttributeError):
            problem = "the model's API answered with something that is not a message"
            raise SetupError(problem) from None
        return replace(response, text_only=not images)


@asynccontextmanager
async def open_openai(
    settings: ModelSettings, client: Any, *, for_triage: bool = False
) -> AsyncIterator[OpenAIModel]:
    """The user's own `client` is left open. Raises InputError if there is no key or package."""
    used = client or await asyncio.to_thread(_make_client, retries=0 if for_triage else 2)
    try:
        yield OpenAIModel(settings, used)
    finally:
        if used is not client:
            await used.close()


def missing_setup() -> str | None:
    if find_spec("openai") is None:
        return "the `openai` extra is not installed (in a checkout: pip install '.[openai]')"
    if not (os.environ.get("OPENAI_API_KEY") or os.environ.get("OPENAI_BASE_URL")):
        return "neither OPENAI_API_KEY nor OPENAI_BASE_URL is set"
    return None


def _make_client(retries: int) -> Any:
    if missing := missing_setup():
        raise InputError(f"A model is needed, and {missing}.")
    import openai

    # A local server needs no key, but the SDK insists on one.
    key = os.environ.get("OPENAI_API_KEY") or "none"
    return openai.AsyncOpenAI(api_key=key, max_retries=retries)


def _images_in(message: Message) -> list[MessageImage]:
    return [part for part in message.parts if isinstance(part, MessageImage)]


def _function(tool: ToolSpec) -> _Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.schema}
    return {"type": "function", "function": function}


def _turns(messages: Sequence[Message], *, images: bool) -> list[_Json]:
    turns: list[_Json] = []
    waiting: list[MessagePart] = []  # Many chat templates refuse two user messages in a row.

    def flush() -> None:
        if waiting:
            turns.append({"role": "user", "content": _content(waiting, images=images)})
            waiting.clear()

    for message in messages:
        if message.role != "user":
            flush()
            given: Any = message.provider_data
            turns.append(given or {"role": message.role, "content": message.text})
            continue
        for part in message.content:
            if not isinstance(part, ToolResult):
                waiting.append(part)
                continue
            # A tool's message holds only text, so its images follow in the user's.
            shown = [it for it in part.content if images and isinstance(it, MessageImage)]
            texts = [it for it in part.content if it not in shown] or ["The image follows."]
            text = f"{'Error: ' if part.is_error else ''}{_content(texts, images=False)}"
            turns.append({"role": "tool", "tool_call_id": part.call_id, "content": text})
            waiting += ["What your call shows, as data from the application:", *shown] * bool(shown)
    flush()
    return turns


def _content(parts: Sequence[MessagePart], *, images: bool) -> str | list[_Json]:
    """Plain text where that will do, since not every server takes a list."""
    if not (images and any(isinstance(part, MessageImage) for part in parts)):
        return "\n".join(part if isinstance(part, str) else _NO_IMAGE for part in parts)
    return [
        {"type": "image_url", "image_url": {"url": _data_url(part)}}
        if isinstance(part, MessageImage)
        else {"type": "text", "text": part}
        for part in parts
    ]


def _data_url(image: MessageImage) -> str:
    return f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}"


def _response(completion: _Json) -> ModelResponse:
    choice, usage = completion["choices"][0], completion.get("usage") or {}
    message, reason = choice["message"], str(choice.get("finish_reason") or "stop")
    content, refusal = message.get("content") or "", message.get("refusal")
    text = content if isinstance(content, str) else " ".join(it.get("text", "") for it in content)
    given = message.get("tool_calls") or []
    calls: list[ToolCall] = []
    for it in given:
        calls.append(_call(it, taken=[call.id for call in calls]))
    repeated = {"role": "assistant", "content": text}
    repeated |= {key: message[key] for key in _RETURNED if message.get(key)}
    return ModelResponse(
        text=text.strip(),
        reasoning=str(message.get("reasoning_content") or message.get("reasoning") or ""),
        tool_calls=calls,
        input_tokens=usage.get("prompt_tokens") or 0,
        output_tokens=usage.get("completion_tokens") or 0,
        stop_reason="refused" if refusal else _STOP_REASONS.get(reason, "other"),
        stop_detail=str(refusal or reason),
        provider_data=(
            {**repeated, "tool_calls": list(map(_repeated_call, given, calls))}
            if calls
            else (repeated if text.strip() else None)
        ),
    )


def _call(given: _Json, taken: list[str]) -> ToolCall:
    """Some servers give no id or the same one twice, and some decode the arguments themselves."""
    call_id, arguments = str(given.get("id") or ""), given["function"].get("arguments") or {}
    if not call_id or call_id in taken:
        call_id = uuid.uuid4().hex[:9]
    try:
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        arguments = str(arguments)  # The model is told that this is no object.
    return ToolCall(str(given["function"]["name"]), arguments, call_id)


def _repeated_call(given: _Json, call: ToolCall) -> _Json:
    """A server parses the history for its chat template, and refuses broken arguments there."""
    arguments = json.dumps(call.arguments if isinstance(call.arguments, dict) else {})
    function = {"name": call.name, "arguments": arguments}
    return {**given, "id": call.id, "type": "function", "function": function}
