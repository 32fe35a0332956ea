"""The `surefoot` fixture."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from surefoot.cli.terminal import printable
from surefoot.core.errors import InputError, SurefootError
from surefoot.core.results import Result
from surefoot.core.scenario import Scenario
from surefoot.pytest_plugin.collection import SAVERS
from surefoot.pytest_plugin.summary import CARRIER
from surefoot.pytest_plugin.workplace import Workplace
from surefoot.runner.api import Settings, execute
from surefoot.runner.background import background
from surefoot.runner.session import AsyncSession, Session
from surefoot.scenarios.loader import load
from surefoot.scenarios.plans import Plan
from surefoot.scenarios.sign_ins import missing_sign_in
from surefoot.scenarios.specs import FilePath, ScenarioSpec
from surefoot.tools.pixels.suitability import refuse_unsuitable
from surefoot.traces.layout import PAGE
from surefoot.traces.wording import details

if TYPE_CHECKING:
    from playwright.async_api import Page

_Source = FilePath | ScenarioSpec
_Values = Mapping[str, str] | None


class SurefootFixture:
    """The Python API, with the options of this pytest run. Paths start at the test's folder."""

    def __init__(self, place: Workplace, test: str, folder: Path, vars: Mapping[str, str]) -> None:
        self._place = place
        self._test = test
        self._folder = folder
        self._vars = vars
        self._results: list[Result] = []
        self._sessions: list[Session | AsyncSession] = []

    def run(self, scenario: _Source, *, vars: _Values = None, check: bool = True) -> Result:
        """Fails the test unless the verdict is `passed`. With `check=False`, only returns it."""
        __tracebackhide__ = True
        result = self._execute(self._load(scenario, vars))
        return _passed(result) if check else result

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
        loaded = self._load(scenario, vars, attached=True)
        self._results.append(result := await execute(*self._ready(loaded), page))
        return _passed(result) if check else result

    def session(self, scenario: _Source, *, vars: _Values = None) -> Session:
        session = Session(*self._ready(self._load(scenario, vars, by_hand=True)))
        self._sessions.append(session)
        return session

    def asession(
        self, scenario: _Source, *, page: "Page | None" = None, vars: _Values = None
    ) -> AsyncSession:
        loaded = self._load(scenario, vars, by_hand=True, attached=page is not None)
        session = AsyncSession(*self._ready(loaded), page)
        self._sessions.append(session)
        return session

    def _values(self, more: _Values = None) -> dict[str, str]:
        return {**self._vars, **self._place.given, **(more or {})}

    def _load(
        self, source: _Source, vars: _Values, *, by_hand: bool = False, attached: bool = False
    ) -> Scenario:
        origin = source if isinstance(source, Mapping) else self._folder / source
        with _plainly():
            values = self._values(vars)
            return load(origin, values, by_hand=by_hand, attached=attached, signs_in_later=True)

    def _ready(
        self, scenario: Scenario, waiting: tuple[Plan, ...] = ()
    ) -> tuple[Scenario, Settings]:
        with _plainly():
            refuse_unsuitable(scenario, pixels=self._place.observer == "pixels")
            self._place.serve(scenario)
            self._sign_in(scenario, waiting)
            return replace(scenario, serve=None), self._place.settings(self._test)

    def _execute(self, scenario: Scenario, waiting: tuple[Plan, ...] = ()) -> Result:
        ready = self._ready(scenario, waiting)
        with _plainly():
            self._results.append(result := background().call(execute(*ready, blocking=True)))
        return result

    def _sign_in(self, scenario: Scenario, waiting: tuple[Plan, ...]) -> None:
        """Run the scenario that saves it first, whatever the order of the tests."""
        path = scenario.sign_in_from
        saver = self._place.config.stash.get(SAVERS, {}).get(path) if path else None
        if saver and path != scenario.save_sign_in:
            if saver in waiting:
                raise InputError(f"{scenario.source}: scenarios wait for each other's sign-in.")
            _passed(self._save_once(saver, waiting), f"The sign-in ({saver.document.file}) ")
        if cause := missing_sign_in(scenario):
            raise InputError(f"{scenario.source or scenario.name}: {cause}")

    def _save_once(self, saver: Plan, waiting: tuple[Plan, ...]) -> Result:
        def run() -> str:
            return self._execute(saver.load(self._values()), (*waiting, saver)).model_dump_json()

        return Result.model_validate_json(self._place.locks.once(str(saver.document.file), run))


def run_plan(fixture: SurefootFixture, plan: Plan) -> None:
    with _plainly():
        if plan in fixture._place.config.stash.get(SAVERS, {}).values():
            _passed(fixture._save_once(plan, ()))
        else:
            _passed(fixture._execute(plan.load(fixture._values())))


def link_traces(fixture: SurefootFixture, item: pytest.Item, report: pytest.TestReport) -> None:
    """Put the runs that ended since the last report on this one."""
    results, fixture._results = fixture._results, []
    for session in list(fixture._sessions):
        with suppress(RuntimeError):  # It has not finished.
            results.append(session.result)
            fixture._sessions.remove(session)
    carried = []
    for result in results:
        out, trace = fixture._place.out, Path(result.trace or "")
        stored = result.model_copy(update={"trace": f"{trace.relative_to(out).as_posix()}/"})
        carried.append((str(out), stored.model_dump_json()))
        item.user_properties.append(("surefoot_trace", str(trace)))
        report.user_properties.append(("surefoot_trace", str(trace)))
        if report.failed and _link(result) not in report.longreprtext:
            report.sections.append(("Surefoot", _account(result)))
    setattr(report, CARRIER, carried)


def _link(result: Result) -> str:
    return (Path(result.trace or "") / PAGE).as_uri()


def _account(result: Result) -> str:
    verdict = f"{result.verdict}: {result.reason or result.name}"
    return printable("\n".join([verdict, *map(str, details(result)), f"Trace: {_link(result)}"]))


def _passed(result: Result, start: str = "") -> Result:
    __tracebackhide__ = True
    if not result.passed:
        pytest.fail(start + _account(result), pytrace=False)
    return result


@contextmanager
def _plainly() -> Iterator[None]:
    """Our errors are complete, and a traceback's local values could show a secret."""
    try:
        yield
    except SurefootError as error:
        raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
