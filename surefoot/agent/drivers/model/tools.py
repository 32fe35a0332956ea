"""Routes each of the model's calls to what carries it out."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from surefoot.agent.drivers.model.actor import ToolRunner
from surefoot.agent.drivers.model.calls import Block, CallError, ToolCall, number_in, text_block
from surefoot.agent.drivers.model.keys import Keys
from surefoot.agent.drivers.model.mouse import Mouse
from surefoot.agent.drivers.model.screenshots import ModelScreenshots
from surefoot.agent.drivers.model.snapshot_text import outline
from surefoot.agent.step_log import StepError
from surefoot.core.text import excerpt

_Given: TypeAlias = Mapping[str, Any]
_Handler: TypeAlias = Callable[[_Given], Awaitable[str | Block]]

_LONGEST_ERROR = 2000


class Tools:
    def __init__(self, actor: ToolRunner, lens: ModelScreenshots) -> None:
        self._actor = actor
        self._lens = lens
        self._context = actor.group.context
        self._secret_mask = actor.group.secret_mask
        self._mouse = mouse = Mouse(actor, lens)
        keys = Keys(actor)
        self._own: dict[str, _Handler] = {"act": actor.act, "look": self.look}
        self._members: dict[str, _Handler] = {
            "screenshot": lambda _: lens.screenshot(),
            "zoom": lambda given: lens.zoom(given.get("region")),
            "cursor_position": self._cursor_position,
            "wait": self._wait,
            "left_click": partial(mouse.click, button="left", count=1),
            "double_click": partial(mouse.click, button="left", count=2),
            "triple_click": partial(mouse.click, button="left", count=3),
            "right_click": partial(mouse.click, button="right", count=1),
            "middle_click": partial(mouse.click, button="middle", count=1),
            "left_mouse_down": partial(mouse.button, down=True),
            "left_mouse_up": partial(mouse.button, down=False),
            "left_click_drag": mouse.drag,
            "mouse_move": mouse.move,
            "scroll": mouse.scroll,
            "type": keys.type,
            "key": keys.press,
            "hold_key": keys.hold,
        }

    async def answer(self, call: ToolCall) -> Block:
        """Raises Stop when the screen is no longer one that the model may see."""
        name = call.member if call.member in self._own | self._members else "unknown"
        about = {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": name,
            "gen_ai.tool.call.id": call.id,
        }
        with self._context.recorder.span(f"execute_tool {name}", about) as span:
            try:
                return call.answer(await self._carry_out(call))
            except CallError as error:
                span.fail(str(error))
                return call.error(excerpt(self._secret_mask.text(str(error)), _LONGEST_ERROR))

    async def _carry_out(self, call: ToolCall) -> list[Block]:
        limits, goal = self._actor.group.limits, self._actor.goal
        limits.require_allowed(goal.url)
        try:
            outcome = await self._handler(call)(call.arguments)
        except StepError as stop:
            if stop.code != "unexpected_dialog":
                raise
            raise CallError(f"Meanwhile, {stop.reason}.") from None
        if not isinstance(outcome, str):
            return [outcome]
        said = text_block(self._secret_mask.text(outcome) or "Nothing was sent.")
        if call.name != "computer" or goal.reached:
            return [said]
        # Models of the older tool count on a picture after every action.
        limits.require_allowed(goal.url)
        return [said, await self._lens.screenshot()]

    async def look(self, given: _Given) -> str:
        find = str(given.get("find", ""))[:200]
        return await outline(self._context, self._secret_mask, self._lens.seen.viewport, find)

    def _handler(self, call: ToolCall) -> _Handler:
        name = call.member
        tools = {None: self._members | self._own, "computer": self._members}.get(call.toolset, {})
        if name not in tools:
            raise CallError(
                f'There is no tool "{excerpt(name, 60)}". The tools are act, look, and those of '
                f"the computer: {', '.join(self._members)}."
            )
        return tools[name]

    async def _cursor_position(self, _: _Given) -> str:
        return "X={}, Y={}".format(*self._mouse.position)

    async def _wait(self, given: _Given) -> str:
        seconds = min(number_in(given, "duration", 0, 300, 1), self._actor.end.remaining)
        await self._actor.goal.wait(seconds)
        self._actor.transcript.waited(seconds)
        return f"Waited {seconds:g} s."
