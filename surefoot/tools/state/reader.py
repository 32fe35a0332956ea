"""What a check can read without a browser."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from os import PathLike
from urllib.parse import urljoin

from surefoot.core.clock import Deadline
from surefoot.core.evidence import (
    CommandOutput,
    FileContent,
    HttpReply,
    Json,
    Rows,
    UnreadableError,
    readable,
)
from surefoot.core.scenario import Scenario
from surefoot.core.threads import off_loop
from surefoot.tools.commands import run_command
from surefoot.tools.state.files import read_file
from surefoot.tools.state.sql import run_query


class StorageReader:
    """For one read of one check. `cookies(url)` gives the browser's Cookie header for that URL."""

    def __init__(
        self, scenario: Scenario, deadline: Deadline, cookies: Callable[[str], Awaitable[str]]
    ) -> None:
        self._scenario = scenario
        self._deadline = deadline
        self._cookies = cookies

    async def http_get(
        self, url: str, *, headers: Mapping[str, str] | None = None, body: bool = True
    ) -> HttpReply:
        from surefoot.tools.state.http import fetch  # It loads httpx2.

        url = url if "://" in url else urljoin(self._scenario.url or "", url)
        return readable(
            await fetch(url, headers or {}, self._scenario, await self._cookies(url), body=body)
        )

    async def query(
        self, database: str, sql: str, params: Mapping[str, Json] | None = None
    ) -> Rows:
        folder, seconds = self._scenario.folder, self._deadline.remaining
        return readable(
            await off_loop(lambda: run_query(database, sql, params or {}, folder, seconds))
        )

    async def read_file(self, path: str | PathLike[str], *, content: bool = True) -> FileContent:
        return readable(
            await off_loop(lambda: read_file(path, self._scenario.folder, content=content))
        )

    async def run_command(self, argv: Sequence[str]) -> CommandOutput:
        if isinstance(argv, str) or not argv:
            raise UnreadableError("a command is a list of words, since it runs with no shell")
        scenario = self._scenario
        return readable(await run_command(argv, scenario.folder, self._deadline, scenario.secrets))
