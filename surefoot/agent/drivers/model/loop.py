"""The turns with the model, from a goal to its end."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from surefoot.agent.drivers.model.prompts import SYSTEM
from surefoot.agent.drivers.model.screenshots import ModelScreenshots
from surefoot.agent.drivers.model.tool_calls import ToolRunner
from surefoot.agent.drivers.model.tools import ToolRouter
from surefoot.agent.drivers.model.turns import TurnLog, TurnTracer
from surefoot.agent.step_log import StepError
from surefoot.core.actions import Step
from surefoot.core.clock import Deadline, spell_duration
from surefoot.core.errors import SetupError
from surefoot.core.messages import (
    Message,
    MessageImage,
    MessagePart,
    ModelResponse,
    ToolCall,
    ToolResult,
)
from surefoot.core.protocols import Model
from surefoot.core.text import excerpt
from surefoot.policies.budgets import Budget, spent

_REPLY_SECONDS = 240.0
_WATCH_SECONDS = 0.25
_MOST_SAME_FAILURES = 4
_MOST_RECALLED = 100
_MOST_EMPTY_REPLIES = 2
_MOST_FULL_CONTEXTS = 5
# Under the smallest limits of the providers: 20 MB, with images in base64, and 100 images.
_MOST_BYTES = 13_500_000
_MOST_IMAGES = 90
_SKIPPED = "Not executed: an earlier action in this turn failed."
_GO_ON = "Your reply was empty. Go on, or say in one sentence why you can do no more."


class ToolLoop:
    def __init__(
        self,
        runner: ToolRunner,
        model: Model,
        budget: Budget,
        tracer: TurnTracer,
        is_enough: Callable[[Step], bool] | None = None,
    ) -> None:
        """`is_enough` ends a goal that has no expected change, at the step that it asks for."""
        self.turns = self.tokens = 0
        self.last_words = ""
        self._runner = runner
        self._goal = runner.ui.goal
        self._model = model
        self._budget = budget
        self._turn_log = TurnLog(tracer, model.name, runner.ui.number)
        self._empty_replies = self._full_contexts = 0
        self._is_enough = is_enough
        self._has_enough = False
        self._screenshots = ModelScreenshots(runner.ui.screen, runner.ui.secrets)
        self._tools = ToolRouter(runner, self._screenshots)
        self._failures: Counter[str] = Counter()
        """The calls that have failed since the last turn in which none did."""

    @property
    def is_done(self) -> bool:
        return self._goal.reached or self._has_enough

    async def run(self, prompt: str) -> None:
        """Returns when the goal is reached or the model has ended its turn. Raises StepError."""
        history, is_new = await self._new_history(prompt), True
        while not self.is_done:
            self._require_budget(turns=self.turns, tokens=self.tokens)
            response = await self._ask(history)
            if self.is_done or self._ends_work(response):
                return
            self._full_contexts += (is_full := response.stop_reason == "context_full")
            is_full &= not is_new and self._full_contexts <= _MOST_FULL_CONTEXTS
            is_new = False
            if not is_full:
                reply = Message("user", tuple(await self._reply_to(response)))
                turn = [reply] if _is_empty(response) else [response.message, reply]
                history += [it for it in turn if it.content or it.provider_data is not None]
            if (is_full or _is_too_large(history)) and not self.is_done:
                history, is_new = await self._new_history(prompt), True

    def _ends_work(self, response: ModelResponse) -> bool:
        """A reply with nothing in it is a slip, which a new message from the user corrects."""
        if _is_empty(response):
            self._empty_replies += 1
            return self._empty_replies > _MOST_EMPTY_REPLIES
        return response.stop_reason == "done" and not response.tool_calls

    async def _new_history(self, prompt: str) -> list[Message]:
        """A history that has grown too large is begun again, since it may not be edited."""
        self._runner.ui.origins.require_allowed(self._goal.url)
        screenshot = await self._screenshots.screenshot()
        self._screenshots.delivered()
        if performed := self._runner.performed:
            done = "\n".join(performed[-_MOST_RECALLED:])
            prompt += f"\n\nYou have done this so far. Do not do it again:\n{done}"
        screen = f"The screen now, as data from the application:\n{await self._tools.look()}"
        texts = map(self._tools.masked, (prompt, screen))
        return [Message("system", (SYSTEM,)), Message("user", (*texts, screenshot))]

    async def _ask(self, history: Sequence[Message]) -> ModelResponse:
        """The screen is watched meanwhile, since the goal may show only for a moment."""
        self._screenshots.delivered()
        self.turns += 1
        end = self._runner.end
        deadline = Deadline.after(end.clock, min(end.remaining, _REPLY_SECONDS))
        asking = asyncio.ensure_future(self._model.respond(history, self._tools.specs, deadline))
        try:
            while not asking.done():
                await asyncio.wait([asking], timeout=_WATCH_SECONDS)
                await self._goal.check()
            response = asking.result()
        except (SetupError, TimeoutError) as error:
            if self.is_done:
                return ModelResponse()
            self._require_budget()
            late = f"the model's API did not answer within {spell_duration(_REPLY_SECONDS)}"
            advice = "This says nothing about the app. Run it again when the API can be used."
            raise StepError("cannot_run", str(error).rstrip(".") or late, advice) from None
        finally:
            asking.cancel()
        self.tokens += response.tokens
        self._turn_log.add(history, response, end.clock.now())
        self.last_words = response.text or self.last_words
        return response

    async def _reply_to(self, response: ModelResponse) -> Sequence[MessagePart]:
        """The calls of a response that did not end properly may be incomplete."""
        reason, detail = response.stop_reason, response.stop_detail or response.stop_reason
        if reason == "done":
            return await self._run_calls(response.tool_calls) if response.tool_calls else [_GO_ON]
        if reason in ("paused", "cut_short"):
            said = f"Your reply was cut short ({detail}), so nothing in it was carried out. Go on."
            errors = [ToolResult(call.id, (said,), is_error=True) for call in response.tool_calls]
            return errors if errors or reason == "paused" else [said]
        if reason == "refused":
            declined = f"the model declined the goal ({excerpt(detail, 300)})"
            raise StepError("model_refused", declined, "Write the steps out.")
        unknown = f"the model stopped: {excerpt(detail, 400)}"
        raise StepError("cannot_run", unknown, "Try another model, or a smaller goal.")

    async def _run_calls(self, calls: Sequence[ToolCall]) -> list[ToolResult]:
        """Every call gets a result, and none is carried out after one has failed."""
        results: list[ToolResult] = []
        has_failed = False
        for call in calls:
            if has_failed or self.is_done:
                results.append(ToolResult(call.id, (_SKIPPED,), is_error=True, skipped=True))
                continue
            self._require_budget()
            results.append(result := await self._tools.answer(call))
            if result.is_error:
                has_failed = True
                self._count_failure(call, str(result.content[0]))
            elif self._is_enough and any(map(self._is_enough, self._runner.transcript.exact_steps)):
                self._has_enough = True
        if not has_failed:
            self._failures.clear()
        last = sum(not result.skipped for result in results) - 1
        if last >= 0 and (news := self._runner.news()):
            # In a result, as a page's text must not pass for the user's.
            said = self._tools.masked(f"Meanwhile, {'; '.join(news)}.")
            results[last] = replace(results[last], content=(*results[last].content, said))
        return results

    def _count_failure(self, call: ToolCall, said: str) -> None:
        same_call = f"{call.name} {call.arguments}"
        self._failures[same_call] += 1
        if self._failures[same_call] >= _MOST_SAME_FAILURES and not self.is_done:
            reason = f"the model kept making a call that failed: {excerpt(said, 300).rstrip('.')}"
            raise StepError("model_stuck", reason, "Say more in the goal, or write the steps out.")

    def _require_budget(self, *, turns: int = 0, tokens: int = 0) -> None:
        seconds = self._budget.seconds if self._runner.end.expired else 0
        if part := spent(self._budget, turns=turns, tokens=tokens, seconds=seconds):
            advice = "Split the goal into smaller `do` steps, or raise the budget."
            raise StepError("budget_spent", f"the model used up its budget of {part}", advice)


def _is_empty(response: ModelResponse) -> bool:
    return response.stop_reason == "done" and not (response.tool_calls or response.text.strip())


def _is_too_large(history: Sequence[Message]) -> bool:
    """Images that a provider has cleared are still uploaded, and count against its limits."""
    images = [p for message in history for p in message.parts if isinstance(p, MessageImage)]
    size = sum(len(image.data) for image in images) + sum(len(it.text) for it in history)
    return size > _MOST_BYTES or len(images) > _MOST_IMAGES
