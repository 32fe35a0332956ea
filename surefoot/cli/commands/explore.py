from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from surefoot.cli.options import JsonFlag, OutFolder


def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="The app's first page.")],
    seed: Annotated[int, Option(metavar="N", help="The same seed explores the same way.")] = 0,
    actions: Annotated[int, Option(metavar="N", min=1, help="How many to take.")] = 200,
    seconds: Annotated[
        float | None, Option(metavar="N", min=1, help="Take none after so long.")
    ] = None,
    rules: Annotated[
        Path | None, Option(metavar="FILE", help="Rules as in a scenario, to judge by too.")
    ] = None,
    allow_writes: Annotated[
        bool, Option("--allow-writes", help="Let the app's writes reach its server.")
    ] = False,
    sign_in_from: Annotated[
        Path | None, Option(metavar="FILE", help="A saved sign-in: a Playwright storage state.")
    ] = None,
    out: OutFolder = None,
    as_json: JsonFlag = False,
) -> None:
    """Look for an app's faults with no script, and save each as a scenario."""
    from surefoot.cli.explore_output import explore_and_report
    from surefoot.runner.explore.exploration import ExploreOptions
    from surefoot.scenarios.explore_start import start_of
    from surefoot.traces.folders import open_output

    base = start_of(url, rules, sign_in_from)
    options = ExploreOptions(
        seed=seed, actions=actions, seconds=seconds, allow_writes=allow_writes, out=open_output(out)
    )
    raise typer.Exit(explore_and_report(base, options, as_json=as_json))
