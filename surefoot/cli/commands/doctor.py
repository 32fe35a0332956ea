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
    diagnostics = asyncio.run(examine())
    console = open_console()
    for diagnostic in diagnostics:
        lack = ("MISSING", "bold red") if diagnostic.required else ("absent", "yellow")
        state, style = lack if diagnostic.fix else ("ok", "green")
        show(console, Text(f"{state:<9}", style), f"{diagnostic.name:<16}", line(diagnostic.found))
        if diagnostic.fix:
            show(console, " " * 25, line(diagnostic.fix, "dim"))
    if any(diagnostic.required and diagnostic.fix for diagnostic in diagnostics):
        raise typer.Exit(SetupError.exit_code)
