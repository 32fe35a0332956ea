"""One read of the state behind a check."""

import asyncio
import importlib
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import assert_never

from surefoot.core.clock import Deadline
from surefoot.core.evidence import (
    CommandCheck,
    Evidence,
    FileCheck,
    FunctionCheck,
    HttpCheck,
    SqlCheck,
    StateCheck,
    StoreCheck,
    Unreadable,
)
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.tools.commands import run_command
from surefoot.tools.state.files import read_file
from surefoot.tools.state.functions import ask
from surefoot.tools.state.sql import Databases
from surefoot.tools.state.threads import off_loop

FAIR_TIME = 1.0
"""A read that starts at its deadline still gets this long, or its last poll would always fail."""
_GRACE = 0.5
"""For readers that stop by themselves at the deadline, and can then say why."""


class StateReader:
    """Reads for one run. `cookies(url)` gives the browser's Cookie header for that URL."""

    def __init__(
        self, scenario: Scenario, cookies: Callable[[str], Awaitable[str]] | None = None
    ) -> None:
        self._scenario = scenario
        self._cookies = cookies
        self._databases = Databases(scenario.folder)

    async def prepare(self, checks: Iterable[StateCheck]) -> None:
        """Import what the reads will need. It reads nothing, and leaves faults to `read`."""
        for check in checks:
            with suppress(Exception):
                if isinstance(check, HttpCheck):
                    await importlib.import_module("surefoot.tools.state.http").warm_up(check.url)
                elif isinstance(check, SqlCheck):
                    self._databases.prepare(check.database)

    async def read(self, check: StoreCheck, deadline: Deadline) -> Evidence:
        """Never raises, and ends soon after the deadline."""
        seconds = max(deadline.remaining, FAIR_TIME)
        grace = _GRACE if isinstance(check, SqlCheck | CommandCheck) else 0
        limit = asyncio.timeout(seconds + grace)
        try:
            async with limit:
                return await self._read(check, Deadline.after(deadline.clock, seconds))
        except Exception as error:
            if limit.expired():
                return Unreadable(f"there was no answer within {seconds:.2g}s")
            return Unreadable(excerpt(f"{type(error).__name__}: {error}", 300))

    async def aclose(self) -> None:
        self._databases.close()

    async def _read(self, check: StoreCheck, deadline: Deadline) -> Evidence:
        match check:
            case HttpCheck():
                from surefoot.tools.state.http import fetch

                cookie = await self._cookies(check.url) if self._cookies else ""
                return await fetch(check, self._scenario, cookie)
            case SqlCheck():
                seconds = deadline.remaining
                return await off_loop(lambda: self._databases.query(check, seconds))
            case FileCheck():
                return await off_loop(lambda: read_file(check, self._scenario.folder))
            case CommandCheck():
                folder, secrets = self._scenario.folder, self._scenario.secrets
                return await run_command(check.argv, folder, deadline, secrets)
            case FunctionCheck():
                return await ask(check)
            case _:
                assert_never(check)
