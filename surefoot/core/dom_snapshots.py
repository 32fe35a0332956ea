"""The DOM as each look saw it. Nodes have the form of `js/src/snapshots/format.ts`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeAlias

Nodes: TypeAlias = dict[str, Any]
"""By id: a text, or `[tag, attributes, ids of children, state]`."""
Coverage: TypeAlias = Literal["whole", "partial", "none"]
"""How much of the screen the nodes tell. A canvas makes it partial."""


@dataclass(frozen=True, slots=True)
class ShownDocuments:
    top: str | None = None
    """None if the page could not be stored."""
    frames: Mapping[str, str] = field(default_factory=dict)
    """The document in each frame element, by the element's handle."""
    partial: bool = False


class SnapshotStore(Protocol):
    """It removes secrets, and never raises."""

    def change(self, document: str, nodes: Nodes) -> None:
        """These nodes are new, or replace those with their ids."""

    def show(self, shown: ShownDocuments) -> None:
        """With the changes so far, this is the screen now."""

    def keep(self, *, sampled_at: float | None = None, before_search: bool = False) -> None:
        """Store what was last shown. `sampled_at` is the time of the rules' sample that saw it."""

    def add_resource(self, url: str, content_type: str, body: bytes) -> None:
        """A style sheet, a font or an image."""
