from pathlib import Path
from typing import Annotated

import typer


def command(
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to write. Default: a new folder under traces/."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the report.")] = False,
    headed: Annotated[bool, typer.Option("--headed", help="Show the browser.")] = False,
    open_viewer: Annotated[
        bool, typer.Option("--open", help="Show the report in your browser.")
    ] = False,
) -> None:
    """Run five scenarios on a bundled site, and write their traces."""
    import asyncio

    from surefoot.cli.demo import Demo
    from surefoot.cli.progress import Progress
    from surefoot.cli.trace_output import open_page
    from surefoot.traces import layout

    with Progress(stderr=as_json) as progress:
        demo = Demo(progress)
        folder = asyncio.run(demo.play(out, headed=headed))
    if as_json:
        typer.echo(demo.report.to_json().encode())
    if open_viewer:
        open_page(folder / layout.PAGE)
    raise typer.Exit(demo.exit_code)
