"""What changed in the tree or the picture since an input, and whether the input gets the credit."""

from collections.abc import Hashable, Sequence

import numpy as np

from surefoot.core.observation import Effects, Reaction
from surefoot.tools.accessibility.finder import editor_of
from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.nodes import ENTRIES
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.animated import TIME, without_digits
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Capture

_TILE = 16
_NOISE = 8
_STRONG = 60
"""Hover and focus styling is fainter."""
_CARET = 2
_RING = 8
_SMALL = 60
_PASSING = frozenset({"focused", "active", "unread"})


def repainted_places(before: Capture, after: Capture, least: int = _NOISE) -> list[Rect]:
    """Runs of tiles that differ. A blinking caret is not one."""
    one, other, scale = before.image, after.image, after.scale
    if one.shape != other.shape:
        return [Rect.whole(other).scaled(1 / scale)]
    places, size = [], round(_TILE * scale)
    for top in range(0, len(one), size):
        old, new = one[top : top + size], other[top : top + size]
        if np.array_equal(old, new):
            continue
        differs = (np.maximum(old, new) - np.minimum(old, new)).max(axis=0).max(axis=1) > least
        columns = np.flatnonzero(differs)
        for run in np.split(columns, np.flatnonzero(np.diff(columns) > size) + 1):
            if len(run) > _CARET * scale:
                places.append(
                    Rect(int(run[0]), top, int(run[-1]) + 1, top + size).scaled(1 / scale)
                )
    return places


def changed_places(before: ScreenTree, after: ScreenTree) -> list[Rect]:
    return [item.rect for item in _changed_items(before, after)]


def _changed_items(before: ScreenTree, after: ScreenTree) -> list[Item]:
    """As each was, and as it is. No handle counts, since programs make objects anew."""
    old, new = _facts(before), _facts(after)
    return [old.get(fact) or new[fact] for fact in old.keys() ^ new.keys()]


def _facts(tree: ScreenTree) -> dict[Hashable, Item]:
    return {
        (it.role, it.node.name, it.text, it.value, it.node.states - _PASSING, it.rect): it
        for it in tree.items
        if (it.text or it.node.name or it.role != "generic") and it.role != "scrollbar"
        if not it.window.tooltip
    }


class TreeChanges:
    """Collects the effects of one input. What was seen once stays seen."""

    def __init__(
        self, before: ScreenTree, animated: Sequence[Rect], target: Item | None, *, by_picture: bool
    ) -> None:
        self._by_picture = by_picture
        self.before = self._latest = before
        self._animated = [place.grown(2 * _RING) for place in animated]
        self._target = target
        field = target and editor_of(target)
        self._field = field.rect.grown(_RING) if field else None
        self._reactions: dict[Reaction, None] = {}
        self._possible: dict[Reaction, None] = {}
        self._confined = True

    def effects(self, now: ScreenTree) -> Effects:
        if now is not self._latest:
            self._latest = now
            self._judge_tree(now)
            if self._by_picture and Reaction.SCREEN_CHANGED not in self._reactions:
                self._judge_picture(now)
        return Effects(
            reactions=tuple(self._reactions),
            possible_reactions=tuple(self._possible),
            confined=self._confined,
        )

    def _judge_tree(self, now: ScreenTree) -> None:
        before, changed = self.before, _changed_items(self.before, now)
        if before.windows != now.windows:
            self._note(now.screen)
        for item in changed:
            if self._is_clock(item, changed):
                self._animated.append(item.rect.grown(2 * _RING))
            else:
                self._note(item.rect)
        if self._was_selected(now):  # No clock does that, so it counts in a changing place too.
            self._reactions[Reaction.SCREEN_CHANGED] = None
        if self._field and now.focused and self._field.holds(now.focused.rect):
            self._reactions[Reaction.FIELD_FOCUSED] = None

    def _was_selected(self, now: ScreenTree) -> bool:
        target = self._target
        same = now.by_handle.get(target.node.handle) if target and target.role in ENTRIES else None
        gained = same.node.states - target.node.states if same and target else frozenset()
        return bool(gained & {"selected", "focused"})

    @staticmethod
    def _is_clock(item: Item, changed: list[Item]) -> bool:
        if item.role != "text" or not TIME.search(item.text):
            return False
        twins = (it for it in changed if it is not item and it.rect.overlaps(item.rect))
        return any(without_digits(it.text) == without_digits(item.text) for it in twins)

    def _judge_picture(self, now: ScreenTree) -> None:
        """For what no tree tells: a stroke on a canvas, a larger font."""
        trees = (self.before, now)
        styled = [it.rect for tree in trees for it in tree.capture.stack if it.tooltip]
        styled += [it.rect for tree in trees for it in tree.items if it.role == "scrollbar"]
        for item in (self._target, self.before.focused, now.focused):
            styled += _styled_parts(item.rect) if item else ()
        if repainted_places(self.before.capture, now.capture):
            self._possible[Reaction.STYLING] = None
        for place in repainted_places(self.before.capture, now.capture, _STRONG):
            if not any(part.grown(_TILE).holds(place) for part in styled):
                self._note(place)

    def _note(self, place: Rect) -> None:
        if any(animated.holds(place) for animated in self._animated):
            self._possible[Reaction.ANIMATED_REGION] = None
        else:
            self._reactions[Reaction.SCREEN_CHANGED] = None
            self._confined &= self._field is not None and self._field.holds(place)


def _styled_parts(rect: Rect) -> list[Rect]:
    """All of a control, but only the rim of an editor or a canvas."""
    if rect.height <= _SMALL:
        return [rect]
    left, top, right, bottom = rect
    level = [Rect(left, y, right, y) for y in (top, bottom)]
    return [*level, *(Rect(x, top, x, bottom) for x in (left, right))]
