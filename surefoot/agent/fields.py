"""The fields that earlier steps set on this screen, to be read again before a submit."""

from dataclasses import dataclass

from surefoot.agent.attempt_state import AttemptState
from surefoot.agent.plan import PlannedInput, already_set
from surefoot.checks.fields import Setting, is_reset, judge_setting
from surefoot.checks.values import keeps_text
from surefoot.core.actions import Go, Goto, Select, Type, Upload, describe_action
from surefoot.core.evidence import CheckOutcome
from surefoot.core.observation import (
    Capabilities,
    Effects,
    Element,
    Matches,
    Observation,
    Reaction,
)
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.policies.refill import ChangedBy, FieldChange

_LONGEST_ECHO = 100


@dataclass
class FilledField:
    planned: PlannedInput
    setting: Setting
    wanted: ElementQuery
    first: Element
    """As it was before the step."""
    number: int
    """The surface's number for the input that set it."""
    may_set_again: bool
    is_last_input: bool = True
    stored: bool = False
    changed_content: bool = False

    @property
    def is_text(self) -> bool:
        return isinstance(self.setting, Type)

    @property
    def echo(self) -> ElementQuery | None:
        """Finds the field's text elsewhere on the screen, as in a chip."""
        match self.setting:
            case Type(_, text) | Select(_, text) if self.first.widget != "password":
                if text.strip(" ,;") and len(text) <= _LONGEST_ECHO:
                    return ElementQuery(Target.named(text.strip(" ,;")), Purpose.SEE)
        return None

    def element(self, seen: Observation) -> Element | None:
        return seen.found.get(self.wanted, Matches()).only

    def changed(self, seen: Observation) -> str | None:
        """What the field shows in place of what was set. One that has left the screen is fine."""
        element = self.element(seen)
        outcome = judge_setting(self.setting, element) if element else None
        return outcome.seen if outcome and outcome.holds is False else None

    def change_to(self, element: Element, echoes: Matches) -> FieldChange:
        if element.changed_by is None:
            by = ChangedBy.UNKNOWN
        elif element.changed_by > self.number:
            by = ChangedBy.LATER_INPUT
        elif element.changed_by == self.number > 0:
            by = ChangedBy.OWN_INPUT
        else:
            by = ChangedBy.PAGE
        others = [echo for echo in echoes.elements if not element.box.contains(echo.box.center)]
        return FieldChange(
            by,
            is_reset(element, self.first),
            isinstance(self.setting, Type) and keeps_text(element, self.setting.text),
            self.is_last_input,
            self.stored,
            self.changed_content,
            shows_elsewhere=bool(others),
            was_moved=any(echo.changed_by == self.number for echo in others),
        )


