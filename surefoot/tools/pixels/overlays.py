"""Popups: a box over a dimmed page, or a box that offers a way to close itself."""

import re
from dataclasses import dataclass

import cv2
import numpy as np

from surefoot.core.names import normalise
from surefoot.tools.pixels.foreground import strongest
from surefoot.tools.pixels.fuzzy_text import fit
from surefoot.tools.pixels.items import WORDS, ScreenItem, ScreenModel
from surefoot.tools.pixels.ocr_result import OcrResult
from surefoot.tools.pixels.rect import Rect

_DISMISS = re.compile(
    r"dismiss\b.*|not (?:right )?now|no,? thank.*|.*\blater|got it|(?:\w+ ){1,3}cookies"
    r"|(?:reject|decline|accept) all|(?:only )?(?:necessary|essential)(?: only)?"
)
"""Words that mark a box as a popup. The policy decides which of its controls may be used."""
_MAYBE_DISMISS = re.compile(r"close|skip|hide")
_PROMOTION = re.compile(
    r"cookie|newsletter|subscribe|sign up|what's new|\btip\b|\btour\b|\boffer", re.I
)
_CORNER = 64
_DIMMED = 0.8
_TINTED = 0.92
"""The backdrop of a plain <dialog> is so faint that it counts only around a known popup."""


@dataclass(frozen=True, slots=True)
class Popup:
    rect: Rect
    modal: bool
    """The page around it is dimmed, so nothing there can be clicked."""


def popup_on(page: ScreenModel, named: tuple[str, ...]) -> Popup | None:
    """`named` are the scenario's own words for closing a popup."""
    ocr = page.ocr
    screen = Rect.whole(ocr.image)
    boxes = [
        panel
        for panel in ocr.panels
        if panel.height >= 36 and panel.width >= 100 and panel.area < 0.75 * screen.area
    ]
    boxes = [box for box in boxes if len(ocr.lines_in(box)) >= 2]
    if dialog := _over_dimmed_page(page, boxes):
        return Popup(dialog, modal=True)
    smallest_first = (*ocr.windows[-1:], *reversed(boxes))
    box = next((box for box in smallest_first if _can_be_dismissed(page, box, named)), None)
    if box is None:
        return None
    return Popup(box, modal=box not in ocr.windows and _brightness_around(box, ocr) < _TINTED)


def topmost(ocr: OcrResult, popup: Popup | None) -> Rect | None:
    """The dialog or menu that input would go to, if one is open."""
    if popup and popup.modal:
        return popup.rect
    return ocr.windows[-1] if ocr.windows else None


def is_unasked(page: ScreenModel, popup: Popup, named: tuple[str, ...]) -> bool:
    """Its own words say that nobody asked for it. "Close" or a cross may be on any dialog."""
    words = _words_in(page, popup.rect)
    return _offers_way_out(words, named) or bool(_PROMOTION.search(page.ocr.text_in(popup.rect)))


def _words_in(page: ScreenModel, box: Rect) -> list[str]:
    held = (item.name for item in page.items if item.role in WORDS and box.holds(item.rect))
    return [normalise(name).rstrip(".!") for name in held if len(name) <= 30]


def _offers_way_out(words: list[str], named: tuple[str, ...]) -> bool:
    return any(map(_DISMISS.fullmatch, words)) or any(fit(n, w) for n in named for w in words)


def is_in_item(control: ScreenItem, page: ScreenModel, popup: Popup) -> bool:
    """Whether it stands in a row: beside words below the title, as a cross or as one of several."""
    held = [item for item in page.items if item.name and popup.rect.holds(item.rect)]
    texts = [item.rect for item in held if item.role != "button" and item is not control]
    beside = [rect for rect in texts if rect.top < control.rect.center.y < rect.bottom]
    if not beside:
        return False
    has_twin = sum(item.name == control.name for item in held) > 1
    is_below_title = any(rect.bottom <= control.rect.top for rect in texts)
    return has_twin or (len(control.name) == 1 and is_below_title)


def _can_be_dismissed(page: ScreenModel, box: Rect, named: tuple[str, ...]) -> bool:
    """A cross may remove an item, and "Close" a ticket. They count only on a box that floats."""
    held = [item for item in page.items if item.role in WORDS and box.holds(item.rect)]
    words = _words_in(page, box)
    if _offers_way_out(words, named):
        return True
    crosses = [item.rect for item in held if fit("x", item.name)]
    in_the_corner = len(crosses) == 1 and (
        max(box.right - crosses[0].left, crosses[0].bottom - box.top) <= _CORNER
    )
    if not (in_the_corner or any(map(_MAYBE_DISMISS.fullmatch, words))):
        return False
    return _floats(box, page.ocr) or bool(_PROMOTION.search(page.ocr.text_in(box)))


def _floats(box: Rect, ocr: OcrResult) -> bool:
    """It is a window, lies across another box, casts a deep shadow, or tints the page."""
    crosses = any(
        other.overlaps(box.grown(-4))
        and not (other.grown(4).holds(box) or box.grown(4).holds(other))
        for other in ocr.panels
    )
    x = int(box.center.x)
    below = Rect(x, box.bottom + 7, x + 1, box.bottom + 16).cut(ocr.image)[:, 0].sum(axis=1)
    steps = np.diff(below.astype(int))
    fades = len(steps) > 4 and (steps >= 0).all() and np.count_nonzero(steps) >= 5
    lit = _is_placed_like_a_dialog(box, ocr) and _brightness_around(box, ocr) < _TINTED
    return box in ocr.windows or crosses or bool(fades) or lit


def _is_placed_like_a_dialog(box: Rect, ocr: OcrResult) -> bool:
    """In the middle, or along a side as a sheet is."""
    screen = Rect.whole(ocr.image)
    return abs(box.center.x - screen.center.x) <= 16 or not screen.grown(-2).holds(box)


def _over_dimmed_page(page: ScreenModel, boxes: list[Rect]) -> Rect | None:
    """A backdrop lowers the brightest pixel of the page, and the contrast of all its text."""
    ocr = page.ocr
    for box in boxes[:12]:
        if any(other != box and other.holds(box) for other in boxes):
            continue
        box = _with_its_bars(box, ocr.panels)
        within = max(line.contrast for line in ocr.lines_in(box))
        around = [line.contrast for line in ocr.lines if not box.has(line.rect.center)]
        if around and max(around) > _DIMMED * within:
            continue
        darkened = _brightness_around(box, ocr) < _DIMMED
        # With nothing to be seen around it, it is as likely a card on a dark page.
        faded = len(around) > 2 and max(around) < 0.35 * within
        if around and (darkened or faded) and _is_placed_like_a_dialog(box, ocr):
            return box
    return None


def _brightness_around(box: Rect, ocr: OcrResult) -> float:
    """The brightest pixel outside the box, as a share of the brightest within."""
    brightness = strongest(ocr.image)
    outside = np.ones(brightness.shape, np.uint8)
    box.grown(6).cut(outside)[:] = 0
    return cv2.minMaxLoc(brightness, outside)[1] / max(int(box.cut(brightness).max()), 1)


def _with_its_bars(box: Rect, panels: tuple[Rect, ...]) -> Rect:
    """A dialog's title bar and row of buttons are often boxes of their own."""
    for _ in range(2):
        bars = [
            panel
            for panel in panels
            if abs(panel.left - box.left) <= 2
            and abs(panel.right - box.right) <= 2
            and panel.gap_y(box) <= 3
        ]
        box = Rect.around([box, *bars])
    return box
