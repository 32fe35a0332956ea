"""What one server keeps between calls: its browser, and the session that is open."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from surefoot.core.errors import InputError
from surefoot.core.protocols import Driver
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.sweep_results import SweepReport
from surefoot.mcp_server.access import ClientAccess
from surefoot.mcp_server.progress import tell_progress
from surefoot.mcp_server.session import McpSession
from surefoot.runner.options import ObserverName, Options
from surefoot.runner.run import Run
from surefoot.runner.sweep.crawl import asweep
from surefoot.runner.sweep.options import SweepOptions
from surefoot.tools.app_server import serving
from surefoot.tools.open import open_launcher
from surefoot.tools.pixels.preflight import refuse_unsuitable
from surefoot.traces.folders import TraceFolders


class ServerState:
    def __init__(self, access: ClientAccess, observer: ObserverName, *, headed: bool) -> None:
        self.access = access
        self._observer = observer
        self._chromium = open_launcher(headed=headed)
        self._folders = TraceFolders(access.out, reuse=False)
        self._session: McpSession | None = None
        self._reference_numbers = count(1)
        self._switching = asyncio.Lock()
        self._runs: set[asyncio.Task[Any]] = set()

    @property
    def session(self) -> McpSession:
        if self._session is None:
            raise InputError("No session is open. Call `open` first.")
        return self._session

    async def open(self, keys: Mapping[str, Any]) -> McpSession:
        """An earlier session is ended first, as interrupted. Its trace is kept."""
        scenario = self._suitable(self.access.session(keys))
        async with self._switching:
            if earlier := self._session:
                self._session = None
                await earlier.abandon()
            session = McpSession(keys, scenario, self.access, pixels=self._observer == "pixels")
            await session.start(lambda driver: self._execute(scenario, driver, session))
            self._session = session
        return session

    async def finish(self) -> tuple[McpSession, Result]:
        async with self._switching:
            session, self._session = self.session, None
        return session, await session.finish()

    async def run(self, scenario: Scenario) -> Result:
        return await asyncio.create_task(self._execute(self._suitable(scenario)))

    async def sweep(self, url: str, options: SweepOptions) -> SweepReport:
        if options.baseline is not None or options.sign_in_from is not None:
            self.access.require("files", "A baseline or a saved sign-in")
        folder = self._folders.claim(f"sweep {_host_of(url)}")
        try:
            return await asweep(url, replace(options, out=folder), chromium=self._chromium)
        finally:
            with suppress(OSError):
                folder.rmdir()  # Only if the sweep was refused, and left it empty.

    async def close(self) -> None:
        """End every run as interrupted, with its programs, and then the browser."""
        runs = list(self._runs)
        for run in runs:
            run.cancel()
        try:
            await asyncio.gather(*runs, return_exceptions=True)
        finally:
            await self._chromium.close()

    def _suitable(self, scenario: Scenario) -> Scenario:
        refuse_unsuitable(scenario, pixels=self._observer == "pixels")
        return scenario

    async def _execute(
        self, scenario: Scenario, driver: Driver | None = None, session: McpSession | None = None
    ) -> Result:
        """Runs in a task of its own, so that one cancellation lets it store its trace."""
        task = asyncio.current_task()
        assert task is not None
        self._runs.add(task)
        task.add_done_callback(self._runs.discard)
        async with serving([scenario]):
            folder = self._folders.claim(scenario.secrets.redact(scenario.name))
            run = Run(
                scenario,
                Options(observer=self._observer),
                folder,
                driver=driver,
                trusted=driver is None,
                on_step=None if driver else _tell_step,
                reference_numbers=self._reference_numbers,
            )
            result = await run.execute(self._chromium)
        if session:
            session.replay = run.replay
        return result.model_copy(update={"trace": str(folder)})


def _tell_step(step: StepResult) -> None:
    tell_progress(f"Step {step.number} is {step.status}.")


def _host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
