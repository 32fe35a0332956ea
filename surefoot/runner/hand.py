"""A driver whose steps come from the caller, one at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeAlias, TypeVar

from surefoot.agent.actions import GuardedActions
from surefoot.core.results import Result

_Answer = TypeVar("_Answer")
_Job: TypeAlias = tuple[Callable[[GuardedActions], Awaitable[Any]], "asyncio.Future[Any]"]


class RunEndedError(Exception):
    """The run is over, and takes no more work."""


class QueuedDriver:
    """The run is one task from start to end, so its spans nest whichever task calls in."""

    def __init__(self) -> None:
        self._jobs: asyncio.Queue[_Job | None] = asyncio.Queue()
        self._run: asyncio.Task[Result]

    def start(self, run: Coroutine[Any, Any, Result]) -> None:
        self._run = asyncio.ensure_future(run)

    async def drive(self, course: GuardedActions) -> None:
        # None of these is marked as the last. If one were, the state that it changed could be
        # taken to confirm a later step.
        for step in course.planned:
            if not (await course.perform(step)).succeeded:
                return
        while job := await self._jobs.get():
            work, answer = job
            if answer.cancelled():
                continue
            try:
                outcome = await work(course)
            except Exception as error:  # It is the caller's, and is raised there.
                if not answer.cancelled():
                    answer.set_exception(error)
            else:
                if not answer.cancelled():
                    answer.set_result(outcome)

    async def submit(self, work: Callable[[GuardedActions], Awaitable[_Answer]]) -> _Answer:
        """If the caller is cancelled, queued work is dropped. Work that has begun goes on."""
        answer: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait((work, answer))
        either: list[asyncio.Future[Any]] = [answer, self._run]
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
        return self._run.cancelled()

    async def finish(self) -> Result:
        self._jobs.put_nowait(None)
        return await self._run

    async def abandon(self) -> None:
        """End the run as interrupted. It is stored, and can never have passed."""
        self._run.cancel()
        await asyncio.wait([self._run])
