"""Turning Ctrl-C and SIGTERM into an orderly end."""

import asyncio
import signal
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from surefoot.runner.loop_thread import mute_abandoned_browser_calls

_ENDING = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Interruption:
    """While it listens, a signal cancels the work once and never breaks into other code.

    So clean-up and the writing of reports, which are all bounded, finish.
    """

    def __init__(self) -> None:
        self.happened = False
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        # `nohup` asks us to outlive the terminal.
        wanted = [n for n in _ENDING if n.name != "SIGHUP" or signal.getsignal(n) != signal.SIG_IGN]
        earlier = {number: signal.signal(number, self._on_signal) for number in wanted}
        try:
            yield
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        async def watched() -> None:
            mute_abandoned_browser_calls(asyncio.get_running_loop())
            self._task = asyncio.create_task(work)
            if self.happened:
                self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task

        asyncio.run(watched())

    def _on_signal(self, *_: object) -> None:
        first, self.happened = not self.happened, True
        if first and self._task and not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)
