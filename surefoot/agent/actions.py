"""All that a driver or a tool can do. Each step goes through the executor and into the record."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import urljoin

from surefoot.agent.drivers.model.driver import ModelDriver
from surefoot.agent.drivers.model.protocols import ModelWork
from surefoot.agent.executor import Executor
from surefoot.agent.groups import GroupKind, GroupSummary, StepGroup
from surefoot.agent.guards.duplicate_writes import DoubleClickGuard
from surefoot.agent.guards.origins import OriginGuard
from surefoot.agent.guards.secret_fields import SecretFieldGuard
from surefoot.agent.recovery import Recovery
from surefoot.agent.references import References
from surefoot.agent.run_record import RunRecord
from surefoot.agent.screen_tree import take_snapshot
from surefoot.agent.snapshot import (
    ScreenView,
    list_targets,
    look_once_loaded,
    redacted,
)
from surefoot.agent.step_conditions import StepConditions
from surefoot.agent.step_log import StepError, StepLog
from surefoot.agent.user_code import ToolSet, call_user_code
from surefoot.core.actions import Do, Goto, PassiveAction, Step, UseTool, Wait, unguarded_option
from surefoot.core.clock import Deadline
from surefoot.core.conditions import Visible, describe_condition, queries_of
from surefoot.core.errors import InputError
from surefoot.core.observation import Matches, Observation, Query, ScreenImage
from surefoot.core.protocols import Actions
from surefoot.core.results import StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.snapshot import Snapshot
from surefoot.core.specs import StepSpec, TargetSpec
from surefoot.core.targets import Target
from surefoot.core.variables import UnboundError, bind
from surefoot.scenarios.loader import parse_step
from surefoot.scenarios.writer import Writer


@dataclass(frozen=True, kw_only=True)
class ActionsSetup:
    """What the runner chooses for one run."""

    executor: Executor
    scenario: Scenario
    """Without its checks and rules."""
    before_last_step: Callable[[int], Awaitable[None]]
    recovery: Recovery | None
    """None if a person wrote each step."""
    conditions: StepConditions
    model: ModelDriver
    origins: OriginGuard
    secrets: SecretFieldGuard
    references: References
    tools: ToolSet
    seconds: float
    """The longest that a tool, or a driver's group, may take."""


