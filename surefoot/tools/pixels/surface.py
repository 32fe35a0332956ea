"""The surface that any screen becomes once its pixels can be read."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from surefoot.core.clock import Clock, Deadline
from surefoot.core.inputs import Input, InputResult
from surefoot.core.observation import (
    Actionability,
    Capabilities,
    Effects,
    ListedElement,
    Matches,
    Observation,
    Overlay,
    Query,
    ScreenImage,
)
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.core.web_surface import WebSurface
from surefoot.tools.pixels.capture import ReadFrame, ScreenReader
from surefoot.tools.pixels.gestures import Gestures
from surefoot.tools.pixels.input import PixelInput
from surefoot.tools.pixels.items import FIELDS, TOGGLES
from surefoot.tools.pixels.observer import PixelObserver, click_point, is_focus
from surefoot.tools.pixels.ocr import Ocr
from surefoot.tools.pixels.overlays import Popup, is_unasked, topmost
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Capture, Screen
from surefoot.tools.pixels.scrolling import WheelSearch, bare_spots
from surefoot.tools.pixels.trace import note_observer
from surefoot.tools.pixels.typed_values import TypedValues

_POLL = 0.05
_IDLE_POLL = 0.12
_FADED = 100
"""A button with less contrast than this is probably disabled."""
_LAST_SECOND = 1.0
_BEFORE_SCROLLING = 0.6
"""Seconds that an input is given to show its target, before the wheel goes in search of it."""


class PixelSurface(WebSurface):
    """Sees only what a person would, so it cannot tell who got an input or what was written."""

    capabilities = Capabilities(all_effects=False, noisy=True)

    def __init__(
        self,
        screen: Screen,
        ocr: Ocr,
        clock: Clock,
        secrets: Secrets | None = None,
        popups: tuple[str, ...] = (),
        on_frame: Callable[[ScreenImage], None] | None = None,
    ) -> None:
        secrets = secrets or Secrets()
        typed = TypedValues(ocr)
        self._screen = screen
        self._clock = clock
        self._popups = popups
        self._reader = ScreenReader(screen, ocr, clock, typed, secrets, popups, on_frame)
        self._observer = PixelObserver(typed, secrets)
        self._input = PixelInput(screen, self._reader, self._observer, typed, secrets)
        self._search = WheelSearch()

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        frame, actionability = await self._read(query.act_on, deadline)
        if self._is_moving(actionability):
            # It has only just come, so one picture cannot tell whether it has come to rest.
            frame, actionability = await self._read(query.act_on, deadline)
            if (
                actionability
                and self._is_moving(actionability)
                and deadline.remaining > _LAST_SECOND
            ):
                actionability = replace(actionability, point=None, blocked_by="is still moving")
        if actionability and actionability.matches.count:
            note_observer("pixels")
        around = self._screen.effects()
        return await asyncio.to_thread(self._observation, frame, query, actionability, around)

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        note_observer("pixels")
        self._search = WheelSearch()
        return await self._input.send(event, deadline)

    async def changed(self, deadline: Deadline) -> None:
        poll = _POLL if self._reader.moving else _IDLE_POLL
        await self._clock.sleep(min(poll, deadline.remaining))

    async def scroll_to_find(self, query: ElementQuery, deadline: Deadline) -> None:
        before = self._reader.last
        if before is None or self._clock.now() - self._input.acted_at < _BEFORE_SCROLLING:
            return
        turn = self._search.next_turn(
            list(bare_spots(before.page, topmost(before.ocr, before.popup)))
        )
        if turn is None or query.target.at:
            return
        spot, down = turn
        gestures = Gestures(self._screen, deadline)
        await gestures.move(spot)
        await gestures.wheel(0, down)
        self._reader.animated.input_sent(self._clock.now())
        await self._clock.sleep(_IDLE_POLL)
        after = await self._reader.read(deadline)
        shown = ({(line.text, line.rect) for line in s.ocr.lines} for s in (before, after))
        moved = len(set.symmetric_difference(*shown)) > 2
        if moved:
            self._observer.history.scrolled()
        self._search.turned(moved=moved)

    async def list_elements(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        page = (await self._reader.read(deadline)).page
        controls = (item for item in page.items if item.role in FIELDS | TOGGLES)
        captions = {item.caption.rect for item in controls if item.caption}
        items = [item for item in page.items if item.name and item.rect not in captions]
        items.sort(key=lambda item: item.role in ("text", "heading"))
        return tuple(ListedElement(self._observer.listed(page, item)) for item in items)

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        frame = await self._reader.read(deadline)
        return await asyncio.to_thread(self._reader.picture, frame, "png")

    def matches_in(
        self, capture: Capture, queries: Sequence[ElementQuery]
    ) -> dict[ElementQuery, Matches]:
        """In an earlier picture. It blocks, as `secret_places` does."""
        frame = self._reader.frame_of(capture, self._clock.now())
        return {each: Matches(count=len(self._observer.items(frame, each))) for each in queries}

    def secret_places(self, capture: Capture) -> list[Rect]:
        return self._reader.secret_places(self._reader.frame_of(capture, self._clock.now()))

    @property
    def secret_fields(self) -> list[Rect]:
        return list(self._reader.secret_fields)

    async def _read(
        self, target: ElementQuery | None, deadline: Deadline
    ) -> tuple[ReadFrame, Actionability | None]:
        frame = await self._reader.read(deadline)
        self._input.note_popup(frame.popup.rect if frame.popup else None, frame.ocr)
        if target is None:
            return frame, None
        return frame, await asyncio.to_thread(self._actionability, frame, target, deadline)

    def _observation(
        self, frame: ReadFrame, query: Query, actionability: Actionability | None, around: Effects
    ) -> Observation:
        seen = self._input.effects(frame.ocr)
        found = {each: self._observer.matches(frame, each) for each in query.queries}
        effects = replace(
            around,
            reactions=around.reactions + seen.reactions,
            possible_reactions=seen.possible_reactions,
            confined=seen.confined and not around.reactions,
        )
        capture = frame.capture
        return Observation(
            capture.url, capture.title, capture.loading, actionability, found, effects
        )

    def _actionability(
        self, frame: ReadFrame, query: ElementQuery, deadline: Deadline
    ) -> Actionability:
        popup = frame.popup
        matches = self._observer.matches(frame, query)
        if matches.only is None:
            # A missing target is no reason to close a dialog. It may be there, and misread.
            hides = popup and not matches.count and not self._input.has_worked_in(popup.rect)
            hides = hides and popup and is_unasked(frame.page, popup, self._popups)
            overlay = self._overlay(frame, popup) if popup and hides else None
            return Actionability(matches, overlay=overlay)
        item = self._observer.keep_target(matches.only.handle)
        point = click_point(item, query)
        if query.target.at or query.target == Target():
            return Actionability(matches, point)
        if popup and popup.modal and not popup.rect.has(point):
            return Actionability(matches, overlay=self._overlay(frame, popup))
        faded = item.role == "button" and item.contrast < _FADED and query.use is Purpose.CLICK
        if faded and deadline.remaining > _LAST_SECOND:  # Only a guess, so it yields in the end.
            return Actionability(matches, blocked_by="looks disabled")
        return Actionability(matches, point)

    def _overlay(self, frame: ReadFrame, popup: Popup) -> Overlay:
        return replace(
            self._observer.overlay(frame.page, popup),
            opened_by_step=self._input.opened(popup.rect),
            used_by_step=self._input.has_worked_in(popup.rect),
        )

    def _is_moving(self, actionability: Actionability | None) -> bool:
        if actionability is None or actionability.point is None:
            return False
        element = actionability.matches.elements[0]
        if element.role == "point" or is_focus(element.handle):
            return False
        rect = Rect.of(element.box)
        return any(p.overlaps(rect) and not rect.grown(8).holds(p) for p in self._reader.moving)
