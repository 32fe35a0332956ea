"""What to show for a moment of a run: the snapshot that its last look took, a picture, or both."""

import base64
import gzip
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypeAlias

from surefoot.core.results import Attempt, StepResult
from surefoot.traces.layout import Frame, json_line
from surefoot.traces.stored_snapshots import StoredSnapshot, StoredSnapshots
from surefoot.traces.viewer.frame_index import FrameIndex, FrameMatch

Shot: TypeAlias = dict[str, Any] | None
"""`Shot` in js/src/viewer/content.ts."""

_SAME_SAMPLE_SECONDS = 0.05


class Moments:
    def __init__(
        self, frames: Sequence[Frame], stored: StoredSnapshots, steps: Sequence[StepResult]
    ) -> None:
        self.files: set[str] = set()
        """Of the pictures that were given out."""
        self._frames = frames
        self._index = FrameIndex(frames, steps)
        self._stored = stored
        self._snapshots = stored.snapshots
        self._times = [snapshot.at for snapshot in stored.snapshots]

    def before(self, at: float) -> Shot:
        """An input or a catch."""
        return self._shot(self._seen(at), self._index.before(at))

    def after(self, attempt: Attempt) -> Shot:
        picture = self._index.after(attempt.ended_at, since=attempt.acted_at)
        return self._shot(self._seen(attempt.ended_at, since=attempt.acted_at), picture)

    def end_of(self, started_at: float, ended_at: float) -> Shot:
        """A step. Its duration is rounded, so its last look may seem to come after it."""
        seen = self._seen(ended_at + 0.0005, since=started_at)
        return self._shot(seen, self._index.after(ended_at))

    def before_search(self, started_at: float, ended_at: float) -> Shot:
        """None unless the step's search for its target left the page scrolled elsewhere."""
        first, last = (bisect_right(self._times, at) for at in (started_at, ended_at + 0.0005))
        during = self._snapshots[first:last]
        found = next((each for each in during if each.before_search and each.viewport), None)
        if found and any(later.scrolled for later in during if later.position > found.position):
            return self._shot(found, None)
        return None

    def rule_broken(self, at: float) -> Shot:
        def distance(snapshot: StoredSnapshot) -> float:
            return abs((snapshot.sampled_at or 0) - at) if snapshot.viewport else at

        sampled = min(self._snapshots, key=distance, default=None)
        is_exact = sampled is not None and distance(sampled) < _SAME_SAMPLE_SECONDS
        picture = self._index.nearest(at)
        return self._shot(sampled if is_exact else None if picture else self._seen(at), picture)

    def last(self) -> Shot:
        picture = FrameMatch(self._frames[-1]) if self._frames else None
        return self._shot(self._seen(math.inf), picture)

    def picture(self, frame: Frame) -> Shot:
        return self._shot(None, FrameMatch(frame))

    def packed_snapshots(self) -> str:
        if not self._snapshots:
            return ""
        lines = [snapshot.line for snapshot in self._snapshots]
        whole = json_line({"snapshots": lines, "resources": self._stored.resources})
        return base64.b64encode(gzip.compress(whole, compresslevel=1, mtime=0)).decode()

    def _seen(self, at: float, since: float = 0.0) -> StoredSnapshot | None:
        index = bisect_right(self._times, at)
        found = self._snapshots[index - 1] if index else None
        return found if found and found.viewport and found.at >= since else None

    def _shot(self, snapshot: StoredSnapshot | None, picture: FrameMatch | None) -> Shot:
        if snapshot and picture and not snapshot.partial:
            later = self._snapshots[snapshot.position + 1 :]
            changed_at = next((each.at for each in later if "changes" in each.line), math.inf)
            is_as_true = not picture.warning and snapshot.at <= picture.frame.at <= changed_at
            picture = picture if is_as_true else None
        shot: dict[str, Any] = {"file": None, "name": None, "warning": None, "snapshot": None}
        if picture:
            self.files.add(picture.frame.file)
            shot |= {**picture.frame.model_dump(), "warning": picture.warning}
        if snapshot and snapshot.viewport:
            shot |= {"snapshot": snapshot.position, "partial": snapshot.partial}
            shot |= {"at": snapshot.at, "viewport": asdict(snapshot.viewport)}
        return shot if picture or snapshot else None
