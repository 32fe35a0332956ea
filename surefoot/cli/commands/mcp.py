from typing import Annotated, Literal

from typer import Option

from surefoot.cli.options import TracesFolder, traces_folder
from surefoot.cli.variables import Assignments, SecretNames, parse_assignments, read_secrets


def command(
    allow: Annotated[
        list[str] | None,
        Option(
            metavar="commands|files|environment",
            help="What a client's scenarios may use besides their pages. Repeat it for several.",
        ),
    ] = None,
    var: Assignments = None,
    secret: SecretNames = None,
    out: TracesFolder = None,
    observer: Annotated[
        Literal["dom", "accessibility", "pixels"], Option(help="How the screen is read.")
    ] = "dom",
    headed: Annotated[bool, Option("--headed", help="Show the browser.")] = False,
) -> None:
    """Serve look, act, run and sweep to a coding agent, over MCP on stdin and stdout."""
    from surefoot.core.secrets import Secrets
    from surefoot.mcp_server.access import ClientAccess, parse_permissions

    variables = parse_assignments(var)
    secrets = read_secrets(secret, variables)
    access = ClientAccess(
        out=traces_folder(out),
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
