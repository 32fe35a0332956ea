"""A driver whose steps come from the caller, one at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, TypeAlias, TypeVar

from surefoot.core.actions import Step
from surefoot.core.protocols import Actions
from surefoot.core.results import Result

_Answer = TypeVar("_Answer")
_Job: TypeAlias = tuple[Callable[[Actions], Awaitable[Any]], "asyncio.Future[Any]"]


class RunEndedError(Exception):
    """The run is over, and takes no more work."""


class QueuedDriver:
    """The run is one task from start to end, so its spans nest whichever task calls in."""

    def __init__(self) -> None:
        self._jobs: asyncio.Queue[_Job | None] = asyncio.Queue()
        self._task: asyncio.Task[Result]

    def start(self, run: Coroutine[Any, Any, Result]) -> None:
        self._task = asyncio.ensure_future(run)

    async def run(self, steps: Sequence[Step], ui: Actions) -> None:
        # None of these is marked as the last. If one were, the state that it changed could be
        # taken to confirm a later step.
        for step in steps:
            if not (await ui.act(step)).succeeded:
                return
        while job := await self._jobs.get():
            work, answer = job
            if answer.cancelled():
                continue
            try:
                outcome = await work(ui)
            except Exception as error:  # It is the caller's, and is raised there.
                if not answer.cancelled():
                    answer.set_exception(error)
            else:
                if not answer.cancelled():
                    answer.set_result(outcome)

    async def submit(self, work: Callable[[Actions], Awaitable[_Answer]]) -> _Answer:
        """If the caller is cancelled, queued work is dropped. Work that has begun goes on."""
        answer: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait((work, answer))
        either: list[asyncio.Future[Any]] = [answer, self._task]
        try:
            await asyncio.wait(either, return_when="FIRST_COMPLETED")
        except asyncio.CancelledError:
            answer.cancel()
            raise
        if not answer.done():
            raise RunEndedError
        return answer.result()

    @property
    def abandoned(self) -> bool:
        return self._task.cancelled()

    async def finish(self) -> Result:
        self._jobs.put_nowait(None)
        return await self._task

    async def abandon(self) -> None:
        """End the run as interrupted. It is stored, and can never have passed."""
        self._task.cancel()
        await asyncio.wait([self._task])
