"""Looking at a desktop: its tree is read again when a program says so, or the picture changes."""

import asyncio
from collections.abc import Callable

from surefoot.core.clock import Clock, Deadline
from surefoot.tools.accessibility.changes import changed_places, repainted_places
from surefoot.tools.accessibility.nodes import TreeReader
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.animated import AnimatedRegions
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Screen, bounded

_KEPT = 1.0
"""Seconds for which a reading stands while nothing seems to change."""
_REST = 0.06
_MOST_REST = 0.6
_NEW_WINDOW = 1.0
"""A window shows a little before its tree does."""


class DesktopReader:
    def __init__(self, screen: Screen, trees: TreeReader, clock: Clock) -> None:
        self.last: ScreenTree | None = None
        self.animated = AnimatedRegions()
        self.changed_at = clock.now()
        self.unsettled: list[Rect] = []
        """Places that were still changing, where the tree may not be of the picture."""
        self._screen = screen
        self._trees = trees
        self._clock = clock
        self._lock = asyncio.Lock()
        self._events = -1
        self._has_input = self._is_stale = False
        self._entered: set[int] = set()
        self._first_seen: dict[int, float] = {}

    def input_sent(self) -> None:
        self._has_input = True
        self.animated.input_sent(self._clock.now())

    def pointer_entered(self, window: int) -> None:
        """A program may learn where its window is only from the pointer, and tell nobody."""
        if window not in self._entered:
            self._entered.add(window)
            self._has_input = self._is_stale = True

    async def read(self, deadline: Deadline) -> ScreenTree:
        """A tree is not read in one go, so it is read until the program rests, if it soon does."""
        async with self._lock:
            give_up, is_first = None, self.last is None
            while True:
                if self._has_input:
                    self._has_input, self._events = False, -1
                    await self._clock.sleep(_REST)
                before = self.last
                tree = self.last = await self._read_once(deadline)
                now = self._clock.now()
                # Reading a tree can itself make a program send events.
                is_at_rest = tree is before or (give_up is not None and self.changed_at < tree.at)
                give_up = give_up or now + _MOST_REST
                if self._awaits_tree(tree) and (tree.items or is_first):
                    await self._trees.wait_for_event(_REST)
                    self._events = -1
                elif is_at_rest or now > give_up:
                    return tree

    async def until(
        self, holds: Callable[[ScreenTree], object], deadline: Deadline, seconds: float
    ) -> ScreenTree:
        """Read until the test holds, or for that long."""
        patience = Deadline.after(self._clock, seconds)
        while True:
            is_last = patience.expired
            if holds(tree := await self.read(deadline)) or is_last:
                return tree
            await self._trees.wait_for_event(_REST)

    async def _read_once(self, deadline: Deadline) -> ScreenTree:
        capture = await bounded(self._screen.capture(), deadline)
        last, now = self.last, self._clock.now()
        repainted = repainted_places(last.capture, capture) if last else []
        self.unsettled = repainted
        is_stale, self._is_stale = self._is_stale, False
        same_windows = last is not None and last.capture.stack == capture.stack and not is_stale
        is_same = last and same_windows and not repainted and last.capture.title == capture.title
        if last and is_same and self._events == self._trees.events and now - last.at < _KEPT:
            return last

        def is_repainted(place: Rect) -> bool:
            return last is None or is_stale or any(map(place.overlaps, repainted))

        self._events = self._trees.events
        nodes = await self._trees.read(deadline, is_repainted, same_windows=same_windows)
        tree = ScreenTree(nodes, capture, self._clock.now())
        changed = changed_places(last, tree) if last else []
        self.animated.saw(repainted if is_stale else [*changed, *repainted], tree.screen, now)
        if changed or not is_same:
            self.changed_at = tree.at
        return tree

    def _awaits_tree(self, tree: ScreenTree) -> bool:
        now = self._clock.now()
        self._first_seen = {it.number: self._first_seen.get(it.number, now) for it in tree.windows}
        new = (it for it in tree.untold_windows if now - self._first_seen[it.number] < _NEW_WINDOW)
        return any(new)
