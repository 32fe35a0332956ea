"""Whether a look is enough to skip a move, or to make it."""

from surefoot.agent.fields import FilledField, FilledFields
from surefoot.agent.plan import PlannedInput, already_set, click_point
from surefoot.checks.conditions import judge
from surefoot.core.observation import Observation
from surefoot.policies.consensus import Consensus


class ActionabilityCheck:
    """Takes the looks before one input. A noisy one is acted on alone only if a miss is cheap."""

    def __init__(
        self, planned: PlannedInput, fields: FilledFields, *, noisy: bool, retry: bool
    ) -> None:
        self._planned = planned
        self._fields = fields
        self._consensus = Consensus(noisy=noisy)
        submits_fields = planned.may_submit and bool(fields.queries)
        self._alone = not (retry or submits_fields or planned.step.repeatable is False)
        self.changed: FilledField | None = None
        """A field that no longer holds what was set, to be dealt with before the move."""

    def take(self, seen: Observation) -> bool:
        """Whether the state shows already, or the move can be made on this look."""
        # Every question is put to every look, so that each has its history.
        intact, usual = self._fields_are_intact(seen), self._starting_point_is_known(seen)
        state, control = already_set(self._planned, seen).holds, click_point(seen)
        placed = self._planned.act_on is None or (
            control is not None and self._consensus.on_place("target", control, alone=self._alone)
        )
        if self._planned.act_on and not (seen.actionability and seen.actionability.matches.only):
            return False
        if not self._consensus.on("state", state, alone=not state and self._alone) or state is None:
            return False
        return state or (placed and intact and usual)

    def _fields_are_intact(self, seen: Observation) -> bool:
        if not self._planned.may_submit:
            return True
        changed = self._fields.first_changed(seen)
        sure = self._consensus.on("changed", changed and changed.wanted, alone=changed is None)
        self.changed = changed if sure else None
        return sure and changed is None

    def _starting_point_is_known(self, seen: Observation) -> bool:
        """A change that seems to be there already could never be confirmed as fresh."""
        expect = self._planned.step.expect
        absent = expect is None or judge(expect, seen).holds is False
        return self._consensus.on("expected", absent, alone=absent)
