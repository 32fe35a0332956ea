"""One run whose steps come from the client, a call at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from surefoot.agent.drivers.model.screenshots import Scaling, scaled
from surefoot.agent.drivers.queued import QueuedDriver, RunEndedError
from surefoot.agent.snapshot import as_yaml_excerpt
from surefoot.agent.snapshot_text import ScreenChanges, SnapshotWriter
from surefoot.core.actions import Read, Step
from surefoot.core.errors import InputError, SetupError, SurfaceError
from surefoot.core.messages import MessageImage
from surefoot.core.protocols import Actions, Driver
from surefoot.core.results import Result, StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.secrets import Secrets
from surefoot.core.targets import Target, replace_targets
from surefoot.core.text import excerpt
from surefoot.mcp_server.access import ClientAccess, Written
from surefoot.scenarios.writer import step_data, to_yaml
from surefoot.tools.pixels.preflight import refuse_unsuitable

_Answer = TypeVar("_Answer")

_LONGEST_TREE = 12_000


@dataclass(frozen=True, slots=True)
class ActReply:
    result: StepResult
    text_read: str | None
    changes: ScreenChanges
    """What has changed on the screen since the client last read it."""
    sees_writes: bool
    """Only then can a later step settle a miss."""


@dataclass(frozen=True, slots=True)
class LookReply:
    text: str
    picture: MessageImage | None = None


class McpSession:
    def __init__(
        self, keys: Mapping[str, Any], scenario: Scenario, access: ClientAccess, *, pixels: bool
    ) -> None:
        self.scenario = scenario
        self.replay: Sequence[Step] = ()
        """Once the run has ended, the steps that do its work again."""
        self._keys = keys
        self._access = access
        self._pixels = pixels
        self._driver = QueuedDriver()
        self._writer = SnapshotWriter(_LONGEST_TREE)
        self._scaling: Scaling | None = None

    async def start(self, run: Callable[[Driver], Coroutine[Any, Any, Result]]) -> None:
        """Returns when the first page is open. Raises SetupError if it cannot be."""
        self._driver.start(run(self._driver))
        try:
            await self._submit(lambda _: asyncio.sleep(0))
        except BaseException:
            await self.abandon()
            raise

    async def look(
        self,
        containing: str | None = None,
        *,
        picture: bool = False,
        settle: bool = False,
        as_steps: bool = False,
    ) -> LookReply:
        async def look(ui: Actions) -> LookReply:
            if as_steps:
                text = as_yaml_excerpt(await ui.snapshot(containing, settle=settle, durable=True))
            else:
                text = self._writer.whole(await ui.snapshot(settle=settle), containing)
            if not picture:
                return LookReply(text)
            image, self._scaling = await asyncio.to_thread(scaled, await ui.screenshot())
            if (size := self._scaling.image) != self._scaling.viewport:
                text += f"\n# The picture is {size.width}x{size.height}. Give `at` in its pixels."
            return LookReply(text, image)

        return await self._submit(look)

    async def act(self, written: Written) -> ActReply:
        async def act(ui: Actions) -> ActReply:
            step = self._access.step(written, self.scenario, ui.variables)
            refuse_unsuitable(replace(self.scenario, steps=(step,)), pixels=self._pixels)
            step = await ui.resolve(replace_targets(step, self._on_screen))
            result = await ui.act(step)
            read = isinstance(step.action, Read) and result.succeeded and step.action.variable
            text, changes = ui.variables[read] if read else None, await self._changes(ui, result)
            return ActReply(result, text, changes, bool(self.scenario.url) and not self._pixels)

        return await self._submit(act)

    async def _changes(self, ui: Actions, result: StepResult) -> ScreenChanges:
        """The step's outcome must reach the client, also if the screen can no longer be read."""
        try:
            return self._writer.changes(await ui.snapshot(settle=True), missed=not result.succeeded)
        except SurfaceError as error:
            return ScreenChanges([], [f"The screen could not be read: {excerpt(str(error))}."])

    def _on_screen(self, target: Target) -> Target:
        """A client takes its points from the last picture that it got."""
        if target.at is None or self._scaling is None:
            return target
        return Target(at=self._scaling.to_screen(target.at.x, target.at.y))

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
        steps = [step_data(step, secrets) for step in self.replay]
        body = {"steps": steps, "verify": head.pop("verify", None)}
        if used := [name for name in secrets.values if f"${{{name}" in to_yaml(head | body)]:
            head["secrets"] = used
        return secrets.redact(to_yaml(head | body))

    async def _submit(self, work: Callable[[Actions], Awaitable[_Answer]]) -> _Answer:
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
