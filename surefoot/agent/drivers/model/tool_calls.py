"""Takes the model's steps to the executor, and their outcome back to the model."""

import asyncio
import inspect
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from surefoot.agent.drivers.model.options import Approver
from surefoot.agent.drivers.model.protocols import ModelActions
from surefoot.agent.drivers.model.tool_specs import ActArgs, CallError
from surefoot.agent.drivers.model.transcript import Transcript
from surefoot.agent.step_log import StepError
from surefoot.agent.user_code import ToolSet
from surefoot.core import actions
from surefoot.core.actions import DialogAnswer, Step, describe_action
from surefoot.core.clock import Deadline
from surefoot.core.errors import InputError
from surefoot.core.results import StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.secrets import Secrets
from surefoot.core.targets import Target, targets_in
from surefoot.scenarios.loader import parse_step

_LONGEST_WITHIN = 60.0
_SETTLE_SECONDS = 0.15


class ToolRunner:
    def __init__(
        self,
        ui: ModelActions,
        tools: ToolSet,
        known: Scenario,
        dialog: DialogAnswer | None,
        approve: Approver | None,
        end: Deadline,
    ) -> None:
        """`known` has only the variables that the model may use."""
        self.ui = ui
        self.tools = tools
        self.end = end
        self.transcript = Transcript()
        self.performed: list[str] = []
        """In words, the steps that sent input."""
        self._known = known
        self._dialog = dialog
        self._approve = approve

    async def resolve(self, step: Step) -> Step:
        """With durable targets for its references, so that it can be approved and saved."""
        try:
            return await self.ui.resolve(step)
        except InputError as error:
            raise CallError(str(error)) from None

    async def use_tool(self, name: str, given: Mapping[str, Any]) -> str:
        """One of the user's tools. It is approved as a whole."""
        step = self._load({"tool": {"name": name, "with": given}}, self._known)
        return self.keep(step, await self.perform(step))

    def parse(self, given: Mapping[str, Any]) -> Step:
        """No files, no environment, and nothing that sets a variable which a check might read."""
        allowed = ActArgs.model_fields
        if unknown := [key for key in given if key not in allowed]:
            raise CallError(f"`{unknown[0]}` is not for you to set. Use {', '.join(allowed)}.")
        known = replace(self._known, secrets=Secrets()) if "goto" in given else self._known
        step = self._load(given, known)
        if any(target.css or target.at for target in targets_in(step)):
            raise CallError("A target is given by name, not by `css` or `at`.")
        return replace(step, within=min(step.within, max(_LONGEST_WITHIN, self._known.within)))

    def _load(self, data: Mapping[str, Any], known: Scenario) -> Step:
        try:
            step = parse_step(data, known, permissions=())
            self.tools.require([step], known.secrets)
        except InputError as error:
            raise CallError(str(error)) from None
        return step

    def step(self, action: actions.Action) -> Step:
        """A raw action cannot announce a dialog, so it goes by the scenario's step."""
        may_open = isinstance(action, actions.Click | actions.Press)
        dialog = self._dialog if may_open else None
        return Step(action, within=self._known.within, dialog=dialog)

    async def perform(self, step: Step, words: str | None = None) -> StepResult:
        words = self.ui.secrets.mask(words or describe_action(step.action))
        if isinstance(step.action, actions.InputAction | actions.UseTool):
            await self._get_approval(words)
        step = replace(step, within=min(step.within, max(self.end.remaining, 1.0)))
        result = await self.ui.act(step)
        if result.history:
            self.performed.append(f"{words}: {result.status}")
        await self.ui.goal.wait(_SETTLE_SECONDS)
        return result.model_copy(update={"action": words})

    def keep(self, step: Step, result: StepResult, field: Target | None = None) -> str:
        """Add the step to the transcript, and report its result."""
        self.transcript.add(step, result, field)
        return self.report(result)

    def report(self, result: StepResult) -> str:
        """Raises CallError for a miss."""
        news = self.news()
        if not result.succeeded:
            told = "; ".join([f"{result.action} {_ended(result)}: {result.reason}", *news])
            raise CallError(f"{told}. {_hint(result)}".strip())
        if news:
            raise CallError(f"{result.action} was sent, but {'; '.join(news)}.")
        closed = [f" {it.found} was {it.outcome}." for it in result.catches if it.kind == "popup"]
        return f"{result.action} is {result.status}: {result.seen}.{''.join(closed)}"

    def news(self) -> list[str]:
        return [*self.ui.origins.blocked(), *self.ui.goal.dialogs()]

    async def _get_approval(self, words: str) -> None:
        if self._approve is None:
            return
        try:
            async with asyncio.timeout(self.end.remaining):
                # On a thread, since it may wait for a person.
                answer = await asyncio.to_thread(self._approve, words)
                answer = await answer if inspect.isawaitable(answer) else answer
        except Exception as error:
            reason = f"the approval of {words} ended with {error!r}, so it was not sent"
            raise StepError("cannot_run", reason, "Look at the `approve` function.") from None
        if answer is not True:
            raise CallError(f"{words} was not approved, so nothing was sent.")


def _ended(result: StepResult) -> str:
    return "is unconfirmed" if result.status == "unconfirmed" else "failed"


def _hint(result: StepResult) -> str:
    """The executor's own advice is mostly for the author of a scenario."""
    match result.reason_code:
        case "unconfirmed":
            return "Look at the screen before you go on."
        case "unexpected_dialog":
            return "To answer it otherwise, use `act` with `dialog`."
        case "second_write" | "secret_field" | "ambiguous":
            return result.advice or ""
    return ""
