"""What a page shows as an error, and what it showed since the last input but has taken away."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SurfaceError
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.page import DocumentGoneError

_PAUSES = (0.6, 1.0, 1.5, 2.0, 3.0)
"""Between readings after an input. A run that goes well sends its next one before the first."""
_NEVER_SECONDS = 3600.0
"""A call that is past its deadline gives the page up, which only a step may do."""


class ErrorTexts:
    def __init__(self, current: Callable[[], DomObserver], clock: Clock) -> None:
        self._current = current
        self._clock = clock
        self._earlier: list[str] = []
        self._watch: asyncio.Task[None] | None = None

    def begin_input(self) -> None:
        """A message may fade long before the step's time is up."""
        self.stop()
        self._earlier = []
        self._watch = asyncio.create_task(self._read_now_and_then())

    def stop(self) -> None:
        if self._watch:
            self._watch.cancel()

    async def read(self, deadline: Deadline) -> list[str]:
        now: list[str] = []
        with suppress(TimeoutError):
            now = await asyncio.wait_for(self._read(or_new=not self._earlier), deadline.remaining)
        return list(dict.fromkeys((*self._earlier, *now)))

    async def _read_now_and_then(self) -> None:
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            with suppress(SurfaceError):  # A reading would slow a page that is loading.
                if not any(reply.data["loading"] for reply in self._current().replies[:1]):
                    self._earlier += await self._read(or_new=False)

    async def _read(self, *, or_new: bool) -> list[str]:
        texts: list[str] = []
        deadline = Deadline.after(self._clock, _NEVER_SECONDS)
        with suppress(SurfaceError):
            tab = self._current()
            for reply in tab.replies:
                with suppress(DocumentGoneError):
                    frame = reply.frame if reply.parent else await tab.page.frame(deadline)
                    texts += await tab.page.call(frame, "errorTexts", {"orNew": or_new}, deadline)
        return texts
