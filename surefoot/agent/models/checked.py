"""Holds any model to its deadline and to the shape of a response."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache

from pydantic import ConfigDict, TypeAdapter, ValidationError

from surefoot.agent.models import anthropic, openai
from surefoot.agent.models.settings import ModelSettings
from surefoot.core.clock import Deadline
from surefoot.core.errors import SetupError
from surefoot.core.messages import BROWSER_TOOL, Message, ModelResponse, ToolSpec
from surefoot.core.protocols import Model, Tracer
from surefoot.core.text import excerpt


@asynccontextmanager
async def open_model(
    model: Model | str | None,
    client: object = None,
    tracer: Tracer | None = None,
    tracer_provider: object = None,
    *,
    for_triage: bool = False,
) -> AsyncIterator["CheckedModel"]:
    """Raises InputError if a model that is given by name cannot be used."""
    if not (model is None or isinstance(model, str)):
        yield CheckedModel(model, tracer)
    elif (settings := ModelSettings.read(model)).is_openai:
        async with openai.open_openai(settings, client, for_triage=for_triage) as chat:
            yield CheckedModel(chat, tracer)
    else:
        opening = anthropic.open_anthropic(settings, client, tracer_provider, for_triage=for_triage)
        async with opening as claude:
            yield CheckedModel(claude)  # Its SDK opens spans, so ours would count tokens twice.


def missing_setup(name: str | None, client: object) -> str | None:
    """What keeps the model of this name from being asked. Raises InputError for a bad setting."""
    settings = ModelSettings.read(name)
    if client is None:
        return openai.missing_setup() if settings.is_openai else anthropic.missing_setup()
    package, resource = ("openai", "chat") if settings.is_openai else ("anthropic", "messages")
    return None if hasattr(client, resource) else f"`client` is not of the `{package}` package"


class CheckedModel:
    """Whatever `model` does, this returns a valid response or raises SetupError or TimeoutError."""

    def __init__(self, model: Model, tracer: Tracer | None = None) -> None:
        self.name = model.name
        provider = str(getattr(model, "provider", "custom"))
        self.attributes = {"gen_ai.provider.name": provider, "gen_ai.request.model": self.name}
        self._model = model
        self._tracer = tracer

    async def respond(
        self, messages: Sequence[Message], tools: Sequence[ToolSpec], deadline: Deadline
    ) -> ModelResponse:
        if not isinstance(self._model, anthropic.AnthropicModel):
            tools = [tool for tool in tools if tool.name != BROWSER_TOOL]
        if self._tracer is None:
            return await self._respond(messages, tools, deadline)
        about = {"gen_ai.operation.name": "chat", **self.attributes}
        with self._tracer.span("chat", about) as span:
            response = await self._respond(messages, tools, deadline)
            span.set({"gen_ai.usage.input_tokens": response.input_tokens})
            span.set({"gen_ai.usage.output_tokens": response.output_tokens})
        return response

    async def _respond(
        self, messages: Sequence[Message], tools: Sequence[ToolSpec], deadline: Deadline
    ) -> ModelResponse:
        async def ask() -> ModelResponse:
            return await self._model.respond(tuple(messages), tuple(tools), deadline)

        # Not `asyncio.timeout`, which would wait for a model that ignores being cancelled.
        task = asyncio.ensure_future(ask())
        try:
            await asyncio.wait([task], timeout=deadline.remaining)
        finally:
            is_late = task.cancel()
        if is_late:
            await deadline.clock.sleep(deadline.remaining)  # A virtual clock has stood still.
            raise TimeoutError
        try:
            response = task.result()
        except SetupError as error:
            raise SetupError(_storable(str(error))) from None
        except (Exception, asyncio.CancelledError) as error:
            if deadline.expired:
                raise TimeoutError from None
            raise SetupError(f"the model raised {excerpt(repr(error), 300)}") from None
        return _validated(response)


@cache
def _responses() -> TypeAdapter[list[ModelResponse]]:
    """Of a list, since pydantic takes no config for a bare dataclass."""
    return TypeAdapter(list[ModelResponse], config=ConfigDict(revalidate_instances="always"))


def _validated(response: object) -> ModelResponse:
    if not isinstance(response, ModelResponse):
        raise SetupError(f"the model returned a {type(response).__name__}, not a ModelResponse")
    try:
        [valid] = _responses().validate_python([response])
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:]))
        raise SetupError(f"the model's response has a wrong `{field}`: {first['msg']}") from None
    if min(valid.input_tokens, valid.output_tokens) < 0:
        raise SetupError("the model's response has a negative count of tokens")
    text, reasoning, detail = map(_storable, (valid.text, valid.reasoning, valid.stop_detail))
    return replace(valid, text=text, reasoning=reasoning, stop_detail=detail)


def _storable(text: str) -> str:
    """It may be quoted in a report, which cannot hold half of a surrogate pair."""
    return text.encode(errors="replace").decode()
