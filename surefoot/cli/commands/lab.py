from pathlib import Path
from typing import Annotated, Literal

import typer

_MOST_RUNS = 1_000_000


def command(
    runs: Annotated[
        int | None,
        typer.Option(
            min=1, max=_MOST_RUNS, metavar="N", help="Default: 10,000, or 60 with --browser."
        ),
    ] = None,
    browser: Annotated[
        bool, typer.Option("--browser", help="Use real Chromium, and add plain Playwright.")
    ] = False,
    observer: Annotated[
        Literal["dom", "pixels"] | None,
        typer.Option(help="With --browser: how the page is read. Default: dom."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to write. Default: a new folder under traces/."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the figures.")] = False,
) -> None:
    """Move one button, and see which bots still finish the job."""
    from surefoot.cli.lab_output import run_lab
    from surefoot.core.errors import InputError

    if observer and not browser:
        raise InputError("--observer needs --browser: the simulation has its own noisy observer.")
    run_lab(runs, (observer or "dom") if browser else None, out, as_json=as_json)