class FilledFields:
    def __init__(self, capabilities: Capabilities) -> None:
        self._capabilities = capabilities
        self._fields: list[FilledField] = []
        self._last_number = 0
        self._typed: dict[str, tuple[Type, str | None]] = {}
        """By handle, the last step that typed into a field, and what the field then held."""

    @property
    def queries(self) -> tuple[ElementQuery, ...]:
        return tuple(field.wanted for field in self._fields)

    @property
    def watched(self) -> tuple[ElementQuery, ...]:
        """Those read around every input, since the surface cannot tell what changed them."""
        knows_why = self._capabilities.all_effects
        return tuple(f.wanted for f in self._fields if not (knows_why and f.is_text))

    def to_read_before(self, planned: PlannedInput) -> tuple[ElementQuery, ...]:
        return self.queries if planned.may_submit else self.watched

    def elements(self, seen: Observation) -> tuple[Element, ...]:
        return tuple(filter(None, (field.element(seen) for field in self._fields)))

    def skip_if_set(self, planned: PlannedInput, seen: Observation) -> CheckOutcome | None:
        """If the field already holds what the input would set, remember it and say so."""
        element = seen.actionability.matches.only if seen.actionability else None
        if element is None or not (state := already_set(planned, seen)).holds:
            return None
        typed = (field.wanted.handle for field in self._fields if field.is_text)
        if (
            isinstance(planned.action, Select)
            and element.widget == "text"
            and element.handle in typed
        ):
            return None  # Text that an earlier step typed into a list only filters it.
        self._remember(planned, element, element)
        return state

    def forget_all(self) -> None:
        """Another page may have fields of the same names."""
        self._fields.clear()

    def first_changed(self, seen: Observation) -> FilledField | None:
        return next((field for field in self._fields if field.changed(seen)), None)

    def accept(self, field: FilledField, seen: Observation) -> str:
        """Take what the field holds now as the page's answer. Gives a note for the trace."""
        self._fields.remove(field)
        step = describe_action(field.setting)
        return f"the page changed what an earlier step set ({step}): {field.changed(seen)}"

    def note_effects(self, effects: Effects) -> None:
        """A field's write may come late, or when it loses the focus to the next input."""
        unexplained = any(not (write.traced or write.is_lookup) for write in effects.writes)
        for field in self._fields:
            field.stored |= unexplained
            if field.is_last_input:
                field.stored |= bool(effects.writes) or Reaction.STORAGE in effects.reactions
                field.changed_content |= effects.content_changed

    def update(self, attempt: AttemptState) -> list[str]:
        """Take in the end of a move, and give notes on the fields that it changed."""
        planned = attempt.planned
        self._last_number = attempt.sent.number
        if planned.setting is None and planned.may_edit:
            self._fields = [field for field in self._fields if not field.is_text]
        may_clear = planned.may_submit or isinstance(planned.action, Goto | Go)
        if may_clear and (attempt.confirmed or attempt.effects.reacted):
            self._fields.clear()  # A submit or a reset clears fields on purpose.
        if attempt.field:
            self._forget(planned, attempt.field)
        answered = [field for field in self._fields if self._was_changed_by(attempt, field)]
        notes = [self.accept(field, attempt.latest) for field in answered]
        notes += self._note_typing(attempt)
        for field in self._fields:
            field.is_last_input = False
        if attempt.field:
            first = (
                attempt.control.element
                if attempt.control and not planned.in_list
                else attempt.listed
            )
            self._remember(planned, attempt.field, first or attempt.field)
        self.note_effects(attempt.effects)
        return notes

    def _note_typing(self, attempt: AttemptState) -> list[str]:
        """Two targets that lead to one field are seldom meant to."""
        action, control = attempt.planned.step.action, attempt.control
        if not (isinstance(action, Type) and control and attempt.field):
            return []
        earlier, held = self._typed.get(control.element.handle, (action, None))
        self._typed[attempt.field.handle] = action, attempt.field.value
        if earlier.target == action.target or not held or control.element.value != held:
            return []
        return [f"this replaced the text of an earlier step ({describe_action(earlier)})"]

    def _was_changed_by(self, attempt: AttemptState, field: FilledField) -> bool:
        element = field.element(attempt.latest)
        if not element or field.changed(attempt.before) or not field.changed(attempt.latest):
            return False
        # No event tells a radio button that its neighbour has taken its place.
        if element.changed_by not in (None, field.number):
            return (element.changed_by or 0) > field.number
        # Typing seldom changes a choice, so from a noisy observer it is likelier a misreading.
        is_typing = isinstance(attempt.planned.setting, Type)
        return not self._capabilities.noisy or field.is_text or not is_typing

    def _remember(self, planned: PlannedInput, element: Element, first: Element) -> None:
        assert planned.field is not None
        assert planned.setting is not None
        self._forget(planned, element)
        # The text typed to filter a list is not the step's own setting.
        is_own = planned.setting == planned.step.action and not isinstance(planned.setting, Upload)
        if (
            is_own
            and not planned.step.expects_anything
            and judge_setting(planned.setting, element).holds
        ):
            wanted = ElementQuery(planned.field.target, planned.field.use, element.handle)
            again = planned.step.repeatable is not False
            self._fields.append(
                FilledField(planned, planned.setting, wanted, first, self._last_number, again)
            )

    def _forget(self, planned: PlannedInput, element: Element) -> None:
        assert planned.field is not None
        self._fields = [
            field
            for field in self._fields
            if field.wanted.handle != element.handle and field.wanted.target != planned.field.target
        ]
