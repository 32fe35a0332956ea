"""The one loop: look, act, check; on a miss look again, and retry once if the policy allows."""

from dataclasses import replace

from surefoot.agent.actionability import ActionabilityCheck, shows_already
from surefoot.agent.attempt_state import AttemptState, describe_expectation
from surefoot.agent.check import attempt
from surefoot.agent.failures import explain_miss
from surefoot.agent.fields import FilledField, FilledFields
from surefoot.agent.guards import Guard
from surefoot.agent.look import TargetPoller, control_in
from surefoot.agent.passive import perform_passive, wait_until
from surefoot.agent.plan import PlannedInput, plan_input
from surefoot.agent.retrying import at_most_twice
from surefoot.agent.step_log import StepContext, StepError, StepLog
from surefoot.core import actions
from surefoot.core.actions import Step, describe_action
from surefoot.core.conditions import probes_of
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import Effects, Element, Matches, Observation, Query
from surefoot.core.results import Catch, Status, StepResult
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.policies.refill import FieldAction, action_for


class Executor:
    """Guards every action of every driver."""

    def __init__(self, context: StepContext) -> None:
        self.context = context
        self.variables: dict[str, str] = {}
        """What `read` steps have stored."""
        self.last_effects = Effects()
        """What the last input of the last step was seen to cause."""
        self.guards: list[Guard] = []
        self._fields = FilledFields(context.surface.capabilities)
        self._running: StepLog | None = None

    async def perform(self, step: Step, number: int, upcoming: Step | None = None) -> StepResult:
        """Carry out one step. A step that goes wrong is a result, not an exception."""
        now = self.context.clock.now
        self._running = log = StepLog(step, number, now())
        self.last_effects = Effects()
        action = describe_action(step.action)
        with self.context.recorder.span(
            "step", {"surefoot.step": number, "surefoot.action": action}
        ) as span:
            try:
                result = log.result(await self._carry_out(step, log, upcoming), now())
            except StepError as stop:
                await self.context.take_picture()
                result = log.stopped(stop, now())
            except SurfaceError as error:
                result = log.broken_off("surface_lost", str(error), now())
            result = self._with_held_back(result)
            span.set({"surefoot.status": result.status, "surefoot.attempts": result.attempts})
            if result.reason:
                span.fail(result.reason)
        self._running = None
        for guard in self.guards:
            guard.after_step(result, self.last_effects)
        return result

    def _with_held_back(self, result: StepResult) -> StepResult:
        if not (writes := self.context.held_back):
            return result
        catch = Catch(
            kind="held_back",
            intended="closing a cover",
            found=", ".join(writes),
            outcome="held back",
            caught_at=self.context.clock.now(),
        )
        writes.clear()
        return result.model_copy(update={"catches": (*result.catches, catch)})

    def interrupted(self) -> StepResult | None:
        """The result of a step that was cancelled on the way, if one was."""
        log, self._running = self._running, None
        if log is None:
            return None
        return log.broken_off("interrupted", "the run was interrupted", self.context.clock.now())

    async def _carry_out(self, step: Step, log: StepLog, upcoming: Step | None = None) -> Status:
        action = step.action
        assert not isinstance(action, actions.Do), "a driver turns a goal into actions"
        if isinstance(action, actions.PassiveAction):
            log.attempts = 1
            self.variables |= await perform_passive(self.context, log, action, step.within)
            if step.expect:
                await wait_until(self.context, log, step.expect, step.within)
            return "done"
        move = replace(plan_input(step, action), upcoming=upcoming)
        if isinstance(action, actions.Drag):
            pointing = plan_input(replace(step, expect=None), actions.Hover(action.to))
            move = replace(move, drop=control_in(await self._look(pointing, log)))
        return await self._play(move, log)

    async def _play(self, move: PlannedInput, log: StepLog) -> Status:
        """One move, from the first look to its outcome."""
        log.expected = describe_expectation(move)
        before = await self._look(move, log)
        field = before.aim.matches.only if before.aim else None
        select = move.action if isinstance(move.action, actions.Select) else None
        # Text that an earlier step typed into a list only filters it, and is no choice yet.
        filtered = select and field and self._fields.was_typed_into(field)
        if field and not filtered and (state := shows_already(move, before)).holds:
            log.seen = state.seen
            self._fields.remember(move, field, field)
            return "already_done"
        if select and field and field.widget != "native_list":
            return await self._select_by_clicks(move, select, field, log)

        watches: list[AttemptState] = []

        async def try_once() -> AttemptState:
            seen = await self._look_before_retry(watches[0], log) if watches else before
            if seen is not None:
                for guard in self.guards:
                    await guard.before_input(move, seen)
                ground = watches[0].retry_reason if watches else None
                watches.append(await attempt(self.context, log, self._fields, move, seen, ground))
            return watches[-1]

        last = await at_most_twice(try_once, lambda watch: watch.retry_reason is not None)
        log.seen, self.last_effects = last.finding.seen, last.effects
        log.notes += self._fields.update(last)
        if not last.confirmed:
            raise explain_miss(watches)
        return "done"

    async def _look(
        self, move: PlannedInput, log: StepLog, missed: AttemptState | None = None
    ) -> Observation:
        """Look until the move can be made, or there is no need to make it."""
        if isinstance(move.action, actions.Goto) and not move.step.expect:
            return Observation()
        probes = probes_of(move.step.expect) + (missed.query.probes if missed else ())
        probes += self._fields.to_read_before(move) + ((move.in_list,) if move.in_list else ())
        option = move.action.option if isinstance(move.action, actions.Select) else None
        query = Query(move.aim, tuple(dict.fromkeys(probes)), option, steady=missed is not None)
        # The check's last look must not count a second time, as a look before the retry.
        search = TargetPoller(self.context, log, query, move.step.within, reuse=missed is None)
        noisy = self.context.surface.capabilities.noisy
        readiness = ActionabilityCheck(move, self._fields, noisy=noisy, retry=missed is not None)
        if missed and missed.query.aim:
            readiness.take(missed.latest)
        target = str(move.aim.target) if move.aim else ""
        with self.context.recorder.span("look", {"surefoot.target": target}):
            async for seen in search.looks():
                if not search.closer.sent_input:
                    self._fields.note_effects(seen.effects)
                if missed:
                    missed.disturbed |= search.closer.sent_input
                    missed.take(seen, self.context.clock.now())
                    if missed.confirmed:
                        return seen
                if readiness.take(seen) and not (missed and missed.wavering):
                    return seen
                if readiness.changed:
                    inputs_so_far = len(log.history)
                    await self._settle(readiness.changed, seen, log)
                    if missed:
                        missed.disturbed |= len(log.history) > inputs_so_far
                    return await self._look(move, log, missed)
            if (state := shows_already(move, search.last)).holds is None:
                advice = "Give the step an `expect` that shows the state, or use `click`."
                if (box := control_in(search.last)) and box.element.mixed:
                    advice = "A click would turn it on. If that is fine, `turn_on` comes first."
                raise StepError("state_unreadable", f"{state.seen}, so it was not clicked", advice)
            raise await search.explain()

    async def _look_before_retry(self, first: AttemptState, log: StepLog) -> Observation | None:
        """None when the change has come after all, or a retry is no longer allowed."""
        recorded = len(log.history) - 1
        try:
            seen = await self._look(first.move, log, first)
        except StepError as stop:
            if first.effects.quiet or stop.code == "unexpected_dialog":
                raise
            return None  # The effect that the first attempt had is the news, not this look.
        if first.confirmed:
            late = {"confirmed": True, "seen": first.finding.seen}
            log.history[recorded] = log.history[recorded].model_copy(update=late)
        is_over = shows_already(first.move, seen).holds
        return seen if first.retry_reason and not is_over else None

    async def _settle(self, field: FilledField, seen: Observation, log: StepLog) -> None:
        """Accept what a changed field holds, set it again, or stop."""
        step, found, element = field.move.step, field.changed(seen) or "", field.element(seen)
        assert element is not None
        echoes = Matches()
        if echo := field.echo:
            deadline = self.context.deadline(step.within)
            echoes = (await self.context.look(Query(probes=(echo,)), deadline)).found[echo]
        action = action_for(field.change_to(element, echoes))
        if action is FieldAction.ACCEPT:
            return log.notes.append(self._fields.accept(field, seen))
        what = describe_action(step.action)
        undone = f"the page undid an earlier step ({what})"
        if action is FieldAction.STOP or not field.may_set_again:
            advice = (
                "If the page was still starting, wait for it before that step. If it is meant to "
                "do that, give that step an `expect` for the outcome."
            )
            raise StepError(
                "field_wiped", f"{undone}: {found}, so nothing was submitted", advice, found
            )
        field.may_set_again = False
        await self.context.take_picture()
        log.catches.append(
            Catch(
                kind="wiped_field",
                intended=what,
                found=found,
                outcome="set again",
                caught_at=self.context.clock.now(),
                box=element.box,
            )
        )
        # Unrepeatable, so that a field which is wiped a second time stops the run.
        again = replace(step, expect=None, repeatable=False)
        side_log = replace(log, step=again)  # Its inputs and catches join this step's own.
        try:
            await self._carry_out(again, side_log)
        except StepError as stop:
            raise StepError(
                "field_wiped", f"{undone}, and then {stop.reason}", stop.advice
            ) from None

    async def _select_by_clicks(
        self, move: PlannedInput, select: actions.Select, field: Element, log: StepLog
    ) -> Status:
        """Open a custom list, then click its option: two moves, each under the same guard."""
        assert move.aim is not None
        plain = replace(move.step, expect=None, dialog=None)
        if field.widget == "text":
            typing = actions.Type(select.target, select.option)
            await self._play(PlannedInput(plain, typing, move.aim, typing, move.aim), log)
        elif not field.list_is_open:
            await self._play(PlannedInput(plain, actions.Click(select.target), move.aim), log)
        option = Target.named(select.option)
        aim, state = (
            ElementQuery(option, Purpose.OPTION, field.handle),
            replace(move.aim, handle=field.handle),
        )
        return await self._play(
            PlannedInput(move.step, actions.Click(option), aim, select, state), log
        )
