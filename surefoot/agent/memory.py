"""The fields that earlier steps set on this screen, to be read again before a submit."""

from dataclasses import dataclass

from surefoot.agent.moves import Move
from surefoot.agent.watching import Watch
from surefoot.checks.fields import judge_setting, was_tidied
from surefoot.core.actions import Goto, Type, Upload
from surefoot.core.observation import Element, Matches, Observation
from surefoot.core.targets import Probe


@dataclass
class SetField:
    move: Move
    probe: Probe
    may_set_again: bool

    @property
    def is_text(self) -> bool:
        return isinstance(self.move.setting, Type)

    def element(self, seen: Observation) -> Element | None:
        return seen.found.get(self.probe, Matches()).only

    def wiped(self, seen: Observation) -> str | None:
        """What the field shows in place of what was set. One that has left the screen is fine."""
        element, setting = self.element(seen), self.move.setting
        if element is None or setting is None:
            return None
        if isinstance(setting, Type) and was_tidied(element.value or "", setting.text):
            return None
        finding = judge_setting(setting, element)
        return finding.seen if finding.holds is False else None


class FieldMemory:
    def __init__(self) -> None:
        self._fields: list[SetField] = []

    @property
    def probes(self) -> tuple[Probe, ...]:
        return tuple(field.probe for field in self._fields)

    def elements(self, seen: Observation) -> tuple[Element, ...]:
        return tuple(filter(None, (field.element(seen) for field in self._fields)))

    def was_typed_into(self, element: Element) -> bool:
        typed = (field.probe.handle for field in self._fields if field.is_text)
        return element.widget == "text" and element.handle in typed

    def first_wiped(self, seen: Observation) -> SetField | None:
        return next((field for field in self._fields if field.wiped(seen)), None)

    @property
    def choices(self) -> tuple[Probe, ...]:
        """Switches and lists, which a later choice can change on purpose, as a radio does."""
        return tuple(field.probe for field in self._fields if not field.is_text)

    def to_read_before(self, move: Move) -> tuple[Probe, ...]:
        return self.probes if move.may_submit else self.choices

    def update(self, watch: Watch) -> None:
        """Take in the end of a move. A submit or a reset clears fields on purpose."""
        move = watch.move
        if move.setting is None:
            if move.may_edit:
                self._fields = [field for field in self._fields if not field.is_text]
            may_clear = move.may_submit or isinstance(move.action, Goto)
            if may_clear and (watch.confirmed or watch.effects.reacted):
                self._fields.clear()
            return
        # Typing seldom changes a choice, so from a noisy observer it is likelier a misreading.
        if not (isinstance(move.setting, Type) and watch.miss.senses.noisy):
            self._fields = [
                field
                for field in self._fields
                if field.is_text or field.wiped(watch.before) or not field.wiped(watch.latest)
            ]
        if watch.field:
            self.remember(move, watch.field, wrote=bool(watch.effects.writes))

    def remember(self, move: Move, element: Element, *, wrote: bool) -> None:
        """Setting a switch again would repeat its write, so one that wrote is left alone."""
        assert move.field is not None
        assert move.setting is not None
        self._fields = [
            field
            for field in self._fields
            if field.probe.handle != element.handle and field.probe.target != move.field.target
        ]
        probe = Probe(move.field.target, move.field.use, element.handle)
        field = SetField(move, probe, may_set_again=move.step.repeatable is not False)
        # The text typed to filter a list is not the step's own setting.
        is_own = move.setting == move.step.action and not isinstance(move.setting, Upload)
        if is_own and judge_setting(move.setting, element).holds and (field.is_text or not wrote):
            self._fields.append(field)
