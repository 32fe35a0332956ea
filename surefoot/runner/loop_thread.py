"""The thread on which the blocking API runs the async core, and the browser that it keeps."""

import asyncio
import atexit
import logging
import os
import threading
from collections.abc import AsyncIterator, Coroutine
from concurrent.futures import Future, wait
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from surefoot.runner.setup import INTERRUPTED_SECONDS
from surefoot.tools.open import open_launcher

if TYPE_CHECKING:
    from surefoot.tools.browser.page import BrowserLauncher

_Result = TypeVar("_Result")

_IDLE_SECONDS = 5.0
"""A script that runs many scenarios starts one browser, and one that runs few holds none."""
_CLEAN_UP_SECONDS = 5.0
_starting: dict[int, threading.Lock] = {}


class LoopThread:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        mute_abandoned_browser_calls(self._loop)
        self._shared = open_launcher()
        self._users = 0
        self._idle: asyncio.TimerHandle | None = None
        self._closing: asyncio.Task[None] | None = None
        threading.Thread(target=self._loop.run_forever, name="surefoot", daemon=True).start()
        atexit.register(self._shut_down, os.getpid())

    def call(self, work: Coroutine[Any, Any, _Result]) -> _Result:
        """If the caller is interrupted, the work is cancelled and given time to clean up."""
        ended: Future[None] = Future()

        async def watched() -> _Result:
            try:
                return await work
            finally:
                ended.set_result(None)

        running = asyncio.run_coroutine_threadsafe(watched(), self._loop)
        try:
            return running.result()
        except BaseException:  # Ctrl-C, or any signal handler that raises: a test's timeout.
            if running.cancel():
                wait([ended], _CLEAN_UP_SECONDS + INTERRUPTED_SECONDS)
            raise

    @asynccontextmanager
    async def shared_launcher(self) -> AsyncIterator["BrowserLauncher"]:
        self._users += 1
        if self._idle:
            self._idle.cancel()
        try:
            yield self._shared
        finally:
            self._users -= 1
            if not self._users:
                self._idle = self._loop.call_later(_IDLE_SECONDS, self._close_idle_browser)

    def _close_idle_browser(self) -> None:
        idle, self._shared = self._shared, open_launcher()
        self._closing = self._loop.create_task(idle.close())

    def _shut_down(self, owner: int) -> None:
        if os.getpid() != owner:
            return
        with suppress(TimeoutError):
            closing = asyncio.run_coroutine_threadsafe(self._shared.close(), self._loop)
            closing.result(_CLEAN_UP_SECONDS)


def background() -> LoopThread:
    process = os.getpid()
    with _starting.setdefault(process, threading.Lock()):  # `cache` lets two first calls through.
        return _background_of(process)


@cache
def _background_of(process: int) -> LoopThread:
    """A forked process has none of its parent's threads, so it needs its own."""
    return LoopThread()


_log = logging.getLogger("surefoot")


def mute_abandoned_browser_calls(loop: asyncio.AbstractEventLoop) -> None:
    """When a browser or its driver dies, calls that nobody awaits fail too. The verdict says it."""
    loop.set_exception_handler(_handle)


def _handle(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    theirs = type(error).__module__.startswith("playwright.") or "from the driver" in str(error)
    if theirs and "never retrieved" in context["message"]:
        _log.debug("An abandoned browser call failed: %s", error)
    else:
        loop.default_exception_handler(context)
