"""Running the demo: its site, its five scenarios, and whether each ended as intended."""

from pathlib import Path

from rich.text import Text

from surefoot.cli.progress import Progress, show
from surefoot.cli.terminal import print_error
from surefoot.core.results import Result
from surefoot.core.scenario import Scenario, in_browser
from surefoot.runner.options import Options
from surefoot.runner.run import run_scenario
from surefoot.scenarios.demo.app import serve
from surefoot.scenarios.demo.cases import CASES, DemoCase
from surefoot.scenarios.loader import load
from surefoot.tools.browser.install import provide_chromium
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.tools.open import open_launcher
from surefoot.traces.folders import TraceFolders, open_output
from surefoot.traces.report import Report, write_report


class Demo:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._results: list[Result] = []
        self.unintended: list[Result] = []
        """The results that were not as intended."""

    @property
    def report(self) -> Report:
        return Report.of(self._results)

    @property
    def exit_code(self) -> int:
        if not self.unintended:
            return 0
        return 3 if all(result.verdict == "error" for result in self.unintended) else 1

    async def run(self, out: Path | None, *, headed: bool, browser: str | None = None) -> Path:
        """Gives the folder of the report."""
        if browser != "firefox":
            await provide_chromium(print_error)
        async with open_launcher(headed=headed) as launcher:
            # One message, and not five, if it does not start.
            await launcher.for_browser(browser).browser()
            out = open_output(out)
            folders = TraceFolders(out)
            with serve() as site:
                for case in CASES:
                    scenario = in_browser(load(case.path, site.variables), browser)
                    await self._run_case(case, scenario, launcher, folders.claim(scenario.name))
        write_report(out, self.report)
        self._progress.summary(self.report, out)
        self._conclude()
        return out

    async def _run_case(
        self, case: DemoCase, scenario: Scenario, launcher: BrowserLauncher, folder: Path
    ) -> None:
        progress = self._progress
        show(progress.console, Text("\n" * bool(self._results) + case.story, "dim"))
        progress.started(scenario)
        options = Options(exact_frames=True)
        result = await run_scenario(
            scenario, launcher, options, folder, lambda step: progress.step(scenario, step)
        )
        self._results.append(result)
        progress.finished(scenario, result)
        if not case.ended_as_intended(result, self._results[0]):
            self.unintended.append(result)
            meant = f"        Not as intended: it should have {case.verdict} {case.point}."
            show(progress.console, Text(meant, "bold red"))

    def _conclude(self) -> None:
        if self.unintended:
            names = ", ".join(result.name for result in self.unintended)
            ending = Text(f"Did not end as intended: {names}.", "bold red")
        else:
            ending = Text("Each ended as intended: the lost write is meant to fail.", "bold green")
        show(self._progress.console, ending)
