"""Claude through the Messages API. `anthropic` takes seconds to import, so it is loaded on use."""

import asyncio
import base64
import inspect
import os
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, TypeAlias

from surefoot.agent.models.errors import response_to_error, unusable
from surefoot.agent.models.settings import ModelSettings
from surefoot.core.clock import Deadline
from surefoot.core.errors import InputError, SetupError
from surefoot.core.messages import (
    BROWSER_TOOL,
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

_MAX_TOKENS = 16_000
"""Thinking counts too."""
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
# The API cannot be asked which tool a model takes. Names that are not listed take the toolsets.
_OLDER_TOOL_OF = {
    r"opus-4-[5-7](?!\d)|sonnet-4-6(?!\d)": "computer_20251124",
    r"(?:haiku|sonnet)-[34]|opus-3|opus-4(?!-[89])": "computer_20250124",
}
_BETA_OF = {
    "computer_20251124": "computer-use-2025-11-24",
    "computer_20250124": "computer-use-2025-01-24",
}
# The members of the browser toolset that are on unless a request turns them off.
_BROWSER_MEMBERS = (
    *("navigate", "screenshot", "zoom", "read_page", "find", "get_page_text", "form_input"),
    *("left_click", "right_click", "middle_click", "double_click", "triple_click", "hover"),
    *("mouse_move", "left_mouse_down", "left_mouse_up", "left_click_drag", "scroll", "scroll_to"),
    *("type", "key", "hold_key", "wait", "new_tab", "list_tabs", "switch_tab", "close_tab"),
)
_TOOLSET_SKIPPED = "Not executed: an earlier computer action in this turn failed."
_STOP_REASONS: dict[str, StopReason] = {
    **dict.fromkeys(("tool_use", "end_turn", "stop_sequence"), "done"),
    **dict.fromkeys(("max_tokens", "server_timeout", "schema_enforcement_failed"), "cut_short"),
    **dict.fromkeys(("pause_turn", "compaction"), "paused"),
    "model_context_window_exceeded": "context_full",
    "refusal": "refused",
}


class AnthropicModel:
    """A `Model` on any client of the `anthropic` package. The client does all the retrying."""

    def __init__(self, settings: ModelSettings, client: Any) -> None:
        self.name = settings.name
        self._settings = settings
        self._client = client
        self.provider = "anthropic"
        if self._client_is("Bedrock", "BedrockMantle"):
            self.provider = "aws.bedrock"
        elif self._client_is("Vertex"):
            self.provider = "gcp.vertex_ai"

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
            return response_to_error(error.status_code, error.message, messages, "ANTHROPIC")
        except anthropic.APITimeoutError:
            raise TimeoutError from None
        except (anthropic.AnthropicError, ValueError) as error:
            raise unusable(error) from None
        is_message = isinstance(message, anthropic.BaseModel)
        return _response(message.to_dict(mode="json", warnings=False) if is_message else {})

    def _request(self, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> _Json:
        system = "\n".join(message.text for message in messages if message.role == "system")
        turns = _turns([message for message in messages if message.role != "system"])
        request: _Json = {
            "model": self.name,
            "max_tokens": self._settings.max_tokens or _MAX_TOKENS,
            "system": system,
            "messages": turns,
        }
        if self._settings.effort:
            request["output_config"] = {"effort": self._settings.effort}
        if not tools:  # A single question has nothing to cache or clear.
            return request
        if self._client_is("Bedrock"):  # It refuses the marker on the request.
            last = next(turn for turn in reversed(turns) if turn["role"] == "user")
            last["content"][-1]["cache_control"] = _CACHED
        else:
            request["cache_control"] = _CACHED  # It marks the last block, so no message changes.
        offered = self._tools(messages, tools)
        # A request's header takes the place of the client's.
        betas = [
            v for k, v in self._client.default_headers.items() if k.lower() == "anthropic-beta"
        ]
        betas += [_CLEARING_BETA, *(_BETA_OF.get(tool.get("type", "")) for tool in offered)]
        return request | {
            "system": [{"type": "text", "text": system, "cache_control": _CACHED}],
            "tools": offered,
            "extra_headers": {"anthropic-beta": ",".join(b for b in betas if isinstance(b, str))},
            "extra_body": {"context_management": {"edits": [_CLEARING]}},
        }

    def _tools(self, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> list[_Json]:
        """Anthropic's own tools stand in for our `computer` and `browser`."""
        specs = {tool.name: tool for tool in tools}
        computer, browser = specs.pop(COMPUTER_TOOL, None), specs.pop(BROWSER_TOOL, None)
        choice = self._settings.tools or self._older_tool()
        sizes = (p.size for it in messages for p in it.parts if isinstance(p, MessageImage))
        offered: list[_Json] = []
        if computer and choice in _BETA_OF and (size := next(sizes, None)):
            display = {"display_width_px": size.width, "display_height_px": size.height}
            zoom = {"enable_zoom": True} if choice == "computer_20251124" else {}
            offered.append({"type": choice, **zoom, "name": COMPUTER_TOOL, **display})
        elif computer and not (browser and choice == BROWSER_TOOL):
            offered.append({"type": "computer_toolset_20260801"})
        if browser and choice in (None, BROWSER_TOOL):
            served = browser.schema["properties"]["action"]["enum"]
            off = {name: {"enabled": False} for name in _BROWSER_MEMBERS if name not in served}
            offered.append({"type": "browser_toolset_20260801", "configs": off})
        return offered + [
            {"name": it.name, "description": it.description, "input_schema": it.schema}
            for it in specs.values()
        ]

    def _older_tool(self) -> str | None:
        # Gateways also write claude-sonnet-4.6 and claude-4.6-sonnet.
        name = re.sub(r"[._ ]", "-", self.name.lower())
        name = re.sub(r"claude-(\d(?:-\d)?)-([a-z]+)", r"\2-\1", name)
        by_name = (tool for pattern, tool in _OLDER_TOOL_OF.items() if re.search(pattern, name))
        lacks_toolsets = self._client_is("Bedrock", "BedrockMantle", "Foundry")
        return next(by_name, "computer_20251124" if lacks_toolsets else None)

    def _client_is(self, *clouds: str) -> bool:
        import anthropic

        names = (f"{kind}Anthropic{cloud}" for cloud in clouds for kind in ("", "Async"))
        return isinstance(self._client, tuple(getattr(anthropic, name) for name in names))


@asynccontextmanager
async def open_anthropic(
    settings: ModelSettings, client: Any, tracer_provider: Any, *, for_triage: bool = False
) -> AsyncIterator[AnthropicModel]:
    """The user's own `client` is left open. Raises InputError if there is no key."""
    # On a thread, since the first client takes seconds to import.
    used = client or await asyncio.to_thread(_make_client, retries=0 if for_triage else 4)
    tracing = {"open_telemetry": {"tracer_provider": tracer_provider}} if tracer_provider else {}
    if for_triage:
        settings = replace(settings, max_tokens=settings.max_tokens or 2000)
    try:
        yield AnthropicModel(settings, used.with_options(**tracing))
    finally:
        if used is not client:
            await used.close()


def missing_setup() -> str | None:
    return None if _has_credentials() else "ANTHROPIC_API_KEY is not set"


def _has_credentials() -> bool:
    """Quick when a key is set. Otherwise the SDK is asked, since it also reads profiles."""
    if os.environ.get("ANTHROPIC_API_KEY") or os.environ.get("ANTHROPIC_AUTH_TOKEN"):
        return True
    import anthropic

    try:
        return anthropic.AsyncAnthropic().credentials is not None
    except anthropic.AnthropicError:
        return False


def _make_client(retries: int) -> Any:
    if missing := missing_setup():
        raise InputError(f"A model is needed, and {missing}.")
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
        "content": [*(_block(it, toolsets) for it in content), *_browser_state(part)],
        **({"is_error": True} if part.is_error else {}),
    }


def _browser_state(result: ToolResult) -> list[_Json]:
    """Surefoot follows the tab that an action opens, so the model knows of only one."""
    tab = {"tab_id": "tab", "title": result.title, "url": result.url, "active": True}
    return [] if result.url is None else [{"type": "browser_state", "tabs": [tab]}]


def _response(message: _Json) -> ModelResponse:
    content, usage = message.get("content"), message.get("usage")
    if not isinstance(content, list) or not all(isinstance(b, dict) for b in content):
        raise SetupError("the model's API answered with something that is not a message")
    # The API may give an empty text, and refuses to be sent one.
    blocks = [b for b in content if b.get("type") != "text" or str(b.get("text") or "").strip()]
    reason = str(message.get("stop_reason") or "end_turn")
    details = message.get("stop_details")
    why = [details.get("category"), details.get("explanation")] if isinstance(details, dict) else []

    def tokens(*kinds: str) -> int:
        counts = (usage.get(f"{kind}_tokens") for kind in kinds) if isinstance(usage, dict) else ()
        return sum(count for count in counts if isinstance(count, int))

    return ModelResponse(
        text=" ".join(str(block["text"]) for block in blocks if block.get("type") == "text"),
        reasoning=" ".join(str(block["thinking"]) for block in blocks if block.get("thinking")),
        tool_calls=[_call(block) for block in blocks if block.get("type") == "tool_use"],
        input_tokens=tokens("input", "cache_read_input", "cache_creation_input"),
        output_tokens=tokens("output"),
        stop_reason=_STOP_REASONS.get(reason, "other"),
        stop_detail=": ".join(str(it) for it in (reason, *why) if it),
        provider_data=blocks or None,
    )


def _call(block: _Json) -> ToolCall:
    """A toolset's member becomes the `action` of one tool, as the older computer tool has it."""
    name, arguments, call_id = str(block.get("name")), block.get("input"), str(block.get("id"))
    if toolset := block.get("toolset_name"):
        arguments = {**arguments, "action": name} if isinstance(arguments, dict) else arguments
        return ToolCall(str(toolset), arguments, call_id)
    return ToolCall(name, arguments, call_id, wants_screenshot=name == COMPUTER_TOOL)
