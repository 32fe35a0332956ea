"""Each scenario runs once as it is, and then once for each write and fault, one after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from surefoot.core.mutants import Mutant, MutationReport, Sabotage, Untested
from surefoot.core.results import Result
from surefoot.core.scenario import Scenario, in_browser, new_run_id
from surefoot.policies.sabotage import SeenWrite, can_be_doubled, why_left_alone
from surefoot.policies.survivors import explain_survivor
from surefoot.runner.listener import RunListener
from surefoot.runner.mutation.writes import WriteRecorder, WriteSaboteur
from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.scenarios.writer import Writer
from surefoot.scenarios.yaml_text import to_line
from surefoot.tools.app_server import serving
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.tools.pixels.preflight import is_desktop
from surefoot.traces.folders import TraceFolders

_RESET = "Reset its state under `setup`, or put ${RUN_ID} into its values."


class MutationReporter(Protocol):
    def planned(self, scenario: str, runs: int) -> None:
        """After the scenario's first run, and before any with a fault."""

    def finished(self, outcome: Mutant | Untested) -> None: ...


@dataclass(frozen=True, slots=True)
class _FirstRun:
    scenario: Scenario
    result: Result
    recorded: WriteRecorder


class Mutation:
    def __init__(
        self, out: Path, launcher: BrowserLauncher, reporter: MutationReporter, *, doubled: bool
    ) -> None:
        self._folders = TraceFolders(out)
        self._launcher = launcher
        self._reporter = reporter
        self._doubled = doubled
        self._outcomes: list[Mutant | Untested] = []

    @property
    def report(self) -> MutationReport:
        """Also after `run` was cancelled."""
        return MutationReport(
            mutants=tuple(it for it in self._outcomes if isinstance(it, Mutant)),
            untested=tuple(it for it in self._outcomes if isinstance(it, Untested)),
        )

    async def run(self, scenarios: Sequence[Scenario]) -> None:
        """Raises SetupError if an app does not start."""
        kept_up = {it.serve for it in scenarios if it.setup or it.sign_ins or it.save_sign_in}
        async with serving(it for it in scenarios if it.serve in kept_up):
            for scenario in scenarios:
                # The start of an app is the only reset that a scenario with no setup may have.
                is_up = scenario.serve in kept_up
                await self._mutate(replace(scenario, serve=None) if is_up else scenario)

    async def _mutate(self, scenario: Scenario) -> None:
        if is_desktop(scenario):
            self._untested(scenario, None, "a desktop program's writes cannot be seen")
            return
        recorded = WriteRecorder(scenario.ignore_requests)
        result = await self._run(scenario, scenario.name, recorded, new_run_id())
        if not result.passed:
            reason = f"it does not pass as it is: {result.reason}"
            self._untested(scenario, None, reason, is_error=True)
            return
        first = _FirstRun(scenario, result, recorded)
        plan = list(self._plan(first))
        self._reporter.planned(result.name, len(plan))
        for write, fault in plan:
            if not await self._try(first, write, fault):
                break

    def _plan(self, first: _FirstRun) -> Iterator[tuple[SeenWrite, Sabotage]]:
        scenario, result = first.scenario, first.result
        for step in result.steps:
            sent = (write for attempt in step.history for write in attempt.writes)
            for socket in dict.fromkeys(
                it.split(" (")[0] for it in sent if it.startswith("SOCKET")
            ):
                reason = "a message on a WebSocket cannot be sabotaged"
                self._note(
                    scenario,
                    Untested(scenario=result.name, step=step.number, request=socket, reason=reason),
                )
        for mock in result.mocks:
            if mock.used and mock.effect != "delayed" and not mock.request.startswith("GET"):
                reason = "a mock answers it"
                self._note(
                    scenario, Untested(scenario=result.name, request=mock.request, reason=reason)
                )
        if not first.recorded.writes:
            self._untested(scenario, None, "it sent the server no request but GET and HEAD")
        writes = list(first.recorded.writes)
        for at, write in enumerate(writes, 1):
            if why := why_left_alone(write, writes[at:], first.recorded.authorizations):
                self._untested(scenario, write, why)
                continue
            yield from ((write, "lost"), (write, "refused"))
            if self._doubled and can_be_doubled(write):
                yield write, "doubled"
            elif self._doubled:
                self._untested(scenario, write, "a form with a file cannot be doubled")

    async def _try(self, first: _FirstRun, write: SeenWrite, fault: Sabotage) -> bool:
        """False if the scenario cannot run again."""
        scenario, run_ids = first.scenario, (first.result.run_id or "", new_run_id())
        saboteur = WriteSaboteur(scenario.ignore_requests, write, fault, run_ids)
        name = f"step {write.step} {fault} {scenario.name}"
        result = await self._run(replace(scenario, save_sign_in=None), name, saboteur, run_ids[1])
        if not saboteur.was_reached:
            if result.passed:
                self._untested(scenario, write, "the next run passed without sending it")
            else:
                reason = f"the next run stopped without sending it: {result.reason} {_RESET}"
                self._untested(scenario, write, reason, is_error=True)
            return result.passed
        reason, advice = result.reason or "", None
        if result.passed:
            reason, advice = _why_it_survived(first, write, fault, result)
        elif result.reason_code == "check_unchanged":
            advice = f"It would have failed with no fault too, so this proves little. {_RESET}"
        mutant = Mutant(
            scenario=first.result.name,
            step=write.step or 0,
            request=str(write),
            fault=fault,
            caught=not result.passed,
            reason=reason,
            advice=advice,
            trace=result.trace,
        )
        self._note(scenario, mutant)
        return True

    async def _run(
        self, scenario: Scenario, name: str, listener: RunListener, run_id: str
    ) -> Result:
        folder = self._folders.claim(scenario.secrets.redact(name))
        async with serving([scenario]):
            run = Run(
                in_browser(scenario, "chromium"),
                Options(),
                folder,
                run_id=run_id,
                listener=listener,
            )
            result = await run.execute(self._launcher)
        return result.model_copy(update={"trace": str(folder)})

    def _untested(
        self, scenario: Scenario, write: SeenWrite | None, reason: str, *, is_error: bool = False
    ) -> None:
        step, request = (write.step, str(write)) if write else (None, None)
        untested = Untested(
            scenario=scenario.name, step=step, request=request, reason=reason, is_error=is_error
        )
        self._note(scenario, untested)

    def _note(self, scenario: Scenario, outcome: Mutant | Untested) -> None:
        self._outcomes.append(outcome := scenario.secrets.redact_record(outcome))
        self._reporter.finished(outcome)


def _why_it_survived(
    first: _FirstRun, write: SeenWrite, fault: Sabotage, result: Result
) -> tuple[str, str]:
    scenario, recorded, number = first.scenario, first.recorded, write.step or 0
    since = max((it.step for it in recorded.writes if it.step and it.step < number), default=0)
    steps = [
        step
        for at, step in enumerate(scenario.steps[since:number], since + 1)
        if at not in recorded.password_steps
    ]
    run_id = first.result.run_id or ""
    survival = explain_survivor(write, fault, steps, run_id, first.result.checks, result.checks)
    if survival.reload is None:
        return survival.reason, survival.advice
    check = {"reload": Writer(scenario.secrets, scenario.folder).condition(survival.reload)}
    written = to_line(check | ({"url": survival.url} if survival.url else {}))
    return survival.reason, f"{survival.advice} {written}"
