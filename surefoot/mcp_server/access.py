"""What the person who started the server lets a client reach, and loading within that."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from surefoot.agent.snapshot_text import step_of_line
from surefoot.core.actions import Do, Step, unguarded_option
from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.core.secrets import Secrets
from surefoot.scenarios.files import MAX_BYTES
from surefoot.scenarios.loader import load, parse_step
from surefoot.scenarios.models.base import ALL_PERMISSIONS, Permission
from surefoot.scenarios.nodes import Document, FormatError
from surefoot.scenarios.yaml_syntax import parse_yaml

Written: TypeAlias = str | dict[str, Any]
"""What a client wrote: YAML text, or the same as data."""

_HOW_TO_GRANT = "Only the person who starts the server can give it: surefoot mcp --allow"
_DUMMY_CHECK = {"page": {"visible": "anything"}}
"""The loader insists on a check. This one is taken out again, and never judged."""


@dataclass(frozen=True, kw_only=True)
class ClientAccess:
    out: Path
    permissions: frozenset[Permission] = frozenset()
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)
    secrets: Secrets = field(default_factory=Secrets)

    def require(self, kind: Permission, purpose: str) -> None:
        if kind not in self.permissions:
            raise InputError(f"{purpose} needs permission to use {kind}. {_HOW_TO_GRANT} {kind}.")

    def sent_scenario(self, written: Written, variables: Mapping[str, str]) -> Scenario:
        scenario = self._load(
            _document(written) if isinstance(written, str) else written, variables
        )
        for step in scenario.steps:
            _refuse_repeatable(step)
        return scenario

    def stored_scenario(self, path: str, variables: Mapping[str, str]) -> Scenario:
        self.require("files", "Reading a scenario's file")
        return self._load(Path(path), variables)

    def session(self, keys: Mapping[str, Any]) -> Scenario:
        """With no `verify`, a session can explore, and can never pass."""
        if "steps" in keys:
            raise InputError("A session takes its steps one at a time, through `act`.")
        checked = bool(keys.get("verify"))
        scenario = self._load(
            {**keys, "verify": keys.get("verify") or [_DUMMY_CHECK]}, {}, steps_optional=True
        )
        return scenario if checked else replace(scenario, verify=())

    def step(self, written: Written, scenario: Scenario, read: Mapping[str, str]) -> Step:
        data: Any = written
        if isinstance(written, str):
            data = step_of_line(written) or _document(written).data
        if isinstance(data, list) and len(data) == 1:  # A step of `look`, pasted with its dash.
            [data] = data
        with _saying_how_to_grant():
            step = parse_step(data, scenario, read, permissions=self.permissions)
        if isinstance(step.action, Do):
            raise InputError("`act` takes one action. Reach the goal with several calls.")
        _refuse_repeatable(step)
        return step

    def trace_folder(self, given: str) -> Path:
        """A relative path starts at the output folder, unless it already leads there."""
        if "\0" in given:
            raise InputError("This is not a path.")
        out = Path(os.path.realpath(self.out))
        places = [Path(os.path.realpath(start / given)) for start in (Path(), out)]
        for place in places:
            if place.is_relative_to(out):
                return place
        self.require("files", f"Reading a trace outside {self.out}")
        return places[0]

    def _load(
        self,
        source: Path | Document | Mapping[str, Any],
        variables: Mapping[str, str],
        *,
        steps_optional: bool = False,
    ) -> Scenario:
        given = {**variables, **self.variables, **self.secrets.values}
        with _saying_how_to_grant():
            scenario = load(
                source, given, steps_optional=steps_optional, permissions=self.permissions
            )
        if any(isinstance(step.action, Do) for step in scenario.steps):
            self.require("environment", "A `do` step spends the server's API key, so it")
        return replace(
            scenario, secrets=Secrets({**scenario.secrets.values, **self.secrets.values})
        )


def parse_permissions(kinds: Iterable[str]) -> frozenset[Permission]:
    """Raises InputError."""
    wanted = {kind.strip().lower() for kind in kinds}
    if unknown := sorted(wanted.difference(ALL_PERMISSIONS)):
        raise InputError(f'--allow is "{unknown[0]}". It takes {", ".join(ALL_PERMISSIONS)}.')
    return frozenset(kind for kind in ALL_PERMISSIONS if kind in wanted)


@contextmanager
def _saying_how_to_grant() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if "not given permission" not in str(error):
            raise
        raise InputError(f"{error}\n{_HOW_TO_GRANT} KIND.") from None


def _refuse_repeatable(step: Step) -> None:
    if option := unguarded_option(step):
        raise InputError(
            f"A client cannot set `{option}`: only a person may decide that an action "
            "is safe to send twice. Nothing was sent."
        )


def _document(text: str) -> Document:
    if len(text) > MAX_BYTES:
        raise InputError(f"The scenario is over {MAX_BYTES // 1024**2} MiB, which is the limit.")
    try:
        return Document(parse_yaml(text.removeprefix("\ufeff")), "scenario")
    except FormatError as error:
        raise InputError(f"scenario:{error.line or 1}: {error}") from None
