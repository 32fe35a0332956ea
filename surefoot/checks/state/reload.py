"""The `reload` check: a condition on the page, loaded again in a new tab."""

from dataclasses import dataclass

from surefoot.core.checks import StateCheck, StateReader
from surefoot.core.clock import Deadline
from surefoot.core.conditions import Condition, describe_condition
from surefoot.core.evidence import CheckOutcome
from surefoot.core.urls import hide_password


@dataclass(frozen=True, kw_only=True)
class ReloadCheck(StateCheck[CheckOutcome]):
    kind = "reload"
    condition: Condition
    url: str | None = None

    def describe(self) -> str:
        return hide_password(self.url) if self.url else "the page, loaded again"

    def expected(self) -> str:
        return describe_condition(self.condition)

    async def read(self, state: StateReader, deadline: Deadline) -> CheckOutcome:
        return await state.reload(self.condition, self.url)

    def judge(self, evidence: CheckOutcome, before: object) -> CheckOutcome:
        """The reader has judged the page: the condition decides how far it is searched."""
        return evidence
