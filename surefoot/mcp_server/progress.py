"""Telling a client that a call is still at work, so that it does not time out."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from itertools import count

_QUIET_SECONDS = 2.0
_LAST_WORDS_SECONDS = 1.0

_messages: ContextVar["asyncio.Queue[str]"] = ContextVar("messages")


def tell_progress(message: str) -> None:
    """To the client of the call that this task works for."""
    _messages.get().put_nowait(message)


@asynccontextmanager
async def reporting(send: Callable[[float, None, str], Awaitable[None]]) -> AsyncIterator[None]:
    messages: asyncio.Queue[str] = asyncio.Queue()

    async def report() -> None:
        for number in count(1):
            try:
                message = await asyncio.wait_for(messages.get(), _QUIET_SECONDS)
            except TimeoutError:
                await send(number, None, "Still at work.")
            else:
                await send(number, None, message)
                messages.task_done()

    token, task = _messages.set(messages), asyncio.create_task(report())
    try:
        yield
        with suppress(TimeoutError):
            await asyncio.wait_for(messages.join(), _LAST_WORDS_SECONDS)
    finally:
        task.cancel()
        _messages.reset(token)
