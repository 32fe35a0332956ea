"""Running a whole suite from Python."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from surefoot.core.errors import InputError, SetupError
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.specs import FilePath, ScenarioSpec, Texts
from surefoot.runner.api import CommonSettings, OnResult, options_from, refuse_unknown
from surefoot.runner.loop_thread import background
from surefoot.runner.suite.plan import MAX_WORKERS, SuiteOptions
from surefoot.runner.suite.selection import Shard, select
from surefoot.runner.suite.suite import Suite
from surefoot.scenarios.loader import load_all
from surefoot.traces.junit import write_junit
from surefoot.traces.markdown import write_markdown
from surefoot.traces.report import Report, write_report


class SuiteSettings(CommonSettings, total=False):
    """The keyword arguments of `run_suite` and `arun_suite`, as the options of `surefoot run`."""

    tags: Texts
    skip_tags: Texts
    names: Texts
    shard: str
    repeat: int
    workers: int
    scheduler: str
    resume: bool
    junit: FilePath
    markdown: FilePath
    on_result: OnResult
    """Gets each result as it comes."""


def run_suite(
    scenarios: FilePath | Iterable[FilePath | ScenarioSpec], **settings: Unpack[SuiteSettings]
) -> Report:
    """Run scenario files, folders of them, or mappings. Each run gets exactly one result.

    Raises InputError if one is broken, and SetupError if a report cannot be written.
    """
    return background().call(_run(_suite_of(scenarios, settings), settings))


async def arun_suite(
    scenarios: FilePath | Iterable[FilePath | ScenarioSpec], **settings: Unpack[SuiteSettings]
) -> Report:
    """`run_suite` for async code."""
    return await _run(_suite_of(scenarios, settings), settings)


def _suite_of(given: Any, settings: SuiteSettings) -> Suite:
    refuse_unknown(settings, SuiteSettings.__optional_keys__)
    repeat, workers = settings.get("repeat", 1), settings.get("workers", 1)
    if not (isinstance(repeat, int) and repeat >= 1):
        raise InputError("`repeat` is a whole number, 1 or more.")
    if not (isinstance(workers, int) and 1 <= workers <= MAX_WORKERS):
        raise InputError(f"`workers` is a whole number from 1 to {MAX_WORKERS}.")
    if settings.get("attach") is not None and workers > 1:
        raise InputError("`attach` has one browser, so it cannot go with `workers`.")
    if settings.get("scheduler") and (settings.get("headed") or settings.get("attach")):
        raise InputError("`scheduler` runs elsewhere, so it cannot go with `headed` or `attach`.")
    is_one = isinstance(given, str | os.PathLike | Mapping) or not isinstance(given, Iterable)
    attach, shard = settings.get("attach"), settings.get("shard")
    scenarios = select(
        load_all([given] if is_one else given, settings.get("vars"), attached=attach is not None),
        tags=_listed(settings.get("tags", ())),
        skip_tags=_listed(settings.get("skip_tags", ())),
        names=_listed(settings.get("names", ())),
        shard=None if shard is None else Shard.parse(str(shard)),
    )
    options = SuiteOptions(
        run=options_from(settings),
        out=Path(settings["out"]) if settings.get("out") else None,
        resume=settings.get("resume", False),
        repeat=repeat,
        workers=workers,
        headed=settings.get("headed", False),
        attach=attach,
        scheduler=settings.get("scheduler"),
    )
    return Suite(scenarios, options)


def _listed(texts: Texts) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts


async def _run(suite: Suite, settings: SuiteSettings) -> Report:
    reporter = _CallbackReporter(suite.out, settings.get("on_result"))
    try:
        await suite.run(reporter)
    finally:  # An interrupted suite keeps its finished results.
        report = Report.of(suite.results)
        write_report(suite.out, report)
        if junit := settings.get("junit"):
            write_junit(Path(junit), report)
        if markdown := settings.get("markdown"):
            write_markdown(Path(markdown), report)
    if suite.problem:
        raise SetupError(suite.problem)
    if reporter.error:
        raise reporter.error
    return report.model_copy(update={"results": tuple(map(reporter.opening, report.results))})


class _CallbackReporter:
    def __init__(self, out: Path, on_result: Callable[[Result], None] | None) -> None:
        self.error: Exception | None = None
        """The callback's first. It waits for the end, so that no other run is cut short."""
        self._out = out
        self._on_result = on_result

    def opening(self, result: Result) -> Result:
        """With a `trace` that opens from the working folder."""
        return result.model_copy(update={"trace": result.trace and str(self._out / result.trace)})

    def started(self, scenario: Scenario) -> None:
        return

    def step(self, scenario: Scenario, step: StepResult) -> None:
        return

    def finished(self, scenario: Scenario, result: Result) -> None:
        try:
            if self._on_result:
                self._on_result(self.opening(result))
        except Exception as error:
            self.error = self.error or error
