"""What a person did in a browser, and what followed each action."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from surefoot.core import actions
from surefoot.core.actions import Click, DialogAnswer, Goto, Press, Type
from surefoot.core.observation import Write
from surefoot.core.targets import Target

Aimed: TypeAlias = (
    Click | Type | actions.Hover | actions.Toggle | actions.Select | actions.Upload | actions.Drag
)
LineKind: TypeAlias = Literal["message", "heading", "control", "text", "restless"]

EFFECT_SECONDS = 2.0
"""What comes later than this after an action, or after its answer, is the page's own doing."""
_MOST_PAGE_TEXTS = 40


@dataclass(frozen=True, slots=True)
class PagePhrase:
    """A phrase that the page shows."""

    text: str
    kind: LineKind
    holder: str = ""
    """The element that shows it. One whose text keeps changing is a clock or a ticker."""
    floats: bool = False
    """It is in a dialog or a menu, which a reload closes."""


@dataclass(frozen=True, slots=True)
class PageText:
    url: str
    lines: tuple[PagePhrase, ...]
    at: float = 0.0


@dataclass(slots=True, kw_only=True)
class RecordedAction:
    """One action. What follows it is added until the next one begins."""

    action: Aimed | Press | Goto
    at: float
    before: PageText
    handle: str | None = None
    """Of the element that was acted on."""
    needs_effect: bool = False
    """It counts only if something came of it, as a click on the background does."""
    secret_label: str | None = None
    """The field's name, if what was typed there must not be written down."""
    earlier: str | bool | None = None
    """What the field held, or whether it was on, before the person first changed it."""
    in_filled_form: bool = False
    """Its form came with values in it, so it edits something and does not create it."""
    survives_reload: bool = True
    """False for a field that an input brought up, or that the page has emptied since."""
    field_with_focus: Target | None = None
    """For a key."""
    after: list[PageText] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    answered_at: float = 0.0
    """When the last of its writes or navigations was answered."""
    downloads: list[str] = field(default_factory=list)
    dialog: DialogAnswer | None = None
    uncertain_because: str | None = None
    """What the person should know about the step."""

    @property
    def busy_until(self) -> float:
        return max(self.at, self.answered_at)

    @property
    def last_text(self) -> PageText:
        return self.after[-1] if self.after else self.before


class Recording:
    """The actions so far. Keystrokes in one field add up to one action, as two clicks may."""

    def __init__(self) -> None:
        self.recorded_actions: list[RecordedAction] = []
        self.page_text = PageText("", ())
        self._own_doing: set[tuple[str, str]] = set()

    @property
    def last(self) -> RecordedAction | None:
        return self.recorded_actions[-1] if self.recorded_actions else None

    def add(self, recorded: RecordedAction) -> RecordedAction:
        """Gives the action that it became a part of."""
        last = self.last
        same_field = last is not None and last.handle == recorded.handle
        if (
            last
            and same_field
            and isinstance(last.action, Type)
            and isinstance(recorded.action, Type)
        ):
            last.action, last.at = replace(last.action, text=recorded.action.text), recorded.at
            if recorded.secret_label is not None:
                last.secret_label = recorded.secret_label
            return last
        waits = last is not None and any(w.open and not w.is_lookup for w in last.writes)
        if last and waits and recorded.needs_effect and isinstance(recorded.action, Click):
            return last  # An idle click must not take the credit for the answer that is on its way.
        self.recorded_actions.append(recorded)
        return recorded

    def make_double(self) -> None:
        match self.recorded_actions[-2:]:
            case [
                RecordedAction(action=Click() as click) as first,
                RecordedAction(action=Click()) as second,
            ] if first.handle == second.handle:
                first.action = replace(click, count=2)
                first.after += second.after
                first.writes += second.writes
                self.recorded_actions.pop()

    def take_back_enter(self) -> None:
        """The key only began a new line, which the field's text will hold."""
        if self.last and isinstance(self.last.action, Press):
            self.recorded_actions.pop()

    def note_emptied(self, handle: str) -> None:
        for recorded in self.recorded_actions:
            recorded.survives_reload &= recorded.handle != handle

    def see(self, page_text: PageText) -> None:
        self.page_text = page_text
        if last := self.last:
            del last.after[_MOST_PAGE_TEXTS:]
            last.after.append(page_text)

    def sender_of(self, method: str, url: str, now: float) -> RecordedAction | None:
        """The action that a request follows from. None for one that the page sends by itself."""
        kind, last = (method, re.sub(r"\d+", "", url)), self.last
        if last is None or now > last.busy_until + EFFECT_SECONDS:
            self._own_doing.add(kind)
        return None if kind in self._own_doing else last
