"""The seam for state checks, which alone decide whether a run passed."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, Protocol, TypeVar

from surefoot.core.actions import DEFAULT_WITHIN, Location
from surefoot.core.clock import Deadline
from surefoot.core.conditions import Condition
from surefoot.core.evidence import (
    CheckOutcome,
    CommandOutput,
    FileContent,
    HttpReply,
    Json,
    Rows,
    Unreadable,
)

_Evidence = TypeVar("_Evidence")


class StateReader(Protocol):
    """What a check may read. Each call ends by the check's deadline, and sends no input.

    A call that cannot read raises, which makes the check unreadable: neither true nor false.
    """

    async def http_get(
        self, url: str, *, headers: Mapping[str, str] | None = None, body: bool = True
    ) -> HttpReply:
        """With the browser's cookies, and no redirect. A relative URL starts at the scenario's."""

    async def query(
        self, database: str, sql: str, params: Mapping[str, Json] | None = None
    ) -> Rows:
        """One SELECT in a read-only transaction. `database` is a SQLAlchemy URL."""

    async def read_file(self, path: str | PathLike[str], *, content: bool = True) -> FileContent:
        """A relative path starts at the scenario's folder."""

    async def read_download(self, pattern: str, *, content: bool = True) -> FileContent:
        """The run's latest download with a name such as `*.csv`, once it is complete."""

    async def run_command(self, argv: Sequence[str]) -> CommandOutput:
        """In the scenario's folder, with no shell."""

    async def reload(
        self, condition: Condition | Mapping[str, Any], url: str | None = None
    ) -> CheckOutcome:
        """Load the page again in a new tab, and judge a condition such as `{"visible": "Ann"}`."""


class Check(Protocol[_Evidence]):
    """Reads stored state, and judges it. Give an instance in a scenario's `verify`.

        class OneOrder:
            kind = "orders"

            def describe(self):
                return "the shop's orders"

            async def read(self, state, deadline):
                return await state.query("sqlite:///shop.db", "SELECT id FROM orders")

            def judge(self, evidence, before):
                return CheckOutcome(len(evidence.rows) == 1, f"{len(evidence.rows)} orders")

    The runner polls it until it holds. If it raises or hangs, the verdict is `error`.
    """

    kind: str
    """One lower-case word, for reports."""

    def describe(self) -> str:
        """What is read, in a few words."""

    async def read(self, state: StateReader, deadline: Deadline) -> _Evidence | Unreadable:
        """Called before the run and many times after it, so it must change nothing."""

    def judge(self, evidence: _Evidence, before: _Evidence | None) -> CheckOutcome:
        """Pure. `before` is the evidence from before the run, or None when that is judged."""


@dataclass(frozen=True, kw_only=True)
class StateCheck(Check[_Evidence]):
    """One entry of `verify`: a check, with the options that the runner applies to it."""

    within: float = DEFAULT_WITHIN
    must_change: bool = False
    location: Location | None = None

    @abstractmethod
    def expected(self) -> str:
        """What must be true of the thing that `describe` names."""

    @abstractmethod
    def judge(self, evidence: _Evidence, before: _Evidence | Unreadable | None) -> CheckOutcome:
        """Unlike a user's check, it is also asked if the state before the run was unreadable."""
