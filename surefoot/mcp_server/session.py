"""One run whose steps come from the client, a call at a time."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from surefoot.agent.actions import Driver, GuardedActions
from surefoot.agent.guards import DuplicateWriteGuard
from surefoot.agent.step_log import StepError, ended_by
from surefoot.core.actions import InputAction, Read, Step
from surefoot.core.errors import InputError, SetupError
from surefoot.core.observation import Query, ScreenImage
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.secrets import Secrets
from surefoot.mcp_server.access import ClientAccess, Written
from surefoot.runner.hand import QueuedDriver, RunEndedError
from surefoot.runner.snapshot import Snapshot, sight_of
from surefoot.scenarios.writer import step_data, to_yaml
from surefoot.tools.pixels.preflight import refuse_unsuitable

_Answer = TypeVar("_Answer")

_LOOK_SECONDS = 10.0
_HARMLESS = frozenset(
    {"not_found", "ambiguous", "covered", "not_ready", "not_observable", "timed_out"}
    | {"state_unreadable", "unbound_variable", "second_write"}
)
"""Ways in which a step stops before any input. The client may simply try something else."""


@dataclass(frozen=True, slots=True)
class ActReply:
    result: StepResult
    counts: bool
    """False if it changed nothing, and is left out of the verdict."""
    text_read: str | None


@dataclass(frozen=True, slots=True)
class LookReply:
    sight: Snapshot
    picture: ScreenImage | None
    upset: str | None
    """A dialog that came after the last step had ended."""


class McpSession:
    def __init__(
        self, keys: Mapping[str, Any], scenario: Scenario, grants: ClientAccess, *, pixels: bool
    ) -> None:
        self.scenario = scenario
        self._keys = keys
        self._grants = grants
        self._pixels = pixels
        self._driver = QueuedDriver()
        self._steps: list[Step] = []

    async def start(self, run: Callable[[Driver], Coroutine[Any, Any, Result]]) -> None:
        """Returns when the first page is open. Raises SetupError if it cannot be."""

        async def guard(course: GuardedActions) -> None:
            course.executor.guards.append(DuplicateWriteGuard(course.executor.context))

        self._driver.start(run(self._driver))
        try:
            await self._submit(guard)
        except BaseException:
            await self.abandon()
            raise

    async def look(self, *, picture: bool, settle: bool = False) -> LookReply:
        async def look(course: GuardedActions) -> LookReply:
            context, upset = course.executor.context, None
            try:
                await context.look(Query(), context.deadline(_LOOK_SECONDS))
            except (
                StepError
            ) as stop:  # A surface tells of it once, so it must reach the verdict now.
                upset = stop.reason
                if course.results:
                    course.results[-1] = ended_by(stop, course.results[-1])
            sight = await sight_of(context.surface, context.clock, settle=settle)
            shot = (
                await context.surface.screenshot(context.deadline(_LOOK_SECONDS))
                if picture
                else None
            )
            return LookReply(sight, shot, upset)

        return await self._submit(look)

    async def act(self, written: Written) -> ActReply:
        async def act(course: GuardedActions) -> ActReply:
            variables = course.executor.context.variables
            step = self._grants.step(written, self.scenario, variables)
            refuse_unsuitable(replace(self.scenario, steps=(step,)), pixels=self._pixels)
            # Any input may turn out to be the last, whose outcome the state checks can settle.
            if isinstance(step.action, InputAction) and all(r.succeeded for r in course.results):
                await course.before_last_step()
            result = await course.attempt(step)
            counts = bool(result.history) or result.reason_code not in _HARMLESS
            if counts:
                course.record(result)
                self._steps.append(step)
            read = isinstance(step.action, Read) and result.succeeded and step.action.variable
            return ActReply(result, counts, variables[read] if read else None)

        return await self._submit(act)

    async def finish(self) -> Result:
        return await self._driver.finish()

    async def abandon(self) -> None:
        await self._driver.abandon()

    def as_scenario(self) -> str:
        """The session as a file that replays it. Its secrets come from whoever runs that."""
        secrets = self.scenario.secrets
        head = _by_name({k: v for k, v in self._keys.items() if k != "secrets"}, secrets)
        given = head.pop("vars", {})
        if plain := {name: value for name, value in given.items() if name not in secrets.values}:
            head["vars"] = plain
        steps = [step_data(step, secrets) for step in self._steps]
        body = {"steps": steps, "verify": head.pop("verify", None)}
        if used := [name for name in secrets.values if f"${{{name}" in to_yaml(head | body)]:
            head["secrets"] = used
        return secrets.redact(to_yaml(head | body))

    async def _submit(self, work: Callable[[GuardedActions], Awaitable[_Answer]]) -> _Answer:
        try:
            return await self._driver.submit(work)
        except RunEndedError:
            if self._driver.abandoned:
                raise InputError("This session was ended by a later `open`.") from None
            result = await self._driver.finish()
            raise SetupError(f"The session has ended: {result.reason or result.verdict}") from None


def _by_name(data: Any, secrets: Secrets) -> Any:
    """What the client wrote, with `${NAME}` for each value that is a secret."""
    if isinstance(data, dict):
        return {key: _by_name(value, secrets) for key, value in data.items()}
    if isinstance(data, list):
        return [_by_name(item, secrets) for item in data]
    names = {value: name for name, value in secrets.values.items()}
    return f"${{{names[data]}}}" if isinstance(data, str) and data in names else data
