from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from surefoot.cli.options import BrowserName, ScenarioPaths
from surefoot.cli.variables import Assignments, parse_assignments
from surefoot.core.errors import InputError

_report_option = partial(Option, rich_help_panel="Reports")
_selection_option = partial(Option, rich_help_panel="Which scenarios")
_worker_option = partial(Option, rich_help_panel="Where they run")
_writing_option = partial(Option, rich_help_panel="While you write them")


def command(
    paths: ScenarioPaths,
    var: Assignments = None,
    browser: BrowserName = None,
    observer: Annotated[
        Literal["dom", "accessibility", "pixels"] | None,
        Option(help="How the screen is read. Default: its DOM or accessibility tree."),
    ] = None,
    update_baseline: Annotated[
        bool, Option("--update-baseline", help="Record the looks_like baselines of passing runs.")
    ] = False,
    heal: Annotated[
        bool, Option("--heal", help="Let Claude repair a step whose target is gone, as a diff.")
    ] = False,
    model: Annotated[
        str | None, Option(metavar="NAME", help="The model for `do` steps and for --heal.")
    ] = None,
    out: Annotated[
        Path | None,
        _report_option(
            metavar="DIR", help="For the report and the traces. Default: a new folder in traces/."
        ),
    ] = None,
    as_json: Annotated[
        bool, _report_option("--json", help="Print only the report on stdout.")
    ] = False,
    junit: Annotated[Path | None, _report_option(metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[
        Path | None, _report_option(metavar="FILE", help="Write a summary in Markdown.")
    ] = None,
    frames: Annotated[
        Literal["stream", "exact"], _report_option(help="exact: take a picture before every input.")
    ] = "stream",
    tag: Annotated[
        list[str] | None,
        _selection_option(metavar="TEXT", help="Only those with one of these tags."),
    ] = None,
    skip_tag: Annotated[
        list[str] | None, _selection_option(metavar="TEXT", help="None with one of these tags.")
    ] = None,
    name: Annotated[
        list[str] | None,
        _selection_option(metavar="TEXT", help="Only those with this in their name."),
    ] = None,
    shard: Annotated[
        str | None, _selection_option(metavar="I/N", help="Only part I of N equal parts.")
    ] = None,
    repeat: Annotated[
        int,
        _selection_option(metavar="N", min=1, help="Run each N times, and show which are flaky."),
    ] = 1,
    resume: Annotated[
        bool, _selection_option("--resume", help="Keep the finished results in --out.")
    ] = False,
    workers: Annotated[
        int | None,
        _worker_option(
            metavar="N",
            min=1,
            max=1024,
            help="Run N at once, each in a browser of its own. Default: 1.",
        ),
    ] = None,
    scheduler: Annotated[
        str | None, _worker_option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    headed: Annotated[bool, _worker_option("--headed", help="Show the browser.")] = False,
    attach: Annotated[
        str | None,
        _worker_option(metavar="ADDRESS", help="Use the Chromium whose DevTools listen here."),
    ] = None,
    watch: Annotated[
        bool,
        _writing_option("--watch", help="Keep the browser and the app up, and run on each save."),
    ] = False,
    debug: Annotated[
        bool, _writing_option("--debug", help="Stop at a step that misses, and try steps by hand.")
    ] = False,
) -> None:
    """Run scenarios, and judge each by its state checks."""
    from surefoot.agent.drivers.model.options import ModelOptions
    from surefoot.core.scenario import Scenario, in_browser
    from surefoot.runner.options import Options
    from surefoot.runner.suite.selection import Shard, select
    from surefoot.scenarios.loader import load_all
    from surefoot.scenarios.project import run_defaults

    if attach is not None and (workers or 1) > 1:
        raise InputError("--attach has one browser, so it cannot go with --workers.")
    if scheduler is not None and (headed or attach is not None):
        raise InputError("--scheduler runs elsewhere, so it cannot go with --headed or --attach.")
    if (watch or debug) and (scheduler is not None or resume):
        raise InputError("--watch and --debug cannot go with --scheduler or --resume.")
    if debug and (workers or 1) > 1:
        raise InputError("--debug has one prompt, so it cannot go with --workers.")
    variables = parse_assignments(var)
    defaults = run_defaults(Path.cwd(), variables)
    part = None if shard is None else Shard.parse(shard)

    def load() -> list[Scenario]:
        loaded = load_all(paths, variables, attached=attach is not None)
        loaded = [in_browser(scenario, browser) for scenario in loaded]
        return select(
            loaded, tags=tag or (), skip_tags=skip_tag or (), names=name or (), shard=part
        )

    scenarios = [] if watch else load()

    from surefoot.cli.debug import DebugDriver
    from surefoot.cli.run_output import Outputs, run_and_report
    from surefoot.cli.typed_lines import TypedLines
    from surefoot.runner.suite.plan import SuiteOptions
    from surefoot.runner.suite.suite import Suite

    lines = TypedLines()
    options = SuiteOptions(
        run=Options(
            observer=observer or defaults.observer or "dom",
            exact_frames=frames == "exact",
            update_baseline=update_baseline,
            model=ModelOptions(model=model, heal=heal),
            debugger=DebugDriver(lines, stderr=as_json) if debug else None,
        ),
        out=out or defaults.out,
        resume=resume,
        repeat=repeat,
        workers=1 if debug or attach is not None else workers or defaults.workers or 1,
        headed=headed or bool(defaults.headed),
        attach=attach,
        scheduler=scheduler,
    )
    outputs = Outputs(
        as_json=as_json, junit=junit or defaults.junit, markdown=markdown, each_step=debug
    )
    outputs.refuse_unwritable()
    if watch:
        from surefoot.cli.watch import watch_and_report
        from surefoot.runner.suite.watch import SuiteWatcher

        raise typer.Exit(watch_and_report(SuiteWatcher(paths, load, options), outputs, lines))
    raise typer.Exit(run_and_report(Suite(scenarios, options), outputs))
