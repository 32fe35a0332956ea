"""Defaults from `[tool.surefoot]` in the nearest pyproject.toml that has that table."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from surefoot.core.actions import Location
from surefoot.core.errors import InputError
from surefoot.core.scenario import AppServer
from surefoot.scenarios.errors import ErrorList
from surefoot.scenarios.files import read_text
from surefoot.scenarios.models.base import Context
from surefoot.scenarios.models.paths import AnyFile
from surefoot.scenarios.models.scenario import SettingsModel, VariablesModel
from surefoot.scenarios.models.values import Flag, keyword, number
from surefoot.scenarios.nodes import Document, FormatError
from surefoot.scenarios.scope import Scope
from surefoot.scenarios.secret_values import secrets_of


class _TableModel(SettingsModel, VariablesModel):
    out: AnyFile | None = None
    junit: AnyFile | None = None
    workers: Annotated[int, number(1, 1024)] | None = None
    observer: (
        Annotated[
            Literal["dom", "accessibility", "pixels"], keyword("dom", "accessibility", "pixels")
        ]
        | None
    ) = None
    headed: Flag | None = None


@dataclass(frozen=True, slots=True)
class RunDefaults:
    """For options that the command line leaves out. None where the project is silent too."""

    out: Path | None = None
    junit: Path | None = None
    workers: int | None = None
    observer: Literal["dom", "accessibility", "pixels"] | None = None
    headed: bool | None = None


@dataclass(frozen=True, slots=True)
class Project:
    settings: SettingsModel = field(default_factory=lambda: SettingsModel.model_validate({}))
    variables: Mapping[str, str] = field(default_factory=dict)
    secrets: tuple[str, ...] = ()
    serve: AppServer | None = None
    run: RunDefaults = field(default_factory=RunDefaults)


def run_defaults(folder: Path, vars: Mapping[str, str] | None = None) -> RunDefaults:
    """Raises InputError."""
    return find_project(folder, vars or {}).run


def find_project(folder: Path, given: Mapping[str, str]) -> Project:
    """Raises InputError."""
    folder = folder.resolve()
    for path in (parent / "pyproject.toml" for parent in (folder, *folder.parents)):
        # Another project's file may be broken or unreadable, which must not stop this one.
        if os.access(path, os.R_OK) and path.is_file() and "surefoot" in (text := read_text(path)):
            tools = _parse(path, text).get("tool")
            if isinstance(tools, dict) and "surefoot" in tools:
                return _project(_Table(tools["surefoot"], path, text), path.parent, given)
    return Project()


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        raise InputError(f"{path}:{line[1] if line else 1}: this is not TOML: {error}.") from None


class _Table(Document):
    """The TOML parser keeps no lines, so a key is looked for below the table's heading."""

    def __init__(self, data: Any, path: Path, text: str) -> None:
        if isinstance(data, dict):
            data = {key.replace("-", "_"): value for key, value in data.items()}
        super().__init__(data, str(path))
        self._text = text

    def locate(self, *path: str | int) -> Location:
        at = max(self._text.find("tool.surefoot"), 0)
        for key in path:
            spelling = re.escape(str(key)).replace("_", "[_-]")
            found = re.compile(rf"\b{spelling}\b[\"']?\s*[=.\]]").search(self._text, at)
            at = found.start() if found and isinstance(key, str) else at
        return Location(str(self.file), self._text.count("\n", 0, at) + 1)


def _project(document: _Table, folder: Path, given: Mapping[str, str]) -> Project:
    scope, errors = Scope(given=given, environment=os.environ), ErrorList()
    context, names = Context(scope, folder), list[str]()
    with errors.caught(document):
        declared = VariablesModel.among(document.data, context)
        scope.defaults = declared.vars
        names += declared.secrets
        table = _TableModel.model_validate(document.data, context=context)
        if table.serve and not table.serve.port:
            raise FormatError("say which port it opens: {command = [...], port = 8000}.", "serve")
        run = RunDefaults(table.out, table.junit, table.workers, table.observer, table.headed)
        serve = table.serve.build(folder, None) if table.serve else None
        return Project(table, table.vars, table.secrets, serve, run)
    raise errors.error(secrets_of(names, [scope], {}))
