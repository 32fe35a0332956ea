"""From a person's deeds to the steps that repeat them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from surefoot.core import actions
from surefoot.core.actions import DEFAULT_WITHIN, Step
from surefoot.core.recording import Aimed, RecordedAction
from surefoot.core.secrets import Secrets
from surefoot.policies.codegen.expectations import Changes, stores

_SETTINGS = (actions.Type, actions.Toggle, actions.Select, actions.Upload)
"""These read their own field back, which is a better check than any `expect`."""


def secrets_in(deeds: Sequence[RecordedAction]) -> Secrets:
    """Each is named after its field. The same text twice is one secret."""
    values: dict[str, str] = {}
    for deed in _without_drafts(deeds):
        if deed.secret_label is None or not isinstance(deed.action, actions.Type):
            continue
        if deed.action.text and deed.action.text not in values.values():
            words = re.findall(r"[A-Z]+", deed.secret_label.upper())[:3]
            stem = "_".join(words) if len("".join(words)) > 2 else "PASSWORD"
            names = (stem, *(f"{stem}_{number}" for number in range(2, len(values) + 2)))
            values[next(name for name in names if name not in values)] = deed.action.text
    return Secrets(values)


def meant(deeds: Sequence[RecordedAction], changes: Changes) -> list[RecordedAction]:
    """Without slips, second thoughts, and clicks that only put the caret in a field."""
    kept = []
    for deed, following in zip(deeds, (*deeds[1:], None), strict=False):
        if not _only_prepares(deed, following) and (not deed.needs_effect or _told(deed, changes)):
            kept.append(deed)
    return _without_drafts(kept)


def steps_of(
    deeds: Sequence[RecordedAction], changes: Changes, secrets: Secrets
) -> Iterator[tuple[Step, str | None]]:
    """Each step, and what the person should know about it."""
    for previous, deed in zip((None, *deeds), deeds, strict=False):
        moved_there = previous is None or previous.handle != deed.handle
        if deed.field_with_focus and moved_there:  # A key goes to whatever has the focus.
            yield Step(actions.Click(deed.field_with_focus)), None
        action = deed.action
        if isinstance(action, actions.Goto):
            action = actions.Goto(spelled_plainly(action.url, secrets))
        has_own_check = isinstance(action, (*_SETTINGS, actions.Goto, actions.Hover))
        change = None if has_own_check else changes.expected_of(deed)
        step = Step(action, change.condition if change else None, dialog=deed.dialog)
        if change and change.seconds > DEFAULT_WITHIN / 2:
            step = replace(step, within=math.ceil(2 * change.seconds))
        yield step, deed.doubt or _remark(action)


def _only_prepares(deed: RecordedAction, following: RecordedAction | None) -> bool:
    if following is None or not isinstance(deed.action, actions.Click) or stores(deed):
        return False
    if isinstance(following.action, actions.Upload):
        return deed.last_scene.lines == deed.before.lines  # It only opened the file chooser.
    return deed.handle == following.handle and isinstance(following.action, actions.Type)


def _told(deed: RecordedAction, changes: Changes) -> bool:
    """Whether something came of it. Tab moves the focus, which may show a hint and no more."""
    if stores(deed) or deed.dialog:
        return True
    is_tab = isinstance(deed.action, actions.Press) and deed.action.keys.endswith("Tab")
    return not is_tab and changes.expected_of(deed) is not None


def _without_drafts(deeds: Sequence[RecordedAction]) -> list[RecordedAction]:
    return [deed for at, deed in enumerate(deeds) if not _is_draft(deed, deeds[at + 1 :])]


def _is_draft(deed: RecordedAction, later: Sequence[RecordedAction]) -> bool:
    """Its field was set again before anything could use it."""
    if not isinstance(deed.action, actions.Type | actions.Select) or stores(deed):
        return False
    for other in later:
        if other.handle == deed.handle and type(other.action) is type(deed.action):
            return True
        # Half a password is no secret of its own, even if "show" was clicked on the way.
        harmless = isinstance(other.action, actions.Type) or deed.secret_label is not None
        if stores(other) or not harmless:
            return False
    return False


def spelled_plainly(url: str, secrets: Secrets) -> str:
    """With each encoded secret as its plain text, which the writer then puts by its name."""
    redacted = secrets.redact(url)
    for name, value in secrets.values.items():
        redacted = redacted.replace(f"[secret {name}]", value)
    return redacted


def _remark(action: Aimed | actions.Press | actions.Goto) -> str | None:
    if isinstance(action, actions.Upload):
        return "A browser tells only the file's name. Put it beside this file, or add its path."
    target = None if isinstance(action, actions.Goto | actions.Press) else action.target
    if target and (target.nth or target.at or ":nth-of-type" in (target.css or "")):
        return "Only its position tells this target from others. A label would be safer."
    return None
