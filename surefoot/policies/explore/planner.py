"""Which move comes next: the least tried, counting the way there. One seed gives one order."""

import math
import random
from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass, field

from surefoot.core.actions import Step
from surefoot.policies.explore.screens import AppScreen, Control, Move

_AGAIN_IN_STATE, _AGAIN_IN_WORDING = 2.0, 4.0
_EACH_HOP, _RESTART, _BEHIND_DIALOG = 0.8, 1.5, 8.0


@dataclass(frozen=True, slots=True)
class Transition:
    move: Move
    steps: tuple[Step, ...]
    to: Hashable


@dataclass(slots=True)
class KnownState:
    screen: AppScreen
    """As it was last seen."""
    transitions: dict[Move, Transition] = field(default_factory=dict)


class Planner:
    def __init__(self, seed: int) -> None:
        self.states: dict[Hashable, KnownState] = {}
        """In the order in which they were reached."""
        self.start: Hashable = None
        self.used: set[Control] = set()
        self._random = random.Random(seed)
        self._tries: Counter[Hashable] = Counter()
        self._goal: tuple[Hashable, Move] | None = None
        self._way: deque[Move] = deque()

    def begin(self, screen: AppScreen) -> None:
        """The first page has been opened afresh."""
        self.start = screen.state
        self._see(screen)

    def next_move(self, screen: AppScreen, *, is_fresh: bool) -> Move | None:
        """None to open the first page afresh. If it `is_fresh`, None means that nothing is left."""
        if self._way and self._way[0] not in screen.moves:  # The way has changed.
            self._give_up()
        if not self._way and not self._choose(screen, is_fresh=is_fresh):
            return None
        move = self._way.popleft()
        for key in (move, (screen.state, move), (screen.state, screen.wording, move)):
            self._tries[key] += 1
        return move

    def note(
        self, before: AppScreen, move: Move, steps: tuple[Step, ...], after: AppScreen | None
    ) -> None:
        """`after` is None if the app cannot be explored from there."""
        transitions = self.states[before.state].transitions
        if after is None:
            transitions.pop(move, None)
            self._tries[move] += 1
            self._give_up()
        else:
            self._see(after)
            transitions[move] = Transition(move, steps, after.state)

    def ways_from(self, state: Hashable) -> dict[Hashable, tuple[Transition, ...]]:
        """The shortest that are known, to each state."""
        ways: dict[Hashable, tuple[Transition, ...]] = {state: ()}
        waiting = deque([state])
        while waiting:
            here = waiting.popleft()
            for each in sorted(
                self.states[here].transitions.values(), key=lambda it: len(it.steps)
            ):
                if each.to not in ways:
                    ways[each.to] = (*ways[here], each)
                    waiting.append(each.to)
        return ways

    def _see(self, screen: AppScreen) -> None:
        self.states.setdefault(screen.state, KnownState(screen)).screen = screen

    def _give_up(self) -> None:
        if self._way and self._goal:
            self._tries[self._goal] += 2
        self._way.clear()

    def _choose(self, screen: AppScreen, *, is_fresh: bool) -> bool:
        """True if the way starts here."""
        starts = [(screen.state, 0.0), *([] if is_fresh else [(self.start, _RESTART)])]
        best = None
        for start, extra in starts:
            for state, way in self.ways_from(start).items():
                distance = extra + _EACH_HOP * sum(len(each.steps) for each in way)
                for move in (there := self.states[state].screen).moves:
                    cost = distance + self._cost(there, move) + self._random.random()
                    if best is None or cost < best[0]:
                        best = cost, extra, way, state, move
        if best is None:
            return False
        _, extra, way, state, move = best
        self._goal, self._way = (state, move), deque([*(each.move for each in way), move])
        return not extra

    def _cost(self, screen: AppScreen, move: Move) -> float:
        tries = self._tries
        return (
            move.cost
            + move.cost_again * math.sqrt(tries[move])
            + _AGAIN_IN_STATE * tries[screen.state, move]
            + _AGAIN_IN_WORDING * tries[screen.state, screen.wording, move]
            + _BEHIND_DIALOG * (move.inputs[-1].control in screen.behind_dialog)
        )
