"""What changed in the tree or the picture since an input, and whether the input gets the credit."""

from collections.abc import Hashable, Sequence

from surefoot.core.observation import Effects, Reaction
from surefoot.tools.accessibility.finder import editor_of
from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.nodes import ENTRIES
from surefoot.tools.accessibility.repaints import TILE, repainted_places
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.animated import TIME, without_digits
from surefoot.tools.pixels.rect import Rect

_STRONG = 60
"""Hover and focus styling is fainter."""
_RING = 8
_SMALL = 60
_PASSING = frozenset({"focused", "active", "unread"})


def changed_places(before: ScreenTree, after: ScreenTree) -> list[Rect]:
    return [item.rect for item in _changed_items(before, after)]


def has_moved(before: ScreenTree, after: ScreenTree) -> bool:
    """Something that both have is in another place, and may be on its way to yet another."""
    pairs = ((before.by_handle.get(handle), it) for handle, it in after.by_handle.items())
    return any(old and old.rect[:2] != new.rect[:2] for old, new in pairs if new.role != "text")


def is_large(rect: Rect) -> bool:
    """An editor or a canvas, whose hover and focus styling stays at its rim."""
    return rect.height > _SMALL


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
        self,
        before: ScreenTree,
        animated: Sequence[Rect],
        target: Item | None,
        *,
        by_picture: bool,
        fading: Sequence[Rect] = (),
    ) -> None:
        """`fading` are places whose picture changed just before the input, and may go on."""
        self._fading = fading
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
        styled = [*self._fading]
        styled += [it.rect for tree in trees for it in tree.capture.stack if it.tooltip]
        styled += [it.rect for tree in trees for it in tree.items if it.role == "scrollbar"]
        for item in (self._target, self.before.focused, now.focused):
            styled += _styled_parts(item.rect) if item else ()
        if repainted_places(self.before.capture, now.capture):
            self._possible[Reaction.STYLING] = None
        for place in repainted_places(self.before.capture, now.capture, _STRONG):
            if not any(part.grown(TILE).holds(place) for part in styled):
                self._note(place)

    def _note(self, place: Rect) -> None:
        if any(animated.holds(place) for animated in self._animated):
            self._possible[Reaction.ANIMATED_REGION] = None
        else:
            self._reactions[Reaction.SCREEN_CHANGED] = None
            self._confined &= self._field is not None and self._field.holds(place)


def _styled_parts(rect: Rect) -> list[Rect]:
    """All of a control, but only the rim of an editor or a canvas."""
    if not is_large(rect):
        return [rect]
    left, top, right, bottom = rect
    level = [Rect(left, y, right, y) for y in (top, bottom)]
    return [*level, *(Rect(x, top, x, bottom) for x in (left, right))]
