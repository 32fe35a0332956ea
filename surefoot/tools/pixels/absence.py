"""Why something that is not seen may still be there. With such a doubt, `gone` does not hold."""

from dataclasses import dataclass
from itertools import product

from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose
from surefoot.tools.pixels.fuzzy_text import fit, nearly_shows
from surefoot.tools.pixels.masking import scrubbed
from surefoot.tools.pixels.ocr_result import OcrResult
from surefoot.tools.pixels.overlays import Popup
from surefoot.tools.pixels.preflight import problems_with
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.unread import may_show_other_symbol


@dataclass(frozen=True, slots=True)
class _SeenItem:
    """Where a probe last matched, and how the screen stood then."""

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

    def note(self, probe: ElementQuery, rect: Rect, scene: OcrResult, popup: Popup | None) -> None:
        in_popup = popup is not None and popup.rect.holds(rect)
        self._last[probe] = _SeenItem(rect, self._scrolls, in_popup, scene.windows)

    def incomplete_because(
        self, probe: ElementQuery, scene: OcrResult, popup: Popup | None
    ) -> str | None:
        if problem := next(problems_with(probe.target, pixels=True, desktop=False), None):
            return problem.rstrip(".")
        if scene.partial:
            return "the screen has more text than is read in one look"
        for line, name in product(scene.lines, probe.target.names):
            if may_show_other_symbol(line, name) and fit(name, line.text):
                return "its symbol cannot be read from pixels, so leave that out of the name"
        if probe.use not in (Purpose.SEE, Purpose.COUNT):
            return None
        for line in scene.lines:
            if any(nearly_shows(line.text, name) for name in probe.target.names):
                return f'"{scrubbed(line.text, self._secrets)}" may be a misreading of it'
        if (was := self._last.get(probe)) is None:
            return None
        if was.scrolls != self._scrolls:
            return "the screen has been scrolled since it showed"
        if any(was.rect.about(drawing, 3) for drawing in scene.drawings):
            return "something that cannot be read is where it was"
        if popup and not was.in_popup and _hides(popup, was.rect, scene):
            return "a popup lies where it was"
        return "a window lies where it was" if _under_a_new_window(was, scene) else None


def _hides(popup: Popup, place: Rect, scene: OcrResult) -> bool:
    """With its box, or with a backdrop so dark that no text can be read through it."""
    opaque = popup.modal and len(scene.lines_in(popup.rect)) == len(scene.lines)
    return opaque or popup.rect.overlaps(place)


def _under_a_new_window(was: _SeenItem, scene: OcrResult) -> bool:
    """What was in a menu or a dialog has gone with it, whatever has taken its place."""
    holders = [window for window in was.windows if window.holds(was.rect)]
    if holders and holders[-1] not in scene.windows:
        return False
    return any(w.overlaps(was.rect) for w in scene.windows if w not in was.windows)
