"""A job is one run of one scenario. It has side effects, so it is started at most once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeAlias

from surefoot.core.clock import SystemClock
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario, new_run_id, steps_not_run

OnStep: TypeAlias = Callable[[StepResult], None]

CANNOT_RUN = "cannot_run"
INTERRUPTED = "interrupted"
NOT_STARTED = "not_started"
WORKER_LOST = "worker_lost"
CHECK_FIRST = "It may have changed the app. Check the app's state before you run it again."


@dataclass(frozen=True, slots=True)
class Job:
    scenario: Scenario
    folder: Path
    run_id: str = field(default_factory=new_run_id)


class Engine(Protocol):
    """A place where jobs run."""

    @property
    def capacity(self) -> int:
        """How many jobs it should be given at once. It may change."""

    async def run(self, job: Job, on_step: OnStep) -> Result:
        """The job's result, with its trace in its folder. Never raises, even when cancelled."""


def without_verdict(scenario: Scenario, reason: str, code: str) -> Result:
    """The result of a scenario that never ran."""
    result = Result(
        name=scenario.name,
        verdict="error",
        reason=reason,
        reason_code=code,
        steps=steps_not_run(scenario),
        source=scenario.source,
        tags=scenario.tags,
    )
    return scenario.secrets.redact_record(result)


def lost(scenario: Scenario, reason: str, code: str) -> Result:
    """The result of a run of which nothing is known. It lists no step, as any may have run."""
    unknown = {"steps": (), "advice": CHECK_FIRST}
    return without_verdict(scenario, reason, code).model_copy(update=unknown)


def advised(result: Result, advice: str) -> Result:
    """The result with one more sentence of advice."""
    return result.model_copy(update={"advice": f"{result.advice or ''} {advice}".strip()})


def store_unrun(job: Job, result: Result) -> Result:
    """Give a job that brought no trace one that says why, in place of any earlier run's."""
    from surefoot.traces.recorder import RunRecorder  # It loads OpenTelemetry.

    result = result.model_copy(update={"run_id": job.run_id, "trace": f"{job.folder.name}/"})
    recorder = RunRecorder(job.folder, job.scenario, job.run_id, SystemClock())
    about = {"surefoot.scenario": result.name, "surefoot.run_id": job.run_id}
    with recorder.span("run", {**about, "surefoot.verdict": result.verdict}) as span:
        span.fail(result.reason or "")
    recorder.finish(result)
    return result
