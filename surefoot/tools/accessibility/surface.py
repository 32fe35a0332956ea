"""The surface that a desktop becomes through its accessibility tree."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from typing import Literal

from surefoot.core.clock import Clock, Deadline
from surefoot.core.inputs import Input, InputResult, KeyPress, Raw
from surefoot.core.observation import Capabilities, ListedElement, Observation, Query, ScreenImage
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery
from surefoot.core.web_surface import WebSurface
from surefoot.tools.accessibility.changes import changed_places
from surefoot.tools.accessibility.input import TreeInput
from surefoot.tools.accessibility.listing import list_tree
from surefoot.tools.accessibility.nodes import CONTROLS, DesktopScreen, TreeReader
from surefoot.tools.accessibility.observer import TreeObserver
from surefoot.tools.accessibility.pictures import ShownSecrets, picture_of, secret_places
from surefoot.tools.accessibility.reader import DesktopReader
from surefoot.tools.accessibility.repaints import repainted_places
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.accessibility.scrolling import wheel_spots
from surefoot.tools.pixels.gestures import Gestures
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.scrolling import WheelSearch
from surefoot.tools.pixels.trace import note_observer

_EVERYWHERE = Rect(0, 0, sys.maxsize, sys.maxsize)
_UNCHECKED = 0.3
"""Seconds until a key follows an input with no check: nothing shows that the program is ready."""
_BEFORE_SCROLLING = 0.6
"""Seconds that an input is given to show its target, before the wheel goes in search of it."""


class AccessibilitySurface(WebSurface):
    """It knows names and states, but not who got an input or what was written."""

    capabilities = Capabilities(all_effects=False, noisy=True)

    def __init__(
        self,
        screen: DesktopScreen,
        trees: TreeReader,
        clock: Clock,
        secrets: Secrets,
        on_frame: Callable[[ScreenImage], None] | None = None,
    ) -> None:
        self._screen = screen
        self._clock = clock
        self._secrets = secrets
        self._on_frame = on_frame
        self._reader = DesktopReader(screen, trees, clock)
        self._observer = TreeObserver()
        self._input = TreeInput(screen, self._reader, self._observer, secrets)
        self._search = WheelSearch()
        self._shown_secrets = ShownSecrets()
        self._was_checked: bool | None = None
        """Whether the first look after the last input asked for any change."""
        self._acted_at = self._pictured_at = float("-inf")

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        return self._observe(await self._read(deadline), query)

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        note_observer("accessibility")
        if isinstance(event.gesture, KeyPress | Raw) and not self._was_checked:
            await self._clock.sleep(max(0, self._acted_at + _UNCHECKED - self._clock.now()))
        self._was_checked = None
        try:
            return await self._input.send(event, deadline)
        finally:
            self._search, self._acted_at = WheelSearch(), self._clock.now()

    async def changed(self, deadline: Deadline) -> None:
        await self._reader.wait(deadline.remaining)

    async def scroll_to_find(self, query: ElementQuery, deadline: Deadline) -> None:
        before = self._reader.last
        is_early = self._clock.now() - self._acted_at < _BEFORE_SCROLLING
        if before is None or is_early or query.target.at or not str(query.target):
            return
        if turn := self._search.next_turn(list(wheel_spots(before))):
            gestures = Gestures(self._screen, deadline)
            await gestures.move(turn[0])
            await gestures.wheel(0, turn[1])
            self._reader.input_sent()
            after = await self._reader.read(deadline)
            moved = len(changed_places(before, after)) > 2 or self._has_scrolled(before, after)
            self._observer.scrolls += moved
            self._search.turned(moved=moved)

    @staticmethod
    def _has_scrolled(before: ScreenTree, after: ScreenTree) -> bool:
        """An editor may not say which of its lines are in view."""
        editors = [it.rect for it in after.top if "unread" in it.node.states]
        repainted = repainted_places(before.capture, after.capture, 60) if editors else []
        return sum(any(it.grown(-20).overlaps(place) for it in editors) for place in repainted) > 2

    async def list_tree(self, deadline: Deadline) -> Sequence[ListedElement]:
        return list_tree(await self._read(deadline), self._observer)

    async def list_elements(self, deadline: Deadline) -> Sequence[ListedElement]:
        listed = [
            ListedElement(it.element, it.inside)
            for it in await self.list_tree(deadline)
            if it.element.role in CONTROLS or (it.element.text and it.element.name)
        ]
        return sorted(listed, key=lambda it: it.element.role not in CONTROLS)

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        tree = await self._reader.read(deadline, still=_EVERYWHERE)
        return await self._picture(tree, "png", deadline)

    def _observe(self, tree: ScreenTree, query: Query) -> Observation:
        if self._was_checked is None:
            self._was_checked = bool(query.queries)
        actionability = self._observer.actionability(tree, query.act_on) if query.act_on else None
        if actionability and actionability.matches.count:
            note_observer("accessibility")
        found = {each: self._observer.matches(tree, each) for each in query.queries}
        effects = self._input.effects(tree)
        return Observation(None, tree.capture.title, False, actionability, found, effects)

    async def _read(self, deadline: Deadline) -> ScreenTree:
        tree = await self._reader.read(deadline)
        self._input.effects(tree)
        if self._on_frame and self._reader.changed_at > self._pictured_at:
            self._pictured_at = self._reader.changed_at
            self._on_frame(await self._picture(tree, "jpeg", deadline))
        return tree

    async def _picture(
        self, tree: ScreenTree, kind: Literal["png", "jpeg"], deadline: Deadline
    ) -> ScreenImage:
        told = secret_places(tree, self._secrets, self._input.secret_fields)
        hidden = self._shown_secrets.places(tree, told)
        hidden += await self._untold_secrets(tree, deadline) if self._secrets else []
        return await asyncio.to_thread(picture_of, tree, hidden, kind)

    async def _untold_secrets(self, tree: ScreenTree, deadline: Deadline) -> list[Rect]:
        """What the tree does not tell of may be anything, as may what was still changing."""
        tooltips = (it.rect for it in tree.capture.stack if it.tooltip)
        return [*tree.drawn_places, *tooltips, *self._reader.unsettled]
