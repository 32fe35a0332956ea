"""Steps, conditions and targets back to the shortest form that loads as the same thing."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, assert_never

from surefoot.core import actions, conditions
from surefoot.core.actions import DEFAULT_WITHIN, Action, Step, StepCondition
from surefoot.core.conditions import Condition
from surefoot.core.secrets import Secrets
from surefoot.core.targets import Target
from surefoot.core.variables import Placeholder, edit_start, join_parts, parts_of
from surefoot.scenarios.yaml_text import to_yaml

__all__ = ["Writer", "duration_text", "step_data", "target_data", "template", "to_yaml"]


def step_data(
    step: Step, secrets: Secrets | None = None, folder: Path | None = None
) -> dict[str, Any]:
    return Writer(secrets, folder).step(step)


def target_data(target: Target) -> str | dict[str, Any]:
    return Writer(None, None).target(target)


def template(text: str, secrets: Secrets | None = None) -> str:
    """Text as a scenario writes it: `${` escaped, and secrets and late variables by name."""
    names = {value: name for name, value in (secrets.values if secrets else {}).items()}
    any_secret = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    parts: list[str | Placeholder] = []
    for part in parts_of(text):
        if isinstance(part, Placeholder):
            parts.append(part)
        else:
            pieces = re.split(f"({any_secret})", part)
            parts += [Placeholder(names[one]) if at % 2 else one for at, one in enumerate(pieces)]
    written = ""
    for part in parts_of(join_parts(parts)):
        if isinstance(part, str):
            written += part.replace("${", "$${")
        else:  # A dollar sign just before a variable would read as the escape.
            written = re.sub(r"\$(?=\$*\Z)", "${DOLLAR_SIGN:-$}", written) + f"${{{part.name}}}"
    return written


class Writer:
    """Writes these secrets as `${NAME}`, and paths as relative to this folder."""

    def __init__(self, secrets: Secrets | None, folder: Path | None) -> None:
        self._secrets = secrets
        self._folder = folder

    def text(self, text: str) -> str:
        return template(text, self._secrets)

    def value(self, value: Any) -> Any:
        """JSON-like data, with `text` applied at any depth."""
        if isinstance(value, Mapping):
            return {self.text(key): self.value(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.value(item) for item in value]
        if not isinstance(value, str):
            return value
        match parts_of(value):
            case (Placeholder(name, as_json=True),):
                return f"${{{name}:json}}"
        return self.text(value)

    def path(self, path: str | Path) -> str:
        name = path if isinstance(path, str) else str(path)
        folder = f"{self._folder}{os.sep}" if self._folder else ""
        return self.text(edit_start(name, lambda start: start.removeprefix(folder)))

    def target(self, target: Target) -> str | dict[str, Any]:
        names = [self.text(name) for name in target.names]
        if target.is_bare_name and len(names) == 1:
            return names[0]
        parts = {"contains": target.contains, "matches": target.matches}
        pattern = {key: self.text(text) for key, text in parts.items() if text}
        data = {
            "name": pattern or (names[0] if len(names) == 1 else names),
            "role": target.role,
            "test_id": target.test_id and self.text(target.test_id),
            "css": target.css and self.text(target.css),
            "image": target.image and self.path(target.image),
            "at": target.at and [_number(target.at.x), _number(target.at.y)],
            "inside": target.inside and self.target(target.inside),
            "near": target.near and self.text(target.near),
            "nth": target.nth,
        }
        return {key: value for key, value in data.items() if value}

    def condition(self, condition: Condition) -> dict[str, Any]:
        match condition:
            case conditions.AllOf(parts):
                each = [self.condition(part) for part in parts]
                merged = {key: value for one in each for key, value in one.items()}
                return merged if len(merged) == sum(map(len, each)) else {"all": each}
            case conditions.AnyOf(parts):
                return {"any": [self.condition(part) for part in parts]}
            case conditions.Not(part):
                return {"not": self.condition(part)}
            case _:
                return self._leaf(condition)

    def _leaf(self, leaf: conditions.Leaf) -> dict[str, Any]:  # noqa: C901 - one flat case per leaf
        match leaf:
            case conditions.Visible(target):
                return {"visible": self.target(target)}
            case conditions.Gone(target):
                return {"gone": self.target(target)}
            case conditions.UrlHas(text):
                return {"url": self.text(text)}
            case conditions.TitleHas(text):
                return {"title": self.text(text)}
            case conditions.Checked(target, on):
                return {"checked" if on else "unchecked": self.target(target)}
            case conditions.ValueIs(target, text):
                return {"value": {"of": self.target(target), "is": self.text(text)}}
            case conditions.CountIs(target, count):
                return {"count": {"of": self.target(target), "is": count}}
            case conditions.Enabled(target, on):
                return {"enabled" if on else "disabled": self.target(target)}
            case conditions.Focused(target):
                return {"focused": self.target(target)}
            case conditions.TextFits(target, pattern):
                return {"text": {"of": self.target(target), pattern.kind: self.text(pattern.text)}}
            case conditions.AttributeFits(target, name, wanted):
                value = {wanted.kind: self.text(wanted.text)} if wanted else {}
                return {"attribute": {"of": self.target(target), "name": self.text(name), **value}}
            case conditions.Threw(text):
                return {"exception": self.text(text)}
            case conditions.Requested(method, url, status):
                to = f"{method} {self.text(url)}" if method else self.text(url)
                return {"response": {"to": to, "status": status}} if status else {"request": to}
            case conditions.Downloaded(pattern):
                return {"download": self.text(pattern)}
            case conditions.LooksLike(baseline, masks):
                long = {"baseline": self.path(baseline), "mask": list(map(self.target, masks))}
                return {"looks_like": long if masks else long["baseline"]}
            case _:
                assert_never(leaf)

    def steps(self, steps: Sequence[Step], depth: int = 0) -> list[dict[str, Any]]:
        """Those that share an `if` are written as one block."""

        def shared(step: Step) -> StepCondition | None:
            return next((it for it in step.only_if[depth : depth + 1] if it.block), None)

        written: list[dict[str, Any]] = []
        for block, part in groupby(steps, shared):
            if block:
                inner = self.steps(list(part), depth + 1)
                written.append({"if": self.condition(block.condition), "steps": inner})
            else:
                written += map(self.step, part)
        return written

    def step(self, step: Step) -> dict[str, Any]:
        anything = "anything" if step.expects_anything else None
        options = {
            "if": next((self.condition(it.condition) for it in step.only_if if not it.block), None),
            "expect": self.condition(step.expect) if step.expect else anything,
            "within": None if step.within == DEFAULT_WITHIN else duration_text(step.within),
            "dialog": step.dialog,
            "repeatable": step.repeatable,
            "id": step.id and self.text(step.id),
        }
        return self._action(step.action) | {k: v for k, v in options.items() if v is not None}

    def _action(self, action: Action) -> dict[str, Any]:  # noqa: C901 - one flat case per action
        match action:
            case actions.Goto(url):
                return {"goto": self.text(url)}
            case actions.Go(direction):
                return {"go": direction}
            case actions.SwitchTab(text):
                return {"tab": self.text(text)}
            case actions.SwitchUser(name):
                return {"user": self.text(name)}
            case actions.Click(target, modifiers=modifiers):
                holding = {"holding": "+".join(modifiers)} if modifiers else {}
                return {actions.click_verb(action): self.target(target), **holding}
            case actions.Hover(target):
                return {"hover": self.target(target)}
            case actions.Type(field, text):
                into = {"into": self.target(field)} if field else {}
                return {"type": {**into, "text": self.text(text)}}
            case actions.Toggle(target, on):
                return {"turn_on" if on else "turn_off": self.target(target)}
            case actions.Select(target, option):
                return {"select": {"from": self.target(target), "option": self.text(option)}}
            case actions.Press(keys):
                return {"press": keys}
            case actions.Upload(target, file):
                return {"upload": {"into": self.target(target), "file": self.path(file)}}
            case actions.Drag(target, to):
                return {"drag": {"from": self.target(target), "to": self.target(to)}}
            case actions.Scroll(target):
                return {"scroll": self.target(target)}
            case actions.Screenshot(name):
                return {"screenshot": self.text(name)}
            case actions.Read(target, variable):
                return {"read": {"from": self.target(target), "as": variable}}
            case actions.Wait(condition):
                return {"wait": self.condition(condition)}
            case actions.Pause(seconds):
                return {"pause": duration_text(seconds)}
            case actions.Do(goal):
                return {"do": self.text(goal)}
            case actions.UseTool(name, args):
                return {"tool": {"name": name, **({"with": self.value(args)} if args else {})}}
            case actions.Keystrokes() | actions.HoldKey() | actions.Wheel() | actions.MouseButton():
                raise ValueError("a raw action has no written form")
            case _:
                assert_never(action)


def _number(value: float) -> float:
    return int(value) if value == int(value) else value


def duration_text(seconds: float) -> str:
    value, unit = (seconds * 1000, "ms") if 0 < seconds < 1 else (seconds, "s")
    return f"{value:f}".rstrip("0").rstrip(".") + unit
