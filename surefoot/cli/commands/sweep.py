import importlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from surefoot.cli.options import JsonFlag, OutFolder
from surefoot.core.errors import InputError

if TYPE_CHECKING:
    from surefoot.runner.sweep.options import SweepPlan

_route_option = partial(Option, rich_help_panel="Routes")
_diff_option = partial(Option, rich_help_panel="Visual diff")


def command(
    url: Annotated[str | None, typer.Argument(metavar="URL", help="The site's first page.")] = None,
    routes: Annotated[
        str | None,
        _route_option(metavar="FILE|URL", help="The routes to visit: YAML, JSON or a sitemap."),
    ] = None,
    discover: Annotated[
        bool, _route_option("--discover", help="Follow links on the same origin.")
    ] = False,
    depth: Annotated[int, _route_option(help="How many links deep to go.")] = 2,
    max_routes: Annotated[int, _route_option(help="Where discovery stops.")] = 25,
    exclude: Annotated[
        list[str] | None,
        _route_option(
            metavar="PATH", help="Never visit this path, or any under it. * is any text."
        ),
    ] = None,
    viewport: Annotated[
        list[str] | None, Option(metavar="WxH", help="Default 1280x800. Repeat it for several.")
    ] = None,
    allow: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="Ignore errors and failed URLs with this text. * is any text."),
    ] = None,
    sign_in_from: Annotated[
        Path | None, Option(metavar="FILE", help="A saved sign-in: a Playwright storage state.")
    ] = None,
    fail_on_warnings: Annotated[
        bool, Option("--fail-on-warnings", help="A route with a warning fails.")
    ] = False,
    accessibility: Annotated[
        bool, Option("--accessibility", help="Also check each page with axe-core.")
    ] = False,
    within: Annotated[float, Option(help="Seconds to wait for late content.")] = 5.0,
    timeout: Annotated[float, Option(help="Seconds to wait for a page to load.")] = 15.0,
    workers: Annotated[int, Option(help="The most pages open at once.")] = 8,
    baseline: Annotated[
        Path | None, _diff_option(metavar="DIR", help="Compare each screenshot with the one here.")
    ] = None,
    update_baseline: Annotated[
        bool, _diff_option("--update-baseline", help="Record the baselines of healthy routes.")
    ] = False,
    diff_mode: Annotated[str, _diff_option(metavar="full|64x64", help="How to compare.")] = "full",
    diff_threshold: Annotated[
        float | None,
        _diff_option(help="The share that may differ, 0 to 1. Default 0; 0.02 for 64x64."),
    ] = None,
    mask: Annotated[
        list[str] | None, _diff_option(metavar="CSS", help="Do not compare these elements.")
    ] = None,
    out: OutFolder = None,
    as_json: JsonFlag = False,
    selftest: Annotated[
        bool, Option("--selftest", help="Judge built-in examples, with no browser.")
    ] = False,
) -> None:
    """Visit a site's routes, and check each without a model."""
    if selftest:
        from surefoot.cli import sweep_output

        raise typer.Exit(sweep_output.selftest(as_json=as_json))
    if url is None:
        raise InputError("Give the URL to sweep, as in: surefoot sweep http://localhost:3000")

    def plan() -> "SweepPlan":
        from surefoot.runner.sweep.options import SweepOptions, plan_sweep

        options = SweepOptions(
            routes=routes,
            discover=discover,
            depth=depth,
            max_routes=max_routes,
            viewports=[one for given in viewport or () for one in given.split(",")],
            exclude=exclude or (),
            allow=allow or (),
            sign_in_from=sign_in_from,
            baseline=baseline,
            update_baseline=update_baseline,
            diff_mode=diff_mode,
            diff_threshold=diff_threshold,
            mask=mask or (),
            fail_on_warnings=fail_on_warnings,
            accessibility=accessibility,
            within=within,
            timeout=timeout,
            workers=workers,
            out=out,
        )
        return plan_sweep(url, options)

    raise typer.Exit(_sweep(plan, as_json=as_json))


def _sweep(make_plan: Callable[[], "SweepPlan"], *, as_json: bool) -> int:
    """The exit code. The browser starts while the rest of Surefoot is still being loaded."""
    import asyncio

    from surefoot.cli import INTERRUPTED
    from surefoot.cli.signals import Interruption
    from surefoot.tools.open import open_launcher

    exit_code = INTERRUPTED

    async def work() -> None:
        nonlocal exit_code
        async with open_launcher() as chromium:
            chromium.start_soon()
            plan = await asyncio.to_thread(make_plan)
            for module in ("surefoot.cli.sweep_output", "surefoot.runner.sweep.crawl"):
                await asyncio.to_thread(importlib.import_module, module)
            from surefoot.cli.sweep_output import SweepOutput
            from surefoot.runner.sweep.crawl import carry_out

            output = SweepOutput(as_json=as_json)
            exit_code = output.finish(
                await carry_out(plan, chromium, output.show_route, close=True)
            )

    interruption = Interruption()
    with interruption.listening():
        interruption.run(work())
    return exit_code
