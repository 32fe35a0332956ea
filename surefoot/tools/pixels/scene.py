"""Everything that was read from one picture of the screen."""

from dataclasses import dataclass

from surefoot.tools.pixels.marks import Mark
from surefoot.tools.pixels.rect import Image, Rect


@dataclass(frozen=True, slots=True)
class Line:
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


@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    """Places are in CSS pixels, and lines are in reading order."""

    image: Image
    """One pixel for each CSS pixel."""
    lines: tuple[Line, ...]
    panels: tuple[Rect, ...]
    """Flat boxes, largest first: cards, dialogs, cells, fields and buttons."""
    marks: tuple[Mark, ...]
    arrows: tuple[Rect, ...]
    underlined: tuple[Rect, ...]
    drawings: tuple[Rect, ...]
    """Ink that did not read as text: icons, dots, or letters of an unknown script."""
    carets: tuple[Rect, ...]
    windows: tuple[Rect, ...] = ()
    """Dialogs and menus that the window system knows of, topmost last."""
    tooltips: tuple[Rect, ...] = ()
    partial: bool = False
    """It had more text than is read in one look."""

    def lines_in(self, rect: Rect) -> list[Line]:
        return [line for line in self.lines if rect.has(line.rect.center)]

    def text_in(self, rect: Rect) -> str:
        return " ".join(line.text for line in self.lines_in(rect))

    def panels_around(self, rect: Rect) -> list[Rect]:
        """Smallest first."""
        return [panel for panel in reversed(self.panels) if panel.grown(2).holds(rect)]


def reading_order(rects: list[Rect]) -> list[int]:
    """The indices of the rectangles by row, then from left to right."""
    rows: list[list[int]] = []
    for index in sorted(range(len(rects)), key=lambda index: rects[index].center.y):
        if rows and rects[rows[-1][0]].in_row_with(rects[index]):
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lambda index: rects[index].left)]
