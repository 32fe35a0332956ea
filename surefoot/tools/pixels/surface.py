"""The surface that any screen becomes once its pixels can be read."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from surefoot.core.clock import Clock, Deadline
from surefoot.core.inputs import Input, InputResult
from surefoot.core.observation import (
    Actionability,
    Capabilities,
    Effects,
    ListedElement,
    Observation,
    Overlay,
    Query,
    ScreenImage,
)
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.base_surface import BaseSurface
from surefoot.tools.pixels.capture import ReadFrame, ScreenReader
from surefoot.tools.pixels.gestures import Gestures
from surefoot.tools.pixels.input import PixelInput
from surefoot.tools.pixels.items import FIELDS, TOGGLES, ScreenItem
from surefoot.tools.pixels.observer import PixelObserver, click_point, is_focus
from surefoot.tools.pixels.ocr import Ocr
from surefoot.tools.pixels.overlays import Popup, topmost
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Screen
from surefoot.tools.pixels.scrolling import WheelSearch
from surefoot.tools.pixels.typed_values import TypedValues

_POLL = 0.05
_IDLE_POLL = 0.12
_FADED = 100
"""A button with less contrast than this is probably disabled."""
_LAST_SECOND = 1.0
_BEFORE_SCROLLING = 0.6
"""Seconds that an input is given to show its target, before the wheel goes in search of it."""


class PixelSurface(BaseSurface):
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
        entries = TypedValues(ocr)
        self._screen = screen
        self._clock = clock
        self._eye = ScreenReader(screen, ocr, clock, entries, secrets, popups, on_frame)
        self._answers = PixelObserver(entries, secrets)
        self._actor = PixelInput(screen, self._eye, self._answers, entries, secrets)
        self._search = WheelSearch()

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        sight = await self._see(deadline)
        aim = await asyncio.to_thread(self._aim, sight, query.aim, deadline) if query.aim else None
        if query.aim and aim and aim.point and self._is_moving(aim):
            # It has only just come, so one picture cannot tell whether it has come to rest.
            sight = await self._see(deadline)
            aim = await asyncio.to_thread(self._aim, sight, query.aim, deadline)
            if aim.point and self._is_moving(aim) and deadline.remaining > _LAST_SECOND:
                aim = replace(aim, point=None, blocked_by="is still moving")
        return await asyncio.to_thread(self._observe, sight, query, aim, self._screen.happenings())

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        self._search = WheelSearch()
        return await self._actor.send(event, deadline)

    async def changed(self, deadline: Deadline) -> None:
        await self._clock.sleep(min(_POLL if self._eye.moving else _IDLE_POLL, deadline.remaining))

    async def scroll_to_find(self, query: ElementQuery, deadline: Deadline) -> None:
        before = self._eye.last
        if before is None or self._clock.now() - self._actor.acted_at < _BEFORE_SCROLLING:
            return
        turn = self._search.next_turn(before.page, topmost(before.scene, before.popup))
        if turn is None or query.target.at:
            return
        spot, down = turn
        hands = Gestures(self._screen, deadline)
        await hands.move(spot)
        await hands.wheel(0, down)
        self._eye.restlessness.input_sent(self._clock.now())
        await self._clock.sleep(_IDLE_POLL)
        after = await self._eye.see(deadline)
        shown = ({(line.text, line.rect) for line in s.scene.lines} for s in (before, after))
        moved = len(set.symmetric_difference(*shown)) > 2
        if moved:
            self._answers.sightings.scrolled()
        self._search.turned(moved=moved)

    async def list_elements(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        page = (await self._eye.see(deadline)).page
        captions = {item.caption.rect for item in page.items if item.caption and _is_control(item)}
        items = [item for item in page.items if item.name and item.rect not in captions]
        return tuple(
            ListedElement(
                self._answers.element(
                    page, item, ElementQuery(Target.named(item.name), Purpose.COUNT)
                )
            )
            for item in sorted(items, key=lambda item: item.role in ("text", "heading"))
        )

    async def screenshot(self, deadline: Deadline, *, still: bool = False) -> ScreenImage:
        return await asyncio.to_thread(self._eye.picture, await self._eye.see(deadline), "png")

    async def _see(self, deadline: Deadline) -> ReadFrame:
        sight = await self._eye.see(deadline)
        self._actor.note_popup(sight.popup.rect if sight.popup else None, sight.scene)
        return sight

    def _observe(
        self, sight: ReadFrame, query: Query, aim: Actionability | None, around: Effects
    ) -> Observation:
        seen = self._actor.effects(sight.scene)
        return Observation(
            sight.shot.url,
            sight.shot.title,
            sight.shot.loading,
            aim,
            {
                probe: self._answers.matches(sight.page, probe, sight.popup)
                for probe in query.probes
            },
            replace(
                around,
                reactions=around.reactions + seen.reactions,
                possible_reactions=seen.possible_reactions,
                confined=seen.confined and not around.reactions,
            ),
        )

    def _aim(self, sight: ReadFrame, probe: ElementQuery, deadline: Deadline) -> Actionability:
        popup = sight.popup
        matches = self._answers.matches(sight.page, probe, popup)
        if matches.only is None:
            # A dialog that the steps are working in does not hide their next target.
            hides = popup and not matches.count and not self._actor.has_worked_in(popup.rect)
            return Actionability(
                matches, cover=self._cover(sight, popup) if popup and hides else None
            )
        item = self._answers.aim_at(matches.only.handle)
        point = click_point(item, probe)
        if probe.target.at or probe.target == Target():
            return Actionability(matches, point)
        if popup and popup.modal and not popup.rect.has(point):
            return Actionability(matches, cover=self._cover(sight, popup))
        faded = item.role == "button" and item.contrast < _FADED and probe.use is Purpose.CLICK
        if faded and deadline.remaining > _LAST_SECOND:  # Only a guess, so it yields in the end.
            return Actionability(matches, blocked_by="looks disabled")
        return Actionability(matches, point)

    def _cover(self, sight: ReadFrame, popup: Popup) -> Overlay:
        return replace(
            self._answers.cover(sight.page, popup),
            opened_by_step=self._actor.opened(popup.rect),
            used_by_step=self._actor.has_worked_in(popup.rect),
        )

    def _is_moving(self, aim: Actionability) -> bool:
        element = aim.matches.elements[0]
        if element.role == "point" or is_focus(element.handle):
            return False
        rect = Rect.of(element.box)
        return any(p.overlaps(rect) and not rect.grown(8).holds(p) for p in self._eye.moving)


def _is_control(item: ScreenItem) -> bool:
    return item.role in FIELDS | TOGGLES
