"""What is said to a model and what it answers, in no provider's format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from surefoot.core.geometry import Size

COMPUTER_TOOL = "computer"
"""The name of the mouse and keyboard tool. An adapter may offer its provider's own in its place."""
BROWSER_TOOL = "browser"
"""Claude's browser toolset. No other model is offered it: `act` and `look` do the same work."""

StopReason: TypeAlias = Literal["done", "cut_short", "paused", "context_full", "refused", "other"]


@dataclass(frozen=True, slots=True)
class MessageImage:
    data: bytes = field(repr=False)
    media_type: str
    size: Size


@dataclass(frozen=True, slots=True)
class ToolSpec:
    name: str
    description: str
    schema: Mapping[str, Any]
    """The JSON Schema of its arguments."""


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: Any = field(default_factory=dict)
    """Decoded JSON, as the model wrote it. A mistake goes back to the model as an error."""
    id: str = ""
    wants_screenshot: bool = False
    """The model counts on a screenshot after each action, no larger than its first."""


@dataclass(frozen=True, slots=True)
class ToolResult:
    call_id: str
    content: tuple[str | MessageImage, ...]
    is_error: bool = False
    """An error holds only text."""
    skipped: bool = False
    """An earlier call of the same turn failed or reached the goal."""
    url: str | None = None
    title: str = ""
    """Of the page after a call of the browser toolset, as `url` is."""


MessagePart: TypeAlias = str | MessageImage | ToolCall | ToolResult


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: tuple[MessagePart, ...]
    """Calls are the assistant's. Their results come first in the next message, the user's."""
    provider_data: object = None
    """Of the response that an assistant's message repeats."""

    @property
    def parts(self) -> list[MessagePart]:
        """The content, with each tool result replaced by its own."""
        nested = (it.content if isinstance(it, ToolResult) else (it,) for it in self.content)
        return [part for parts in nested for part in parts]

    @property
    def text(self) -> str:
        return "\n".join(part for part in self.parts if isinstance(part, str))


@dataclass(frozen=True, slots=True)
class ModelResponse:
    text: str = ""
    tool_calls: Sequence[ToolCall] = ()
    input_tokens: int = 0
    """Cached or not."""
    output_tokens: int = 0
    stop_reason: StopReason = "done"
    """Calls are carried out only after "done". With no calls, that ends the model's work."""
    stop_detail: str = ""
    """The provider's own word for why it stopped."""
    provider_data: object = None
    """Anything. It goes back unchanged in the message that repeats this response."""
    reasoning: str = ""
    """What the provider shows of the model's thinking. It goes only to the trace."""
    text_only: bool = False
    """The model was sent no images."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    @property
    def message(self) -> Message:
        text = (self.text,) if self.text else ()
        return Message("assistant", (*text, *self.tool_calls), self.provider_data)
