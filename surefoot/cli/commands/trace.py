from pathlib import Path
from typing import Annotated

import typer

from surefoot.cli.options import OpenFlag


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder of a run, or of a suite.")
    ],
    open_viewer: OpenFlag = False,
) -> None:
    """Print a stored run's steps and catches."""
    from surefoot.cli.progress import open_console
    from surefoot.cli.trace_output import open_page, show_stored

    page = show_stored(open_console(), folder)
    if open_viewer and page:
        open_page(page)
