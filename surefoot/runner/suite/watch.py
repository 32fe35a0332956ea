"""Running scenarios again as their files are saved, with the browsers and the app kept up."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from surefoot.core.errors import InputError
from surefoot.core.scenario import AppServer, Scenario
from surefoot.runner.suite.browsers import local_engine
from surefoot.runner.suite.job_log import fingerprint_of
from surefoot.runner.suite.jobs import Engine
from surefoot.runner.suite.plan import SuiteOptions
from surefoot.runner.suite.suite import Suite
from surefoot.scenarios.changes import FileStamps
from surefoot.scenarios.suites import candidates
from surefoot.tools.app_server import listens, serving
from surefoot.tools.pixels.preflight import is_desktop

_POLL_SECONDS = 0.02
_SEARCH_SECONDS = 1.0
"""How often folders are searched for new files."""


class SuiteWatcher:
    """It watches only what scenarios are made of. Files that the app writes would start run
    after run, and a run has side effects."""

    def __init__(
        self, paths: Sequence[Path], load: Callable[[], list[Scenario]], options: SuiteOptions
    ) -> None:
        self._paths = paths
        self._load = load
        self._options = options
        self._stamps = FileStamps()
        self._saved: set[str] = set()
        self._fingerprints: set[tuple[str | None, str]] = set()
        self._servers: dict[int, tuple[AppServer, AsyncExitStack]] = {}
        """By port."""
        self._engine: Engine | None = None
        self._stack = AsyncExitStack()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._stack:
            yield

    async def next_suite(self, *, everything: bool) -> tuple[Suite, Engine] | None:
        """The scenarios that a save has touched, if any. Raises SurefootError."""
        self._find_new_files()
        with self._stamps.noting_reads():
            scenarios = self._load()
        for scenario in scenarios:
            for path in _files_of(scenario):
                self._stamps.add(path)
        fingerprints = [(it.source, fingerprint_of(it, self._options.run)) for it in scenarios]
        due = [
            scenario
            for scenario, fingerprint in zip(scenarios, fingerprints, strict=True)
            if everything
            or fingerprint not in self._fingerprints
            or self._saved & set(map(os.path.realpath, _files_of(scenario)))
        ]
        if not due:
            return None
        due = _with_missing_sign_ins(due, scenarios)
        suite = Suite([replace(it, serve=None) for it in due], self._options)
        self._options = options = replace(self._options, out=suite.out)
        if self._engine is None:
            in_browser = sum(not is_desktop(it) for it in scenarios)
            engine = local_engine(options, runs=options.workers, in_browser=in_browser)
            self._engine = await self._stack.enter_async_context(engine)
        for scenario in due:
            await self._serve(scenario)
        self._fingerprints, self._saved = set(fingerprints), set()
        return suite, self._engine

    async def saved(self) -> None:
        """Return once a file has been saved, and the editor has finished writing it."""
        searched_at, has_changed = time.monotonic(), False
        while True:
            changed = self._stamps.changed()
            if has_changed and not changed:
                return
            self._saved |= changed
            has_changed = bool(changed)
            if time.monotonic() > searched_at + _SEARCH_SECONDS:
                has_changed |= self._find_new_files()
                searched_at = time.monotonic()
            await asyncio.sleep(_POLL_SECONDS)

    def _find_new_files(self) -> bool:
        added: list[bool] = []
        for folder in filter(os.path.isdir, self._paths):
            with suppress(InputError):  # Loading says what is wrong with it.
                added += map(self._stamps.add, candidates(folder))
        return any(added)

    async def _serve(self, scenario: Scenario) -> None:
        """Start its server, unless that very one still answers."""
        if (wanted := scenario.serve) is None:
            return
        if wanted.port in self._servers:
            if self._servers[wanted.port][0] == wanted and await listens(wanted.port):
                return
            await self._servers.pop(wanted.port)[1].aclose()
        stack = await self._stack.enter_async_context(AsyncExitStack())
        await stack.enter_async_context(serving([scenario]))
        self._servers[wanted.port] = wanted, stack


def _files_of(scenario: Scenario) -> Iterator[Path]:
    """Its own, its shared steps, and its page if that is a file which no `setup` may write."""
    places = (scenario.source, *(it.location.file for it in scenario.steps if it.location))
    yield from (Path(place) for place in dict.fromkeys(places) if place)
    if scenario.url and scenario.url.startswith("file:") and not scenario.setup:
        yield Path(url2pathname(urlsplit(scenario.url).path))


def _with_missing_sign_ins(due: list[Scenario], scenarios: list[Scenario]) -> list[Scenario]:
    """A saver comes before its users, so one pass from the end finds a whole chain."""
    kept: list[Scenario] = []
    chosen = set(map(id, due))
    for scenario in reversed(scenarios):
        saves = scenario.save_sign_in
        is_needed = saves and any(saves in it.sign_ins for it in kept) and not saves.exists()
        if is_needed or id(scenario) in chosen:
            kept.append(scenario)
    return kept[::-1]
