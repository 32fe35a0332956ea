"""Why something that is not seen may still be there. `gone` then does not hold."""

from dataclasses import dataclass
from itertools import product

from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose
from surefoot.tools.pixels.fuzzy_text import fit, may_have_part, nearly_shows
from surefoot.tools.pixels.masking import scrubbed
from surefoot.tools.pixels.ocr_result import OcrResult
from surefoot.tools.pixels.overlays import Popup
from surefoot.tools.pixels.preflight import problems_with
from surefoot.tools.pixels.rect import Rect


@dataclass(frozen=True, slots=True)
class _SeenItem:
    """Where a query last matched, and how the screen stood then."""

    rect: Rect
    scrolls: int
    in_popup: bool
    windows: tuple[Rect, ...]


class SeenHistory:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._last: dict[ElementQuery, _SeenItem] = {}
        self._scrolls = 0

    def scrolled(self) -> None:
        self._scrolls += 1

    def note(self, query: ElementQuery, rect: Rect, ocr: OcrResult, popup: Popup | None) -> None:
        in_popup = popup is not None and popup.rect.holds(rect)
        self._last[query] = _SeenItem(rect, self._scrolls, in_popup, ocr.windows)

    def incomplete_because(
        self, query: ElementQuery, ocr: OcrResult, popup: Popup | None
    ) -> str | None:
        if problem := next(problems_with(query.target, pixels=True, desktop=False), None):
            return problem.rstrip(".")
        if ocr.partial:
            return "the screen has more text than is read in one look"
        for line, name in product(ocr.lines, query.target.names):
            if line.may_show_other_symbol(name) and fit(name, line.text):
                return "its symbol cannot be read from pixels, so leave that out of the name"
        if query.use not in (Purpose.SEE, Purpose.COUNT):
            return None
        part = query.target.contains
        for line in ocr.lines:
            if any(nearly_shows(line.text, name) for name in query.target.names) or (
                part and not query.target.fits_pattern(line.text) and may_have_part(line.text, part)
            ):
                return f'"{scrubbed(line.text, self._secrets)}" may be a misreading of it'
        if (was := self._last.get(query)) is None:
            return None
        if was.scrolls != self._scrolls:
            return "the screen has been scrolled since it showed"
        if any(was.rect.about(drawing, 3) for drawing in ocr.drawings):
            return "something that cannot be read is where it was"
        if popup and not was.in_popup and _hides(popup, was.rect, ocr):
            return "a popup lies where it was"
        return "a window lies where it was" if _under_a_new_window(was, ocr) else None


def _hides(popup: Popup, place: Rect, ocr: OcrResult) -> bool:
    """With its box, or with a backdrop so dark that no text can be read through it."""
    opaque = popup.modal and len(ocr.lines_in(popup.rect)) == len(ocr.lines)
    return opaque or popup.rect.overlaps(place)


def _under_a_new_window(was: _SeenItem, ocr: OcrResult) -> bool:
    """What was in a menu or a dialog has gone with it, whatever has taken its place."""
    holders = [window for window in was.windows if window.holds(was.rect)]
    if holders and holders[-1] not in ocr.windows:
        return False
    return any(w.overlaps(was.rect) for w in ocr.windows if w not in was.windows)
