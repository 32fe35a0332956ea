from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from surefoot.cli.options import HeadedFlag, JsonFlag, OutFolder
from surefoot.cli.variables import Assignments, parse_assignments


def command(
    goal: Annotated[str, typer.Argument(metavar="GOAL", help="What is to be done, in words.")],
    verify: Annotated[
        Path, Option(metavar="FILE", help="The state checks. Nothing else decides success.")
    ],
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="The first page, unless the file has it.")
    ] = None,
    expect: Annotated[
        str | None, Option(metavar="TEXT", help="Text that shows when the goal is reached.")
    ] = None,
    var: Assignments = None,
    model: Annotated[str | None, Option(metavar="NAME", help="The model that drives.")] = None,
    observer: Annotated[
        Literal["dom", "accessibility", "pixels"], Option(help="How the screen is read.")
    ] = "dom",
    out: OutFolder = None,
    as_json: JsonFlag = False,
    headed: HeadedFlag = False,
) -> None:
    """Let a model work towards a goal, and judge it by state checks."""
    from surefoot.scenarios.goal_runs import load_goal

    scenario = load_goal(goal, url, verify, expect, parse_assignments(var))

    from surefoot.agent.drivers.model.options import ModelOptions
    from surefoot.cli.run_output import Outputs, run_and_report
    from surefoot.runner.options import Options
    from surefoot.runner.suite.plan import SuiteOptions
    from surefoot.runner.suite.suite import Suite

    run = Options(observer=observer, model=ModelOptions(model=model))
    suite = Suite([scenario], SuiteOptions(run=run, out=out, headed=headed))
    raise typer.Exit(run_and_report(suite, Outputs(as_json=as_json, junit=None, markdown=None)))
