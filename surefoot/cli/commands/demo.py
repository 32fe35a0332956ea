import typer

from surefoot.cli.options import BrowserName, HeadedFlag, JsonFlag, OpenFlag, OutFolder


def command(
    out: OutFolder = None,
    as_json: JsonFlag = False,
    headed: HeadedFlag = False,
    open_viewer: OpenFlag = False,
    browser: BrowserName = None,
) -> None:
    """Run five scenarios on a bundled site, and write their traces."""
    import asyncio

    from surefoot.cli.demo import Demo
    from surefoot.cli.progress import Progress
    from surefoot.cli.trace_output import open_page
    from surefoot.traces import layout

    with Progress(stderr=as_json) as progress:
        demo = Demo(progress)
        folder = asyncio.run(demo.run(out, headed=headed, browser=browser))
    if as_json:
        typer.echo(demo.report.to_json().encode())
    if open_viewer:
        open_page(folder / layout.PAGE)
    raise typer.Exit(demo.exit_code)
