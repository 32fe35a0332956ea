"""Claude's part in one run: goals, the steps that were saved for them, and repairs."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from surefoot.agent.claude import endings
from surefoot.agent.claude.actor import Actor
from surefoot.agent.claude.briefs import circumstances, goal_brief, repair_brief
from surefoot.agent.claude.client import make_client, model_name
from surefoot.agent.claude.discretion import Discretion
from surefoot.agent.claude.errand import Errand
from surefoot.agent.claude.goal import Goal
from surefoot.agent.claude.keeping import Harvest
from surefoot.agent.claude.limits import FenceMaker, Limits
from surefoot.agent.claude.options import ClaudeOptions
from surefoot.agent.claude.repairs import Repair, is_mendable, stands_in
from surefoot.agent.claude.saved import SavedGoals, Solution, words_of
from surefoot.agent.claude.templates import variables_in
from surefoot.agent.driver import Course
from surefoot.agent.repeats import RepeatGuard
from surefoot.agent.stage import Stop
from surefoot.agent.steplog import StepLog
from surefoot.core.actions import InputAction, Step, describe_action
from surefoot.core.conditions import describe_condition
from surefoot.core.errors import SurfaceError
from surefoot.core.protocols import Attributes
from surefoot.core.results import Status, StepResult
from surefoot.core.scenario import Scenario
from surefoot.policies.origins import Origins, own_urls

if TYPE_CHECKING:
    from surefoot.agent.claude.pursuit import Pursuit


class ClaudeHelper:
    """A `driver.Helper`. It is made for every run, and does nothing until it is called on."""

    def __init__(
        self,
        course: Course,
        scenario: Scenario,
        options: ClaudeOptions,
        make_fence: FenceMaker | None,
        tracer_provider: Any,
    ) -> None:
        self._course = course
        self._executor = course.executor
        self._stage = course.executor.stage
        self._scenario = replace(scenario, verify=(), rules=())
        self._options = options
        self._make_fence = make_fence
        self._tracer_provider = tracer_provider
        self._discretion = Discretion(self._stage, scenario.secrets)
        self._urls = own_urls(scenario)
        self._goals_met: Counter[str] = Counter()
        self.harvest = Harvest(self._scenario, self._executor.variables)

    async def pursue(self, step: Step, number: int) -> StepResult:
        self._goals_met[words_of(step)] += 1
        occurrence, variables = self._goals_met[words_of(step)], self._executor.variables
        saved = SavedGoals(self._scenario, variables, variables).steps_for(step, occurrence)
        if saved is None:
            return await self._as_one_step(step, number, partial(self._solve, occurrence))
        return await self._as_one_step(step, number, partial(self._replay, saved))

    async def mend(self, step: Step, missed: StepResult) -> StepResult:
        if not (self._options.heal and is_mendable(step, missed)):
            return missed
        result = await self._as_one_step(step, missed.number, partial(self._repair, step, missed))
        took = missed.duration_ms + result.duration_ms
        whole = {"started_at": missed.started_at, "duration_ms": took}
        return result.model_copy(update={**whole, "catches": missed.catches + result.catches})

    async def _as_one_step(
        self, step: Step, number: int, work: Callable[[Errand], Awaitable[Status | None]]
    ) -> StepResult:
        now = self._stage.clock.now
        log = StepLog(step, number, now(), describe_condition(step.expect) if step.expect else None)
        about: Attributes = {
            "surefoot.step": number,
            "surefoot.action": describe_action(step.action),
        }
        with self._stage.recorder.span("step", about) as span:
            try:
                async with self._errand(log) as errand:
                    status = await work(errand)
                result = log.result(status or "done", now())
            except Stop as stop:
                await self._stage.take_picture()
                result = log.stopped(stop, now())
            except SurfaceError as error:
                result = log.stopped(endings.broken_off(log, "surface_lost", str(error)), now())
            except asyncio.CancelledError:
                if cut_short := self._executor.interrupted():
                    log.history += cut_short.history
                ending = endings.broken_off(log, "interrupted", "the run was interrupted")
                self._course.record(log.stopped(ending, now()))
                raise
            span.set({"surefoot.status": result.status, "surefoot.attempts": result.attempts})
            if result.reason:
                span.fail(result.reason)
        return result

    @asynccontextmanager
    async def _errand(self, log: StepLog) -> AsyncIterator[Errand]:
        goal = Goal(self._stage, log.step.expect)
        await goal.begin(log.step.within)
        if self._scenario.url is None and self._urls == own_urls(self._scenario):
            self._urls.append(goal.url or "")  # The user's own page stands for the first one.
        origins = Origins(self._urls)
        async with AsyncExitStack() as stack:
            fence = None
            if self._make_fence:
                fence = await stack.enter_async_context(self._make_fence(origins.allows))
            limits = Limits(self._stage, origins, fence, self._discretion)
            guard = RepeatGuard(self._stage)
            yield Errand(self._executor, log, goal, limits, guard, self._discretion)

    async def _solve(self, occurrence: int, errand: Errand) -> None:
        step = errand.log.step
        actor, pursuit = await self._ask_model(errand, errand.goal, step, goal_brief(step))
        solution = Solution(step, occurrence, tuple(actor.transcript.steps))
        self.harvest.solved(errand.log.number, solution, actor.transcript.problem)
        effort = f"{len(actor.deeds)} actions, {pursuit.turns} turns, {pursuit.tokens} tokens"
        if step.expect is None:
            raise endings.left_to_the_checks(effort, pursuit.last_words)
        await errand.goal.wait(step.within)
        if not errand.goal.reached:
            raise endings.not_reached(errand, pursuit.last_words)
        errand.log.seen = f"{errand.goal.seen} (by the model: {effort})"

    async def _replay(self, steps: list[Step], errand: Errand) -> Status:
        goal = errand.goal
        status: Status = "done"
        for number, step in enumerate(steps, 1):
            is_last = number == len(steps)
            ended = await self._play_saved(step, errand, is_last=is_last)
            await goal.check()
            if is_last and ended != "unconfirmed" and _vouches_for(step, goal):
                goal.reached, status = True, ended
            if dialogs := goal.dialogs():
                raise Stop("unexpected_dialog", dialogs[0], "Add `dialog` to the saved step.")
        if goal.expect:
            await goal.wait(errand.log.step.within)
        if not goal.reached:
            raise endings.not_reached_by_replay(errand)
        errand.log.seen = f"its saved steps were played ({len(steps)}), and the last is {status}"
        return status

    async def _play_saved(self, step: Step, errand: Errand, *, is_last: bool) -> Status:
        """Only the last may end unconfirmed: the goal's own change can still settle that."""
        errand.guard.enforcing = False
        result = await errand.perform(step)
        if self._options.heal and is_mendable(step, result):
            await self._repair(step, result, errand)
            return "done"
        if result.succeeded:
            return result.status
        if is_last and result.reason_code == "unconfirmed":
            return "unconfirmed"
        raise endings.saved_step_failed(errand, step, result)

    async def _repair(self, step: Step, missed: StepResult, errand: Errand) -> None:
        goal = errand.goal
        if step is not errand.log.step:
            goal = Goal(self._stage, step.expect)
            await goal.begin(step.within)
        errand.guard.enforcing = True
        is_enough = None if step.expect else partial(stands_in, step.action)
        brief = repair_brief(step, missed)
        actor, pursuit = await self._ask_model(errand, goal, step, brief, is_enough)
        if step.expect and actor.deeds:
            await goal.wait(step.within)
        if not goal.reached or not actor.transcript.steps:
            raise endings.not_repaired(errand, missed, pursuit.last_words)
        self.harvest.repaired(Repair.of(step, actor.transcript.steps), actor.transcript.problem)
        errand.log.seen = f"repaired by the model: {'; '.join(actor.deeds)}"

    async def _ask_model(
        self,
        errand: Errand,
        goal: Goal,
        step: Step,
        brief: str,
        is_enough: Callable[[Step], bool] | None = None,
    ) -> "tuple[Actor, Pursuit]":
        from surefoot.agent.claude.pursuit import Pursuit  # It loads Pillow.

        options, scenario, model = self._options, self._scenario, model_name(self._options.model)
        values = variables_in(self._discretion.text(brief), scenario.variables)
        known = replace(scenario, variables=values)
        brief += circumstances(errand.limits.origins.web, scenario.secrets.values)
        about = {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": "surefoot"}
        # Tokens are left to the SDK's own spans, so that a sum over the trace counts them once.
        with self._stage.recorder.span(
            "invoke_agent surefoot", {**about, "gen_ai.request.model": model}
        ):
            async with self._client() as client:
                end = self._stage.deadline(options.budget.seconds)
                actor = Actor(errand, goal, known, step.dialog, options.approve, end)
                pursuit = Pursuit(actor, client, model, options.budget, is_enough)
                try:
                    await pursuit.run(brief)
                except Stop as stop:
                    raise endings.with_writes(stop, errand) from None
        return actor, pursuit

    @asynccontextmanager
    async def _client(self) -> AsyncIterator[Any]:
        # On a thread, since the first client takes seconds to import.
        client = self._options.client or await asyncio.to_thread(make_client)
        tracing = {"tracer_provider": self._tracer_provider}
        try:
            yield client.with_options(open_telemetry=tracing)
        finally:
            if client is not self._options.client:
                await client.close()


def _vouches_for(step: Step, goal: Goal) -> bool:
    """The executor has judged the goal's very change, whose message may have gone by now."""
    is_input = isinstance(step.action, InputAction)
    return goal.expect is None or (is_input and step.expect == goal.expect)
