"""From a person's events to the steps that repeat them."""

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


def secrets_in(events: Sequence[RecordedAction]) -> Secrets:
    """Each is named after its field. The same text twice is one secret."""
    values: dict[str, str] = {}
    for event in _without_drafts(events):
        if event.secret_label is None or not isinstance(event.action, actions.Type):
            continue
        if event.action.text and event.action.text not in values.values():
            words = re.findall(r"[A-Z]+", event.secret_label.upper())[:3]
            stem = "_".join(words) if len("".join(words)) > 2 else "PASSWORD"
            names = (stem, *(f"{stem}_{number}" for number in range(2, len(values) + 2)))
            values[next(name for name in names if name not in values)] = event.action.text
    return Secrets(values)


def meant(events: Sequence[RecordedAction], changes: Changes) -> list[RecordedAction]:
    """Without slips, second thoughts, and clicks that only put the caret in a field."""
    kept = []
    for event, following in zip(events, (*events[1:], None), strict=False):
        if not _only_prepares(event, following) and (
            not event.needs_effect or _had_effect(event, changes)
        ):
            kept.append(event)
    return _without_drafts(kept)


def steps_of(
    events: Sequence[RecordedAction], changes: Changes, secrets: Secrets
) -> Iterator[tuple[Step, str | None]]:
    """Each step, and what the person should know about it."""
    for previous, event in zip((None, *events), events, strict=False):
        moved_there = previous is None or previous.handle != event.handle
        if event.field_with_focus and moved_there:  # A key goes to whatever has the focus.
            yield Step(actions.Click(event.field_with_focus)), None
        action = event.action
        if isinstance(action, actions.Goto):
            action = actions.Goto(spelled_plainly(action.url, secrets))
        has_own_check = isinstance(action, (*_SETTINGS, actions.Goto, actions.Hover))
        change = None if has_own_check else changes.expected_of(event)
        step = Step(action, change.condition if change else None, dialog=event.dialog)
        if change and change.seconds > DEFAULT_WITHIN / 2:
            step = replace(step, within=math.ceil(2 * change.seconds))
        yield step, event.uncertain_because or _remark(action)


def _only_prepares(event: RecordedAction, following: RecordedAction | None) -> bool:
    if following is None or not isinstance(event.action, actions.Click) or stores(event):
        return False
    if isinstance(following.action, actions.Upload):
        return event.last_text.lines == event.before.lines  # It only opened the file chooser.
    return event.handle == following.handle and isinstance(following.action, actions.Type)


def _had_effect(event: RecordedAction, changes: Changes) -> bool:
    """Whether something came of it. Tab moves the focus, which may show a hint and no more."""
    if stores(event) or event.dialog:
        return True
    is_tab = isinstance(event.action, actions.Press) and event.action.keys.endswith("Tab")
    return not is_tab and changes.expected_of(event) is not None


def _without_drafts(events: Sequence[RecordedAction]) -> list[RecordedAction]:
    return [event for at, event in enumerate(events) if not _is_draft(event, events[at + 1 :])]


def _is_draft(event: RecordedAction, later: Sequence[RecordedAction]) -> bool:
    """Its field was set again before anything could use it."""
    if not isinstance(event.action, actions.Type | actions.Select) or stores(event):
        return False
    for other in later:
        if other.handle == event.handle and type(other.action) is type(event.action):
            return True
        # Half a password is no secret of its own, even if "show" was clicked on the way.
        harmless = isinstance(other.action, actions.Type) or event.secret_label is not None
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
