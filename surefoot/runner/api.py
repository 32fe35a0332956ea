"""Running one scenario from Python."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, Unpack

from surefoot.agent.drivers.model.options import Approver, ModelOptions
from surefoot.agent.drivers.model.preflight import require_model
from surefoot.agent.drivers.queued import QueuedDriver
from surefoot.agent.user_code import ToolSet
from surefoot.core.errors import InputError, SetupError
from surefoot.core.protocols import Driver, Model, Surface, Tool
from surefoot.core.results import Result
from surefoot.core.scenario import Scenario
from surefoot.core.specs import FilePath, ScenarioSpec
from surefoot.policies.budgets import Budget
from surefoot.runner.loop_thread import background
from surefoot.runner.options import ObserverName, Options
from surefoot.runner.run import Run
from surefoot.runner.suite.jobs import CANNOT_RUN, Job, advised, store_unrun, without_verdict
from surefoot.runner.user_surface import adapt, clock_of, refuse_unsuitable_for
from surefoot.scenarios.loader import load
from surefoot.tools.app_server import serving
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.tools.open import open_launcher
from surefoot.tools.pixels.preflight import refuse_unsuitable
from surefoot.traces.folders import TraceFolders, open_output
from surefoot.traces.report import Report, write_report

if TYPE_CHECKING:
    from playwright.async_api import Page

OnResult: TypeAlias = Callable[[Result], None]


class CommonSettings(TypedDict, total=False):
    """For one run and for a suite."""

    vars: Mapping[str, str]
    out: FilePath
    """The folder for the report and the trace. By default a new one under `traces/`."""
    observer: ObserverName
    headed: bool
    attach: str
    """The DevTools address of a Chromium that is already running."""
    exact_frames: bool
    update_baseline: bool
    model: Model | str
    """Text names a model of Claude, or as `openai:NAME` one behind Chat Completions."""
    client: object
    """A client of the `anthropic` or `openai` package, such as `AnthropicBedrock`."""
    approve: Approver
    """Gets each of the model's actions in words, before it is sent. Only True lets it go."""
    budget: Budget
    heal: bool
    tools: Sequence[Tool[Any]]
    """For `tool` steps, and for the model."""


class Settings(CommonSettings, total=False):
    """The keyword arguments of `run`, `arun`, `session` and `asession`."""

    surface: Surface
    """A screen of your own, in place of a browser. The scenario then needs no `url`."""


def run(
    scenario: FilePath | ScenarioSpec, *, driver: Driver | None = None, **settings: Unpack[Settings]
) -> Result:
    """Run a scenario file, or a mapping shaped like one. With `driver`, it needs no steps.

    Raises InputError if it is broken, and SetupError if an extra is missing or `out` cannot be
    made. Whatever goes wrong after that is in the result.
    """
    _require_driver(driver)
    loaded = load_with(scenario, settings, steps_optional=driver is not None)
    return background().call(execute(loaded, settings, None, driver, blocking=True))


async def arun(
    scenario: FilePath | ScenarioSpec,
    *,
    page: "Page | None" = None,
    driver: Driver | None = None,
    **settings: Unpack[Settings],
) -> Result:
    """`run` for async code. With `page`, the run goes on in that Playwright page."""
    _require_driver(driver)
    loaded = load_with(scenario, settings, page, steps_optional=driver is not None)
    return await execute(loaded, settings, page, driver)


def _require_driver(driver: object) -> None:
    if driver is not None and (isinstance(driver, type) or not hasattr(driver, "run")):
        raise InputError("`driver` is an object with the method `async def run(steps, ui)`.")


def load_with(
    scenario: FilePath | ScenarioSpec,
    settings: Settings,
    page: "Page | None" = None,
    *,
    steps_optional: bool = False,
) -> Scenario:
    refuse_unknown(settings, Settings.__optional_keys__)
    surface = settings.get("surface")
    for name in ("observer", "headed", "attach", "page") if surface is not None else ():
        if {**settings, "page": page}.get(name):
            raise InputError(f"`{name}` cannot be used with `surface=`.")
    attached = any(given is not None for given in (page, settings.get("attach"), surface))
    loaded = load(scenario, settings.get("vars"), steps_optional=steps_optional, attached=attached)
    if surface is None:
        refuse_unsuitable(loaded, pixels=settings.get("observer") == "pixels")
    else:
        refuse_unsuitable_for(surface, loaded)
    ToolSet(settings.get("tools", ())).require(loaded.steps, loaded.secrets)
    require_model([loaded], _model_options(settings))
    return loaded


def refuse_unknown(settings: CommonSettings, known: frozenset[str]) -> None:
    if unknown := sorted(set(settings) - known):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    if settings.get("observer", "dom") not in ("dom", "accessibility", "pixels"):
        raise InputError('The observer is "dom", "accessibility" or "pixels".')


def options_from(settings: CommonSettings) -> Options:
    return Options(
        observer=settings.get("observer", "dom"),
        exact_frames=settings.get("exact_frames", False),
        update_baseline=settings.get("update_baseline", False),
        model=_model_options(settings),
        tools=ToolSet(settings.get("tools", ())),
    )


def _model_options(settings: CommonSettings) -> ModelOptions:
    return ModelOptions(
        model=settings.get("model"),
        heal=settings.get("heal", False),
        budget=settings.get("budget") or Budget(),
        client=settings.get("client"),
        approve=settings.get("approve"),
    )


async def execute(
    scenario: Scenario,
    settings: Settings,
    page: "Page | None" = None,
    driver: Driver | None = None,
    *,
    queued: QueuedDriver | None = None,
    blocking: bool = False,
    on_result: OnResult | None = None,
) -> Result:
    """`on_result` gets the result as it is stored, also that of a run that is cancelled."""
    surface = adapt(settings.get("surface"), scenario.secrets)
    options = replace(options_from(settings), driver=driver, page=page, surface=surface)
    out = open_output(Path(settings["out"]) if settings.get("out") else None)
    folder = TraceFolders(out).claim(scenario.secrets.redact(scenario.name))
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(serving([scenario]))
        except SetupError as error:
            unrun = without_verdict(scenario, str(error), CANNOT_RUN)
            return _publish(store_unrun(Job(scenario, folder), unrun), folder, on_result)
        launcher = await stack.enter_async_context(_launcher_for(settings, blocking=blocking))
        this_run = Run(scenario, options, folder, driver=queued, clock=clock_of(options.surface))
        try:
            result = await this_run.execute(launcher)
        except BaseException:
            if this_run.result:
                _publish(this_run.result, folder, on_result)
            raise
        return _publish(result, folder, on_result)


def _publish(result: Result, folder: Path, on_result: OnResult | None) -> Result:
    """Write the report. The caller's `trace` is a path that opens, not one relative to that."""
    try:
        write_report(folder.parent, Report.of([result]))
    except SetupError as error:
        result = advised(result, str(error))
    result = result.model_copy(update={"trace": str(folder)})
    if on_result:
        on_result(result)
    return result


def _launcher_for(
    settings: Settings, *, blocking: bool
) -> AbstractAsyncContextManager[BrowserLauncher]:
    headed, attach = settings.get("headed", False), settings.get("attach")
    if blocking and not headed and attach is None:
        return background().shared_launcher()
    return open_launcher(headed=headed, attach=attach)
