from typing import Annotated

import typer

from surefoot.cli.options import JsonFlag, OutFolder, ScenarioPaths
from surefoot.cli.variables import Assignments, parse_assignments


def command(
    paths: ScenarioPaths,
    var: Assignments = None,
    doubled: Annotated[
        bool, typer.Option("--doubled", help="Also send each write to the server twice.")
    ] = False,
    out: OutFolder = None,
    as_json: JsonFlag = False,
) -> None:
    """Test scenarios: sabotage each of their writes, and see whether they notice."""
    from surefoot.cli.mutate_output import mutate_and_report
    from surefoot.scenarios.loader import load_all
    from surefoot.tools.pixels.preflight import is_desktop, refuse_unsuitable
    from surefoot.traces.folders import open_output

    scenarios = load_all(paths, parse_assignments(var))
    for scenario in scenarios:
        if not is_desktop(scenario):
            refuse_unsuitable(scenario, pixels=False)
    raise typer.Exit(
        mutate_and_report(scenarios, open_output(out), doubled=doubled, as_json=as_json)
    )
