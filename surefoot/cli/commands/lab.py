from typing import Annotated, Literal

from typer import Option

from surefoot.cli.options import JsonFlag, OutFolder

_MOST_RUNS = 1_000_000


def command(
    runs: Annotated[
        int | None,
        Option(min=1, max=_MOST_RUNS, metavar="N", help="Default: 10,000, or 60 with --browser."),
    ] = None,
    browser: Annotated[
        bool, Option("--browser", help="Use real Chromium, and add plain Playwright.")
    ] = False,
    observer: Annotated[
        Literal["dom", "pixels"] | None,
        Option(help="With --browser: how the page is read. Default: dom."),
    ] = None,
    out: OutFolder = None,
    as_json: JsonFlag = False,
) -> None:
    """Move one button, and see which bots still finish the job."""
    from surefoot.cli.lab_output import run_lab
    from surefoot.core.errors import InputError

    if observer and not browser:
        raise InputError("--observer needs --browser: the simulation has its own noisy observer.")
    run_lab(runs, (observer or "dom") if browser else None, out, as_json=as_json)
