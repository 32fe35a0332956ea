"""The model's part in one run: goals, the steps that were saved for them, and repairs."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from surefoot.agent.actions import GuardedActions
from surefoot.agent.drivers.model import failures
from surefoot.agent.drivers.model.actor import ToolRunner
from surefoot.agent.drivers.model.goal import GoalWatcher
from surefoot.agent.drivers.model.keeping import PendingSaves
from surefoot.agent.drivers.model.limits import FenceMaker, Limits
from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.agent.drivers.model.prompts import goal_prompt, permissions_prompt, repair_prompt
from surefoot.agent.drivers.model.repairs import Repair, is_mendable, stands_in
from surefoot.agent.drivers.model.saved_steps import SavedGoal, SavedGoals, words_of
from surefoot.agent.drivers.model.secret_mask import SecretMask
from surefoot.agent.drivers.model.step_group import StepGroup
from surefoot.agent.drivers.model.templates import variables_in
from surefoot.agent.guards import DuplicateWriteGuard
from surefoot.agent.models.checked import open_model
from surefoot.agent.step_log import StepError, StepLog
from surefoot.core.actions import InputAction, Step
from surefoot.core.conditions import describe_condition
from surefoot.core.results import Status, StepResult
from surefoot.core.scenario import Scenario
from surefoot.policies.origins import Origins, own_urls

if TYPE_CHECKING:
    from surefoot.agent.drivers.model.loop import ToolLoop


class ModelDriver:
    """A `driver.Helper`. It is made for every run, and does nothing until it is called on."""

    def __init__(
        self,
        course: GuardedActions,
        scenario: Scenario,
        options: ModelOptions,
        make_fence: FenceMaker | None,
        tracer_provider: Any,
    ) -> None:
        self._course = course
        self._executor = course.executor
        self._context = course.executor.context
        self._scenario = replace(scenario, verify=(), rules=())
        self._options = options
        self._make_fence = make_fence
        self._tracer_provider = tracer_provider
        self._secret_mask = SecretMask(self._context, scenario.secrets)
        self._urls = own_urls(scenario)
        self._goals_met: Counter[str] = Counter()
        self.pending_saves = PendingSaves(self._scenario, self._executor.context.variables)

    async def run_goal(self, step: Step, number: int) -> StepResult:
        self._goals_met[words_of(step)] += 1
        occurrence, variables = self._goals_met[words_of(step)], self._executor.context.variables
        saved = SavedGoals(self._scenario, variables, variables).steps_for(step, occurrence)
        if saved is None:
            return await self._as_one_step(step, number, partial(self._solve, occurrence))
        return await self._as_one_step(step, number, partial(self._replay, saved))

    async def heal(self, step: Step, missed: StepResult) -> StepResult:
        if not (self._options.heal and is_mendable(step, missed)):
            return missed
        result = await self._as_one_step(step, missed.number, partial(self._repair, step, missed))
        took = missed.duration_ms + result.duration_ms
        whole = {"started_at": missed.started_at, "duration_ms": took}
        return result.model_copy(update={**whole, "catches": missed.catches + result.catches})

    async def _as_one_step(
        self, step: Step, number: int, work: Callable[[StepGroup], Awaitable[Status | None]]
    ) -> StepResult:
        log = StepLog(self._context, step, number)
        log.expected = describe_condition(step.expect) if step.expect else None
        try:
            async with log.recording(), self._group(log) as group:
                log.status = await work(group) or "done"
        except asyncio.CancelledError:
            if cut_short := self._executor.interrupted():
                log.history += cut_short.history
            self._course.record(
                log.result(log.broken_off("interrupted", "the run was interrupted"))
            )
            raise
        return log.result()

    @asynccontextmanager
    async def _group(self, log: StepLog) -> AsyncIterator[StepGroup]:
        goal = GoalWatcher(self._context, log.step.expect)
        await goal.begin(log.step.within)
        if self._scenario.url is None and self._urls == own_urls(self._scenario):
            self._urls.append(goal.url or "")  # The user's own page stands for the first one.
        origins = Origins(self._urls)
        async with AsyncExitStack() as stack:
            fence = None
            if self._make_fence:
                fence = await stack.enter_async_context(self._make_fence(origins.allows))
            limits = Limits(self._context, origins, fence, self._secret_mask)
            guard = DuplicateWriteGuard(self._context)
            yield StepGroup(self._executor, log, goal, limits, guard, self._secret_mask)

    async def _solve(self, occurrence: int, group: StepGroup) -> None:
        step = group.log.step
        actor, loop = await self._ask_model(group, group.goal, step, goal_prompt(step))
        solution = SavedGoal(step, occurrence, tuple(actor.transcript.steps))
        self.pending_saves.solved(group.log.number, solution, actor.transcript.problem)
        effort = f"{len(actor.deeds)} actions, {loop.turns} turns, {loop.tokens} tokens"
        if step.expect is None:
            raise failures.left_to_the_checks(effort, loop.last_words)
        await group.goal.wait(step.within)
        if not group.goal.reached:
            raise failures.not_reached(group, loop.last_words)
        group.log.seen = f"{group.goal.seen} (by the model: {effort})"

    async def _replay(self, steps: list[Step], group: StepGroup) -> Status:
        goal = group.goal
        status: Status = "done"
        for number, step in enumerate(steps, 1):
            is_last = number == len(steps)
            ended = await self._play_saved(step, group, is_last=is_last)
            await goal.check()
            if is_last and ended != "unconfirmed" and _vouches_for(step, goal):
                goal.reached, status = True, ended
            if dialogs := goal.dialogs():
                raise StepError("unexpected_dialog", dialogs[0], "Add `dialog` to the saved step.")
        if goal.expect:
            await goal.wait(group.log.step.within)
        if not goal.reached:
            raise failures.not_reached_by_replay(group)
        group.log.seen = f"its saved steps were played ({len(steps)}), and the last is {status}"
        return status

    async def _play_saved(self, step: Step, group: StepGroup, *, is_last: bool) -> Status:
        """Only the last may end unconfirmed: the goal's own change can still settle that."""
        group.guard.enforcing = False
        result = await group.perform(step)
        if self._options.heal and is_mendable(step, result):
            await self._repair(step, result, group)
            return "done"
        if result.succeeded:
            return result.status
        if is_last and result.reason_code == "unconfirmed":
            return "unconfirmed"
        raise failures.saved_step_failed(group, step, result)

    async def _repair(self, step: Step, missed: StepResult, group: StepGroup) -> None:
        goal = group.goal
        if step is not group.log.step:
            goal = GoalWatcher(self._context, step.expect)
            await goal.begin(step.within)
        group.guard.enforcing = True
        is_enough = None if step.expect else partial(stands_in, step.action)
        prompt = repair_prompt(step, missed)
        actor, loop = await self._ask_model(group, goal, step, prompt, is_enough)
        if step.expect and actor.deeds:
            await goal.wait(step.within)
        if not goal.reached or not actor.transcript.steps:
            raise failures.not_repaired(group, missed, loop.last_words)
        self.pending_saves.repaired(
            Repair.of(step, actor.transcript.steps), actor.transcript.problem
        )
        group.log.seen = f"repaired by the model: {'; '.join(actor.deeds)}"

    async def _ask_model(
        self,
        group: StepGroup,
        goal: GoalWatcher,
        step: Step,
        prompt: str,
        is_enough: Callable[[Step], bool] | None = None,
    ) -> "tuple[ToolRunner, ToolLoop]":
        from surefoot.agent.drivers.model.loop import ToolLoop  # It loads Pillow.

        options, scenario = self._options, self._scenario
        values = variables_in(self._secret_mask.text(prompt), scenario.variables)
        known = replace(scenario, variables=values)
        prompt += permissions_prompt(group.limits.origins.web, scenario.secrets.values)
        about = {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": "surefoot"}
        tracer = self._context.recorder
        # Tokens are left to each call's span, so that a sum over the trace counts them once.
        with tracer.span("invoke_agent surefoot", about) as span:
            opening = open_model(options.model, options.client, tracer, self._tracer_provider)
            async with opening as model:
                span.set({"gen_ai.request.model": model.name})
                end = self._context.deadline(options.budget.seconds)
                actor = ToolRunner(group, goal, known, step.dialog, options.approve, end)
                loop = ToolLoop(actor, model, options.budget, is_enough)
                try:
                    await loop.run(prompt)
                except StepError as stop:
                    raise failures.with_writes(stop, group) from None
        return actor, loop


def _vouches_for(step: Step, goal: GoalWatcher) -> bool:
    """The executor has judged the goal's very change, whose message may have gone by now."""
    is_input = isinstance(step.action, InputAction)
    return goal.expect is None or (is_input and step.expect == goal.expect)
