"""What a run has found so far. It adds up to a result however the run ends."""

from dataclasses import dataclass

from surefoot.agent.run_record import RunRecord
from surefoot.checks.diagnosis import advise
from surefoot.checks.verdict import Decision
from surefoot.core.observation import Write
from surefoot.core.results import Cause, CheckResult, Result, RuleResult
from surefoot.core.scenario import Scenario
from surefoot.runner.state_checks import unread

_INTERRUPTED = Decision("error", "The run was interrupted.", "interrupted")


@dataclass
class RunState:
    scenario: Scenario
    record: RunRecord
    decision: Decision = _INTERRUPTED
    checks: tuple[CheckResult, ...] = ()
    rules: tuple[RuleResult, ...] = ()
    open_writes: tuple[str, ...] = ()
    causes: tuple[Cause, ...] = ()
    writes: list[Write] | None = None
    """None where the surface cannot see them."""
    first_status: int | None = None
    started_at: float | None = None
    ended_at: float | None = None

    @property
    def passed(self) -> bool:
        return self.decision.verdict == "passed"

    def result(self, run_id: str, trace: str | None, now: float) -> Result:
        """With the likely cause worked out, and secrets removed."""
        scenario, decision = self.scenario, self.decision
        started_at = now if self.started_at is None else self.started_at
        result = Result(
            name=scenario.name,
            verdict=decision.verdict,
            reason=decision.reason,
            reason_code=decision.reason_code,
            failed_step=decision.failed_step,
            duration_ms=round(max((self.ended_at or now) - started_at, 0) * 1000),
            steps=self.record.steps,
            checks=self.checks or unread(scenario.verify),
            rules=self.rules,
            open_writes=self.open_writes,
            causes=self.causes,
            advice=decision.advice,
            trace=trace,
            run_id=run_id,
            source=scenario.source,
            tags=scenario.tags,
            started_at=started_at,
        )
        said = (advise(result, self.writes, self.first_status), *scenario.notes)
        advice = " ".join(filter(None, said)) or None
        return scenario.secrets.redact_record(result.model_copy(update={"advice": advice}))
