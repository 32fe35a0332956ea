"""Routes each of the model's calls to what carries it out."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from surefoot.agent.drivers.model.browser_tool import (
    BROWSER_SPEC,
    MEMBERS,
    ModelBrowser,
    as_computer_call,
)
from surefoot.agent.drivers.model.computer_tool import CLICKS, ModelKeyboard, ModelMouse
from surefoot.agent.drivers.model.screenshots import ModelScreenshots
from surefoot.agent.drivers.model.tool_calls import ToolRunner
from surefoot.agent.drivers.model.tool_specs import (
    CallError,
    ComputerArgs,
    LookToolArgs,
    parse_args,
    tool_specs,
)
from surefoot.agent.snapshot_text import SnapshotWriter
from surefoot.agent.step_log import StepError
from surefoot.core.actions import Step
from surefoot.core.messages import (
    BROWSER_TOOL,
    COMPUTER_TOOL,
    MessageImage,
    ToolCall,
    ToolResult,
    ToolSpec,
)
from surefoot.core.text import excerpt

_Handler: TypeAlias = Callable[[ComputerArgs], Awaitable[str | MessageImage]]

_LONGEST_ERROR = 2000
_LONGEST_TREE = 6500


class ToolRouter:
    def __init__(self, runner: ToolRunner, screenshots: ModelScreenshots) -> None:
        self._runner = runner
        self._screenshots = screenshots
        self._ui = runner.ui
        self._writer = SnapshotWriter(_LONGEST_TREE, runner.ui.secrets.holds_secret)
        self._user_tools = [tool.name for tool in runner.tools]
        self._mouse = mouse = ModelMouse(runner, screenshots)
        keys = ModelKeyboard(runner)
        self._computer: dict[str, _Handler] = {
            "screenshot": lambda _: screenshots.screenshot(),
            "zoom": lambda args: screenshots.zoom(args.region),
            "cursor_position": self._cursor_position,
            "wait": self._wait,
            **{
                name: partial(mouse.click, button=button, count=count)
                for name, (button, count) in CLICKS.items()
            },
            "left_mouse_down": partial(mouse.button, down=True),
            "left_mouse_up": partial(mouse.button, down=False),
            "left_click_drag": mouse.drag,
            "mouse_move": mouse.move,
            "scroll": mouse.scroll,
            "type": keys.type,
            "key": keys.press,
            "hold_key": keys.hold,
        }
        self.specs = tool_specs(list(self._computer)) + [
            ToolSpec(it.name, it.description, it.args.model_json_schema()) for it in runner.tools
        ]
        has_pages = runner.ui.goal.url is not None
        self._browser = ModelBrowser(runner, mouse, self._act) if has_pages else None
        self.specs += [BROWSER_SPEC] if has_pages else []
        self._names = ["act", "look", *self._user_tools]

    async def answer(self, call: ToolCall) -> ToolResult:
        """Raises StepError when the screen is no longer one that the model may see."""
        known = (*self._names, *self._computer, *MEMBERS)
        name = _name_of(call) if _name_of(call) in known else "unknown"
        about = {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": name,
            "gen_ai.tool.call.id": call.id,
        }
        with self._ui.screen.span(f"execute_tool {name}", about) as span:
            try:
                result = ToolResult(call.id, await self._carry_out(call))
                return self._with_page(result) if call.name == BROWSER_TOOL else result
            except CallError as error:
                span.fail(str(error))
                said = excerpt(self.masked(str(error)), _LONGEST_ERROR)
                said = "\n".join(filter(None, [said, self.masked(error.screen)]))
                return ToolResult(call.id, (said,), is_error=True)

    async def _carry_out(self, call: ToolCall) -> tuple[str | MessageImage, ...]:
        origins, goal = self._ui.origins, self._ui.goal
        origins.require_allowed(goal.url)
        self._screenshots.fixed_size |= call.wants_screenshot
        try:
            outcome = await self._dispatch(call)
        except StepError as error:
            if error.code != "unexpected_dialog":
                raise
            raise CallError(f"Meanwhile, {error.reason}.") from None
        if not isinstance(outcome, str):
            return (outcome,)
        said = self.masked(outcome) or "Nothing was sent."
        if not call.wants_screenshot or goal.reached:
            return (said,)
        origins.require_allowed(goal.url)
        return said, await self._screenshots.screenshot()

    def _with_page(self, result: ToolResult) -> ToolResult:
        goal = self._ui.goal
        if goal.reached:  # The model is not asked again.
            return result
        self._ui.origins.require_allowed(goal.url)
        url, title = (self._printable(it or "") for it in (goal.url, goal.title))
        return replace(result, url=url, title=title)

    def _printable(self, text: str) -> str:
        line = "".join(it if it.isprintable() else " " for it in self.masked(text))
        return excerpt(line, _LONGEST_ERROR)

    def masked(self, text: str) -> str:
        """Without secrets, or half a surrogate pair, which a page can hold and no request can."""
        return self._ui.secrets.mask(text).encode(errors="replace").decode()

    async def look(self, find: str = "") -> str:
        return self._writer.whole(await self._ui.snapshot(), find)

    async def _act(self, given: Step) -> str:
        """The step's outcome, and then what has changed on the screen."""
        step = await self._runner.resolve(given)
        result = await self._runner.perform(step)
        try:
            said = self._runner.keep(step, result)
        except CallError as error:
            raise CallError(str(error), await self._changes(missed=True)) from None
        return "\n".join([said, *filter(None, [await self._changes(missed=False)])])

    async def _changes(self, *, missed: bool) -> str:
        if self._ui.goal.reached:
            return ""
        snapshot = await self._ui.snapshot(settle=True)
        self._ui.origins.require_allowed(snapshot.url)
        return str(self._writer.changes(snapshot, missed=missed))

    async def _dispatch(self, call: ToolCall) -> str | MessageImage:
        if not isinstance(call.arguments, Mapping):
            raise CallError("The input of a tool must be an object.")
        # A model writes null for what it leaves out.
        given = {key: value for key, value in call.arguments.items() if value is not None}
        if call.name == "act":
            return await self._act(self._runner.parse(given))
        if call.name == "look":
            return await self.look(parse_args(LookToolArgs, given).find[:200])
        if call.name in self._user_tools:
            return await self._runner.use_tool(call.name, given)
        if call.name == BROWSER_TOOL:
            return await self._browse(_name_of(call), given)
        if (name := _name_of(call)) not in self._computer:
            raise CallError(
                f'There is no tool "{excerpt(name, 60)}". The tools are {", ".join(self._names)}, '
                f"and those of the computer: {', '.join(self._computer)}."
            )
        return await self._computer[name](parse_args(ComputerArgs, {**given, "action": name}))

    async def _browse(self, member: str, given: Mapping[str, object]) -> str | MessageImage:
        if self._browser is None:
            raise CallError('There is no tool "browser" for this screen.')
        if member not in MEMBERS:
            raise CallError(f'The browser has no "{excerpt(member, 60)}": {", ".join(MEMBERS)}.')
        if same := as_computer_call(member, given):
            return await self._computer[same["action"]](parse_args(ComputerArgs, same))
        return await self._browser.carry_out(member, given)

    async def _cursor_position(self, _: ComputerArgs) -> str:
        return "X={}, Y={}".format(*self._mouse.position)

    async def _wait(self, args: ComputerArgs) -> str:
        seconds = min(args.duration, self._runner.end.remaining)
        await self._ui.goal.wait(seconds)
        self._runner.transcript.waited(seconds)
        return f"Waited {seconds:g} s."


def _name_of(call: ToolCall) -> str:
    """For a toolset, that of its member."""
    is_set = call.name in (COMPUTER_TOOL, BROWSER_TOOL) and isinstance(call.arguments, Mapping)
    return str(call.arguments.get("action")) if is_set else call.name
