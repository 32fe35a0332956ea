"""Reading `snapshots.jsonl`. A run on pixels, or from the first release, has none."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from surefoot.core.geometry import Size
from surefoot.traces import layout
from surefoot.traces.store import SHAPE_ERRORS, damaged, entries

_DOCUMENT_ID = "0"


@dataclass(frozen=True, slots=True)
class StoredSnapshot:
    position: int
    at: float
    viewport: Size | None
    """None if the page could not be stored."""
    partial: bool
    scrolled: bool
    """Since the snapshot before it."""
    sampled_at: float | None
    before_search: bool
    line: dict[str, Any]


@dataclass(frozen=True, slots=True)
class StoredSnapshots:
    snapshots: list[StoredSnapshot] = field(default_factory=list)
    resources: list[dict[str, Any]] = field(default_factory=list)


def read_snapshots(folder: Path) -> StoredSnapshots:
    path, stored = folder / layout.SNAPSHOTS, StoredSnapshots()
    sizes: dict[str, Size] = {}
    scrolls: dict[tuple[str, str], object] = {}
    for number, entry in entries(path) if path.is_file() else ():
        try:
            if "resource" in entry:
                stored.resources.append(dict(entry["resource"]))
            elif line := entry.get("snapshot"):
                changes = line.get("changes", {})
                for document, nodes in changes.items():
                    if _DOCUMENT_ID in nodes:
                        sizes[document] = Size(*map(int, nodes[_DOCUMENT_ID][3]["size"]))
                snapshot = StoredSnapshot(
                    position=len(stored.snapshots),
                    at=float(line["at"]),
                    viewport=sizes.get(line.get("top")),
                    partial=bool(line.get("partial")),
                    scrolled=_note_scrolls(changes, scrolls),
                    sampled_at=float(line.get("sampledAt", 0)) or None,
                    before_search=bool(line.get("beforeSearch")),
                    line=line,
                )
                stored.snapshots.append(snapshot)
        except (*SHAPE_ERRORS, IndexError, OverflowError) as error:
            raise damaged(f"{path}:{number}", error) from None
    return stored


def _note_scrolls(changes: dict[str, Any], scrolls: dict[tuple[str, str], object]) -> bool:
    """True if any is new."""
    now = {
        (document, key): node[3]["scroll"]
        for document, nodes in changes.items()
        for key, node in nodes.items()
        if isinstance(node, list) and node[3:] and "scroll" in node[3]
    }
    moved = any(scrolls.get(key, [0, 0]) != position for key, position in now.items())
    scrolls.update(now)
    return moved
