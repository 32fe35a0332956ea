"""Claude through the Messages API. `anthropic` takes seconds to import, so it is loaded on use."""

import asyncio
import base64
import inspect
import os
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeAlias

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
    ToolSpec,
)
from surefoot.core.text import excerpt

_Json: TypeAlias = dict[str, Any]

DEFAULT_MODEL = "claude-sonnet-5-5"
_LONGEST_PAUSE = 90.0
_CACHED = {"type": "ephemeral"}
# Deleting an old screenshot here would void the thinking that followed it. The server may.
_CLEARING_BETA = "context-management-2025-06-27"
_CLEARING = {
    "type": "clear_tool_uses_20250919",
    "trigger": {"type": "input_tokens", "value": 50_000},
    "keep": {"type": "tool_uses", "value": 8},
    "clear_at_least": {"type": "input_tokens", "value": 15_000},
}
# The API cannot be asked which tool a model takes. Names that are not listed take the toolset.
_OLDER_TOOLS = (
    (
        r"opus-4-[5-7](?!\d)|sonnet-4-6(?!\d)",
        {"type": "computer_20251124", "enable_zoom": True},
        "computer-use-2025-11-24",
    ),
    (
        r"(?:haiku|sonnet)-4|opus-4(?!-[89])|claude-3",
        {"type": "computer_20250124"},
        "computer-use-2025-01-24",
    ),
)
_TOOLSET_SKIPPED = "Not executed: an earlier computer action in this turn failed."
_STOP_REASONS: dict[str, StopReason] = {
    **dict.fromkeys(("tool_use", "end_turn", "stop_sequence"), "done"),
    **dict.fromkeys(("max_tokens", "server_timeout", "schema_enforcement_failed"), "cut_short"),
    **dict.fromkeys(("pause_turn", "compaction"), "paused"),
    "model_context_window_exceeded": "context_full",
    "refusal": "refused",
}
_ADVICE = {
    401: "Check ANTHROPIC_API_KEY.",
    403: "Check what the key may use.",
    404: "Check the model's name and ANTHROPIC_BASE_URL.",
}


