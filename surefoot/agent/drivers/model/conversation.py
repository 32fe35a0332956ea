"""The exchange with the Messages API. Its history is only ever added to."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

from surefoot.agent.drivers.model.calls import Block, ToolCall
from surefoot.agent.drivers.model.client import is_async
from surefoot.agent.drivers.model.tool_specs import SYSTEM, older_tool
from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt

_MAX_TOKENS = 8192
_MOST_BYTES = 18_000_000
"""Under the smallest limit of the platforms, which is 20 MB."""
_MOST_IMAGES = 90
_CACHED = {"type": "ephemeral"}
# Deleting an old screenshot here would void the thinking that followed it. The server may.
_CLEARING_BETA = "context-management-2025-06-27"
_CLEARING = {
    "type": "clear_tool_uses_20250919",
    "trigger": {"type": "input_tokens", "value": 50_000},
    "keep": {"type": "tool_uses", "value": 8},
    "clear_at_least": {"type": "input_tokens", "value": 15_000},
}
_COUNTS = ("input", "output", "cache_read_input", "cache_creation_input")
_ADVICE = {
    401: "Check ANTHROPIC_API_KEY.",
    403: "Check what the key may use.",
    404: "Check the model's name and ANTHROPIC_BASE_URL.",
}

FULL = "model_context_window_exceeded"


@dataclass(frozen=True, slots=True)
class ModelResponse:
    stop_reason: str | None
    calls: tuple[ToolCall, ...] = ()
    text: str = ""
    tokens: int = 0


class Conversation:
    def __init__(self, client: Any, model: str, tools: list[Block], opening: list[Block]) -> None:
        self._client = client
        self._model = model
        self._tools = tools
        self._messages: list[Block] = []
        self._bytes = self._images = 0
        self.add("user", opening)

    @property
    def is_full(self) -> bool:
        """Images that the server has cleared are still uploaded, and count against its limits."""
        return self._bytes > _MOST_BYTES or self._images > _MOST_IMAGES

    def add(self, role: str, content: list[Block]) -> None:
        self._messages.append({"role": role, "content": content})
        self._bytes += len(json.dumps(content))
        results = [block["content"] for block in content if block.get("type") == "tool_result"]
        self._images += sum(b.get("type") == "image" for part in (content, *results) for b in part)

    async def reply(self, seconds: float) -> ModelResponse:
        """Raises SetupError, and TimeoutError. The client does all the retrying."""
        import anthropic

        try:
            async with asyncio.timeout(seconds):
                message = await self._send(seconds)
        except anthropic.APIStatusError as error:
            too_long = error.status_code == 400 and "prompt is too long" in error.message
            if too_long or error.status_code == 413:
                return ModelResponse(FULL)
            said = f"the model's API answered {excerpt(error.message, 300).rstrip('.')}."
            raise SetupError(f"{said} {_ADVICE.get(error.status_code, '')}".strip()) from None
        except anthropic.APITimeoutError:
            raise TimeoutError from None
        except (anthropic.AnthropicError, ValueError) as error:
            cause = excerpt(str(error.__cause__ or "") or str(error), 300)
            raise SetupError(f"the model's API could not be used: {cause}") from None
        is_message = isinstance(message, anthropic.BaseModel)
        return self._take(message.to_dict(mode="json", warnings=False) if is_message else {})

    async def _send(self, seconds: float) -> Any:
        older = older_tool(self._model)
        betas = [_CLEARING_BETA, older.beta] if older else [_CLEARING_BETA]
        request = {
            "model": self._model,
            "max_tokens": _MAX_TOKENS,
            "system": [{"type": "text", "text": SYSTEM, "cache_control": _CACHED}],
            "tools": self._tools,
            "messages": list(self._messages),
            "cache_control": _CACHED,  # It marks the last block, so no message has to change.
            "extra_headers": {"anthropic-beta": ",".join(betas)},
            "extra_body": {"context_management": {"edits": [_CLEARING]}},
            "timeout": seconds,
        }
        if is_async(self._client):
            return await self._client.messages.create(**request)
        return await asyncio.to_thread(self._client.messages.create, **request)

    def _take(self, message: Block) -> ModelResponse:
        content, usage = message.get("content"), message.get("usage")
        if not isinstance(content, list) or not all(isinstance(b, dict) for b in content):
            raise SetupError("the model's API answered with something that is not a message")
        # The API may give an empty text, and refuses to be sent one.
        blocks = [b for b in content if b.get("type") != "text" or str(b.get("text") or "").strip()]
        if blocks:
            self.add("assistant", blocks)
        counts = (
            [usage.get(f"{kind}_tokens") for kind in _COUNTS] if isinstance(usage, dict) else []
        )
        return ModelResponse(
            message.get("stop_reason"),
            tuple(ToolCall.of(block) for block in blocks if block.get("type") == "tool_use"),
            " ".join(str(block["text"]) for block in blocks if block.get("type") == "text"),
            sum(count for count in counts if isinstance(count, int)),
        )
