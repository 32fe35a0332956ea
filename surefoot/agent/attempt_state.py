"""The check after an action: has its expected change shown, and if not, what is known?"""

from dataclasses import replace

from surefoot.agent.plan import PlannedInput, click_point
from surefoot.checks.conditions import describe_value, judge, not_one
from surefoot.checks.fields import judge_setting
from surefoot.checks.freshness import FreshChange
from surefoot.checks.values import keeps_text
from surefoot.core import actions
from surefoot.core.conditions import (
    Gone,
    Not,
    TextFits,
    ValueIs,
    describe_condition,
    leaves,
    queries_of,
)
from surefoot.core.evidence import CheckOutcome
from surefoot.core.inputs import Delivery, InputResult
from surefoot.core.observation import (
    Capabilities,
    ClickPoint,
    Effects,
    Element,
    Matches,
    Observation,
    Query,
)
from surefoot.policies.consensus import Consensus, clearly_off
from surefoot.policies.retry import RetryEvidence, RetryReason, retry_reason

_AFTER_PRESS = 0.25
"""A menu that opens on the press takes the click away, and needs a moment to show."""


def describe_expectation(planned: PlannedInput) -> str:
    if planned.step.expect:
        return describe_condition(planned.step.expect)
    if planned.step.expects_anything:
        return "the input reaches the target"
    match planned.setting or planned.action:
        case actions.Type(target, text):
            return f'{target or "the focused field"} holds "{text}"'
        case actions.Toggle(target, on):
            return f"{target} is {'on' if on else 'off'}"
        case actions.Select(target, option):
            return f'{target} has "{option}" chosen'
        case actions.Upload():
            return "the file is attached"
        case actions.Goto() | actions.Go():
            return "the page loads with a status under 400"
        case actions.Press():
            return "the key is delivered"
        case actions.Hover():
            return "the pointer reaches the target"
    if isinstance(planned.action, actions.RawAction):
        return "the input is delivered"
    return "the target gets the input and something reacts"


