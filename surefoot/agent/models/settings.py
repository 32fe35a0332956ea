"""What the environment says about a model that is given by name."""

import os
from dataclasses import dataclass
from typing import Self

from surefoot.core.errors import InputError
from surefoot.core.text import excerpt

DEFAULT_MODEL = "claude-sonnet-5-5"
OPENAI_PREFIX = "openai:"

_OPENAI_TOOLS = ("computer", "text")
_CLAUDE_TOOLS = ("computer", "browser", "computer_20251124", "computer_20250124")


@dataclass(frozen=True, slots=True)
class ModelSettings:
    name: str
    """As the provider knows it, with no prefix."""
    is_openai: bool = False
    max_tokens: int | None = None
    effort: str | None = None
    """The API judges it, since each model takes other words."""
    tools: str | None = None
    """What to offer beside `act` and `look`. By default the adapter works that out."""

    @classmethod
    def read(cls, name: str | None) -> Self:
        """Raises InputError."""
        name = name or _variable("SUREFOOT_MODEL") or DEFAULT_MODEL
        is_openai = name.startswith(OPENAI_PREFIX)
        if not (name := name.removeprefix(OPENAI_PREFIX).strip()):
            raise InputError("The model has no name. For Chat Completions, write openai:NAME.")
        most, tools = _variable("SUREFOOT_MODEL_MAX_TOKENS"), _variable("SUREFOOT_MODEL_TOOLS")
        if most and not (most.isdecimal() and len(most) < 10 and int(most)):
            wanted = f'a whole number above 0, not "{excerpt(most, 40)}"'
            raise InputError(f"SUREFOOT_MODEL_MAX_TOKENS must be {wanted}.")
        if tools and tools not in (known := _OPENAI_TOOLS if is_openai else _CLAUDE_TOOLS):
            wanted = f'one of {", ".join(known)} for this model, not "{excerpt(tools, 40)}"'
            raise InputError(f"SUREFOOT_MODEL_TOOLS must be {wanted}.")
        effort = _variable("SUREFOOT_MODEL_EFFORT")
        return cls(name, is_openai, int(most) if most else None, effort, tools)


def _variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None
