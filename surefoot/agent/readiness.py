"""Whether a look is enough to skip a move, or to make it."""

from surefoot.agent.aiming import control_in
from surefoot.agent.moves import Move
from surefoot.checks.conditions import judge
from surefoot.checks.fields import judge_setting
from surefoot.core import actions
from surefoot.core.observation import Observation
from surefoot.core.state import Finding


def shows_already(move: Move, seen: Observation) -> Finding:
    """Whether a move that sets a state has nothing to send.

    Unknown only for a switch, which a blind click might turn the wrong way.
    """
    field = seen.aim.matches.only if seen.aim and move.field == move.aim else None
    if field is None or move.setting is None or isinstance(move.setting, actions.Upload):
        return Finding(False, "")
    state = judge_setting(move.setting, field, exactly=True)
    if not isinstance(move.setting, actions.Toggle):
        return Finding(bool(state.holds), state.seen)
    return judge(move.step.expect, seen) if state.holds is None and move.step.expect else state


def is_settled(move: Move, seen: Observation) -> bool:
    """For an exact observer: the state shows already, or the target can be acted on."""
    shows = shows_already(move, seen).holds
    return shows or (shows is not None and (move.aim is None or control_in(seen) is not None))


def looks_agree(
    move: Move, seen: Observation, previous: Observation | None, *, retry: bool
) -> bool:
    """For a noisy observer: a skip or a retry needs two looks that say the same."""
    shown_before = previous is not None and bool(shows_already(move, previous).holds)
    if shows_already(move, seen).holds:
        return shown_before
    if previous is None:
        # A change that seems to be there already could never be confirmed as fresh.
        expect = move.step.expect
        return not retry and not (expect and judge(expect, seen).holds is not False)
    control, earlier = control_in(seen), control_in(previous)
    same_place = control is None or bool(earlier and earlier.element.box.contains(control.point))
    return not shown_before and (same_place or not retry)