class AttemptState:
    """Takes the looks that follow one input, one at a time."""

    def __init__(
        self,
        planned: PlannedInput,
        capabilities: Capabilities,
        before: Observation,
        sent: InputResult,
        acted_at: float,
    ) -> None:
        self.planned = planned
        self.control: ClickPoint | None = click_point(before)
        self.before = self.latest = before
        self.sent = sent
        self.acted_at = acted_at
        self.outcome = CheckOutcome(False, "nothing was seen")
        self.effects = Effects()
        self.field: Element | None = None
        self.disturbed = False
        """Another input has been sent since, and what the surface now reports is its doing."""
        self.confirmed = False
        self._state = CheckOutcome(None, "")
        self._capabilities = capabilities
        self._change = FreshChange(planned.step.expect, before) if planned.step.expect else None
        self._consensus = Consensus(noisy=capabilities.noisy)
        self._elapsed = 0.0
        self._can_act_again = False
        self._off_target = self._unset = self._place_unsettled = self._state_unsettled = False

    @property
    def query(self) -> Query:
        queries = queries_of(self.planned.step.expect) + (
            (self.planned.field,) if self.planned.field else ()
        )
        in_doubt = self.sent.delivery in (Delivery.PRESSED, Delivery.UNKNOWN)
        query = Query(act_on=self.planned.act_on if in_doubt else None, queries=queries)
        if (expect := self.planned.step.expect) is None:
            return query
        was_absent = judge(expect, self.before).holds is False
        return replace(query, picks_tab="any" if was_absent else "new")

    def take(self, seen: Observation, now: float) -> None:
        if self.disturbed:
            seen = replace(seen, effects=self.effects)
        self.latest, self.effects = seen, seen.effects
        self._elapsed = now - self.acted_at
        # A menu that closed may leave its choice behind as text, which is not the target again.
        again, first = click_point(seen), self.control
        self._can_act_again = bool(again and first and again.element.role == first.element.role)
        if again and first and again.element.list_is_open and not first.element.list_is_open:
            self._can_act_again = False  # The press opened it, and another would close it.
        self._read_place(seen)
        self._state = state = self._read_state(seen)
        self.outcome = self._change.judge(seen) if self._change else self._by_default(state)
        astray = self.sent.delivery in (Delivery.STOPPED, Delivery.STRAYED)
        if self.evidence.wrote_elsewhere or (astray and not state.holds):
            self.outcome = CheckOutcome(False, self.sent.problem or "it did not reach the target")
        elif self.planned.step.expects_anything:
            reached = not (self.sent.problem or self.evidence.may_still_land)
            self.outcome = CheckOutcome(reached, self.sent.problem or "it was sent")
        elif self.outcome.holds and self.field and self._lost_text(self.field):
            self.outcome = CheckOutcome(False, describe_value(self.field))
        holds = bool(self.outcome.holds)
        self.confirmed = (self._consensus.on("change", holds) or self._one_look_will_do) and holds

    @property
    def done_but_for_expect(self) -> bool:
        """With no `expect`, it would have been confirmed."""
        astray = self.sent.delivery in (Delivery.STOPPED, Delivery.STRAYED)
        if self._change is None or astray or self.evidence.wrote_elsewhere:
            return False
        return bool(self._by_default(self._state).holds)

    def _lost_text(self, field: Element) -> bool:
        """An `expect` that holds does not excuse other text in the field, unless it names that."""
        typed, expect = self.planned.setting, self.planned.step.expect
        if (
            not (isinstance(typed, actions.Type) and expect and field.value)
            or self._capabilities.noisy
        ):
            return False
        names_value = any(isinstance(leaf, ValueIs | TextFits) for leaf in leaves(expect))
        return self._unset and not (names_value or keeps_text(field, typed.text))

    @property
    def _one_look_will_do(self) -> bool:
        """A noisy look can drop a label, or see a change on a screen that has not changed."""
        expect = self.planned.step.expect
        if expect is None:
            return self.planned.setting is None or not self.effects.quiet
        by_absence = isinstance(expect, Not) or any(isinstance(f, Gone) for f in leaves(expect))
        return not (by_absence or self.effects.quiet or self._off_target)

    @property
    def unsettled(self) -> bool:
        """The last look said something that no other has backed yet."""
        if self.confirmed:
            return False
        return bool(self.outcome.holds) or self._place_unsettled or self._state_unsettled

    @property
    def worth_waiting(self) -> bool:
        """With no `expect` to say when it is over, give what the input began time to end."""
        if self._change or self.planned.step.expects_anything:
            return False
        if self.planned.setting and self.field:
            return False
        unanswered = any(w.open and w.traced and not w.is_lookup for w in self.effects.writes)
        no_dialog_yet = self.planned.step.dialog is not None and not self.effects.dialogs
        return unanswered or no_dialog_yet or self.latest.loading

    @property
    def evidence(self) -> RetryEvidence:
        return RetryEvidence(
            delivery=self.sent.delivery,
            effects=self.effects,
            capabilities=self._capabilities,
            repeatable=self.planned.step.repeatable,
            seconds_since_input=self._elapsed,
            off_target=self._off_target,
            still_unset=self._unset,
        )

    @property
    def retry_reason(self) -> RetryReason | None:
        # A navigation that failed is the server's word, not a lost input.
        answered = (
            isinstance(self.planned.action, actions.Goto | actions.Go)
            and not self.planned.step.repeatable
        )
        return None if self.confirmed or answered else retry_reason(self.evidence)

    @property
    def listed(self) -> Element | None:
        """The custom list whose option was clicked, as it was before."""
        return (
            self.before.found.get(self.planned.in_list, Matches()).only
            if self.planned.in_list
            else None
        )

    @property
    def surely_missed(self) -> bool:
        """The input went nowhere, so there is no change to wait for."""
        match self.sent.delivery:
            case Delivery.STOPPED:
                return True
            case Delivery.PRESSED:
                ready = self._can_act_again and self._elapsed >= _AFTER_PRESS
                return ready and self.evidence.had_no_effect
        return self.sent.delivery is Delivery.UNKNOWN and self.evidence.never_reached

    def _read_place(self, seen: Observation) -> None:
        if self.control and seen.actionability and (target := seen.actionability.matches.only):
            backed = self._consensus.on_place("target", ClickPoint(target, target.box.center))
            off = clearly_off(self.control.point, target.box)
            self._off_target, self._place_unsettled = off and backed, off and not backed

    def _read_state(self, seen: Observation) -> CheckOutcome:
        planned = self.planned
        if planned.setting is None or planned.field is None:
            return CheckOutcome(None, "")
        matches = seen.found.get(planned.field, Matches())
        self.field = matches.only
        if self.field is None:
            if not (matches.count or matches.incomplete_because) and self._left_once_set:
                return self._refusal() or CheckOutcome(
                    True, f"{planned.field.target} was set, and left"
                )
            return not_one(planned.field.target, matches) or CheckOutcome(None, "")
        state = judge_setting(planned.setting, self.field)
        if state.holds is not None:
            backed = self._consensus.on("state", state.holds)
            self._unset, self._state_unsettled = backed and not state.holds, not backed
        return state

    @property
    def _left_once_set(self) -> bool:
        """A control may go, or take its page along, in answer to getting the whole input."""
        got_it = self.sent.delivery is Delivery.REACHED
        whole = not (self.sent.intercepted_by or self.sent.problem)
        return got_it and whole and self.effects.reacted and not self.effects.confined

    def _by_default(self, state: CheckOutcome) -> CheckOutcome:
        match self.planned.action:
            case actions.Goto() | actions.Go():
                status = self.sent.status
                loaded = self.sent.problem is None and (status is None or status < 400)
                return CheckOutcome(
                    loaded, self.sent.problem or f"the status is {status or 'fine'}"
                )
            case actions.Upload() if self.sent.problem:
                return CheckOutcome(False, self.sent.problem)
            case actions.Upload() if self.sent.delivery is Delivery.REACHED:
                # Many pages take the file and empty the field at once.
                return state if state.holds else self._reaction()
            case action if isinstance(action, actions.Press | actions.Hover | actions.RawAction):
                return self._refusal() or CheckOutcome(
                    not self.evidence.may_still_land, "it was sent"
                )
            case actions.Click() | actions.Drag():
                if self._press_chose(state):
                    return self._refusal() or state
                reaction = self._reaction()
                return state if reaction.holds and self.planned.setting else reaction
        return state

    def _press_chose(self, state: CheckOutcome) -> bool:
        """An option that is taken on the press, and then moves, would be let go by another."""
        if self.sent.delivery is not Delivery.PRESSED or not (state.holds and self.field):
            return False
        # A closed list reads the text that was typed to filter it as its choice.
        return self.effects.reacted and (self.field.list_is_open or self.field.widget != "text")

    def _reaction(self) -> CheckOutcome:
        if refusal := self._refusal():
            return refusal
        if self.sent.delivery is Delivery.PRESSED and (
            self._can_act_again or self._elapsed < _AFTER_PRESS
        ):
            return CheckOutcome(False, "the target was replaced or moved during the press")
        if self.evidence.may_still_land:
            return CheckOutcome(None, "it is not known whether the target got the input")
        effects = self.effects
        if effects.reacted:
            told = (*effects.reactions, *(f"{write} was sent" for write in effects.writes))
            return CheckOutcome(True, ", ".join(told[:3]) or "a dialog or download followed")
        return CheckOutcome(
            False, "nothing reacted" if effects.quiet else "no sure reaction was seen"
        )

    def _refusal(self) -> CheckOutcome | None:
        writes = [write for write in self.effects.writes if write.traced and not write.is_lookup]
        if writes and all(write.refused for write in writes):
            return CheckOutcome(False, f"{writes[-1]} got {writes[-1].status}")
        return None
