import os
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from surefoot.cli.variables import Assignments, parse_assignments
from surefoot.core.errors import InputError


def command(
    allow: Annotated[
        list[str] | None,
        Option(
            metavar="commands|files|environment",
            help="What a client's scenarios may use besides their pages. Repeat it for several.",
        ),
    ] = None,
    var: Assignments = None,
    secret: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="A variable that a client can use as ${NAME}, but is not shown."
        ),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the traces. Default: traces/.")
    ] = None,
    observer: Annotated[
        Literal["dom", "pixels"], Option(help="How to read a browser's page.")
    ] = "dom",
    headed: Annotated[bool, Option("--headed", help="Show the browser.")] = False,
) -> None:
    """Serve look, act, run and sweep to a coding agent, over MCP on stdin and stdout."""
    from surefoot.core.secrets import Secrets
    from surefoot.mcp_server.access import ClientAccess, parse_permissions
    from surefoot.traces.folders import DEFAULT_PARENT

    variables = parse_assignments(var)
    secrets = {name: variables.get(name) or os.environ.get(name, "") for name in secret or ()}
    if unset := [name for name, value in secrets.items() if not value]:
        raise InputError(f"The secret {unset[0]} is not set. Set it in the environment.")
    folder = out or DEFAULT_PARENT
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name another with --out.")
    access = ClientAccess(
        out=folder.absolute(),
        permissions=parse_permissions([kind for given in allow or () for kind in given.split(",")]),
        variables=variables,
        secrets=Secrets(secrets),
    )

    from surefoot.cli.signals import Interruption
    from surefoot.mcp_server.serving import serve
    from surefoot.mcp_server.state import ServerState

    interruption = Interruption()
    with interruption.listening():
        interruption.run(serve(ServerState(access, observer, headed=headed)))
