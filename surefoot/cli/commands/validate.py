from typing import Annotated

from typer import Option

from surefoot.cli.options import ScenarioPaths
from surefoot.cli.variables import Assignments, parse_assignments


def command(
    paths: ScenarioPaths,
    var: Assignments = None,
    as_json: Annotated[
        bool, Option("--json", help="Print each scenario as it was understood.")
    ] = False,
) -> None:
    """Check scenarios without running them."""
    import json

    from surefoot.cli.terminal import printable
    from surefoot.scenarios.loader import load_all
    from surefoot.scenarios.normal_form import scenario_data
    from surefoot.traces.summary import counted

    scenarios = load_all(paths, parse_assignments(var))
    if as_json:
        print(json.dumps([scenario_data(scenario) for scenario in scenarios], indent=2))
        return
    for scenario in scenarios:
        counts = {"step": scenario.steps, "check": scenario.verify, "rule": scenario.rules}
        parts = (counted(len(of), word) for word, of in counts.items() if of)
        name = scenario.secrets.redact(scenario.name)
        print(printable(f'{scenario.source}: "{name}" is valid: {", ".join(parts)}.'))
        for note in scenario.notes:
            print(printable(f"  Note: {note}"))
