"""The model's part in one run: goals, the steps that were saved for them, and repairs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.agent.drivers.model.prompts import goal_prompt, permissions_prompt, repair_prompt
from surefoot.agent.drivers.model.protocols import ModelActions
from surefoot.agent.drivers.model.repairs import Repair, is_repairable, stands_in
from surefoot.agent.drivers.model.saved_steps import (
    PendingSaves,
    SavedGoal,
    SavedGoals,
    variables_in,
    words_of,
)
from surefoot.agent.drivers.model.tool_calls import ToolRunner
from surefoot.agent.drivers.model.turns import TurnTracer
from surefoot.agent.groups import GroupSummary, stopped_by
from surefoot.agent.models.checked import open_model
from surefoot.agent.step_log import StepError
from surefoot.agent.user_code import ToolSet
from surefoot.core.actions import Step
from surefoot.core.errors import InputError
from surefoot.core.results import StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt

if TYPE_CHECKING:
    from surefoot.agent.drivers.model.loop import ToolLoop

_ASK_AGAIN = "Correct the saved steps, or delete them so that the model is asked again."


class ModelDriver:
    """It is made for every run, and does nothing until a `do` step or a repair needs it."""

    def __init__(
        self,
        scenario: Scenario,
        options: ModelOptions,
        tools: ToolSet,
        tracer: TurnTracer,
        tracer_provider: Any,
    ) -> None:
        """`scenario` has no checks or rules."""
        self.pending_saves = PendingSaves(scenario)
        self._scenario = scenario
        self._options = options
        self._tools = tools
        self._tracer = tracer
        self._tracer_provider = tracer_provider
        self._goals_met: Counter[str] = Counter()

    async def run_goal(self, step: Step, ui: ModelActions) -> GroupSummary:
        self._goals_met[words_of(step)] += 1
        occurrence, variables = self._goals_met[words_of(step)], ui.variables
        saved = SavedGoals(self._scenario, variables, variables).steps_for(step, occurrence)
        if saved is not None:
            return await self._replay(saved, ui)
        runner, loop = await self._ask_model(step, goal_prompt(step), ui)
        goal = SavedGoal(step, occurrence, tuple(runner.transcript.steps))
        self.pending_saves.solved(ui.number, goal, ui.variables, runner.transcript.problem)
        effort = f"{len(runner.performed)} actions, {loop.turns} turns, {loop.tokens} tokens"
        ending = "the model was stopped" if ui.goal.reached else "the model ended its turn"
        advice = f"The trace shows what it did.{_quoted(loop.last_words)}"
        return GroupSummary(f"{ending} ({effort})", advice)

    def can_heal(self, step: Step, missed: StepResult) -> bool:
        return self._options.heal and is_repairable(step, missed)

    async def heal(self, step: Step, missed: StepResult, ui: ModelActions) -> GroupSummary:
        is_enough = None if step.expect else partial(stands_in, step.action)
        runner, loop = await self._ask_model(step, repair_prompt(step, missed), ui, is_enough)
        if step.expect and runner.performed:
            await ui.goal.wait(step.within)
        if not (loop.is_done and (steps := runner.transcript.steps)):
            reason = f"{missed.reason}, and the model did not repair the step"
            raise StepError("not_found", reason, f"Correct it by hand.{_quoted(loop.last_words)}")
        self.pending_saves.repaired(Repair.of(step, steps), ui.variables, runner.transcript.problem)
        return GroupSummary(f"repaired by the model: {'; '.join(runner.performed)}")

    async def _replay(self, steps: list[Step], ui: ModelActions) -> GroupSummary:
        try:
            self._tools.require(steps, self._scenario.secrets)
        except InputError as error:
            raise StepError("cannot_run", str(error).rstrip("."), _ASK_AGAIN) from None
        for number, step in enumerate(steps, 1):
            result = await ui.replay(step)
            # Only the last may end unconfirmed: the goal's own change can still settle that.
            is_open = number == len(steps) and result.reason_code == "unconfirmed"
            if self.can_heal(step, result):
                result = await ui.repair(step, partial(self.heal, step, result))
            if not (result.succeeded or is_open):
                raise self._saved_step_error(step, result, ui)
        return GroupSummary(f"its saved steps were played ({len(steps)})", _ASK_AGAIN)

    def _saved_step_error(self, step: Step, result: StepResult, ui: ModelActions) -> StepError:
        advice = _ASK_AGAIN
        if result.status == "unconfirmed" or self.can_heal(step, result):
            advice = f"{result.advice} {advice}"
        elif is_repairable(step, result):
            advice = f"Run with --heal to have it repaired. {advice}"
        error = stopped_by(result, f"its saved step at {step.location} ({result.action})", advice)
        error.reason = "; ".join([error.reason, *ui.origins.blocked()])
        return error

    async def _ask_model(
        self,
        step: Step,
        prompt: str,
        ui: ModelActions,
        is_enough: Callable[[Step], bool] | None = None,
    ) -> "tuple[ToolRunner, ToolLoop]":
        from surefoot.agent.drivers.model.loop import ToolLoop  # It loads Pillow.

        options, scenario, tracer = self._options, self._scenario, self._tracer
        values = variables_in(ui.secrets.mask(prompt), scenario.variables)
        known = replace(scenario, variables=values)
        prompt += permissions_prompt(ui.origins.allowed.web, scenario.secrets.values)
        about = {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": "surefoot"}
        # Tokens are left to each call's span, so that a sum over the trace counts them once.
        with tracer.span("invoke_agent surefoot", about) as span:
            opening = open_model(options.model, options.client, tracer, self._tracer_provider)
            async with opening as model:
                span.set(model.attributes)
                end = ui.screen.deadline(options.budget.seconds)
                runner = ToolRunner(ui, self._tools, known, step.dialog, options.approve, end)
                loop = ToolLoop(runner, model, options.budget, tracer, is_enough)
                await loop.run(prompt)
        return runner, loop


def _quoted(last_words: str) -> str:
    said = excerpt(last_words, 300)
    return f' The model\'s last words, which decide nothing: "{said}"' if said else ""
