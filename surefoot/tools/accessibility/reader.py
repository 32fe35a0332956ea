"""Looking at a desktop: its tree is read again when a program says so, or the picture changes."""

import asyncio
from collections.abc import Callable

from surefoot.core.clock import Clock, Deadline
from surefoot.tools.accessibility.changes import changed_places, has_moved, is_large
from surefoot.tools.accessibility.nodes import DesktopScreen, ScreenChange, TreeReader
from surefoot.tools.accessibility.repaints import CoveredPlaces, repainted_places
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.animated import AnimatedRegions
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Capture, bounded

_FRAME = 0.02
_TO_ANSWER = 0.06
"""Seconds in which a program may begin to draw its answer to an input."""
_KEPT = 1.0
"""Seconds with no input until all is read again, since a tree may change and give no sign."""
_MOST_REST = 0.6
_DRAWN_BY = 0.3
_LONGEST_POLL = 0.1
_NEW_WINDOW = 1.0
"""A window shows a little before its tree does."""


class DesktopReader:
    def __init__(self, screen: DesktopScreen, trees: TreeReader, clock: Clock) -> None:
        self.last: ScreenTree | None = None
        self.animated = AnimatedRegions()
        self.changed_at = clock.now()
        self.unsettled: list[Rect] = []
        """Places that were still changing, where the tree may not be of the picture."""
        self._screen = screen
        self._trees = trees
        self._clock = clock
        self._covered = CoveredPlaces()
        self._lock = asyncio.Lock()
        self._events = -1
        self._has_input = False
        self._expires_at = float("-inf")
        self._poll = _FRAME
        self._told: dict[Rect, float] = {}
        self._first_seen: dict[int, float] = {}

    def input_sent(self) -> None:
        self._has_input, self._poll = True, _FRAME
        self._expires_at = self._clock.now() + _KEPT
        self.animated.input_sent(self._clock.now())

    @property
    def yet_to_be_drawn(self) -> list[Rect]:
        """Small places where the tree has just changed, and the picture may follow."""
        return [place for place, at in self._told.items() if self._clock.now() - at < _DRAWN_BY]

    async def pointer_moved(self, to: Rect, deadline: Deadline) -> None:
        """A program may learn where its window is only from the pointer, and tell nobody."""
        self.animated.input_sent(self._clock.now())
        await bounded(self._screen.wait_for_response(_FRAME), deadline)
        if await self._trees.has_moved(to, deadline):
            self._expires_at = float("-inf")

    async def wait(self, longest: float = _LONGEST_POLL) -> None:
        """Until a new reading may be worth taking."""
        poll, self._poll = self._poll, min(2 * self._poll, _LONGEST_POLL)
        await self._trees.wait_for_event(min(poll, longest))

    async def read(self, deadline: Deadline, still: Rect | None = None) -> ScreenTree:
        """A tree is not read in one go, so it is read until the program rests, if it soon does.

        In the place `still`, the picture must rest too.
        """
        async with self._lock:
            give_up, is_first = None, self.last is None
            while True:
                if self._has_input:
                    self._has_input, self._events = False, -1
                    await bounded(self._screen.wait_for_response(_TO_ANSWER), deadline)
                before = self.last
                tree, is_changing = await self._read_once(deadline)
                self.last, now = tree, self._clock.now()
                is_drawing = still is not None and any(map(still.overlaps, self.unsettled))
                give_up = give_up or now + _MOST_REST
                if self._awaits_tree(tree) and (tree.items or is_first):
                    await self._trees.wait_for_event(_TO_ANSWER)
                    self._expires_at = float("-inf")
                elif now > give_up or not (is_changing or is_drawing):
                    return tree
                elif is_drawing or (before and has_moved(before, tree)):
                    await self._clock.sleep(2 * _FRAME)

    async def until(
        self, holds: Callable[[ScreenTree], object], deadline: Deadline, seconds: float
    ) -> ScreenTree:
        """Read until the test holds, or for that long."""
        patience = Deadline.after(self._clock, seconds)
        while True:
            is_last = patience.expired
            if holds(tree := await self.read(deadline)) or is_last:
                return tree
            await self.wait()

    async def _read_once(self, deadline: Deadline) -> tuple[ScreenTree, bool]:
        """With whether its items, windows or title differ from those of the last reading."""
        capture = await bounded(self._screen.capture(), deadline)
        last, now = self.last, self._clock.now()
        self.unsettled = repainted = repainted_places(last.capture, capture) if last else []
        same_windows = last is not None and last.capture.stack == capture.stack
        is_same = last and same_windows and not repainted and last.capture.title == capture.title
        is_expired = now > self._expires_at or not last or _has_shifted(last.capture, capture)
        if last and is_same and self._events == self._trees.events and not is_expired:
            return last, False
        if last and not same_windows:
            change = ScreenChange(self._covered.repainted_under(last.capture, capture), True)
        else:
            change = ScreenChange(repainted, False)
        self._events = self._trees.events
        nodes = await self._trees.read(deadline, change, afresh=is_expired)
        tree = ScreenTree(nodes, capture, self._clock.now())
        if is_expired:
            self._expires_at = tree.at + _KEPT
        changed = changed_places(last, tree) if last else []
        self._told = {it: at for it, at in self._told.items() if tree.at - at < _DRAWN_BY}
        self._told |= {place: tree.at for place in changed if not is_large(place)}
        if last and last.windows != tree.windows:  # Much is drawn anew when a window comes or goes.
            self.animated.input_sent(tree.at)
        self.animated.saw(repainted and [*changed, *repainted], tree.screen, now)
        if changed or not is_same:
            self.changed_at = tree.at
        if last is None or changed:
            return tree, True
        return tree, last.windows != tree.windows or last.capture.title != capture.title

    def _awaits_tree(self, tree: ScreenTree) -> bool:
        now = self._clock.now()
        self._first_seen = {it.number: self._first_seen.get(it.number, now) for it in tree.windows}
        new = (it for it in tree.untold_windows if now - self._first_seen[it.number] < _NEW_WINDOW)
        return any(new)


def _has_shifted(before: Capture, after: Capture) -> bool:
    """A window has moved, or changed its size."""
    places = {window.number: window.rect for window in before.stack}
    return any(places.get(window.number, window.rect) != window.rect for window in after.stack)
