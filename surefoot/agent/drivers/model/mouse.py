"""The pointer's half of the computer tool."""

from dataclasses import replace

from surefoot.agent.drivers.model.actor import ToolRunner
from surefoot.agent.drivers.model.keys import modifiers_in
from surefoot.agent.drivers.model.pointing import element_of, target_for
from surefoot.agent.drivers.model.screenshots import ModelScreenshots
from surefoot.agent.drivers.model.tool_specs import CallError, ComputerArgs, Coordinate
from surefoot.agent.guards import FOCUSED, is_text_field
from surefoot.core import actions
from surefoot.core.actions import Button, Step, describe_action
from surefoot.core.geometry import Point
from surefoot.core.observation import Element
from surefoot.core.results import StepResult
from surefoot.core.targets import ElementQuery, Purpose, Target

_REACTION_SECONDS = 2.0
"""A model can wait by itself, and is better served by hearing of a miss soon."""
_GLANCE_SECONDS = 0.3
_NOTCH = 100
_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Mouse:
    def __init__(self, actor: ToolRunner, screenshots: ModelScreenshots) -> None:
        self._actor = actor
        self._context = actor.group.context
        self._screenshots = screenshots
        self._at: Point | None = None
        self._held: tuple[Point, Target] | None = None

    @property
    def position(self) -> tuple[int, int]:
        return self._screenshots.seen.to_image(self._at or Point(0, 0))

    async def click(self, args: ComputerArgs, button: Button, count: int) -> str:
        point = await self._point(args.coordinate)
        click = actions.Click(Target(at=point), button, count, modifiers_in(args))
        element = await self._under(point)
        if element and is_text_field(element) and button == "left":
            return await self._focus(click, element, point)
        is_plain = click == actions.Click(click.target)
        switch = await self._under(point, Purpose.TOGGLE) if is_plain else None
        toggle = await self._toggle_of(switch, point)
        named = replace(click, target=toggle.target if toggle else await self._name(element, point))
        result = await self._send(click, named)
        if switch and toggle and result.succeeded:
            now = await element_of(
                self._context, ElementQuery(toggle.target, Purpose.TOGGLE, switch.handle)
            )
            if now and now.checked == toggle.on:
                return self._keep(toggle, result)
        said = self._keep(named, result)
        if (
            element
            and element.widget == "native_list"
            and not self._context.surface.capabilities.noisy
        ):
            return f"{said} Its options do not show in a screenshot: use `act` with `select`."
        return said

    async def move(self, args: ComputerArgs) -> str:
        point = await self._screenshots.point(args.coordinate)
        hover = actions.Hover(Target(at=point))
        if self._held:
            # During a drag the events go to what is dragged, so no target can vouch for them.
            result = await self._actor.perform(
                Step(hover, within=_GLANCE_SECONDS, repeatable=False)
            )
            self._at = point
            return "The pointer has moved." if result.history else self._actor.report(result)
        named = actions.Hover(await self._name(await self._under(point), point))
        self._at = point
        return self._keep(named, await self._send(hover, named))

    async def drag(self, args: ComputerArgs) -> str:
        start = await self._point(args.start_coordinate)
        end = await self._screenshots.point(args.coordinate)
        if modifiers_in(args):
            raise CallError("Keys cannot be held during a drag.")
        drag, self._at = actions.Drag(Target(at=start), Target(at=end)), end
        return self._keep(drag, await self._send(drag, drag))

    async def button(self, args: ComputerArgs, *, down: bool) -> str:
        if down == bool(self._held):
            raise CallError(f"The button is {'down' if down else 'up'} already.")
        point = await self._point(args.coordinate)
        target = await self._name(await self._under(point), point)
        action = actions.MouseButton(point, down)
        words = describe_action(action) + ("" if target.at else f", on {target}")
        result = await self._actor.perform(self._actor.step(action), words)
        held = self._held
        if result.history:
            self._held = (point, target) if down else None
            self._actor.transcript.button_is_down = down
        if held is None:
            return self._actor.report(result)
        drag = actions.Drag(Target(at=held[0]), Target(at=point))
        return self._keep(actions.Click(held[1]) if held[0] == point else drag, result)

    async def scroll(self, args: ComputerArgs) -> str:
        way = _WAYS.get(args.scroll_direction or "")
        if way is None:
            raise CallError(f"`scroll_direction` must be one of {', '.join(_WAYS)}.")
        pixels = args.scroll_amount * _NOTCH
        viewport = self._screenshots.seen.viewport
        self._at = self._at or Point(viewport.width / 2, viewport.height / 2)
        point = await self._point(args.coordinate)
        wheel = actions.Wheel(point, way[0] * pixels, way[1] * pixels, modifiers_in(args))
        result = await self._actor.perform(self._actor.step(wheel))
        self._actor.transcript.scrolled()
        return self._actor.report(result)

    async def _focus(self, click: actions.Click, field: Element, point: Point) -> str:
        """A field that has the focus already does not react, and that is no miss."""
        target = await target_for(self._context, field, Purpose.TYPE, point)
        named = replace(click, target=target or click.target)
        step = Step(click, within=_GLANCE_SECONDS, repeatable=False)
        result = await self._actor.perform(step, describe_action(named))
        if result.succeeded:
            self._actor.transcript.add(self._actor.step(named), result, target)
        elif result.history and result.reason_code in ("no_effect", "unconfirmed"):
            focused = await element_of(self._context, FOCUSED)
            if focused and focused.box.contains(point):
                return f"{field} has the focus."
        return self._actor.report(result)

    async def _send(self, action: actions.Action, named: actions.Action) -> StepResult:
        step = self._actor.step(action)
        within = min(step.within, _REACTION_SECONDS)
        return await self._actor.perform(replace(step, within=within), describe_action(named))

    def _keep(self, action: actions.Action, result: StepResult) -> str:
        self._actor.transcript.add(self._actor.step(action), result)
        return self._actor.report(result)

    async def _point(self, coordinate: Coordinate | None) -> Point:
        if coordinate is not None:
            self._at = await self._screenshots.point(coordinate)
        elif self._at is None:
            raise CallError("The pointer has not been placed yet: give a coordinate.")
        else:
            await self._screenshots.point(self.position)  # The screen may have been resized.
        return self._at

    async def _under(self, point: Point, use: Purpose = Purpose.CLICK) -> Element | None:
        return await element_of(self._context, ElementQuery(Target(at=point), use))

    async def _name(self, element: Element | None, point: Point) -> Target:
        named = element and await target_for(self._context, element, Purpose.CLICK, point)
        return named or Target(at=point)

    async def _toggle_of(self, switch: Element | None, point: Point) -> actions.Toggle | None:
        """Saved as a state and not as a click, it is right whichever way a later run finds it."""
        if switch is None or switch.checked is None:
            return None
        target = await target_for(self._context, switch, Purpose.TOGGLE, point)
        return actions.Toggle(target, on=not switch.checked) if target else None
