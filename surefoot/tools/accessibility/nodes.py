"""The seam to a platform's accessibility API: a tree of plain values, with ARIA's roles."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeAlias

from surefoot.core.clock import Deadline
from surefoot.tools.pixels.rect import Rect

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


class TreeReader(Protocol):
    """What a platform provides, beside a `Screen` for pictures and input."""

    @property
    def events(self) -> int:
        """Rises whenever a program says that its tree has changed."""

    async def wait_for_event(self, seconds: float) -> None:
        """Return on the next event, or after that long."""

    async def read(
        self, deadline: Deadline, repainted: Callable[[Rect], bool], *, same_windows: bool
    ) -> Sequence[Node]:
        """The windows, with what shows in them. Of a long table or text, only what is in view.

        `repainted` tells whether a place looks different since the last reading, and
        `same_windows` whether none has come, gone or moved. A program that does not answer by
        the deadline raises `SurfaceError`.
        """
