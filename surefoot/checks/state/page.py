"""The `page` check: the screen as it stands, which can show what was never stored."""

from dataclasses import dataclass
from typing import Protocol, cast

from surefoot.checks.conditions import judge
from surefoot.core.checks import StateCheck, StateReader
from surefoot.core.clock import Deadline
from surefoot.core.conditions import Condition, describe_condition
from surefoot.core.evidence import CheckOutcome, Unreadable
from surefoot.core.observation import Observation


class LiveScreen(Protocol):
    """What the runner's reader offers to this check alone."""

    async def look(self, condition: Condition) -> Observation | Unreadable: ...


@dataclass(frozen=True, kw_only=True)
class PageCheck(StateCheck[Observation]):
    kind = "page"
    condition: Condition

    def describe(self) -> str:
        return "the screen"

    def expected(self) -> str:
        return describe_condition(self.condition)

    async def read(self, state: StateReader, deadline: Deadline) -> Observation | Unreadable:
        return await cast(LiveScreen, state).look(self.condition)

    def judge(self, evidence: Observation, before: object) -> CheckOutcome:
        return judge(self.condition, evidence)
