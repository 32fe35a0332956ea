"""Whether a scenario can be run with an observer. It is asked before anything starts.

This module loads none of the extras, so that it can say when they are missing.
"""

import importlib.util
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path

from surefoot.core import actions, conditions
from surefoot.core.checks import StateCheck
from surefoot.core.errors import InputError, SetupError
from surefoot.core.scenario import Scenario
from surefoot.core.targets import Target

_MODULES = {"pixels": ("rapidocr", "onnxruntime", "cv2"), "atspi": ("Xlib", "dbus_fast")}
_TOLD_BY_SHAPE = frozenset(
    {"button", "link", "heading", "cell"}
    | {"checkbox", "switch", "radio", "textbox", "searchbox", "spinbutton", "combobox"}
)
_BROWSER_ONLY: dict[type, str] = {
    actions.Goto: "goto",
    actions.Go: "go",
    actions.SwitchTab: "tab",
    actions.SwitchUser: "user",
    conditions.UrlHas: "url",
    conditions.Downloaded: "download",
}


def is_desktop(scenario: Scenario) -> bool:
    return bool(scenario.app or scenario.display)


def has_extra(name: str) -> bool:
    return all(map(importlib.util.find_spec, _MODULES[name]))


def require_extras(*, desktop: bool, pixels: bool = True) -> None:
    """Unless `pixels` are asked for, a desktop may be read by either observer."""
    extra = "desktop" if desktop else "pixels"
    by_pixels = has_extra("pixels") and (not desktop or importlib.util.find_spec("Xlib"))
    if not (by_pixels or (desktop and not pixels and has_extra("atspi"))):
        raise SetupError(
            f"{'A desktop scenario' if desktop else '`--observer pixels`'} needs the {extra} "
            f"extra. Run `pip install '.[{extra}]'` or `uv sync --extra {extra}` in a checkout "
            "of Surefoot."
        )


def refuse_unsuitable(scenario: Scenario, *, pixels: bool) -> None:
    """Raises InputError with every step, check and rule that this observer cannot serve."""
    desktop = is_desktop(scenario)
    if pixels or desktop:
        parts = values_within((*scenario.steps, *scenario.verify, *scenario.rules))
        has_image = any(isinstance(part, Target) and part.image for part in parts)
        require_extras(desktop=desktop, pixels=pixels or has_image)
    problems = [
        f"{part.location or scenario.source or scenario.name}: {problem}"
        for part in (*scenario.steps, *scenario.verify, *scenario.rules)
        for problem in problems_with(part, pixels=pixels, desktop=desktop)
    ]
    if problems:
        raise InputError("\n".join(dict.fromkeys(problems)) + " Nothing was run.")


def problems_with(part: object, *, pixels: bool, desktop: bool) -> Iterator[str]:
    """For one step, check or rule."""
    if desktop and isinstance(part, StateCheck) and part.kind == "reload":
        yield '"reload" needs a browser, not a desktop.'
    for value in values_within(part):
        if desktop and type(value) in _BROWSER_ONLY:
            yield f'"{_BROWSER_ONLY[type(value)]}" needs a browser, not a desktop.'
        elif pixels or desktop:
            yield from _beyond_the_screen(value, has_roles=not pixels)
        elif isinstance(value, Target) and value.image:
            yield '"image" needs the pixels observer. Run with `--observer pixels`.'


def _beyond_the_screen(value: object, *, has_roles: bool) -> Iterator[str]:
    match value:
        case Target(css=str()) | Target(test_id=str()):
            key = "css" if value.css else "test_id"
            yield f'"{key}" needs a DOM. With none, use `name`, `near`, `image` or `at`.'
        case Target(image=Path() as image):
            yield from _unusable(image)
        case Target(role=str() as role, names=(), at=None, has_pattern=False) if (
            not has_roles and role not in _TOLD_BY_SHAPE
        ):
            yield f'the role "{role}" cannot be told from pixels. Add the `name` that it shows.'
        case conditions.Requested(status=status):
            yield _unseen("response" if status else "request")
        case conditions.Threw():
            yield _unseen("exception")
        case conditions.AttributeFits():
            yield _unseen("attribute")
        case conditions.Enabled(on=on) if not has_roles:
            yield _unseen("enabled" if on else "disabled")
        case conditions.Focused() if not has_roles:
            yield _unseen("focused")
        case actions.Upload():
            yield '"upload" needs a DOM. On a desktop, type the path into the file dialog.'


def _unseen(key: str) -> str:
    return f'"{key}" cannot be seen on a screen. Expect what the screen shows instead.'


def _unusable(image: Path) -> Iterator[str]:
    from surefoot.tools.pixels.templates import load_template

    try:
        load_template(image)
    except InputError as error:
        yield f"{error}."


def values_within(value: object) -> Iterator[object]:
    if isinstance(value, tuple):
        for member in value:
            yield from values_within(member)
    elif is_dataclass(value):
        yield value
        for field in fields(value):
            yield from values_within(getattr(value, field.name))
