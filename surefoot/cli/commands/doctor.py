from typing import Annotated

import typer

from surefoot.cli.terminal import print_error
from surefoot.core.errors import SetupError


def command(
    install: Annotated[
        bool, typer.Option("--install", help="Download Chromium if there is none.")
    ] = False,
) -> None:
    """Check that this machine can run scenarios, and say how to fix what it lacks."""
    import asyncio

    from rich.text import Text

    from surefoot.cli.doctor import examine
    from surefoot.cli.progress import line, open_console, show
    from surefoot.tools.browser.install import provide_chromium

    if install:
        asyncio.run(provide_chromium(print_error))
    items = asyncio.run(examine())
    console = open_console()
    for item in items:
        lack = ("MISSING", "bold red") if item.required else ("absent", "yellow")
        state, style = lack if item.fix else ("ok", "green")
        show(console, Text(f"{state:<9}", style), f"{item.name:<16}", line(item.found))
        if item.fix:
            show(console, " " * 25, line(item.fix, "dim"))
    if any(item.required and item.fix for item in items):
        raise typer.Exit(SetupError.exit_code)
