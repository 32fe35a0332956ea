"""What a screen shows, as a driver gets it."""

from dataclasses import dataclass

from surefoot.core.observation import Element
from surefoot.core.targets import Target


@dataclass(frozen=True, slots=True)
class SnapshotItem:
    element: Element
    target: Target | None
    """Seen to match this element alone. None if no target does."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    url: str | None
    title: str | None
    items: tuple[SnapshotItem, ...]
    """Controls, then headings and other text."""
    late_dialog: str | None = None
    """In words, a native dialog that came after the last step had ended. That step has failed."""
