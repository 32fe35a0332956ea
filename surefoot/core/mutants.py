"""What `surefoot mutate` found. These models are printed as JSON: add fields, never change one."""

from typing import Literal, TypeAlias

from surefoot.core.results import Record

Sabotage: TypeAlias = Literal["lost", "refused", "doubled"]


class Mutant(Record):
    """One run with one write sabotaged."""

    scenario: str
    step: int
    request: str
    fault: Sabotage
    caught: bool
    reason: str
    """Why the run failed, or else why it still passed."""
    advice: str | None = None
    trace: str | None = None


class Untested(Record):
    """A write, or a whole scenario, that could not be sabotaged."""

    scenario: str
    step: int | None = None
    request: str | None = None
    reason: str
    is_error: bool = False
    """The scenario is at fault, and not the kind of write."""


class MutationReport(Record):
    format: int = 1
    mutants: tuple[Mutant, ...] = ()
    untested: tuple[Untested, ...] = ()

    @property
    def exit_code(self) -> int:
        if not all(mutant.caught for mutant in self.mutants):
            return 1
        return 3 if any(each.is_error for each in self.untested) else 0
