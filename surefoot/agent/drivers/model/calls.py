"""The model's tool calls, and the blocks that answer them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

Block: TypeAlias = dict[str, Any]

_HALTED = {
    "computer": "Not executed: an earlier computer action in this turn failed.",
    None: "Not executed: an earlier action in this turn failed.",
}


class CallError(Exception):
    """The call was wrong, was refused or missed. The message goes back to the model."""


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    toolset: str | None
    given: Any

    @classmethod
    def of(cls, block: Block) -> "ToolCall":
        name, toolset = str(block.get("name")), block.get("toolset_name")
        return cls(str(block.get("id")), name, toolset, block.get("input"))

    @property
    def member(self) -> str:
        """What is asked for. The older computer tool has that in its input."""
        is_older = self.name == "computer" and isinstance(self.given, Mapping)
        return str(self.given.get("action")) if is_older else self.name

    @property
    def arguments(self) -> Mapping[str, Any]:
        """Without nulls, which a model writes for what it leaves out."""
        if not isinstance(self.given, Mapping):
            raise CallError("The input of a tool must be an object.")
        return {key: value for key, value in self.given.items() if value is not None}

    def answer(self, content: list[Block]) -> Block:
        family = {"toolset_name": self.toolset} if self.toolset else {}
        return {"type": "tool_result", "tool_use_id": self.id, **family, "content": content}

    def error(self, message: str) -> Block:
        """Text only: the API refuses an image in an error."""
        return {**self.answer([text_block(message)]), "is_error": True}

    def halted(self) -> Block:
        return self.error(_HALTED["computer" if self.toolset == "computer" else None])


def text_block(text: str) -> Block:
    # A page can hold half of a surrogate pair, which no request can carry.
    return {"type": "text", "text": text.encode(errors="replace").decode()}


def number_in(given: Mapping[str, Any], key: str, low: float, high: float, usual: float) -> float:
    value = given.get(key, usual)
    if not is_number(value) or not low <= value <= high:
        raise CallError(f"`{key}` must be a number from {low:g} to {high:g}.")
    return float(value)


def text_in(given: Mapping[str, Any], key: str) -> str:
    value = given.get(key)
    if not isinstance(value, str) or not value:
        raise CallError(f"`{key}` must be text that is not empty.")
    return value


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
