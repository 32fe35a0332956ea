"""The `surefoot` fixture."""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING

from surefoot.core.results import Result
from surefoot.core.specs import FilePath, ScenarioSpec
from surefoot.pytest_plugin.failures import require_pass
from surefoot.pytest_plugin.runs import Runs
from surefoot.runner.api import execute
from surefoot.runner.session import AsyncSession, Session

if TYPE_CHECKING:
    from playwright.async_api import Page

_Source = FilePath | ScenarioSpec
_Values = Mapping[str, str] | None


class SurefootFixture:
    """The Python API, with the options of this pytest run. Paths start at the test's folder."""

    def __init__(self, runs: Runs) -> None:
        self._runs = runs

    def run(self, scenario: _Source, *, vars: _Values = None, check: bool = True) -> Result:
        """Fails the test unless the verdict is `passed`. With `check=False`, only returns it."""
        __tracebackhide__ = True
        result = self._runs.run(self._runs.load(scenario, vars))
        return require_pass(result) if check else result

    async def arun(
        self,
        scenario: _Source,
        *,
        page: "Page | None" = None,
        vars: _Values = None,
        check: bool = True,
    ) -> Result:
        """`run` for async tests. With `page`, the run goes on in that Playwright page."""
        __tracebackhide__ = True
        if page is None:
            return await asyncio.to_thread(self.run, scenario, vars=vars, check=check)
        loaded = self._runs.load(scenario, vars, attached=True)
        result = await execute(*self._runs.prepare(loaded), page, on_result=self._runs.note)
        return require_pass(result) if check else result

    def session(self, scenario: _Source, *, vars: _Values = None) -> Session:
        loaded = self._runs.load(scenario, vars, steps_optional=True)
        return Session(*self._runs.prepare(loaded), on_result=self._runs.note)

    def asession(
        self, scenario: _Source, *, page: "Page | None" = None, vars: _Values = None
    ) -> AsyncSession:
        loaded = self._runs.load(scenario, vars, steps_optional=True, attached=page is not None)
        return AsyncSession(*self._runs.prepare(loaded), page, on_result=self._runs.note)