class AnthropicModel:
    """A `Model` on any client of the `anthropic` package. The client does all the retrying."""

    def __init__(self, name: str, client: Any, max_tokens: int = 8192) -> None:
        self.name = name
        self._client = client
        self._max_tokens = max_tokens

    async def respond(
        self, messages: Sequence[Message], tools: Sequence[ToolSpec], deadline: Deadline
    ) -> ModelResponse:
        import anthropic

        create = self._client.messages.create
        request = {**self._request(messages, tools), "timeout": deadline.remaining}
        try:
            if inspect.iscoroutinefunction(inspect.unwrap(create)):
                message = await create(**request)
            else:
                message = await asyncio.to_thread(create, **request)
        except anthropic.APIStatusError as error:
            too_long = error.status_code == 400 and "prompt is too long" in error.message
            if too_long or error.status_code == 413:
                return ModelResponse(stop_reason="context_full")
            said = f"the model's API answered {excerpt(error.message, 300).rstrip('.')}."
            raise SetupError(f"{said} {_ADVICE.get(error.status_code, '')}".strip()) from None
        except anthropic.APITimeoutError:
            raise TimeoutError from None
        except (anthropic.AnthropicError, ValueError) as error:
            cause = excerpt(str(error.__cause__ or "") or str(error), 300)
            raise SetupError(f"the model's API could not be used: {cause}") from None
        is_message = isinstance(message, anthropic.BaseModel)
        return _response(message.to_dict(mode="json", warnings=False) if is_message else {})

    def _request(self, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> _Json:
        system = "\n".join(message.text for message in messages if message.role == "system")
        request = {
            "model": self.name,
            "max_tokens": self._max_tokens,
            "system": system,
            "messages": _turns([message for message in messages if message.role != "system"]),
        }
        if not tools:  # A single question has nothing to cache or clear.
            return request
        computer, betas = self._computer_tool(messages)
        return request | {
            "system": [{"type": "text", "text": system, "cache_control": _CACHED}],
            "tools": [
                computer
                if tool.name == COMPUTER_TOOL
                else {
                    "name": tool.name,
                    "description": tool.description,
                    "input_schema": tool.schema,
                }
                for tool in tools
            ],
            "cache_control": _CACHED,  # It marks the last block, so no message has to change.
            "extra_headers": {"anthropic-beta": ",".join([_CLEARING_BETA, *betas])},
            "extra_body": {"context_management": {"edits": [_CLEARING]}},
        }

    def _computer_tool(self, messages: Sequence[Message]) -> tuple[_Json, list[str]]:
        """With its betas. An older tool declares the size of the first screenshot."""
        sizes = (p.size for it in messages for p in it.parts if isinstance(p, MessageImage))
        for pattern, tool, beta in _OLDER_TOOLS:
            if re.search(pattern, self.name) and (size := next(sizes, None)):
                display = {"display_width_px": size.width, "display_height_px": size.height}
                return {**tool, "name": COMPUTER_TOOL, **display}, [beta]
        return {"type": "computer_toolset_20260801"}, []


@asynccontextmanager
async def open_anthropic(
    name: str | None, client: Any, tracer_provider: Any, *, for_triage: bool = False
) -> AsyncIterator[AnthropicModel]:
    """The user's own `client` is left open. Raises InputError if there is no key."""
    # On a thread, since the first client takes seconds to import.
    used = client or await asyncio.to_thread(_make_client, retries=0 if for_triage else 4)
    tracing = {"open_telemetry": {"tracer_provider": tracer_provider}} if tracer_provider else {}
    name = name or os.environ.get("SUREFOOT_MODEL") or DEFAULT_MODEL
    try:
        yield AnthropicModel(name, used.with_options(**tracing), 2000 if for_triage else 8192)
    finally:
        if used is not client:
            await used.close()


def has_credentials() -> bool:
    """Quick when a key is set. Otherwise the SDK is asked, since it also reads profiles."""
    if os.environ.get("ANTHROPIC_API_KEY") or os.environ.get("ANTHROPIC_AUTH_TOKEN"):
        return True
    import anthropic

    try:
        return anthropic.AsyncAnthropic().credentials is not None
    except anthropic.AnthropicError:
        return False


def _make_client(retries: int) -> Any:
    if not has_credentials():
        raise InputError("A model is needed, and ANTHROPIC_API_KEY is not set.")
    import anthropic

    return anthropic.AsyncAnthropic(max_retries=retries, middleware=[_refuse_long_pause])


async def _refuse_long_pause(request: Any, call_next: Any) -> Any:
    """The SDK would sleep for as long as `retry-after` says, be it a day."""
    response = await call_next(request)
    with suppress(ValueError):
        if float(response.headers.get("retry-after", 0)) > _LONGEST_PAUSE:
            response.headers["x-should-retry"] = "false"
    return response


def _turns(messages: Sequence[Message]) -> list[_Json]:
    """Claude's own blocks go back as they came, since its thinking is signed."""
    turns: list[_Json] = []
    toolsets: dict[str, str | None] = {}
    for message in messages:
        blocks: Any = message.provider_data or [_block(it, toolsets) for it in message.content]
        toolsets = {str(block.get("id")): block.get("toolset_name") for block in blocks}
        turns.append({"role": message.role, "content": blocks})
    return turns


def _block(part: MessagePart, toolsets: dict[str, str | None]) -> _Json:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    if isinstance(part, MessageImage):
        source = {"media_type": part.media_type, "data": base64.b64encode(part.data).decode()}
        return {"type": "image", "source": {"type": "base64", **source}}
    if isinstance(part, ToolCall):
        return {"type": "tool_use", "id": part.id, "name": part.name, "input": part.arguments}
    toolset = toolsets.get(part.call_id)
    content = (_TOOLSET_SKIPPED,) if part.skipped and toolset == COMPUTER_TOOL else part.content
    return {
        "type": "tool_result",
        "tool_use_id": part.call_id,
        **({"toolset_name": toolset} if toolset else {}),
        "content": [_block(it, toolsets) for it in content],
        **({"is_error": True} if part.is_error else {}),
    }


def _response(message: _Json) -> ModelResponse:
    content, usage = message.get("content"), message.get("usage")
    if not isinstance(content, list) or not all(isinstance(b, dict) for b in content):
        raise SetupError("the model's API answered with something that is not a message")
    # The API may give an empty text, and refuses to be sent one.
    blocks = [b for b in content if b.get("type") != "text" or str(b.get("text") or "").strip()]
    reason = str(message.get("stop_reason") or "end_turn")

    def tokens(*kinds: str) -> int:
        counts = (usage.get(f"{kind}_tokens") for kind in kinds) if isinstance(usage, dict) else ()
        return sum(count for count in counts if isinstance(count, int))

    return ModelResponse(
        text=" ".join(str(block["text"]) for block in blocks if block.get("type") == "text"),
        tool_calls=[_call(block) for block in blocks if block.get("type") == "tool_use"],
        input_tokens=tokens("input", "cache_read_input", "cache_creation_input"),
        output_tokens=tokens("output"),
        stop_reason=_STOP_REASONS.get(reason, "other"),
        stop_detail=reason,
        provider_data=blocks or None,
    )


def _call(block: _Json) -> ToolCall:
    """A toolset's member becomes the `action` of one tool, as the older computer tool has it."""
    name, arguments, call_id = str(block.get("name")), block.get("input"), str(block.get("id"))
    if toolset := block.get("toolset_name"):
        arguments = {**arguments, "action": name} if isinstance(arguments, dict) else arguments
        return ToolCall(str(toolset), arguments, call_id)
    return ToolCall(name, arguments, call_id, wants_screenshot=name == COMPUTER_TOOL)
