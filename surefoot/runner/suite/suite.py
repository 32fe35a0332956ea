"""Takes a suite from its scenarios to its results. Each run gets exactly one."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from surefoot.core.errors import SetupError
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import AppServer, Scenario
from surefoot.runner.suite.job_log import JobLog, JobRecord, fingerprint_of, key_of
from surefoot.runner.suite.jobs import (
    CANNOT_RUN,
    NOT_STARTED,
    WORKER_LOST,
    Engine,
    Job,
    advised,
    without_verdict,
)
from surefoot.runner.suite.plan import SuiteOptions, refuse_impossible
from surefoot.scenarios.sign_ins import waves
from surefoot.tools.app_server import serving
from surefoot.tools.pixels.preflight import is_desktop
from surefoot.traces.folders import TraceFolders, open_output

_MOST_STARTS = 3
"""Of a scenario that is safe to rerun. It may be the one that kills its workers."""


class SuiteReporter(Protocol):
    def started(self, scenario: Scenario) -> None: ...

    def step(self, scenario: Scenario, step: StepResult) -> None: ...

    def finished(self, scenario: Scenario, result: Result) -> None: ...


@dataclass(slots=True)
class _Turn:
    """One row of the report."""

    scenario: Scenario
    key: str
    fingerprint: str
    result: Result | None = None


class Suite:
    """Making one checks the options and prepares the output folder. Raises SurefootError."""

    def __init__(self, scenarios: Sequence[Scenario], options: SuiteOptions) -> None:
        refuse_impossible(scenarios, options)
        self._options = options
        self._job_log = JobLog(options.out, resume=options.resume)
        self.out = open_output(options.out)
        self._job_log.begin(self.out)
        self._folders = TraceFolders(self.out)
        self._earlier_traces = self._job_log.traces
        self._taken = set(self._earlier_traces.values())
        self._displays: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        counts: Counter[str] = Counter()
        self._waves = [list(self._turns_of(wave, counts)) for wave in waves(scenarios)]
        self._turns = [turn for wave in self._waves for turn in wave]
        self.total = len(self._turns)
        self.kept = [turn.result for turn in self._turns if turn.result]
        """The results that stand from the suite that this one resumes."""
        self.problem: str | None = None
        """Why no job could be started."""

    @property
    def results(self) -> list[Result]:
        """In the suite's order, also after `run` was cancelled."""
        reason = self.problem or "It was not started, as the suite was interrupted."
        return [
            turn.result or without_verdict(turn.scenario, reason, NOT_STARTED)
            for turn in self._turns
        ]

    async def run(self, listener: SuiteReporter) -> None:
        """When it is cancelled, the runs under way end with what they know."""
        if not (waiting := [turn for turn in self._turns if not turn.result]):
            return
        async with AsyncExitStack() as stack:
            try:
                engine = await stack.enter_async_context(self._engine(waiting))
            except SetupError as error:
                self.problem = str(error)
                return
            await _start_servers(waiting, stack, listener)
            for wave in self._waves:
                await self._run_all([turn for turn in wave if not turn.result], engine, listener)

    def _turns_of(self, wave: list[Scenario], counts: Counter[str]) -> Iterator[_Turn]:
        """Round by round, so that the repeats of one scenario seldom run at once."""
        known = [(it, key_of(it, self.out), fingerprint_of(it, self._options.run)) for it in wave]
        for scenario, stem, fingerprint in known * self._options.repeat:
            counts[stem] += 1
            key = f"{stem} #{counts[stem]}"
            yield _Turn(scenario, key, fingerprint, self._job_log.kept(key, scenario, fingerprint))

    def _engine(self, turns: list[_Turn]) -> AbstractAsyncContextManager[Engine]:
        options = self._options
        if options.scheduler is not None:
            from surefoot.runner.suite.cluster import cluster_engine

            return cluster_engine(options.scheduler, options.run)
        from surefoot.runner.suite.browsers import local_engine  # It loads Playwright.

        in_browser = sum(not is_desktop(turn.scenario) for turn in turns)
        return local_engine(options, runs=len(turns), in_browser=in_browser)

    async def _run_all(self, turns: list[_Turn], engine: Engine, listener: SuiteReporter) -> None:
        running: set[asyncio.Task[None]] = set()
        async with asyncio.TaskGroup() as group:
            for turn in turns:
                while len(running) >= engine.capacity:
                    _, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                running.add(group.create_task(self._run_one(turn, engine, listener)))

    async def _run_one(self, turn: _Turn, engine: Engine, listener: SuiteReporter) -> None:
        scenario = turn.scenario
        display = scenario.display  # It has one pointer and one keyboard.
        async with self._displays[display] if display else nullcontext():
            listener.started(scenario)
            start = partial(self._start, turn, self._folder_for(turn), engine, listener)
            result, starts = await start(), 1
            while starts < _MOST_STARTS and _may_start_again(scenario, result):
                result, starts = await start(), starts + 1
        if starts > 1:
            result = advised(result, f"This was start {starts}: a worker was lost before.")
        turn.result = result
        listener.finished(scenario, result)

    async def _start(
        self, turn: _Turn, folder: Path, engine: Engine, listener: SuiteReporter
    ) -> Result:
        job = Job(replace(turn.scenario, serve=None), folder)
        self._job_log.add(
            JobRecord(
                key=turn.key, fingerprint=turn.fingerprint, run_id=job.run_id, trace=folder.name
            )
        )
        return await engine.run(job, partial(listener.step, turn.scenario))

    def _folder_for(self, turn: _Turn) -> Path:
        if name := self._earlier_traces.get(turn.key):
            return self.out / name
        name = turn.scenario.secrets.redact(turn.scenario.name)
        while (folder := self._folders.claim(name)).name in self._taken:
            continue
        return folder


def _may_start_again(scenario: Scenario, result: Result) -> bool:
    task = asyncio.current_task()
    interrupted = task is not None and task.cancelling()
    return result.reason_code == WORKER_LOST and scenario.safe_to_rerun and not interrupted


async def _start_servers(
    turns: list[_Turn], stack: AsyncExitStack, listener: SuiteReporter
) -> None:
    """A server that does not start is the verdict of the scenarios that need it."""
    users: dict[AppServer, list[_Turn]] = {}
    for turn in turns:
        if turn.scenario.serve:
            users.setdefault(turn.scenario.serve, []).append(turn)
    for sharing in users.values():
        try:
            await stack.enter_async_context(serving([sharing[0].scenario]))
        except SetupError as error:
            for turn in sharing:
                turn.result = without_verdict(turn.scenario, str(error), CANNOT_RUN)
                listener.finished(turn.scenario, turn.result)
