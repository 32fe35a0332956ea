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
class _PlannedRun:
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
        self._waves = [list(self._runs_of(wave, counts)) for wave in waves(scenarios)]
        self._runs = [planned for wave in self._waves for planned in wave]
        self.total = len(self._runs)
        self.kept = [planned.result for planned in self._runs if planned.result]
        """The results that stand from the suite that this one resumes."""
        self.problem: str | None = None
        """Why no job could be started."""

    @property
    def results(self) -> list[Result]:
        """In the suite's order, also after `run` was cancelled."""
        reason = self.problem or "It was not started, as the suite was interrupted."
        return [
            planned.result or without_verdict(planned.scenario, reason, NOT_STARTED)
            for planned in self._runs
        ]

    async def run(self, reporter: SuiteReporter, engine: Engine | None = None) -> None:
        """When it is cancelled, the runs under way end with what they know.

        `engine` is one that outlives the suite.
        """
        if not (waiting := [planned for planned in self._runs if not planned.result]):
            return
        async with AsyncExitStack() as stack:
            try:
                engine = engine or await stack.enter_async_context(self._engine(waiting))
            except SetupError as error:
                self.problem = str(error)
                return
            await _start_servers(waiting, stack, reporter)
            for wave in self._waves:
                await self._run_all(
                    [planned for planned in wave if not planned.result], engine, reporter
                )

    def _runs_of(self, wave: list[Scenario], counts: Counter[str]) -> Iterator[_PlannedRun]:
        """Round by round, so that the repeats of one scenario seldom run at once."""
        known = [(it, key_of(it, self.out), fingerprint_of(it, self._options.run)) for it in wave]
        for scenario, stem, fingerprint in known * self._options.repeat:
            counts[stem] += 1
            key = f"{stem} #{counts[stem]}"
            yield _PlannedRun(
                scenario, key, fingerprint, self._job_log.kept(key, scenario, fingerprint)
            )

    def _engine(self, runs: list[_PlannedRun]) -> AbstractAsyncContextManager[Engine]:
        options = self._options
        if options.scheduler is not None:
            from surefoot.runner.suite.cluster import cluster_engine

            return cluster_engine(options.scheduler, options.run)
        from surefoot.runner.suite.browsers import local_engine  # It loads Playwright.

        browsers = (
            it.scenario.browser_settings.browser for it in runs if not is_desktop(it.scenario)
        )
        in_browser = sum(name != "firefox" for name in browsers)
        return local_engine(options, runs=len(runs), in_browser=in_browser)

    async def _run_all(
        self, runs: list[_PlannedRun], engine: Engine, reporter: SuiteReporter
    ) -> None:
        running: set[asyncio.Task[None]] = set()
        async with asyncio.TaskGroup() as group:
            for planned in runs:
                while len(running) >= engine.capacity:
                    _, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                running.add(group.create_task(self._run_one(planned, engine, reporter)))

    async def _run_one(self, planned: _PlannedRun, engine: Engine, reporter: SuiteReporter) -> None:
        scenario = planned.scenario
        display = scenario.display  # It has one pointer and one keyboard.
        async with self._displays[display] if display else nullcontext():
            reporter.started(scenario)
            start = partial(self._start, planned, self._folder_for(planned), engine, reporter)
            result, starts = await start(), 1
            while starts < _MOST_STARTS and _may_start_again(scenario, result):
                result, starts = await start(), starts + 1
        if starts > 1:
            result = advised(result, f"This was start {starts}: a worker was lost before.")
        planned.result = result
        reporter.finished(scenario, result)

    async def _start(
        self, planned: _PlannedRun, folder: Path, engine: Engine, reporter: SuiteReporter
    ) -> Result:
        job = Job(replace(planned.scenario, serve=None), folder)
        self._job_log.add(
            JobRecord(
                key=planned.key,
                fingerprint=planned.fingerprint,
                run_id=job.run_id,
                trace=folder.name,
            )
        )
        return await engine.run(job, partial(reporter.step, planned.scenario))

    def _folder_for(self, planned: _PlannedRun) -> Path:
        if name := self._earlier_traces.get(planned.key):
            return self.out / name
        name = planned.scenario.secrets.redact(planned.scenario.name)
        while (folder := self._folders.claim(name)).name in self._taken:
            continue
        return folder


def _may_start_again(scenario: Scenario, result: Result) -> bool:
    task = asyncio.current_task()
    interrupted = task is not None and task.cancelling()
    return result.reason_code == WORKER_LOST and scenario.safe_to_rerun and not interrupted


async def _start_servers(
    runs: list[_PlannedRun], stack: AsyncExitStack, reporter: SuiteReporter
) -> None:
    """A server that does not start is the verdict of the scenarios that need it."""
    users: dict[AppServer, list[_PlannedRun]] = {}
    for planned in runs:
        if planned.scenario.serve:
            users.setdefault(planned.scenario.serve, []).append(planned)
    for sharing in users.values():
        try:
            await stack.enter_async_context(serving([sharing[0].scenario]))
        except SetupError as error:
            for planned in sharing:
                planned.result = without_verdict(planned.scenario, str(error), CANNOT_RUN)
                reporter.finished(planned.scenario, planned.result)
