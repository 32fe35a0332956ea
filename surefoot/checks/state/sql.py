"""The `sql` check: one query that only reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from surefoot.checks.json_match import first_few, matches, show, type_hint
from surefoot.core.checks import StateCheck, StateReader
from surefoot.core.clock import Deadline
from surefoot.core.evidence import CheckOutcome, Json, Rows
from surefoot.core.text import excerpt
from surefoot.core.urls import hide_password


@dataclass(frozen=True, kw_only=True)
class SqlCheck(StateCheck[Rows]):
    kind = "sql"
    query: str
    database: str
    params: Mapping[str, Json] = field(default_factory=dict)
    rows: tuple[tuple[Json, ...], ...]

    def describe(self) -> str:
        params = f" with {show(dict(self.params))}" if self.params else ""
        return f"{excerpt(self.query, 300)}{params} on {hide_password(self.database)}"

    def expected(self) -> str:
        return f"the rows {show(self.rows, 300)}" if self.rows else "no rows"

    async def read(self, state: StateReader, deadline: Deadline) -> Rows:
        return await state.query(self.database, self.query, self.params)

    def judge(self, evidence: Rows, before: object) -> CheckOutcome:
        rows = evidence.rows
        if not rows:
            return CheckOutcome(not self.rows, "there are no rows")
        seen = f"the rows are {show(rows, 300)}"
        if len(rows) != len(self.rows):
            return CheckOutcome(False, f"{seen}: {len(rows)}, not {len(self.rows)}")
        wrong = first_few(self._differences(evidence))
        return CheckOutcome(not wrong, wrong or seen)

    def _differences(self, found: Rows) -> Iterator[str]:
        for number, (wanted, row) in enumerate(zip(self.rows, found.rows, strict=True), 1):
            if not matches(list(wanted), list(row)):
                hint = next(filter(None, map(type_hint, wanted, row)), "")
                yield f"row {number} is {show(row)}, not {show(wanted)}{hint}"
