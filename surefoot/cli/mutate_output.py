"""`surefoot mutate` in the terminal."""

from collections.abc import Sequence
from pathlib import Path

from surefoot.cli import INTERRUPTED
from surefoot.cli.progress import line, open_console, show, show_details
from surefoot.cli.signals import Interruption
from surefoot.core.mutants import Mutant, MutationReport, Untested
from surefoot.core.scenario import Scenario
from surefoot.runner.mutation.mutants import Mutation
from surefoot.tools.open import open_launcher
from surefoot.traces.summary import counted


class _MutationOutput:
    def __init__(self, *, as_json: bool) -> None:
        self.console = open_console(stderr=as_json)
        self._done = self._planned = 0

    def planned(self, scenario: str, runs: int) -> None:
        self._done, self._planned = 0, runs
        show(self.console, line(scenario, "bold"), f" passes. {counted(runs, 'more run')} to go.")

    def finished(self, outcome: Mutant | Untested) -> None:
        where = f"step {outcome.step}, " if outcome.step else ""
        what = line(f"{where}{outcome.request or outcome.scenario}")
        if isinstance(outcome, Untested):
            label = line("ERROR    ", "yellow") if outcome.is_error else line("UNTESTED ", "dim")
            show(self.console, label, what, line(f": {outcome.reason}"))
            return
        self._done += 1
        label = line("CAUGHT   ", "green") if outcome.caught else line("SURVIVED ", "red")
        count = line(f"  {self._done} of {self._planned}", "dim")
        show(self.console, label, what, f", {outcome.fault}", count)
        details = [] if outcome.caught else [("Why", outcome.reason), ("Trace", outcome.trace)]
        details.append(("Advice", outcome.advice))
        show_details(self.console, [(label, text) for label, text in details if text])

    def summary(self, report: MutationReport) -> None:
        survived = sum(not mutant.caught for mutant in report.mutants)
        show(self.console, f"\n{survived} of {counted(len(report.mutants), 'mutant')} survived.")


def mutate_and_report(
    scenarios: Sequence[Scenario], out: Path, *, doubled: bool, as_json: bool
) -> int:
    """The exit code."""
    output, launcher = _MutationOutput(as_json=as_json), open_launcher()
    mutation = Mutation(out, launcher, output, doubled=doubled)

    async def work() -> None:
        async with launcher:
            await mutation.run(scenarios)

    show(
        output.console,
        f"Each of {counted(len(scenarios), 'scenario')} runs once as it is, and then "
        f"{3 if doubled else 2} times for each of its writes. All other writes are real.",
    )
    interruption = Interruption()
    with interruption.listening():
        interruption.run(work())
    output.summary(mutation.report)
    if as_json:
        print(mutation.report.model_dump_json(indent=2, ensure_ascii=True))
    return INTERRUPTED if interruption.happened else mutation.report.exit_code
