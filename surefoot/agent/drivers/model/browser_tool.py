"""Claude's browser toolset, as calls of the computer tool and steps on references."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictBool, StrictFloat

from surefoot.agent.drivers.model.computer_tool import CLICKS, ModelMouse, modifiers_in
from surefoot.agent.drivers.model.tool_calls import ToolRunner
from surefoot.agent.drivers.model.tool_specs import CallError, parse_args
from surefoot.agent.snapshot import is_text_field
from surefoot.agent.snapshot_search import best_matches, interactive, subtree
from surefoot.agent.snapshot_text import SnapshotWriter
from surefoot.core import actions
from surefoot.core.actions import Step
from surefoot.core.messages import BROWSER_TOOL, ToolSpec
from surefoot.core.observation import Element
from surefoot.core.snapshot import REFERENCE, Snapshot
from surefoot.core.targets import Purpose, Target
from surefoot.policies.selectors import action_on, use_of

_AT_A_POINT = ("mouse_move", "left_mouse_down", "left_mouse_up", "left_click_drag", "scroll")
_AT_EITHER = (*CLICKS, "hover")
_NO_TARGET = ("screenshot", "zoom", "type", "key", "hold_key", "wait")
_READERS = ("read_page", "find", "get_page_text")
MEMBERS = (*_AT_A_POINT, *_AT_EITHER, *_NO_TARGET, *_READERS, "navigate", "form_input", "scroll_to")
BROWSER_SPEC = ToolSpec(BROWSER_TOOL, "", {"properties": {"action": {"enum": list(MEMBERS)}}})
"""The provider describes the members. This only says which are served."""

_LONGEST_PAGE = 20_000
_HISTORY = ("back", "forward", "reload")
_PATH_OR_SCHEME = re.compile(r"/|[a-z][a-z0-9+.-]*:(?!\d)", re.IGNORECASE)


class _PointArgs(BaseModel):
    x: StrictFloat
    y: StrictFloat


class _ReferenceArgs(BaseModel):
    ref: str = Field(pattern=f"^{REFERENCE.pattern}$")


class _BrowserArgs(BaseModel, coerce_numbers_to_str=True):
    # Each description ends the sentence "... must be", for a wrong value.
    target: _PointArgs | _ReferenceArgs | None = Field(
        None, description="a coordinate with `x` and `y`, or a `ref` such as ref_7"
    )
    start: _PointArgs | None = Field(None, alias="from", description="a coordinate")
    modifiers: str = ""
    url: str = ""
    value: StrictBool | str | None = Field(None, description="text, a number or a boolean")
    query: str = ""
    ref: str = ""
    filter: Literal["interactive", "all"] = Field("all", description="interactive or all")
    depth: int = Field(15, ge=1, description="a whole number from 1")


def as_computer_call(member: str, given: Mapping[str, Any]) -> dict[str, Any] | None:
    """The same call in the computer tool's words. None if that has no such call."""
    if member in _NO_TARGET:
        return {**given, "action": member}
    args = parse_args(_BrowserArgs, given)
    if member not in (*_AT_A_POINT, *_AT_EITHER):
        return None
    if not isinstance(args.target, _PointArgs):
        if member in _AT_A_POINT:
            raise CallError("`target` must be a coordinate with `x` and `y`.")
        return None
    return {
        **given,
        "action": "mouse_move" if member == "hover" else member,
        "coordinate": (args.target.x, args.target.y),
        "start_coordinate": args.start and (args.start.x, args.start.y),
        "text": args.modifiers,
    }


