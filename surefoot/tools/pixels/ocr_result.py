"""Everything that was read from one picture of the screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

from surefoot.core.names import symbols_in
from surefoot.tools.pixels.rect import Image, Rect

if TYPE_CHECKING:  # The accessibility observer uses this module without OpenCV.
    from surefoot.tools.pixels.toggles import Mark


@dataclass(frozen=True, slots=True)
class TextLine:
    text: str
    rect: Rect
    panel: Rect | None
    """The smallest box that it lies in."""
    columns: tuple[float, ...]
    """Where the middle of each character is."""
    contrast: int
    """From 0 to 255. Placeholders, disabled controls and dimmed pages have little."""

    def part(self, start: int, end: int) -> Rect:
        """Where a slice of the text is."""
        half = self.rect.width / len(self.text) / 2
        left = self.rect.left if start == 0 else round(self.columns[start] - half)
        right = self.rect.right if end >= len(self.text) else round(self.columns[end - 1] + half)
        return Rect(left, self.rect.top, max(right, left + 1), self.rect.bottom)

    def may_show_other_symbol(self, name: str) -> bool:
        """Whether the name has a symbol that was not read, and the line an unread mark at an end.

        OCR reads "✓ Paid" and "✗ Paid" alike, as "Paid".
        """
        margin = max(self.columns[0] - self.rect.left, self.rect.right - self.columns[-1])
        return len(symbols_in(self.text)) < len(symbols_in(name)) and margin > self.rect.height


@dataclass(frozen=True, slots=True, eq=False)
class OcrResult:
    """Places are in CSS pixels, and lines are in reading order."""

    image: Image
    """One pixel for each CSS pixel."""
    lines: tuple[TextLine, ...]
    panels: tuple[Rect, ...]
    """Flat boxes, largest first: cards, dialogs, cells, fields and buttons."""
    marks: "tuple[Mark, ...]"
    arrows: tuple[Rect, ...]
    underlined: tuple[Rect, ...]
    drawings: tuple[Rect, ...]
    """Marks that did not read as text: icons, dots, or letters of an unknown script."""
    carets: tuple[Rect, ...]
    windows: tuple[Rect, ...] = ()
    """Dialogs and menus that the window system knows of, topmost last."""
    tooltips: tuple[Rect, ...] = ()
    partial: bool = False
    """It had more text than is read in one look."""

    def lines_in(self, rect: Rect) -> list[TextLine]:
        return [line for line in self.lines if rect.has(line.rect.center)]

    def text_in(self, rect: Rect) -> str:
        return " ".join(line.text for line in self.lines_in(rect))

    def panels_around(self, rect: Rect) -> list[Rect]:
        """Smallest first."""
        return [panel for panel in reversed(self.panels) if panel.grown(2).holds(rect)]


class _Placed(Protocol):
    @property
    def rect(self) -> Rect: ...


_Thing = TypeVar("_Thing", bound=_Placed)


def rows_of(things: Iterable[_Thing]) -> list[list[_Thing]]:
    """Each one joins the row before it if it is level with that row's first."""
    rows: list[list[_Thing]] = []
    for thing in things:
        if rows and rows[-1][0].rect.in_row_with(thing.rect):
            rows[-1].append(thing)
        else:
            rows.append([thing])
    return rows


def in_reading_order(things: Iterable[_Thing]) -> list[_Thing]:
    """By row, then from left to right."""
    rows = rows_of(sorted(things, key=lambda thing: thing.rect.center.y))
    return [thing for row in rows for thing in sorted(row, key=lambda thing: thing.rect.left)]
