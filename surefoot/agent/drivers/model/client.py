"""The client for the Messages API, and the model that is used when none is named."""

import inspect
import os
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from surefoot.core.errors import InputError

if TYPE_CHECKING:
    from anthropic import AsyncAnthropic

DEFAULT_MODEL = "claude-sonnet-5-5"
_RETRIES = 4
_LONGEST_PAUSE = 90.0


def model_name(chosen: str | None = None) -> str:
    return chosen or os.environ.get("SUREFOOT_MODEL") or DEFAULT_MODEL


def has_credentials() -> bool:
    """Quick when a key is set. Otherwise the SDK is asked, since it also reads profiles."""
    if os.environ.get("ANTHROPIC_API_KEY") or os.environ.get("ANTHROPIC_AUTH_TOKEN"):
        return True
    import anthropic

    try:
        return anthropic.AsyncAnthropic().credentials is not None
    except anthropic.AnthropicError:
        return False


def make_client(*, retries: int = _RETRIES) -> "AsyncAnthropic":
    """A client for the caller to close. Its retries are the only ones. Raises InputError."""
    if not has_credentials():
        raise InputError("A model is needed, and ANTHROPIC_API_KEY is not set.")
    import anthropic

    return anthropic.AsyncAnthropic(max_retries=retries, middleware=[_refuse_long_pause])


def is_async(client: Any) -> bool:
    return inspect.iscoroutinefunction(inspect.unwrap(client.messages.create))


async def _refuse_long_pause(request: Any, call_next: Any) -> Any:
    """The SDK would sleep for as long as `retry-after` says, be it a day."""
    response = await call_next(request)
    with suppress(ValueError):
        if float(response.headers.get("retry-after", 0)) > _LONGEST_PAUSE:
            response.headers["x-should-retry"] = "false"
    return response
