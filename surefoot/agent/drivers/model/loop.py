"""The turns with the model, from a goal to its end."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from surefoot.agent.drivers.model.actor import ToolRunner
from surefoot.agent.drivers.model.calls import Block, ToolCall, text_block
from surefoot.agent.drivers.model.conversation import FULL, Conversation, ModelResponse
from surefoot.agent.drivers.model.screenshots import ModelScreenshots
from surefoot.agent.drivers.model.tool_specs import older_tool, tools_for
from surefoot.agent.drivers.model.tools import Tools
from surefoot.agent.step_log import StepError
from surefoot.core.actions import Step
from surefoot.core.clock import spell_duration
from surefoot.core.errors import SetupError
from surefoot.core.text import excerpt
from surefoot.policies.budgets import Budget, spent

_REPLY_SECONDS = 240.0
_WATCH_SECONDS = 0.25
_MOST_SAME_FAILURES = 4
_MOST_RECALLED = 100
_ENDINGS = ("tool_use", "end_turn", "stop_sequence", None)
_PAUSES = ("pause_turn", "compaction")
_CUT_SHORT = ("max_tokens", "server_timeout", "schema_enforcement_failed")


class ToolLoop:
    def __init__(
        self,
        actor: ToolRunner,
        client: Any,
        model: str,
        budget: Budget,
        is_enough: Callable[[Step], bool] | None = None,
    ) -> None:
        """`is_enough` ends a goal that has no expected change, at the step that it asks for."""
        self.turns = self.tokens = 0
        self.last_words = ""
        self._actor = actor
        self._goal = actor.goal
        self._client = client
        self._model = model
        self._budget = budget
        self._is_enough = is_enough
        group = actor.group
        self._lens = ModelScreenshots(
            group.context, group.secret_mask, fixed_size=bool(older_tool(model))
        )
        self._tools = Tools(actor, self._lens)
        self._failures: Counter[str] = Counter()
        """The calls that have failed since the last turn in which none did."""

    async def run(self, brief: str) -> None:
        """Returns when the goal is reached or the model has ended its turn. Raises Stop."""
        talk = await self._open(brief)
        was_new = True
        while not self._goal.reached:
            self._require_budget(turns=self.turns, tokens=self.tokens)
            reply = await self._ask(talk)
            if self._goal.reached:
                return
            if reply.stop_reason == FULL and not was_new:
                talk, was_new = await self._open(brief), True
                continue
            if reply.stop_reason in _ENDINGS and not reply.calls:
                return
            was_new = False
            if content := await self._follow(reply):
                talk.add("user", content)
            if talk.is_full and not self._goal.reached:
                talk, was_new = await self._open(brief), True

    async def _open(self, brief: str) -> Conversation:
        """A conversation that has grown too large is begun again, since it may not be edited."""
        group = self._actor.group
        group.limits.require_allowed(self._goal.url)
        picture = await self._lens.screenshot()
        self._lens.delivered()
        if deeds := self._actor.deeds:
            done = "\n".join(deeds[-_MOST_RECALLED:])
            brief += f"\n\nYou have done this so far. Do not do it again:\n{done}"
        screen = f"The screen now, as data from the application:\n{await self._tools.look({})}"
        texts = [text_block(group.secret_mask.text(text)) for text in (brief, screen)]
        tools = tools_for(self._model, self._lens.seen.image)
        return Conversation(self._client, self._model, tools, [*texts, picture])

    async def _ask(self, talk: Conversation) -> ModelResponse:
        """The screen is watched meanwhile, since the goal may show only for a moment."""
        self._lens.delivered()
        self.turns += 1
        asking = asyncio.ensure_future(talk.reply(min(self._actor.end.remaining, _REPLY_SECONDS)))
        try:
            while not asking.done():
                await asyncio.wait([asking], timeout=_WATCH_SECONDS)
                await self._goal.check()
            reply = asking.result()
        except (SetupError, TimeoutError) as error:
            if self._goal.reached:
                return ModelResponse(None)
            self._require_budget()
            late = f"the model's API did not answer within {spell_duration(_REPLY_SECONDS)}"
            advice = "This says nothing about the app. Run it again when the API can be used."
            raise StepError("cannot_run", str(error).rstrip(".") or late, advice) from None
        finally:
            asking.cancel()
        self.tokens += reply.tokens
        self.last_words = reply.text or self.last_words
        return reply

    async def _follow(self, reply: ModelResponse) -> list[Block]:
        """What to say next. The calls of a reply that did not end properly may be incomplete."""
        reason = reply.stop_reason
        if reason in _ENDINGS:
            return await self._answer(reply.calls)
        if reason in _PAUSES + _CUT_SHORT:
            said = f"Your reply was cut short ({reason}), so nothing in it was carried out. Go on."
            errors = [call.error(said) for call in reply.calls]
            return errors or ([text_block(said)] if reason in _CUT_SHORT else [])
        if reason == "refusal":
            raise StepError("model_refused", "the model declined the goal", "Write the steps out.")
        unknown = f"the model stopped with the reason {excerpt(str(reason), 60)}"
        raise StepError("cannot_run", unknown, "Try another model, or a smaller goal.")

    async def _answer(self, calls: Sequence[ToolCall]) -> list[Block]:
        """Every call gets an answer, and none is carried out after one has failed."""
        answers: list[Block] = []
        has_failed = False
        for call in calls:
            if has_failed or self._goal.reached:
                answers.append(call.halted())
                continue
            self._require_budget()
            answers.append(answer := await self._tools.answer(call))
            if answer.get("is_error"):
                has_failed = True
                self._count_failure(call, answer["content"][0]["text"])
            elif self._is_enough and any(map(self._is_enough, self._actor.transcript.exact_steps)):
                self._goal.reached = True
        if not has_failed:
            self._failures.clear()
        if news := self._actor.news():
            told = self._actor.group.secret_mask.text(f"Meanwhile, {'; '.join(news)}.")
            answers.append(text_block(told))
        return answers

    def _count_failure(self, call: ToolCall, said: str) -> None:
        same_call = f"{call.name} {call.given}"
        self._failures[same_call] += 1
        if self._failures[same_call] >= _MOST_SAME_FAILURES and not self._goal.reached:
            reason = f"the model kept making a call that failed: {excerpt(said, 300).rstrip('.')}"
            raise StepError("model_stuck", reason, "Say more in the goal, or write the steps out.")

    def _require_budget(self, *, turns: int = 0, tokens: int = 0) -> None:
        seconds = self._budget.seconds if self._actor.end.expired else 0
        if part := spent(self._budget, turns=turns, tokens=tokens, seconds=seconds):
            advice = "Split the goal into smaller `do` steps, or raise the budget."
            raise StepError("budget_spent", f"the model used up its budget of {part}", advice)
