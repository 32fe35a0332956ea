"""The driver of one visit: from the first page, until the planner wants that page afresh."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from surefoot.checks.faults import ANYTHING_DRAWN, AppFault, blank_page, missing_values
from surefoot.core import actions
from surefoot.core.actions import Step, describe_action
from surefoot.core.errors import InputError
from surefoot.core.protocols import Actions
from surefoot.core.snapshot import SnapshotItem
from surefoot.core.targets import Target
from surefoot.core.urls import origin_of
from surefoot.policies.explore.planner import Planner
from surefoot.policies.explore.screens import AppScreen, Control, Move, MoveInput, screen_of
from surefoot.policies.explore.values import values_for
from surefoot.runner.explore.guard import ExploreGuard

WITHIN = 0.4
"""The page is at rest before each step, so a target is there at once or not at all."""
UNTIL_AT_REST = Step(actions.Pause(0), expects_anything=True)
_MOST_STEPS = 25
_ROUTINE_AFTER = 3
"""A write that follows so many different controls is the page's own reporting."""


@dataclass(frozen=True, slots=True)
class Sighting:
    ways: tuple[tuple[Step, ...], ...]
    """Steps that may lead to the fault, the likeliest to be short first."""
    state: Hashable
    follows_held_write: bool


@dataclass(kw_only=True)
class ExploreProgress:
    """What all visits share."""

    planner: Planner
    is_over: Callable[[], bool]
    on_sighting: Callable[[AppFault], None]
    actions: list[str] = field(default_factory=list)
    sightings: dict[AppFault, Sighting] = field(default_factory=dict)
    held_back: defaultdict[str, set[Control | None]] = field(
        default_factory=lambda: defaultdict(set)
    )
    """Each write, with the controls that it followed. None stands for the first page's loading."""

    def note(self, fault: AppFault, sighting: Sighting) -> None:
        known = self.sightings.get(fault)
        if known is None:
            self.on_sighting(fault)
        if known is None or known.follows_held_write > sighting.follows_held_write:
            self.sightings[fault] = sighting


class ExploreDriver:
    def __init__(
        self, progress: ExploreProgress, guard: ExploreGuard, url: str, *, allow_writes: bool
    ) -> None:
        self.taken: list[tuple[float, Step]] = []
        """Each with the time at which it began."""
        self.wrote_at: float | None = None
        """When the step began that had a write held back, if one had."""
        self.first_url: str | None = None
        self._progress = progress
        self._planner = progress.planner
        self._guard = guard
        self._origin = origin_of(url)
        self._allow_writes = allow_writes
        self._showing: set[AppFault] = set()
        self._before_move: AppScreen | None = None
        self._move_start = 0

    async def run(self, steps: Sequence[Step], ui: Actions) -> None:
        await ui.act(UNTIL_AT_REST)
        if (screen := await self._judge(ui, None)) is None:
            return
        self._planner.begin(screen)
        while screen and len(self.taken) < _MOST_STEPS and not self._progress.is_over():
            if (move := self._planner.next_move(screen, is_fresh=not self.taken)) is None:
                return
            self._before_move, self._move_start = screen, len(self.taken)
            after = await self._make(move, screen, ui)
            self._planner.note(screen, move, self._steps(self._move_start), after)
            screen = after

    def _steps(self, start: int = 0) -> tuple[Step, ...]:
        return tuple(step for _, step in self.taken[start:])

    async def _make(self, move: Move, screen: AppScreen, ui: Actions) -> AppScreen | None:
        """The screen afterwards. None if the visit cannot go on."""
        for each in move.inputs:
            item = screen.items.get(each.control)
            if item is None or "disabled" in item.states or self._progress.is_over():
                break
            if (action := _action(each, item)) is None:
                continue
            self._progress.actions.append(str(each.control))
            try:
                step = await ui.resolve(_step(action))
            except InputError:  # It has changed, or no target tells it from others.
                break
            self._progress.actions[-1] = describe_action(step.action)
            result = await ui.act(step)
            if result.succeeded:
                self.taken.append((result.started_at or 0, step))
                self._planner.used.add(each.control)
            elif result.history or result.catches:  # No scenario could take this step again.
                return None
            if (after := await self._judge(ui, each.control)) is None:
                return None
            is_same = each.kind == "click" and after.names == screen.names
            screen = after
            if is_same or not result.succeeded:
                break
        return screen

    async def _judge(self, ui: Actions, control: Control | None) -> AppScreen | None:
        snapshot = await ui.snapshot()
        self.first_url = self.first_url or snapshot.url
        if origin_of(snapshot.url or "") != self._origin:
            return None
        screen = screen_of(snapshot, types_passwords=not self._allow_writes)
        wrote = self._note_held_back(control)
        logged, self._guard.faults = self._guard.faults, []
        is_blank = not snapshot.items and not (await ui.find(ANYTHING_DRAWN)).count
        showing = list(missing_values(snapshot))
        # What else a step brings along with its first error is likely to follow from that.
        faults = [it for it in logged if it.kind == "response"] or logged
        faults = faults or [blank_page(screen.place)] * is_blank
        faults = faults or [it for it in showing if it not in self._showing]
        self._showing = set(showing)
        for fault in faults:
            self._progress.note(fault, self._sighting(screen, follows_held_write=wrote))
        if wrote and control:
            self.wrote_at = self.taken[-1][0] if self.taken else 0
            return None
        return None if is_blank else screen

    def _note_held_back(self, control: Control | None) -> bool:
        """Whether one of them is no routine of the page's. While it loads, none is yet."""
        held, self._guard.held_back = self._guard.held_back, []
        senders = [self._progress.held_back[write] for write in held]
        for each in senders:
            each.add(control)
        return any(
            control is None or not (None in it or len(it) >= _ROUTINE_AFTER) for it in senders
        )

    def _sighting(self, screen: AppScreen, *, follows_held_write: bool) -> Sighting:
        if self._before_move is None:
            return Sighting(((),), screen.state, follows_held_write)
        state = self._before_move.state
        way = self._planner.ways_from(self._planner.start).get(state, ())
        short = (*(step for each in way for step in each.steps), *self._steps(self._move_start))
        return Sighting((short, self._steps()), state, follows_held_write)


def _step(action: actions.Action) -> Step:
    may_ask = isinstance(action, actions.Click | actions.Press)
    return Step(action, within=WITHIN, dialog="accept" if may_ask else None, expects_anything=True)


def _action(wanted: MoveInput, item: SnapshotItem) -> actions.Action | None:
    """None if the field needs no typing."""
    target, held = Target.named(item.ref), item.element.value or ""
    match wanted.kind:
        case "fill" if held and held not in values_for(item.element)[1:]:
            return None
        case "type" | "fill":
            return None if held == wanted.value else actions.Type(target, wanted.value)
        case "select":
            return actions.Select(target, wanted.value)
        case "turn_on" | "turn_off":
            return actions.Toggle(target, on=wanted.kind == "turn_on")
        case "enter":
            return actions.Press("Enter")
    return actions.Click(target)
