"""A user's `Check`, held to the rules that the built-in ones keep."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from surefoot.core.checks import StateCheck, StateReader
from surefoot.core.clock import Deadline
from surefoot.core.evidence import CheckOutcome, Unreadable
from surefoot.core.text import describe_type, excerpt
from surefoot.core.threads import call_user_code, off_loop


@dataclass(frozen=True, kw_only=True)
class UserCheck(StateCheck[Any]):
    """It holds bound methods, since filling in variables would copy a dataclass of the user's."""

    kind: str
    subject: str
    user_read: Callable[[StateReader, Deadline], object]
    user_judge: Callable[[Any, Any], object]

    def describe(self) -> str:
        return self.subject

    def expected(self) -> str:
        return "it holds"

    async def read(self, state: StateReader, deadline: Deadline) -> Any:
        evidence = await call_user_code(lambda: self.user_read(state, deadline))
        if evidence is None:
            return Unreadable("`read` returned None, and must return what it read")
        if isinstance(evidence, Unreadable):
            return Unreadable(excerpt(str(evidence.cause), 500))
        try:  # A live list would change with the app, and so always equal its earlier self.
            return await off_loop(lambda: deepcopy(evidence))
        except Exception as error:
            return Unreadable(excerpt(f"`read` must return data that can be copied: {error}", 300))

    def judge(self, evidence: Any, before: Any) -> CheckOutcome:
        if isinstance(before, Unreadable):  # `evidence != before` would hold with no change.
            return CheckOutcome(None, f"its state before the run is unknown: {before.cause}")
        match outcome := self.user_judge(evidence, before):
            case CheckOutcome(holds=True | False | None as holds, seen=str(seen)):
                return CheckOutcome(holds, excerpt(seen, 500))
            case CheckOutcome():
                return CheckOutcome(None, "a CheckOutcome takes True, False or None, then text")
        kind = describe_type(outcome)
        return CheckOutcome(None, f"`judge` returned {kind}, and must return a CheckOutcome")
