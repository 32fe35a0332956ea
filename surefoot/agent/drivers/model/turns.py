"""What the model saw and said at each turn, for the trace."""

import json
from collections.abc import Sequence
from itertools import count, takewhile
from typing import Protocol

from surefoot.core.messages import Message, MessageImage, ModelResponse, ToolCall
from surefoot.core.protocols import Tracer
from surefoot.core.results import ModelTurn


class TurnTracer(Tracer, Protocol):
    def turn(self, turn: ModelTurn, images: Sequence[MessageImage]) -> None:
        """A model has answered. `images` are those that it had just been sent."""


class TurnLog:
    def __init__(self, tracer: TurnTracer, model: str, step: int) -> None:
        self._tracer = tracer
        self._model = model
        self._step = step
        self._numbers = count(1)
        self._last_sent: Message | None = None

    def add(self, history: Sequence[Message], response: ModelResponse, now: float) -> None:
        """Of the history, only what is new since the last turn is kept."""
        new = list(takewhile(lambda it: it is not self._last_sent, reversed(history)))
        self._last_sent = history[-1]
        parts = [part for it in reversed(new) if it.role == "user" for part in it.parts]
        stopped = response.stop_detail or response.stop_reason
        turn = ModelTurn(
            step=self._step,
            number=next(self._numbers),
            model=self._model,
            answered_at=now,
            saw=tuple(part for part in parts if isinstance(part, str)),
            reasoning=response.reasoning,
            said=response.text,
            calls=tuple(map(_spell, response.tool_calls)),
            stopped=None if response.stop_reason == "done" else stopped,
            input_tokens=response.input_tokens,
            output_tokens=response.output_tokens,
        )
        images = [part for part in parts if isinstance(part, MessageImage)]
        self._tracer.turn(turn, () if response.text_only else images)


def _spell(call: ToolCall) -> str:
    try:
        return f"{call.name} {json.dumps(call.arguments, ensure_ascii=False)}"
    except (TypeError, ValueError, RecursionError):
        return f"{call.name} (not JSON)"
