"""Proposing a state check for a recording: something that was false before the person began."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from surefoot.checks.state.page import PageCheck
from surefoot.checks.state.reload import ReloadCheck
from surefoot.core import actions, conditions
from surefoot.core.conditions import Condition
from surefoot.core.recording import PageText, RecordedAction
from surefoot.core.targets import Target
from surefoot.policies.codegen.expectations import Changes, has_id, shows, steady_words, stores

_MOST_PARTS = 6
_TRANSIENT = ("message", "restless")


def propose(events: Sequence[RecordedAction], changes: Changes) -> ReloadCheck | PageCheck | None:
    """None if nothing was seen to change. A check that could not fail is never proposed."""
    if not events:
        return None
    end = events[-1].last_text
    writers = [at for at, event in enumerate(events) if stores(event)]
    # With no write, the app may keep its state in the browser, where a reload finds it too.
    # But if the address changed, it holds the values itself, as a search's does.
    in_place = [len(events) - 1] if end.url == events[-1].before.url else []
    for at in reversed(writers or in_place):
        if check := _of_fields(_fields_sent_by(events[: at + 1]), end):
            return check
        if writers and (check := _of_lasting_change(events[: at + 1], end, changes)):
            return check
    shown = (p for d in reversed(events) for p in changes.appeared(d) if shows(end, p.words))
    new = next((phrase for phrase in shown if not shows(events[0].before, phrase.words)), None)
    return PageCheck(condition=conditions.Visible(Target.named(new.words))) if new else None


def demanding_change(
    check: ReloadCheck | PageCheck, events: Sequence[RecordedAction], first_url: str
) -> ReloadCheck | PageCheck:
    """With `must_change`, if a run can read the same page before it begins."""
    end = events[-1].last_text.url
    if isinstance(check, PageCheck) or check.url is not None or end == first_url:
        return replace(check, must_change=True)
    arrival = next((event for event in events if event.last_text.url == end), events[-1])
    if arrival.before.url != end and stores(arrival) and has_id(end):
        return check  # The task made that page, and will make another next time.
    return replace(check, url=end, must_change=True)


def _fields_sent_by(events: Sequence[RecordedAction]) -> list[RecordedAction]:
    """The last setting of each field on the last event's page, if it differs from the first."""
    latest: dict[object, RecordedAction] = {}
    for event in reversed(events):
        if event.before.url != events[-1].before.url:
            break
        if event.secret_label is not None and not event.in_filled_form:
            break  # A sign-in, whose fields are not what the task stores.
        if isinstance(event.action, actions.Type | actions.Toggle | actions.Select):
            latest.setdefault(event.handle, event)
    return [
        event
        for event in reversed(latest.values())
        if _value(event) != event.earlier and event.secret_label is None
    ]


def _value(event: RecordedAction) -> str | bool | None:
    match event.action:
        case actions.Type(_, value) | actions.Select(_, value) | actions.Toggle(_, value):
            return value
    return None


def _of_fields(fields: Sequence[RecordedAction], end: PageText) -> ReloadCheck | None:
    """A form that edits shows its values again. What any other made shows somewhere else."""
    made = [
        conditions.Visible(Target.named(text))
        for event in fields
        if isinstance(event.action, actions.Type)
        if not (event.in_filled_form and event.survives_reload)
        if (text := event.action.text.strip()) and not shows(event.before, text)
        if shows(_lasting_text(end), text)
    ]
    if made:
        return ReloadCheck(condition=_all(made))
    if not (fields := [event for event in fields if event.survives_reload]):
        return None
    url = fields[0].before.url
    return ReloadCheck(condition=_all(list(_held(fields))), url=None if url == end.url else url)


def _held(fields: Sequence[RecordedAction]) -> Iterator[Condition]:
    for event in fields:
        match event.action:
            case actions.Toggle(target, on):
                yield conditions.Checked(target, on)
            case actions.Type(Target() as target, text) | actions.Select(target, text):
                yield conditions.ValueIs(target, text)


def _of_lasting_change(
    events: Sequence[RecordedAction], end: PageText, changes: Changes
) -> ReloadCheck | None:
    """How the page after the last event differs from that same page as it was seen earlier.

    A page that was not seen before may always have looked so, and a menu is gone from any reload.
    """
    after = _lasting_text(events[-1].last_text)
    earlier = [event.before for event in events if event.before.url == after.url]
    if not earlier:
        return None
    url, since = (
        None if after.url == end.url else after.url,
        replace(events[-1], before=earlier[-1]),
    )
    for came in changes.appeared(since):
        if shows(after, came.words) and not any(shows(page, came.words) for page in earlier):
            return ReloadCheck(condition=conditions.Visible(Target.named(came.words)), url=url)
    at_first = _lasting_text(earlier[0])
    went = next((it for it in changes.vanished(since) if shows(at_first, it.words)), None)
    # Everything is gone from an error page, so something that stayed must show as well.
    stayed = next(filter(None, (steady_words(line.text) for line in after.lines)), None)
    if went and stayed and not changes.tells_secret(stayed):
        parts = conditions.Gone(Target.named(went.words)), conditions.Visible(Target.named(stayed))
        return ReloadCheck(condition=conditions.AllOf(parts), url=url)
    return None


def _lasting_text(page: PageText) -> PageText:
    lasting = (line for line in page.lines if not (line.kind in _TRANSIENT or line.floats))
    return replace(page, lines=tuple(lasting))


def _all(parts: Sequence[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else conditions.AllOf(tuple(parts[:_MOST_PARTS]))
