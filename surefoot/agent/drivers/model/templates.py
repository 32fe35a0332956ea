"""Writes the steps of one run so that they serve runs with other variables too."""

import re
from collections.abc import Mapping
from typing import Any

from surefoot.core.actions import Goto, Step
from surefoot.core.scenario import Scenario
from surefoot.core.urls import origin_of
from surefoot.core.variables import RUN_ID, Placeholder, join_parts, parts_of
from surefoot.scenarios.writer import Writer, duration_text


class LeakError(Exception):
    """A secret is there in a spelling that `${NAME}` cannot stand for."""


def variables_in(text: str, values: Mapping[str, str]) -> dict[str, str]:
    """Those whose values the text has as whole words. Any other match is chance."""
    return {
        name: value
        for name, value in values.items()
        if value.strip() and re.search(_whole(value), text)
    }


def always_variable(values: Mapping[str, str]) -> dict[str, str]:
    """Addresses and the run's id differ from run to run, and change nothing about a goal."""
    return {
        name: value
        for name, value in values.items()
        if value.startswith(("http://", "https://")) or values.get(RUN_ID, "\0") in value
    }


class TemplateWriter(Writer):
    """Raises LeakError."""

    def __init__(self, scenario: Scenario, values: Mapping[str, str]) -> None:
        super().__init__(scenario.secrets, scenario.folder)
        self.used: dict[str, str] = {}
        self._scenario = scenario
        self._names = {value: name for name, value in values.items()}
        secrets = scenario.secrets.values
        self._names |= {value: name for name, value in secrets.items()}
        ways = [
            re.escape(value) if value in secrets.values() else _whole(value)
            for value in sorted(self._names, key=len, reverse=True)
        ]
        self._any_value = re.compile(f"({'|'.join(ways) or '(?!)'})")

    def text(self, text: str) -> str:
        parts: list[str | Placeholder] = []
        for at, piece in enumerate(self._any_value.split(text)):
            if at % 2:
                self.used[self._names[piece]] = piece
            parts.append(Placeholder(self._names[piece]) if at % 2 else piece)
        template = join_parts(parts)
        literals = [part for part in parts_of(template) if isinstance(part, str)]
        if any(self._scenario.secrets.redact(part) != part for part in literals):
            raise LeakError
        return super().text(template)

    def step(self, step: Step) -> dict[str, Any]:
        data = super().step(step)
        data.pop("within", None)
        if step.within != self._scenario.within:
            data["within"] = duration_text(step.within)
        home = self._scenario.url or ""
        if isinstance(step.action, Goto) and home.startswith("http"):
            path = step.action.url.removeprefix(origin_of(home))
            if path.startswith("/") and not path.startswith("//"):
                data["goto"] = self.text(path)
        return data


def _whole(value: str) -> str:
    return rf"(?<!\w){re.escape(value)}(?!\w)"