class ModelBrowser:
    """The members that read the page, navigate, or take a reference."""

    def __init__(
        self, runner: ToolRunner, mouse: ModelMouse, act: Callable[[Step], Awaitable[str]]
    ) -> None:
        self._runner = runner
        self._mouse = mouse
        self._act = act
        self._writer = SnapshotWriter(_LONGEST_PAGE, runner.ui.secrets.holds_secret)

    async def carry_out(self, member: str, given: Mapping[str, Any]) -> str:
        args, runner = parse_args(_BrowserArgs, given), self._runner
        if member in _READERS:
            return self._read(member, args, await self._snapshot())
        if member == "navigate":
            return await self._act(runner.parse(_navigation(args.url.strip())))
        if not isinstance(args.target, _ReferenceArgs):
            raise CallError("`target` must have a `ref`, such as ref_7.")
        ref = args.target.ref
        if member in ("hover", "scroll_to"):
            return await self._act(runner.parse({member.removesuffix("_to"): ref}))
        element = _subtree(await self._snapshot(), ref).items[0].element
        if member == "form_input":
            return await self._act(runner.parse(_filling(ref, element, args.value)))
        click = actions.Click(Target.named(ref), *CLICKS[member], modifiers_in(args.modifiers))
        return await self._click(click, element)

    async def _click(self, click: actions.Click, element: Element) -> str:
        runner = self._runner
        if is_text_field(element) and click.button == "left":
            resolved = (await runner.resolve(Step(click))).action
            assert isinstance(resolved, actions.Click)
            return await self._mouse.focus(resolved, element, element.box.center)
        # Saved as a state and not as a click, a switch is right whichever way a later run finds it.
        is_switch = use_of(element) is Purpose.TOGGLE and element.checked is not None
        if is_switch and click == actions.Click(click.target):
            toggle = action_on(element, click.target)
            return await self._act(replace(runner.step(click), action=toggle))
        return await self._act(runner.step(click))

    async def _snapshot(self) -> Snapshot:
        snapshot = await self._runner.ui.snapshot()
        self._runner.ui.origins.require_allowed(snapshot.url)
        if snapshot.late_dialog:
            raise CallError(f"Meanwhile, {snapshot.late_dialog}.")
        return snapshot

    def _read(self, member: str, args: _BrowserArgs, snapshot: Snapshot) -> str:
        if member == "get_page_text":
            return _plain_text(snapshot)
        if member == "find":
            found = best_matches(snapshot, args.query[:200])
            nothing = "Nothing has any of those words. Use `read_page`."
            return self._writer.whole(found) if found.items else nothing
        part = _subtree(snapshot, args.ref) if args.ref else snapshot
        part = replace(part, items=tuple(it for it in part.items if it.depth < args.depth))
        return self._writer.whole(interactive(part) if args.filter == "interactive" else part)


def _subtree(snapshot: Snapshot, ref: str) -> Snapshot:
    if not (part := subtree(snapshot, ref)).items:
        raise CallError(
            f"{ref} is stale: what it stood for has changed or gone. Nothing was sent. "
            "Read the page again, for a new reference."
        )
    return part


def _navigation(url: str) -> dict[str, Any]:
    if not url:
        raise CallError("`url` must be an address, or back, forward or reload.")
    if url in _HISTORY:
        return {"go": url}
    return {"goto": url if _PATH_OR_SCHEME.match(url) else f"https://{url}"}


def _filling(ref: str, field: Element, value: bool | str | None) -> dict[str, Any]:
    if value is None:
        raise CallError("`value` must be text, a number or a boolean.")
    if isinstance(value, bool):
        return {"turn_on" if value else "turn_off": ref}
    if use_of(field) is Purpose.SELECT and not is_text_field(field):
        return {"select": {"from": ref, "option": value}}
    return {"type": {"into": ref, "text": value}}


def _plain_text(snapshot: Snapshot) -> str:
    """A link that is a word of a sentence is not told twice."""
    lines: list[str] = []
    sentence = None
    for item in snapshot.items:
        if sentence is None or item.depth <= sentence:
            sentence = item.depth if item.element.role == "text" else None
            lines += [item.element.name] if item.element.name else []
    text = "\n".join(lines) or "No text shows."
    rest = "\nThe rest is left out: use `find`." if len(text) > _LONGEST_PAGE else ""
    return text[:_LONGEST_PAGE] + rest
