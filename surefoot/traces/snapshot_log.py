"""Writing `snapshots.jsonl`: the DOM at the moments that matter, each as changes to the last.

A step may look hundreds of times, so changes pile up in memory until a moment is kept.
"""

import base64
from collections.abc import Callable, Iterator
from typing import Any

from surefoot.core.clock import Clock
from surefoot.core.dom_snapshots import Nodes, ShownDocuments
from surefoot.traces.files import Journal
from surefoot.traces.layout import json_line

MOST_BYTES = 24_000_000
"""Of snapshots. Past it, a run has only its screenshots."""
_MOST_PILED = 50_000
_TEXT_STATES = ("value", "url", "css")


class SnapshotLog:
    """A `core.dom_snapshots.SnapshotStore`."""

    def __init__(self, journal: Journal, hide: Callable[[str], str], clock: Clock) -> None:
        self.hide = hide
        self._journal = journal
        self._clock = clock
        self._changes: dict[str, Nodes] = {}
        self._last_ids: dict[str, int] = {}
        """By document: no node with a higher id has been kept."""
        self._shown: tuple[float, ShownDocuments] | None = None
        self._searching = False
        self._unwritten: list[dict[str, Any]] = []
        self._resources: list[tuple[float, str, str, bytes]] = []
        self._bytes = 0

    def change(self, document: str, nodes: Nodes) -> None:
        if self._bytes < MOST_BYTES:
            piled = self._changes.setdefault(document, {})
            piled.update(nodes)
            if len(piled) > _MOST_PILED and len(piled) > 2 * len(nodes):
                self._changes[document] = self._in_use(document, piled)

    def show(self, shown: ShownDocuments) -> None:
        self._shown = self._clock.now(), shown

    def keep(self, *, sampled_at: float | None = None, before_search: bool = False) -> None:
        if self._shown is None or (before_search and self._searching):
            return
        (at, shown), self._shown = self._shown, None
        self._searching |= before_search
        if self._bytes >= MOST_BYTES:
            shown = ShownDocuments()
        changes = {}
        for document in (shown.top, *shown.frames.values()) if shown.top else ():
            if document and (nodes := self._in_use(document, self._changes.pop(document, {}))):
                changes[document] = nodes
                self._last_ids[document] = max(self._last_ids.get(document, 0), *map(int, nodes))
        fields = {
            "at": at,
            "top": shown.top,
            "frames": shown.frames,
            "partial": shown.partial,
            "sampledAt": sampled_at,
            "beforeSearch": before_search,
            "changes": changes,
        }
        self._unwritten.append({key: value for key, value in fields.items() if value})

    def add_resource(self, url: str, content_type: str, body: bytes) -> None:
        self._resources.append((self._clock.now(), url, content_type, body))

    def end_step(self) -> None:
        """Nothing is written sooner, since a step may learn what a field made of a secret."""
        self.keep()
        self._searching = False
        lines = list(map(self._snapshot_line, self._unwritten))
        self._bytes += sum(map(len, lines))
        lines += [self._resource_line(*resource) for resource in self._resources]
        self._unwritten, self._resources = [], []
        if lines:
            self._journal.append(b"".join(lines))

    def _in_use(self, document: str, nodes: Nodes) -> Nodes:
        """Without those that came and went between two moments."""
        last_id = self._last_ids.get(document, 0)
        found: Nodes = {}
        waiting = [key for key in nodes if int(key) <= last_id]
        while waiting:
            if (key := waiting.pop()) in nodes and key not in found:
                found[key] = node = nodes[key]
                waiting += () if isinstance(node, str) else map(str, node[2])
        return found

    def _snapshot_line(self, snapshot: dict[str, Any]) -> bytes:
        if changes := snapshot.get("changes"):
            # Nearly all text hides nothing, which one search of the whole shows.
            whole = "\n".join(texts := set(_texts(changes)))
            if self.hide(whole) != whole:
                snapshot["changes"] = _replaced(changes, {t: self.hide(t) for t in texts})
        return json_line({"snapshot": snapshot})

    def _resource_line(self, at: float, url: str, content_type: str, body: bytes) -> bytes:
        resource = {"at": at, "url": self.hide(url), "type": content_type}
        if content_type.endswith(("css", "xml")):
            resource["text"] = self.hide(body.decode("utf-8-sig", errors="replace"))
        else:
            resource["base64"] = base64.b64encode(body).decode()
        return json_line({"resource": resource})


def _texts(changes: dict[str, Nodes]) -> Iterator[str]:
    for nodes in changes.values():
        for node in nodes.values():
            if isinstance(node, str):
                yield node
            else:
                yield from node[1].values()
                for state in node[3:]:
                    yield from (state[key] for key in _TEXT_STATES if key in state)


def _replaced(changes: dict[str, Nodes], texts: dict[str, str]) -> dict[str, Nodes]:
    def replaced(node: Any) -> Any:
        if isinstance(node, str):
            return texts[node]
        tag, attributes, children, *states = node
        states = [{k: texts[v] if k in _TEXT_STATES else v for k, v in s.items()} for s in states]
        return [tag, {name: texts[value] for name, value in attributes.items()}, children, *states]

    return {
        document: {key: replaced(node) for key, node in nodes.items()}
        for document, nodes in changes.items()
    }
