"""What changed on the screen since an input, and whether the input can be given the credit."""

from collections.abc import Sequence

import cv2
import numpy as np

from surefoot.core.observation import Effects, Reaction
from surefoot.tools.pixels.animated import TIME, without_digits
from surefoot.tools.pixels.foreground import apart, background, blobs, strongest
from surefoot.tools.pixels.ocr_result import OcrResult
from surefoot.tools.pixels.rect import Image, Rect

_NOISE = 8
_JOIN = 6
_RING = 8
_RECOLOURED = 70


def differences(before: Image, after: Image) -> list[Rect]:
    """The patches that differ. A blinking caret is not one."""
    if before.shape != after.shape:
        return [Rect.whole(after)]
    mask = _changed(before, after)
    if not mask.any():
        return []
    spread = cv2.dilate(mask, np.ones((2 * _JOIN + 1, 2 * _JOIN + 1), np.uint8))
    patches = (
        Rect.sized(*cv2.boundingRect(rough.cut(mask))).moved(rough.left, rough.top)
        for rough in blobs(spread)
    )
    return [patch for patch in patches if not (patch.width <= 2 and patch.height <= 48)]


def _changed(before: Image, after: Image) -> Image:
    mask: Image = (strongest(cv2.absdiff(before, after)) > _NOISE).view(np.uint8)
    return mask


class ChangeTracker:
    """Collects the effects of one input. What was seen once stays seen."""

    def __init__(
        self, before: OcrResult, animated: Sequence[Rect], target: Rect | None, *, is_field: bool
    ) -> None:
        self.before = before
        self._animated = animated
        self._target = target
        self._is_field = is_field
        self._latest = before
        self._reactions: dict[Reaction, None] = {}
        self._possible_reactions: dict[Reaction, None] = {}
        self._confined = True

    def effects(self, now: OcrResult) -> Effects:
        if now is not self._latest:
            self._latest = now
            for patch in differences(self.before.image, now.image):
                self._judge(patch, now)
            if self._is_field and self._target and any(map(self._target.holds, now.carets)):
                self._reactions[Reaction.FIELD_FOCUSED] = None
        return Effects(
            reactions=tuple(self._reactions),
            possible_reactions=tuple(self._possible_reactions),
            confined=self._confined,
        )

    def _judge(self, patch: Rect, now: OcrResult) -> None:
        was, shown = (_content(ocr, patch) for ocr in (self.before, now))
        on_target = self._target is not None and patch.overlaps(self._target.grown(_RING))
        ticking = was != shown and without_digits(was) == without_digits(shown)
        animated = any(place.grown(2 * _RING).holds(patch) for place in self._animated)
        if any(tip.grown(_RING).holds(patch) for tip in (*now.tooltips, *self.before.tooltips)):
            self._possible_reactions[Reaction.TOOLTIP] = None
        elif animated or (ticking and TIME.search(shown)):
            # A target that moved must never look quiet, or its click would count as a miss.
            if on_target or (was != shown and not ticking):
                self._possible_reactions[Reaction.ANIMATED_REGION] = None
        elif was != shown or not self._only_styling(patch, now, on_target=on_target):
            self._reactions[Reaction.SCREEN_CHANGED] = None
            field = self._target.grown(2 * _RING) if self._target and self._is_field else None
            self._confined &= field is not None and field.holds(patch)
        elif on_target and self._is_field:
            self._reactions[Reaction.FIELD_FOCUSED] = None
        else:
            self._possible_reactions[Reaction.STYLING] = None

    def _only_styling(self, patch: Rect, now: OcrResult, *, on_target: bool) -> bool:
        if self.before.image.shape != now.image.shape:
            return False
        before, after = patch.cut(self.before.image), patch.cut(now.image)
        if min(patch.width, patch.height) > 2 * _RING:
            core = Rect.whole(before).grown(-_RING + 2)
            if not _changed(core.cut(before), core.cut(after)).any():
                return True  # A ring, around this control or the one that had the focus.
        if on_target and self._target and self._target.grown(2 * _RING).holds(patch):
            face = self._target.grown(-3 if min(self._target.width, self._target.height) > 8 else 0)
            colours = (background(face.cut(ocr.image)) for ocr in (self.before, now))
            return _is_labelled(now, face) and apart(*colours) < _RECOLOURED
        return int(cv2.absdiff(before, after).max()) < _RECOLOURED / 2


def _is_labelled(ocr: OcrResult, rect: Rect) -> bool:
    """On a bare canvas there is no hover styling, and any new stroke is an effect."""
    return bool(ocr.lines_in(rect)) or rect.grown(3) in ocr.panels


def _content(ocr: OcrResult, patch: Rect) -> str:
    """The words and states that the patch touches."""
    texts = [line.text for line in ocr.lines if line.rect.overlaps(patch)]
    states = [f"[{mark.on}]" for mark in ocr.marks if mark.rect.overlaps(patch)]
    return " ".join(texts + states)
