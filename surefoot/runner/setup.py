"""The commands and requests that a scenario runs before all else, and after its verdict."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from surefoot.core.clock import Clock, Deadline
from surefoot.core.errors import SetupError, SurefootError
from surefoot.core.evidence import Unreadable
from surefoot.core.protocols import Tracer
from surefoot.core.scenario import Scenario
from surefoot.core.setup import SetupEntry, SetupRequest
from surefoot.core.text import excerpt
from surefoot.core.variables import UnboundError, bind, bind_known
from surefoot.core.web_surface import WebSurface
from surefoot.runner.sign_in import require_sign_in
from surefoot.scenarios.storage_state import load_storage_state
from surefoot.tools.commands import run_command

if TYPE_CHECKING:
    from surefoot.tools.state.setup_requests import SetupClient

_COMMAND_SECONDS = 120.0
_COOKIES_SECONDS = 2.0
INTERRUPTED_SECONDS = 10.0
"""What a whole teardown gets once the run has been interrupted."""


class SetupRunner:
    """For one run. `variables` is live: what is read from replies goes there."""

    def __init__(
        self, scenario: Scenario, variables: dict[str, str], clock: Clock, tracer: Tracer
    ) -> None:
        self.teardown_failures: list[str] = []
        self._scenario = scenario
        self._variables = variables
        self._clock = clock
        self._tracer = tracer
        self._client: SetupClient | None = None
        self._browser_cookies: dict[str, str] = {}
        self._left: list[SetupEntry] = []
        """Of the teardown."""

    async def set_up(self) -> Scenario:
        """The scenario with what was read filled in. Raises SetupError at the first failure."""
        scenario = self._scenario
        if all(isinstance(entry, SetupRequest) for entry in scenario.setup):
            require_sign_in(scenario)  # They need it, and no command can make it.
        self._left = list(scenario.teardown)
        for entry in scenario.setup:
            await self._perform("setup", entry)
        try:
            keys = ("url", "headers", "auth", "mocks", "app", "rules")
            return replace(
                scenario, **{k: bind(getattr(scenario, k), self._variables) for k in keys}
            )
        except UnboundError as error:
            raise SetupError(f"After the setup, {error}.") from None

    async def keep_cookies(self, web: WebSurface) -> None:
        """Before the browser closes, so that the teardown is signed in as the page was."""
        with suppress(Exception):  # A browser that is lost must not hide why.
            async with asyncio.timeout(_COOKIES_SECONDS):
                for entry in self._left:
                    if isinstance(entry, SetupRequest):
                        url = self._address(bind_known(entry.url, self._variables))
                        self._browser_cookies[url] = await web.cookies(url)

    async def tear_down(self) -> None:
        """Every entry is tried. A cancellation is passed on only after that."""
        if not self._left:
            return
        work, own = asyncio.create_task(self._tear_down()), asyncio.current_task()
        try:
            if not (own and own.cancelling()):
                await asyncio.wait([work])
        finally:
            try:
                await asyncio.wait([work], timeout=INTERRUPTED_SECONDS)
            finally:
                if work.cancel():
                    left = ", ".join(map(_name, self._left))
                    self.teardown_failures.append(f"The interruption cut short {left}.")
                    await asyncio.wait([work], timeout=1)  # To kill its command.

    async def _tear_down(self) -> None:
        while self._left:
            try:
                await self._perform("teardown", self._left[0])
            except SetupError as error:
                self.teardown_failures.append(f"{str(error).rstrip('.')}.")
            del self._left[0]

    async def _perform(self, phase: str, entry: SetupEntry) -> None:
        kind = "request" if isinstance(entry, SetupRequest) else "command"
        with self._tracer.span(phase, {f"surefoot.{kind}": _name(entry)}) as span:
            try:
                entry = bind(entry, self._variables)
                await (self._send(entry) if isinstance(entry, SetupRequest) else self._run(entry))
            except (SurefootError, UnboundError) as error:
                cause = f"was left out: {error}" if isinstance(error, UnboundError) else error
                at = entry.location if isinstance(entry, SetupRequest) else None
                message = f"The {phase} {kind} {_name(entry)} {cause}"
                span.fail(message)
                raise SetupError(f"{str(message).rstrip('.')} ({at})" if at else message) from None

    async def _run(self, argv: tuple[str, ...]) -> None:
        scenario, deadline = self._scenario, Deadline.after(self._clock, _COMMAND_SECONDS)
        output = await run_command(argv, scenario.folder, deadline, scenario.secrets)
        if isinstance(output, Unreadable):
            raise SetupError(output.cause.removeprefix(f"{argv[0]} "))
        if output.exit_code:
            printed = output.stderr.strip() or output.stdout.strip()
            said = printed and f": {excerpt(printed[-300:], 300)}"
            raise SetupError(f"exited {output.exit_code}{said}")

    async def _send(self, request: SetupRequest) -> None:
        from surefoot.tools.state.setup_requests import SetupClient  # It loads httpx2.

        self._client = self._client or SetupClient()
        scenario, url = self._scenario, self._address(request.url)
        scenario = replace(scenario, url=self._address(""), headers={}, auth=None)
        with suppress(UnboundError):  # They may wait for this very reply.
            scenario = replace(scenario, auth=bind(self._scenario.auth, self._variables))
        for name, value in self._scenario.headers.items():
            with suppress(UnboundError):
                bound = bind(value, self._variables)
                scenario = replace(scenario, headers={**scenario.headers, name: bound})
        read = await self._client.send(replace(request, url=url), scenario, self._cookie(url))
        self._variables.update(read)
        scenario.secrets.fill(self._variables)

    def _address(self, url: str) -> str:
        """A URL that starts with a variable may still be relative."""
        with suppress(ValueError):
            return urljoin(bind_known(self._scenario.url or "", self._variables), url)
        return url

    def _cookie(self, url: str) -> str:
        from surefoot.tools.state.setup_requests import cookie_header

        saved, path = "", self._scenario.sign_in_from
        with suppress(Exception):  # A later command may make it, and the run reports a broken one.
            saved = cookie_header(load_storage_state(path)["cookies"], url) if path else ""
        return f"{saved}; {self._browser_cookies.get(url, '')}"


def _name(entry: SetupEntry) -> str:
    return str(entry) if isinstance(entry, SetupRequest) else entry[0]