class GuardedActions:
    """Implements `Actions`, for a whole run or for one group of steps."""

    def __init__(
        self, setup: ActionsSetup, record: RunRecord, group: StepGroup | None = None
    ) -> None:
        self._setup = setup
        self._executor = setup.executor
        self._context = setup.executor.context
        self._secrets = setup.scenario.secrets
        self._run_record = record
        self._group = group
        self._record = group or record
        self._busy = asyncio.Lock()
        self._closed = False
        self._open_log: StepLog | None = None
        self._late_dialog: str | None = None
        self._was_group = False

    async def __aenter__(self) -> Actions:
        return self

    async def __aexit__(self, *_: object) -> None:
        """A step that was left running in another task is still recorded, and none can follow."""
        self._closed = True
        async with self._busy:
            pass

    @property
    def variables(self) -> Mapping[str, str]:
        return dict(self._context.variables)

    async def act(
        self, step: StepSpec | Step, *, next_step: Step | None = None, last: bool = False
    ) -> StepResult:
        return await self._run(step, partial(self._perform, next_step), last=last)

    async def group(
        self, step: StepSpec | Step, work: Callable[[Actions], Awaitable[None]]
    ) -> StepResult:
        perform = partial(self._user_group, "custom", "the group's work", work)
        return await self._run(step, perform, last=True)  # It may send input, whatever its step.

    async def snapshot(
        self, find: str | None = None, *, settle: bool = False, durable: bool = False
    ) -> Snapshot:
        context = self._context
        async with self._one_call():
            snapshot = await (
                list_targets(context.surface, context.clock, self._look, find, settle=settle)
                if durable
                else take_snapshot(context, self._setup.references, self._look, settle=settle)
            )
            dialog, self._late_dialog = self._late_dialog, None
        snapshot = redacted(replace(snapshot, late_dialog=dialog), self._secrets)
        return snapshot.containing(find) if find and not durable else snapshot

    async def resolve(self, step: StepSpec | Step) -> Step:
        async with self._one_call():
            return await self._resolved(self._parse(step))

    async def find(self, target: TargetSpec | Target) -> Matches:
        wait: StepSpec | Step = (
            Step(Wait(Visible(target)))
            if isinstance(target, Target)
            else {"wait": {"visible": target}}
        )
        step = bind(await self.resolve(wait), self.variables)
        assert isinstance(step.action, Wait)
        [query] = queries_of(step.action.condition)
        async with self._one_call():
            deadline = self._context.deadline(step.within)
            asked = Query(queries=(query,), thorough=True)
            seen = await look_once_loaded(self._context.surface, self._look, asked, deadline)
        return redacted(seen.found[query], self._secrets)

    async def screenshot(self) -> ScreenImage:
        async with self._one_call():
            return await ScreenView(self._context).screenshot()

    async def _run(
        self,
        given: StepSpec | Step,
        perform: Callable[[Step], Awaitable[StepResult]],
        *,
        last: bool = False,
    ) -> StepResult:
        async with self._one_call():
            step = await self._resolved(self._parse(given))
            if self._group:
                step = self._group.prepare(step)
            elif self._may_be_last(step, said=last):
                await self._setup.before_last_step(self._record.number)
            self._was_group = False
            try:
                ended = await self._setup.conditions.rule_out(step, self._record.number)
                result = ended or await perform(bind(step, self._context.variables))
            except UnboundError as error:
                advice = "Have an earlier `read` step give it a value."
                log = StepLog(self._context, step, self._record.number)
                result = log.result(StepError("unbound_variable", str(error), advice))
            except BaseException:  # Its input may have landed, so the step must not go missing.
                if cut_short := self._interrupted():
                    self._record.add(step, cut_short)
                    self._run_record.was_cut_short = True
                raise
            self._record.add(step, result)
            if self._group:
                await self._group.after_step()
            else:
                result = await self._reviewed(step, result)
        return self._secrets.redact_record(result.model_copy())

    async def _reviewed(self, step: Step, result: StepResult) -> StepResult:
        """The result as the record has it, once the misses that it settles are excused."""
        recovery, results = self._setup.recovery, self._run_record.results
        is_executed = not (self._was_group or result.status == "skipped")
        if recovery is None or not is_executed or len(results) != result.number:
            return result
        await recovery.review(step, result, self._executor.missed_attempt)
        return results[-1]

    async def _perform(self, next_step: Step | None, step: Step) -> StepResult:
        model = self._setup.model
        match step.action:
            case Do():
                return await self._model_group("goal", partial(model.run_goal, step), step)
            case UseTool(name) as call:
                work = partial(self._setup.tools.run, call)
                return await self._user_group("tool", f"the tool {name}", work, step)
            case Goto(url) if "://" not in url:  # A link that was read from the page.
                deadline = self._context.deadline(step.within)
                here = (await self._context.surface.look(Query(), deadline)).url
                step = replace(step, action=Goto(urljoin(here or "", url)))
        self._executor.guards = [self._setup.references, *self._record.guards]
        missed = await self._executor.run(step, self._record.number, next_step)
        if self._group or not model.can_heal(step, missed):
            return missed
        healed = await self._model_group("repair", partial(model.heal, step, missed), step)
        took = missed.duration_ms + healed.duration_ms
        whole = {"started_at": missed.started_at, "duration_ms": took}
        return healed.model_copy(update={**whole, "catches": missed.catches + healed.catches})

    async def _user_group(
        self, kind: GroupKind, who: str, work: Callable[[Actions], Awaitable[None]], step: Step
    ) -> StepResult:
        async def run(group: StepGroup) -> GroupSummary:
            async with GuardedActions(self._setup, self._run_record, group) as ui:
                await call_user_code(who, partial(work, ui), self._setup.seconds, self._secrets)
            return GroupSummary(f"{who} ended")

        return await self._as_one_step(step, kind, run)

    async def _model_group(self, kind: GroupKind, work: ModelWork, step: Step) -> StepResult:
        async def run(group: StepGroup) -> GroupSummary:
            return await work(_GuardedModelActions(self._setup, self._run_record, group))

        return await self._as_one_step(step, kind, run, guard_model=self._group is None)

    async def _as_one_step(
        self,
        step: Step,
        kind: GroupKind,
        work: Callable[[StepGroup], Awaitable[GroupSummary]],
        *,
        guard_model: bool = False,
    ) -> StepResult:
        setup, guards, self._was_group = self._setup, self._record.guards, True
        if guard_model:
            guards = [*guards, setup.origins, DoubleClickGuard(), setup.secrets]
        self._open_log = log = StepLog(self._context, step, self._record.number)
        log.expected = describe_condition(step.expect) if step.expect else None
        group = StepGroup(log, kind, guards, self._group)
        async with log.recording(), AsyncExitStack() as stack:
            await group.goal.begin(step.within)
            if guard_model:
                await stack.enter_async_context(setup.origins.filtering(group.goal.url))
            try:
                await group.conclude(await work(group))
            except StepError as error:
                raise group.with_writes(error) from None
        self._open_log = None
        return log.result()

    def _interrupted(self) -> StepResult | None:
        log, self._open_log = self._open_log, None
        if log is None:
            return self._executor.interrupted()
        return log.result(log.broken_off("interrupted", "the run was interrupted"))

    def _parse(self, given: StepSpec | Step) -> Step:
        scenario, group = self._setup.scenario, self._group
        in_tool = group and group.kind == "tool"
        if isinstance(given, Step):
            step = given
        else:  # A tool's arguments may come from a page or a model, and must name no variable.
            data: Any = Writer(None, None).value(given) if in_tool else given
            step = parse_step(data, scenario, self._context.variables)
        self._setup.tools.require([step], self._secrets)
        by_agent = not (self._run_record.trusted or in_tool or (group and group.replaying))
        if (option := unguarded_option(step)) and by_agent and step not in scenario.steps:
            raise InputError(f"Only the scenario can set `{option}`. Nothing was sent.")
        if group and isinstance(step.action, Do):
            raise InputError("A `do` step cannot be part of another step.")
        return step

    async def _resolved(self, step: Step) -> Step:
        """In a step that was written down beforehand, every name is only a name."""
        is_stored = step.location is not None or (self._group and self._group.replaying)
        if is_stored or step in self._setup.scenario.steps:
            return step
        return await self._setup.references.resolve(step, self._look)

    def _may_be_last(self, step: Step, *, said: bool) -> bool:
        """Any input of an agent may turn out to be the last, which the state checks can settle."""
        record = self._run_record
        may_be = said or not (record.trusted or isinstance(step.action, PassiveAction))
        return may_be and (not record.trusted or all(it.succeeded for it in record.results))

    async def _look(self, query: Query, deadline: Deadline) -> Observation:
        try:
            return await self._context.look(query, deadline)
        except StepError as dialog:  # A surface tells of it once, so it must be recorded now.
            self._on_late_dialog(dialog)
            self._late_dialog = dialog.reason
            return await self._context.surface.look(query, deadline)

    def _on_late_dialog(self, dialog: StepError) -> None:
        self._record.fail_last(dialog)

    @asynccontextmanager
    async def _one_call(self) -> AsyncIterator[None]:
        if self._closed:
            raise RuntimeError("This `ui` has had its turn, and takes no more calls.")
        if self._run_record.was_cut_short:
            raise RuntimeError("A step was cancelled on the way, so `ui` takes no more calls.")
        if self._busy.locked():
            raise RuntimeError("`ui` takes one call at a time. In a group, use the group's `ui`.")
        async with self._busy:
            yield


class _GuardedModelActions(GuardedActions):
    """Implements `ModelActions`."""

    _group: StepGroup

    def __init__(self, setup: ActionsSetup, record: RunRecord, group: StepGroup) -> None:
        super().__init__(setup, record, group)
        self.number, self.goal = group.number, group.goal
        self.origins, self.secrets = setup.origins, setup.secrets
        self.screen = ScreenView(self._context)

    def _on_late_dialog(self, dialog: StepError) -> None:
        """The model is told of it, and may go on."""

    async def replay(self, step: Step) -> StepResult:
        self._group.replaying = True
        result = await self.act(step)
        self._group.confirm_by(step, result)
        return result

    async def repair(self, step: Step, work: ModelWork) -> StepResult:
        result = await self._run(step, partial(self._model_group, "repair", work))
        self._group.confirm_by(step, result)
        return result
