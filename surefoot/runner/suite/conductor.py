"""Takes a suite from its scenarios to its results. Each scenario gets exactly one."""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from surefoot.core.errors import InputError, SetupError
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import AppServer, Scenario
from surefoot.runner.options import Options
from surefoot.runner.suite.jobs import NOT_STARTED, Engine, Job, without_verdict
from surefoot.scenarios.sign_ins import waves
from surefoot.tools.app_server import serving
from surefoot.traces.folders import TraceFolders, open_output

MAX_RUNS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class SuiteOptions:
    run: Options = field(default_factory=Options)
    out: Path | None = None
    repeat: int = 1
    workers: int = 1
    headed: bool = False
    attach: str | None = None


class Listener(Protocol):
    def started(self, scenario: Scenario) -> None: ...

    def step(self, scenario: Scenario, step: StepResult) -> None: ...

    def finished(self, result: Result) -> None: ...


@dataclass(slots=True)
class _Turn:
    """One row of the report."""

    scenario: Scenario
    result: Result | None = None


class Suite:
    """Making one checks the options and prepares the output folder. Raises SurefootError."""

    def __init__(self, scenarios: Sequence[Scenario], options: SuiteOptions) -> None:
        self.total = len(scenarios) * options.repeat
        if self.total > MAX_RUNS:
            raise InputError(f"That is {self.total:,} runs, and a suite holds {MAX_RUNS:,}.")
        self._options = options
        self._waves = [
            [_Turn(scenario) for _ in range(options.repeat) for scenario in wave]
            for wave in waves(scenarios)
        ]
        self._turns = [turn for wave in self._waves for turn in wave]
        self.out = open_output(options.out)
        self._folders = TraceFolders(self.out)
        self._never_started = "The suite was interrupted before this scenario started."

    @property
    def results(self) -> list[Result]:
        """In the suite's order, also after `run` was cancelled."""
        return [
            turn.result or without_verdict(turn.scenario, self._never_started, NOT_STARTED)
            for turn in self._turns
        ]

    async def run(self, listener: Listener) -> None:
        """When it is cancelled, the runs under way end with what they know."""
        async with AsyncExitStack() as stack:
            await self._start_servers(stack, listener)
            engine = await stack.enter_async_context(self._engine())
            for wave in self._waves:
                await self._run_all([turn for turn in wave if not turn.result], engine, listener)

    def _engine(self) -> AbstractAsyncContextManager[Engine]:
        from surefoot.runner.suite.local import local_engine  # It loads Playwright.

        options = self._options
        workers = min(options.workers, self.total)
        return local_engine(workers, options.run, headed=options.headed, attach=options.attach)

    async def _start_servers(self, stack: AsyncExitStack, listener: Listener) -> None:
        """A server that does not start is the verdict of the scenarios that need it."""
        users: dict[AppServer, list[_Turn]] = {}
        for turn in self._turns:
            if turn.scenario.serve and not turn.result:
                users.setdefault(turn.scenario.serve, []).append(turn)
        for turns in users.values():
            try:
                await stack.enter_async_context(serving([turns[0].scenario]))
            except SetupError as error:
                for turn in turns:
                    turn.result = without_verdict(turn.scenario, str(error), "cannot_run")
                    listener.finished(turn.result)

    async def _run_all(self, turns: list[_Turn], engine: Engine, listener: Listener) -> None:
        running: set[asyncio.Task[None]] = set()
        async with asyncio.TaskGroup() as group:
            for turn in turns:
                while len(running) >= engine.capacity:
                    _, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                running.add(group.create_task(self._run_one(turn, engine, listener)))

    async def _run_one(self, turn: _Turn, engine: Engine, listener: Listener) -> None:
        scenario = turn.scenario
        folder = self._folders.claim(scenario.secrets.redact(scenario.name))
        listener.started(scenario)
        job = Job(replace(scenario, serve=None), folder)
        turn.result = await engine.run(job, partial(listener.step, scenario))
        listener.finished(turn.result)
