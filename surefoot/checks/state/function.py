"""A Python function as a check."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from surefoot.core.checks import StateCheck, StateReader
from surefoot.core.clock import Deadline
from surefoot.core.evidence import CheckOutcome, Unreadable
from surefoot.core.text import describe_type, excerpt
from surefoot.core.threads import call_user_code


@dataclass(frozen=True, kw_only=True)
class FunctionCheck(StateCheck[CheckOutcome]):
    kind = "function"
    function: Callable[[], bool | Awaitable[bool]]

    def describe(self) -> str:
        function = getattr(self.function, "func", self.function)
        return f"{getattr(function, '__name__', type(function).__name__)}()"

    def expected(self) -> str:
        return "it returns True"

    async def read(self, state: StateReader, deadline: Deadline) -> CheckOutcome | Unreadable:
        """Only True holds: a reply object or the text "false" must not pass for being truthy."""
        try:
            answer = await call_user_code(self.function)
        except AssertionError as error:
            return CheckOutcome(False, excerpt(str(error), 300) or "an assertion failed")
        except (Exception, SystemExit) as error:
            return Unreadable(excerpt(f"the function raised {type(error).__name__}: {error}", 300))
        if isinstance(answer, bool):
            return CheckOutcome(answer, f"it returned {answer}")
        kind = describe_type(answer)
        return Unreadable(f"the function returned {kind}, and must return True or False")

    def judge(self, evidence: CheckOutcome, before: object) -> CheckOutcome:
        return evidence
