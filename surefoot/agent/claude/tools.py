"""Routes each of the model's calls to what carries it out."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from surefoot.agent.claude.actor import Actor
from surefoot.agent.claude.calls import Block, Call, CallError, number_in, text_block
from surefoot.agent.claude.keys import Keys
from surefoot.agent.claude.lens import Lens
from surefoot.agent.claude.mouse import Mouse
from surefoot.agent.claude.outline import outline
from surefoot.core.text import excerpt

_Given: TypeAlias = Mapping[str, Any]
_Handler: TypeAlias = Callable[[_Given], Awaitable[str | Block]]

_LONGEST_ERROR = 2000


class Tools:
    def __init__(self, actor: Actor, lens: Lens) -> None:
        self._actor = actor
        self._lens = lens
        self._stage = actor.errand.stage
        self._discretion = actor.errand.discretion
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

    async def answer(self, call: Call) -> Block:
        """All text for the model leaves through here, where its secrets are taken out."""
        is_older = call.name == "computer"
        name = (
            str(call.given.get("action"))
            if is_older and isinstance(call.given, dict)
            else call.name
        )
        about = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.call.id": call.id}
        is_known = name in self._own or name in self._members
        label = name if is_known else "unknown"
        with self._stage.recorder.span(
            f"execute_tool {label}", {**about, "gen_ai.tool.name": label}
        ) as span:
            try:
                self._actor.errand.limits.require_allowed(self._actor.goal.url)
                outcome = await self._handler(call, name)(call.arguments)
            except CallError as error:
                span.fail(str(error))
                return call.error(excerpt(self._discretion.text(str(error)), _LONGEST_ERROR))
            if not isinstance(outcome, str):
                return call.answer([outcome])
            content = [text_block(self._discretion.text(outcome) or "Nothing was sent.")]
            # Models of the older tool count on a picture after every action.
            wants_picture = is_older and not self._actor.goal.reached
            return call.answer(
                [*content, await self._lens.screenshot()] if wants_picture else content
            )

    async def look(self, given: _Given) -> str:
        find = str(given.get("find", ""))[:200]
        return await outline(self._stage, self._discretion, self._lens.seen.viewport, find)

    def _handler(self, call: Call, name: str) -> _Handler:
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
