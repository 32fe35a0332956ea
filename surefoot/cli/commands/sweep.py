import importlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from surefoot.core.errors import InputError

if TYPE_CHECKING:
    from surefoot.runner.sweep_options import SweepPlan

_ROUTES, _LOOKS = "Routes", "Visual diff"


def command(
    url: Annotated[str | None, typer.Argument(metavar="URL", help="The site's first page.")] = None,
    routes: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="The routes to visit, in YAML or JSON.", rich_help_panel=_ROUTES
        ),
    ] = None,
    discover: Annotated[
        bool, Option("--discover", help="Follow links on the same origin.", rich_help_panel=_ROUTES)
    ] = False,
    depth: Annotated[int, Option(help="How many links deep to go.", rich_help_panel=_ROUTES)] = 2,
    max_routes: Annotated[int, Option(help="Where discovery stops.", rich_help_panel=_ROUTES)] = 25,
    exclude: Annotated[
        list[str] | None,
        Option(
            metavar="PATH",
            help="Never visit this path, or any under it. * is any text.",
            rich_help_panel=_ROUTES,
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
    within: Annotated[float, Option(help="Seconds to wait for late content.")] = 5.0,
    timeout: Annotated[float, Option(help="Seconds to wait for a page to load.")] = 15.0,
    workers: Annotated[int, Option(help="The most pages open at once.")] = 8,
    baseline: Annotated[
        Path | None,
        Option(
            metavar="DIR", help="Compare each screenshot with the one here.", rich_help_panel=_LOOKS
        ),
    ] = None,
    update_baseline: Annotated[
        bool,
        Option(
            "--update-baseline",
            help="Record the baselines of healthy routes.",
            rich_help_panel=_LOOKS,
        ),
    ] = False,
    diff_mode: Annotated[
        str, Option(metavar="full|64x64", help="How to compare.", rich_help_panel=_LOOKS)
    ] = "full",
    diff_threshold: Annotated[
        float | None,
        Option(
            help="The share that may differ, 0 to 1. Default 0; 0.02 for 64x64.",
            rich_help_panel=_LOOKS,
        ),
    ] = None,
    mask: Annotated[
        list[str] | None,
        Option(metavar="CSS", help="Do not compare these elements.", rich_help_panel=_LOOKS),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the report. Default: a new folder in traces/.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print only the report on stdout.")] = False,
    selftest: Annotated[
        bool, Option("--selftest", help="Judge canned evidence, with no browser.")
    ] = False,
) -> None:
    """Visit a site's routes, and judge each by code."""
    if selftest:
        from surefoot.cli import sweep_output

        raise typer.Exit(sweep_output.selftest(as_json=as_json))
    if url is None:
        raise InputError("Give the URL to sweep, as in: surefoot sweep http://localhost:3000")

    def plan() -> "SweepPlan":
        from surefoot.runner.sweep_options import SweepOptions, plan_sweep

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
    from surefoot.tools.browser.cdp.launcher import Chromium

    exit_code = INTERRUPTED

    async def work() -> None:
        nonlocal exit_code
        async with Chromium() as chromium:
            chromium.start_soon()
            plan = await asyncio.to_thread(make_plan)
            for module in ("surefoot.cli.sweep_output", "surefoot.runner.sweep"):
                await asyncio.to_thread(importlib.import_module, module)
            from surefoot.cli.sweep_output import SweepOutput
            from surefoot.runner.sweep import carry_out

            output = SweepOutput(as_json=as_json)
            exit_code = output.finish(
                await carry_out(plan, chromium, output.show_route, close=True)
            )

    interruption = Interruption()
    with interruption.listening():
        interruption.run(work())
    return exit_code
