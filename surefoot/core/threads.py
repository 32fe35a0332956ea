"""Blocking calls that may never return."""

import asyncio
import contextvars
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_Value = TypeVar("_Value")


async def off_loop(call: Callable[[], _Value]) -> _Value:
    """As `asyncio.to_thread`, but an abandoned call holds up neither a pool nor the exit."""
    future: Future[_Value] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(call())
        except BaseException as error:  # Not even sys.exit() in a check may end the run.
            plain = isinstance(error, Exception) and not isinstance(error, StopIteration)
            future.set_exception(error if plain else RuntimeError(repr(error)))

    context = contextvars.copy_context()
    threading.Thread(target=context.run, args=(work,), name="surefoot-read", daemon=True).start()
    return await asyncio.wrap_future(future)


async def call_user_code(call: Callable[[], object]) -> object:
    """Call a plain function in a thread of its own, and an async one on this loop."""
    answer = await off_loop(call)
    return await answer if inspect.isawaitable(answer) else answer
