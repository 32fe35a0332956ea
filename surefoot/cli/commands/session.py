from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from surefoot.cli.options import HeadedFlag, TracesFolder, traces_folder
from surefoot.cli.session_output import exit_with
from surefoot.cli.variables import Assignments, SecretNames, parse_assignments, read_secrets
from surefoot.core.errors import InputError
from surefoot.shell_session.client import ask

command = Typer(
    help="Drive a page a step at a time, in one session that is kept for this folder.",
    no_args_is_help=True,
)


@command.command("open")
def open_page(
    url: Annotated[str, Argument(metavar="URL", help="The first page.")],
    verify: Annotated[
        Path | None,
        Option(metavar="FILE", help="A list of state checks, or a scenario with no steps."),
    ] = None,
    var: Assignments = None,
    secret: SecretNames = None,
    out: TracesFolder = None,
    observer: Annotated[
        Literal["dom", "accessibility", "pixels"], Option(help="How the screen is read.")
    ] = "dom",
    headed: HeadedFlag = False,
    idle: Annotated[
        int, Option(metavar="SECONDS", min=1, max=86_400, help="End after this long unused.")
    ] = 900,
) -> None:
    """Start a session and print its page. With no --verify, it cannot pass."""
    from surefoot.shell_session.client import session_path

    session_path("sock")  # It says so on a system that could not even import the next module.
    from surefoot.shell_session.launch import SessionOptions, open_session

    variables = parse_assignments(var)
    options = SessionOptions(
        variables=variables,
        secrets=read_secrets(secret, variables),
        out=traces_folder(out),
        observer=observer,
        headed=headed,
        idle_seconds=idle,
    )
    exit_with(open_session(url, verify, options))


@command.command()
def look(
    containing: Annotated[
        str | None, Option(metavar="TEXT", help="Print only what has these words.")
    ] = None,
    screenshot: Annotated[Path | None, Option(metavar="FILE", help="Save a picture too.")] = None,
) -> None:
    """Print the page."""
    picture = str(screenshot.absolute()) if screenshot else None
    exit_with(ask("look", containing=containing, picture=picture))


@command.command(context_settings={"ignore_unknown_options": True})
def act(
    step: Annotated[str, Argument(metavar="STEP", help="A line of YAML, as in 'click: Save'.")],
) -> None:
    """Do one step, and print its outcome and what changed."""
    exit_with(ask("act", step=step))


@command.command()
def finish(
    save: Annotated[
        Path | None, Option(metavar="FILE", help="After a pass, write the scenario to a new file.")
    ] = None,
) -> None:
    """Read the state checks, print the verdict, and end the session."""
    if save and (save.exists() or not save.parent.is_dir()):
        raise InputError(f"--save takes a new file in a folder that exists, unlike {save}.")
    exit_with(ask("finish", save=str(save.absolute()) if save else None))
