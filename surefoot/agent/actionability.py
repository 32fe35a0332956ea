"""Whether a look is enough to skip a move, or to make it."""

from surefoot.agent.fields import FilledField, FilledFields
from surefoot.agent.look import control_in
from surefoot.agent.plan import PlannedInput
from surefoot.checks.conditions import judge
from surefoot.checks.fields import judge_setting
from surefoot.core import actions
from surefoot.core.evidence import CheckOutcome
from surefoot.core.observation import Element, Matches, Observation
from surefoot.policies.consensus import Consensus


def shows_already(move: PlannedInput, seen: Observation) -> CheckOutcome:
    """Whether a move that sets a state has nothing to send.

    Unknown only for a switch, which a blind click might turn the wrong way.
    """
    field = seen.aim.matches.only if seen.aim and move.field == move.aim else _open_list(move, seen)
    if field is None or move.setting is None or isinstance(move.setting, actions.Upload):
        return CheckOutcome(False, "")
    state = judge_setting(move.setting, field, exactly=True)
    if not isinstance(move.setting, actions.Toggle):
        return CheckOutcome(bool(state.holds), state.seen)
    if field.mixed:  # A click turns it on.
        return CheckOutcome(False if move.setting.on else None, state.seen)
    return judge(move.step.expect, seen) if state.holds is None and move.step.expect else state


def _open_list(move: PlannedInput, seen: Observation) -> Element | None:
    """Some lists tell their choices only when open, where a click would take one back."""
    field = seen.found.get(move.in_list, Matches()).only if move.in_list else None
    option = seen.aim.matches.only if seen.aim else None
    if not (field and option and field.list_is_open):
        return None
    # Text that filters a list, or an option drawn inside it, could be read as its choice.
    return None if field.widget == "text" or field.box.contains(option.box.center) else field


class ActionabilityCheck:
    """Takes the looks before one input. A noisy one is acted on alone only if a miss is cheap."""

    def __init__(
        self, move: PlannedInput, fields: FilledFields, *, noisy: bool, retry: bool
    ) -> None:
        self._move = move
        self._fields = fields
        self._agree = Consensus(noisy=noisy)
        submits_fields = move.may_submit and bool(fields.probes)
        self._alone = not (retry or submits_fields or move.step.repeatable is False)
        self.changed: FilledField | None = None
        """A field that no longer holds what was set, to be dealt with before the move."""

    def take(self, seen: Observation) -> bool:
        """Whether the state shows already, or the move can be made on this look."""
        # Every question is put to every look, so that each has its history.
        intact, usual = self._fields_are_intact(seen), self._starting_point_is_known(seen)
        state, control = shows_already(self._move, seen).holds, control_in(seen)
        placed = self._move.aim is None or (
            control is not None and self._agree.on_place("target", control, alone=self._alone)
        )
        if self._move.aim and not (seen.aim and seen.aim.matches.only):
            return False
        if not self._agree.on("state", state, alone=not state and self._alone) or state is None:
            return False
        return state or (placed and intact and usual)

    def _fields_are_intact(self, seen: Observation) -> bool:
        if not self._move.may_submit:
            return True
        changed = self._fields.first_changed(seen)
        sure = self._agree.on("changed", changed and changed.probe, alone=changed is None)
        self.changed = changed if sure else None
        return sure and changed is None

    def _starting_point_is_known(self, seen: Observation) -> bool:
        """A change that seems to be there already could never be confirmed as fresh."""
        expect = self._move.step.expect
        absent = expect is None or judge(expect, seen).holds is False
        return self._agree.on("expected", absent, alone=absent)
