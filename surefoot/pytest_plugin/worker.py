"""What the tests of one process share: the options, the browser, servers and the output folder."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, ExitStack, chdir, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from surefoot.cli.variables import parse_assignments
from surefoot.core.scenario import AppServer, Scenario
from surefoot.pytest_plugin.locks import Locks
from surefoot.runner.api import Settings
from surefoot.runner.loop_thread import background
from surefoot.scenarios.plans import Plan
from surefoot.scenarios.project import run_defaults
from surefoot.tools.app_server import serving
from surefoot.traces.folders import TraceFolders, open_output

SAVERS = pytest.StashKey[dict[Path, Plan]]()
"""For each sign-in, the first collected scenario that can create it."""
_WORKER = pytest.StashKey["WorkerState"]()


def worker_of(config: pytest.Config, temporary: Path) -> "WorkerState":
    if _WORKER not in config.stash:
        config.stash[_WORKER] = WorkerState(config, temporary)
        config.pluginmanager.register(config.stash[_WORKER])
    return config.stash[_WORKER]


class WorkerState:
    def __init__(self, config: pytest.Config, temporary: Path) -> None:
        worker = hasattr(config, "workerinput")
        self.config = config
        self.given = parse_assignments(config.option.surefoot_var)
        self.locks = Locks((temporary.parent if worker else temporary) / "surefoot")
        self._defaults = run_defaults(config.rootpath, self.given)
        self.observer = config.option.surefoot_observer or self._defaults.observer or "dom"
        self._servers: set[AppServer] = set()
        self._borrowed = ExitStack()
        self._owned = ExitStack()
        self._borrowed.enter_context(_in_background(background().shared_launcher()))

    @cached_property
    def out(self) -> Path:
        start, named = self.config.invocation_params.dir, self.config.option.surefoot_out

        def opened() -> str:
            with chdir(start):  # A test may have moved, and the default is relative.
                return str(open_output(Path(named) if named else self._defaults.out).resolve())

        return Path(self.locks.once("out", opened))

    def settings(self, test: str) -> Settings:
        """For one run, with a new folder that is named after the test."""
        return Settings(
            out=TraceFolders(self.out, reuse=False).claim(test),
            observer=self.observer,
            update_baseline=self.config.option.surefoot_update_baseline,
            headed=bool(self.config.option.surefoot_headed or self._defaults.headed),
        )

    def serve(self, scenario: Scenario) -> None:
        """The first process to need a server starts it, and keeps it up for all. May raise."""
        server = scenario.serve
        if server is None or server in self._servers:
            return
        key = repr((server.argv, server.folder, server.port))

        def start() -> str:
            self._owned.enter_context(self._owning(scenario, key))
            return "up"

        self._borrowed.enter_context(self.locks.shared(key))
        self.locks.once(key, start)
        self._servers.add(server)

    @contextmanager
    def _owning(self, scenario: Scenario, key: str) -> Iterator[None]:
        with ExitStack() as last_user, _in_background(serving([scenario])):
            yield
            last_user.enter_context(self.locks.unshared(key))
            self.locks.forget(key)

    def pytest_sessionfinish(self) -> None:
        """Let go of others' servers first, or two owners could wait for each other."""
        with self._owned:
            self._borrowed.close()


@contextmanager
def _in_background(manager: AbstractAsyncContextManager[Any]) -> Iterator[None]:
    background().call(manager.__aenter__())
    try:
        yield
    finally:
        background().call(manager.__aexit__(None, None, None))
