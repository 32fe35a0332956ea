"""What a page offers, as steps to paste and as JSON."""

import dataclasses
import json
from typing import Any

from surefoot.agent.snapshot import SnapshotItem
from surefoot.core.actions import Step
from surefoot.core.targets import Purpose
from surefoot.core.text import excerpt
from surefoot.policies.selectors import action_on, use_of
from surefoot.runner.snapshot import Snapshot
from surefoot.scenarios.writer import step_data, target_data, to_yaml

_COMMENT_COLUMN = 52


def as_yaml(sight: Snapshot) -> str:
    """A list of steps. All else is in comments, so that the whole of it can be pasted."""
    lines = [f"# {excerpt(sight.title or '(no title)')}", f"# {excerpt(sight.url or '', 300)}"]
    if sight.status and sight.status >= 400:
        lines.append(f"# The page answered {sight.status}.")
    controls = [named for named in sight.offers if use_of(named.element) is not Purpose.SEE]
    texts = [named for named in sight.offers if use_of(named.element) is Purpose.SEE]
    lines += ["", "# Controls" if controls else "# No control shows.", *map(_line, controls)]
    if texts := [named for named in texts if named.target]:
        lines += ["", "# Text, to expect, wait for or click", *map(_line, texts)]
    return "\n".join(lines)


def as_json(sight: Snapshot) -> str:
    page = {"format": 1, "url": sight.url, "title": sight.title, "status": sight.status}
    return json.dumps({**page, "targets": [_entry(named) for named in sight.offers]}, indent=2)


def _step(named: SnapshotItem) -> dict[str, Any] | None:
    return step_data(Step(action_on(named.element, named.target))) if named.target else None


def _line(named: SnapshotItem) -> str:
    element, step = named.element, _step(named)
    if step is None:
        place = f"{element.box.center.x:.0f}, {element.box.center.y:.0f}"
        return f"# No name picks out {element} at {place}."
    state = {True: ", on", False: ", off", None: ""}[element.checked]
    return f"{to_yaml([step]).rstrip():<{_COMMENT_COLUMN}}  # {excerpt(element.role)}{state}"


def _entry(named: SnapshotItem) -> dict[str, Any]:
    """A field's value is left out: it may be a password."""
    return {
        "role": named.element.role,
        "name": named.element.name,
        "checked": named.element.checked,
        "box": dataclasses.asdict(named.element.box),
        "target": target_data(named.target) if named.target else None,
        "step": _step(named),
    }
