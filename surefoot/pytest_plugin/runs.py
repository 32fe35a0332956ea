"""The runs of one test: what each needs first, and how its result gets on the test's report."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pytest

from surefoot.core.errors import InputError
from surefoot.core.results import Result
from surefoot.core.scenario import Scenario
from surefoot.core.specs import FilePath, ScenarioSpec
from surefoot.pytest_plugin.failures import (
    describe_result,
    link_to,
    require_pass,
    without_traceback,
)
from surefoot.pytest_plugin.summary import RESULTS_ATTRIBUTE
from surefoot.pytest_plugin.worker import SAVERS, WorkerState
from surefoot.runner.api import Settings, execute
from surefoot.runner.loop_thread import background
from surefoot.scenarios.loader import load
from surefoot.scenarios.plans import Plan
from surefoot.scenarios.sign_ins import missing_sign_in
from surefoot.tools.pixels.preflight import refuse_unsuitable


class Runs:
    """Bad input, a server that does not start and a sign-in that fails all fail the test."""

    def __init__(self, worker: WorkerState, test: pytest.Item, vars: Mapping[str, str]) -> None:
        self._worker = worker
        self._test = test
        self._vars = {**vars, **worker.given}
        self._savers = worker.config.stash.get(SAVERS, {})
        self._unreported: list[Result] = []

    def load(
        self,
        source: FilePath | ScenarioSpec,
        vars: Mapping[str, str] | None,
        *,
        steps_optional: bool = False,
        attached: bool = False,
    ) -> Scenario:
        origin = source if isinstance(source, Mapping) else self._test.path.parent / source
        values = {**self._vars, **(vars or {})}
        with without_traceback():
            return load(
                origin,
                values,
                steps_optional=steps_optional,
                attached=attached,
                signs_in_later=True,
            )

    def prepare(self, scenario: Scenario) -> tuple[Scenario, Settings]:
        """Provide its server and its sign-in, and give what `execute` or a session takes."""
        with without_traceback():
            self._provide(scenario)
            return self._arguments(scenario)

    def run(self, scenario: Scenario) -> Result:
        with without_traceback():
            self._provide(scenario)
            return self._execute(scenario)

    def run_plan(self, plan: Plan) -> None:
        with without_traceback():
            if plan in self._savers.values():
                require_pass(self._save_once(plan))
            else:
                require_pass(self.run(plan.load(self._vars)))

    def note(self, result: Result) -> None:
        self._unreported.append(result)

    def link(self, report: pytest.TestReport) -> None:
        """Put the runs that ended since the last report on this one."""
        results, self._unreported = self._unreported, []
        carried = []
        for result in results:
            out, trace = self._worker.out, Path(result.trace or "")
            stored = result.model_copy(update={"trace": f"{trace.relative_to(out).as_posix()}/"})
            carried.append((str(out), stored.model_dump_json()))
            self._test.user_properties.append(("surefoot_trace", str(trace)))
            report.user_properties.append(("surefoot_trace", str(trace)))
            if report.failed and link_to(result) not in report.longreprtext:
                report.sections.append(("Surefoot", describe_result(result)))
        setattr(report, RESULTS_ATTRIBUTE, carried)

    def _provide(self, scenario: Scenario, waiting: tuple[Plan, ...] = ()) -> None:
        """The scenario that saves its sign-in runs first, whatever the order of the tests."""
        refuse_unsuitable(scenario, pixels=self._worker.observer == "pixels")
        self._worker.serve(scenario)
        for saver in filter(None, map(self._savers.get, scenario.sign_ins)):
            if waiting[-1:] == (saver,):
                continue
            if saver in waiting:
                raise InputError(f"{scenario.source}: scenarios wait for each other's sign-in.")
            require_pass(self._save_once(saver, waiting), f"The sign-in ({saver.document.file}) ")
        if cause := missing_sign_in(scenario):
            raise InputError(f"{scenario.source or scenario.name}: {cause}")

    def _save_once(self, saver: Plan, waiting: tuple[Plan, ...] = ()) -> Result:
        locks, key = self._worker.locks, str(saver.document.file)
        if (stored := locks.made(key)) is None:
            scenario = saver.load(self._vars)
            # Not under the lock: two workers could each hold the one that the other needs.
            self._provide(scenario, (*waiting, saver))
            stored = locks.once(key, lambda: self._execute(scenario).model_dump_json())
        return Result.model_validate_json(stored)

    def _execute(self, scenario: Scenario) -> Result:
        arguments = self._arguments(scenario)
        return background().call(execute(*arguments, blocking=True, on_result=self.note))

    def _arguments(self, scenario: Scenario) -> tuple[Scenario, Settings]:
        return replace(scenario, serve=None), self._worker.settings(self._test.name)
