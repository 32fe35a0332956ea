"""The seam to a platform's accessibility API: a tree of plain values, with ARIA's roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol, TypeAlias

from surefoot.core.clock import Deadline
from surefoot.core.geometry import Point
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.screen import Screen

State: TypeAlias = Literal[
    "active",
    "checkable",
    "checked",
    "collapsed",
    "disabled",
    "editable",
    "expanded",
    "focused",
    "mixed",
    "modal",
    "multiline",
    "password",
    "scrolls",
    "selected",
    "unread",
]
"""A node is "unread" if it shows more than its children tell."""

FIELDS = frozenset({"textbox", "spinbutton", "combobox"})
TOGGLES = frozenset({"checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"})
MENU_ITEMS = frozenset({"menuitem", "menuitemcheckbox", "menuitemradio"})
ENTRIES = frozenset({"cell", "gridcell", "option", "listitem", "treeitem"})
TABLES = frozenset({"table", "grid", "tree", "listbox"})
CONTROLS = FIELDS | TOGGLES | MENU_ITEMS | {"button", "link", "tab", "slider"}


@dataclass(slots=True, eq=False)
class Node:
    handle: str
    """The same while the thing lives."""
    role: str
    """As in ARIA, or "text" for a label, or "generic"."""
    rect: Rect
    """On the screen, in CSS pixels, whether or not all of it is in view."""
    name: str = ""
    hint: str = ""
    """A tooltip or a placeholder."""
    text: str | None = None
    """What a field or a cell holds. Dots for a password; None if it is too long to read."""
    states: frozenset[State] = frozenset()
    labelled_by: tuple[str, ...] = ()
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class ScreenChange(NamedTuple):
    """Since the last reading."""

    repainted: Sequence[Rect]
    """Places that look different, other than by being covered or uncovered."""
    has_other_windows: bool


class DesktopScreen(Screen, Protocol):
    """A platform's pictures and input."""

    async def move_at_once(self, to: Point) -> None:
        """As `move`, with no pause after it."""

    async def wait_for_response(self, to_draw: float) -> None:
        """Until the programs have handled all input, and have drawn or had so many seconds to.

        Where that cannot be known, it is a short pause.
        """


class TreeReader(Protocol):
    """A platform's accessibility trees."""

    @property
    def events(self) -> int:
        """Rises whenever a program says that its tree has changed."""

    async def wait_for_event(self, seconds: float) -> None:
        """Return on the next event, or after that long."""

    async def has_moved(self, place: Rect, deadline: Deadline) -> bool:
        """Whether anything that the last reading had at this place is now said to be elsewhere."""

    async def read(
        self, deadline: Deadline, change: ScreenChange, *, afresh: bool
    ) -> Sequence[Node]:
        """The windows, with what shows in them. Of a long table or text, only what is in view.

        Unless `afresh`, what no event names and `change` leaves alone need not be read again. A
        program that does not answer by the deadline raises `SurfaceError`.
        """
