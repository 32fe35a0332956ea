"""A model that follows a script, for tests."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from surefoot.core.clock import Deadline
from surefoot.core.messages import Message, ModelResponse, ToolCall, ToolSpec

_Reply: TypeAlias = str | ToolCall | list[ToolCall] | ModelResponse | Exception
_Scripted: TypeAlias = _Reply | Callable[[Sequence[Message]], _Reply]


class FakeModel:
    """Gives its replies in order, and `then` ever after.

    A reply is text, a `ToolCall`, a list of them, a whole `ModelResponse`, an exception to raise,
    or a function from the messages to any of those.
    """

    name = "fake"

    def __init__(self, *replies: _Scripted, then: _Scripted = "Done.") -> None:
        self.requests: list[Sequence[Message]] = []
        """The messages of each call."""
        self._replies = itertools.chain(replies, itertools.repeat(then))
        self._ids = (f"call_{number}" for number in itertools.count(1))

    async def respond(
        self, messages: Sequence[Message], tools: Sequence[ToolSpec], deadline: Deadline
    ) -> ModelResponse:
        self.requests.append(messages)
        reply = next(self._replies)
        reply = reply(messages) if callable(reply) else reply
        if isinstance(reply, Exception):
            raise reply
        if isinstance(reply, str):
            return ModelResponse(reply)
        if not isinstance(reply, ModelResponse):
            reply = ModelResponse(tool_calls=reply if isinstance(reply, list) else [reply])
        calls = [replace(call, id=call.id or next(self._ids)) for call in reply.tool_calls]
        return replace(reply, tool_calls=calls)
