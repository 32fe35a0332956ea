"""The accessibility surface, with pixels for what the tree lacks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from surefoot.core.clock import Clock, Deadline
from surefoot.core.inputs import Input, InputResult
from surefoot.core.observation import (
    Effects,
    ListedElement,
    Matches,
    Observation,
    Query,
    ScreenImage,
)
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.accessibility.finder import takes_text
from surefoot.tools.accessibility.nodes import DesktopScreen, TreeReader
from surefoot.tools.accessibility.observer import UNTOLD
from surefoot.tools.accessibility.pixel_view import PixelView
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.accessibility.surface import AccessibilitySurface
from surefoot.tools.pixels.rect import Rect

_AT_REST = 1.5
"""Seconds for which a screen must lack a target and not change, before it is read whole."""


class FallbackSurface(AccessibilitySurface):
    """The tree answers first. What it lacks is sought in the places that it does not tell of, and
    if it stays missing, on the whole screen. An input goes to the observer that found its target.
    """

    def __init__(
        self,
        screen: DesktopScreen,
        trees: TreeReader,
        clock: Clock,
        secrets: Secrets,
        popups: tuple[str, ...],
        on_frame: Callable[[ScreenImage], None] | None = None,
    ) -> None:
        super().__init__(screen, trees, clock, secrets, on_frame)
        self._drawn = PixelView(screen, clock, secrets, popups)
        self._whole = PixelView(screen, clock, secrets, popups)
        self._owners: dict[str, PixelView] = {}
        self._sender: PixelView | None = None
        self._missing: dict[ElementQuery, float] = {}
        self._beyond_tree: set[Target] = set()
        """Targets that only the whole picture showed."""
        self._unchecked: set[ElementQuery] = set()
        """What the tree lacked just before the last input, though the picture may have shown it."""
        self._before: ScreenTree | None = None

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        is_first = self._reader.last is None  # It is not charged to a step, and OCR starts slowly.
        tree = await self._read(deadline)
        seen, now = self._observe(tree, query), self._clock.now()
        found = dict(seen.found)
        if query.act_on and seen.actionability:
            found[query.act_on] = seen.actionability.matches
        lacking = [each for each in found if not found[each].count or each.handle in self._owners]
        self._missing = {each: self._missing.get(each, now) for each in lacking}
        self._drawn.cut = tree.drawn_only
        views = {each: self._view_for(each, tree, deadline) for each in lacking}
        views |= {it: self._drawn for it in found if it not in views and _may_add(it, found[it])}
        if query.thorough:
            seen = self._with_doubts(seen, views, deadline)
        for view in (self._drawn, self._whole):
            is_needed = view is self._sender or (view is self._whole and tree.is_untold)
            is_needed |= is_first and view is self._drawn and bool(tree.drawn_places)
            if (asked := tuple(it for it in views if views[it] is view)) or is_needed:
                act_on = query.act_on if query.act_on in asked else None
                read = await view.look(replace(query, act_on=act_on, queries=asked), deadline)
                if view is self._whole:
                    read = await self._without_old(read, tree)
                seen = self._merged(seen, read, view)
        return seen

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        on, tree = getattr(event.gesture, "on", None), self._reader.last
        self._sender = self._owners.get(on.element.handle) if on else None
        if tree and tree.is_untold:
            self._sender = self._whole
        self._before, self._unchecked, self._missing = tree, set(self._missing), {}
        if self._sender is None:
            return await super().send(event, deadline)
        self._input.begin(event, await self._reader.read(deadline), by_picture=False)
        self._acted_at = self._clock.now()
        return await (await self._sender.surface()).send(event, deadline)

    async def scroll_to_find(self, query: ElementQuery, deadline: Deadline) -> None:
        tree = self._reader.last
        if tree and len(tree.top) <= 1 and tree.drawn_places:
            await (await self._whole.surface()).scroll_to_find(query, deadline)
        else:
            await super().scroll_to_find(query, deadline)

    async def list_tree(self, deadline: Deadline) -> Sequence[ListedElement]:
        listed, tree = await super().list_tree(deadline), self._reader.last
        if tree is None or not tree.drawn_places:
            return listed
        self._drawn.cut = tree.drawn_only
        view = self._whole if tree.is_untold else self._drawn
        drawn = await (await view.surface()).list_elements(deadline)
        return [*listed, *(replace(it, depth=0 if listed else None) for it in drawn)]

    def _view_for(
        self, query: ElementQuery, tree: ScreenTree, deadline: Deadline
    ) -> PixelView | None:
        target, now = query.target, self._clock.now()
        if owner := self._owners.get(query.handle or ""):
            return owner
        if tree.is_untold or target.image or target in self._beyond_tree:
            return self._whole
        if query.handle and query.use is not Purpose.OPTION:
            return None  # The tree had it, so it has gone.
        since = self._missing[query]
        has_rested = now - max(since, self._reader.changed_at) > _AT_REST
        is_late = has_rested or now - since > max(deadline.remaining, _AT_REST / 3)
        if target == Target():
            focus = tree.focused
            is_told = focus and (takes_text(focus) or "editable" not in focus.node.states)
            is_drawn = focus and focus.rect in tree.drawn_places
            return self._whole if is_late or is_drawn or (focus and not is_told) else None
        if is_late and not self._observer.has_seen(target):
            return self._whole
        doubt = self._observer.doubt(tree, query)
        needs_look = doubt == UNTOLD or query.use not in (Purpose.SEE, Purpose.COUNT)
        return self._drawn if tree.drawn_places and needs_look else None

    def _with_doubts(
        self, seen: Observation, views: dict[ElementQuery, PixelView | None], deadline: Deadline
    ) -> Observation:
        """That the tree never had a thing proves its absence only once the picture lacks it too."""
        found = dict(seen.found)
        for query in found:
            is_unknown = query in self._missing and not self._observer.has_seen(query.target)
            if is_unknown and query.use is Purpose.SEE and views[query] is not self._whole:
                if deadline.remaining < _AT_REST:
                    views[query] = self._whole
                else:
                    found[query] = Matches(incomplete_because="the picture has not been read yet")
        return replace(seen, found=found)

    async def _without_old(self, read: Observation, tree: ScreenTree) -> Observation:
        """What was drawn before the input too, and was not reported then, is not its effect."""
        new = [it for it in read.found if read.found[it].count and it.use is Purpose.SEE]
        doubted = [it for it in new if it in self._unchecked and it.target not in self._beyond_tree]
        old: set[ElementQuery] = set()
        if doubted and self._before and not self._before.is_untold:
            then = await self._whole.matches_in(self._before.capture, doubted)
            old = {it for it in doubted if then[it].count >= read.found[it].count}
        stale = Matches(incomplete_because="it was drawn before this action too")
        found = {it: stale if it in old else matches for it, matches in read.found.items()}
        self._beyond_tree |= {it.target for it in found if found[it].count and not tree.is_untold}
        return replace(read, found=found)

    def _merged(self, seen: Observation, read: Observation, view: PixelView) -> Observation:
        found, effects = dict(seen.found), seen.effects
        for query, matches in read.found.items():
            self._owners |= dict.fromkeys((it.handle for it in matches.elements), view)
            if query.handle in self._owners:
                found[query] = matches
            elif (told := found.get(query)) is not None:
                doubt = (
                    None
                    if told.incomplete_because == UNTOLD or query.target.image
                    else told.incomplete_because
                )
                found[query] = Matches(
                    told.elements + matches.elements,
                    told.count + matches.count,
                    matches.incomplete_because or (None if matches.count else doubt),
                )
        actionability = read.actionability or seen.actionability
        if read.actionability and read.actionability.overlay:
            controls = read.actionability.overlay.controls
            self._owners |= dict.fromkeys((it.element.handle for it in controls), view)
        if view is self._sender:
            effects = Effects(
                reactions=tuple(dict.fromkeys(effects.reactions + read.effects.reactions)),
                possible_reactions=tuple(
                    dict.fromkeys(effects.possible_reactions + read.effects.possible_reactions)
                ),
                confined=read.effects.confined and (effects.confined or view is self._whole),
            )
        return replace(seen, actionability=actionability, found=found, effects=effects)

    async def _untold_secrets(self, tree: ScreenTree, deadline: Deadline) -> list[Rect]:
        """A tree may leave words out and give no sign of that, so the picture itself is read."""
        places = await self._whole.secret_places(tree.capture)
        return places + self._drawn.secret_fields


def _may_add(query: ElementQuery, told: Matches) -> bool:
    return query.use is Purpose.COUNT and told.incomplete_because == UNTOLD
