"""`surefoot explore` in the terminal."""

from surefoot.cli import INTERRUPTED
from surefoot.cli.progress import line, open_console, show, show_details
from surefoot.cli.signals import Interruption
from surefoot.core.exploration import Finding
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.runner.explore.exploration import Exploration, ExploreOptions
from surefoot.tools.app_server import serving
from surefoot.tools.open import open_launcher
from surefoot.traces import layout
from surefoot.traces.files import write_whole
from surefoot.traces.summary import counted
from surefoot.traces.viewer.explore_page import explore_page


def explore_and_report(base: Scenario, options: ExploreOptions, *, as_json: bool) -> int:
    """The exit code."""
    console, launcher = open_console(stderr=as_json), open_launcher()

    def on_seen(reason: str) -> None:
        show(console, line(f"Seen, and yet to be replayed: {reason}", "dim"))

    def on_finding(finding: Finding) -> None:
        show(console, line("FOUND   ", "red"), line(finding.reason, "bold"))
        steps = [(f"Step {at}", excerpt(step)) for at, step in enumerate(finding.steps, 1)]
        show_details(console, [*steps, ("Scenario", finding.scenario)])

    exploration = Exploration(base, options, launcher, on_seen, on_finding)

    async def work() -> None:
        async with serving([base]), launcher:
            await exploration.run()

    writes = "Writes are real." if options.allow_writes else "Writes are held back."
    show(console, f"Exploring with {counted(options.actions, 'action')}. {writes}")
    interruption = Interruption()
    with interruption.listening():
        interruption.run(work())
    report = exploration.report
    as_text = report.model_dump_json(indent=2, ensure_ascii=True)
    write_whole(options.out / "explore.json", as_text)
    write_whole(options.out / layout.PAGE, explore_page(report))
    found, states = counted(len(report.findings), "finding"), counted(len(report.states), "state")
    show(console, f"\n{found} in {states}. Report: ", line(str(options.out / layout.PAGE)))
    if as_json:
        print(as_text)
    return INTERRUPTED if interruption.happened else int(bool(report.findings))
