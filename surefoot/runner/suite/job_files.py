"""The files that a scenario names, so that it can run on a machine that has none of them."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

from surefoot.agent.drivers.model.saved_steps import path_for
from surefoot.core.actions import Do, Upload
from surefoot.core.conditions import LooksLike
from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.core.targets import Target
from surefoot.core.variables import Template

MAX_BYTES = 64 * 1024**2

FileRole: TypeAlias = Literal["upload", "image", "baseline", "sign_in", "saved_sign_in", "goals"]
Relocate: TypeAlias = Callable[[Path, FileRole], Path]


@dataclass(frozen=True, slots=True)
class NamedFile:
    path: Path
    role: FileRole


def named_files(scenario: Scenario) -> list[NamedFile]:
    """They need not exist. A file whose name is known only during the run is not among them."""
    found: list[NamedFile] = []

    def note(path: Path, role: FileRole) -> Path:
        found.append(NamedFile(path, role))
        if role == "baseline":
            found.append(NamedFile(path.with_suffix(".json"), role))
        return path

    moved(scenario, note)
    if any(isinstance(step.action, Do) for step in scenario.steps) and (
        goals := path_for(scenario)
    ):
        note(goals, "goals")
    return list(dict.fromkeys(found))


def refuse_heavy(scenario: Scenario) -> None:
    size = sum(file.path.stat().st_size for file in named_files(scenario) if file.path.is_file())
    if size > MAX_BYTES:
        raise InputError(
            f"{scenario.source or scenario.name}: its files come to {size / 1024**2:,.0f} MiB, and "
            f"at most {MAX_BYTES // 1024**2} MiB go to a Dask worker. Run it without --scheduler."
        )


def moved(scenario: Scenario, move: Relocate) -> Scenario:
    """The scenario with each file that it names put where `move` says."""
    return replace(
        scenario,
        steps=_moved(scenario.steps, move),
        verify=_moved(scenario.verify, move),
        rules=_moved(scenario.rules, move),
        sign_in_from=scenario.sign_in_from and move(scenario.sign_in_from, "sign_in"),
        users={name: move(path, "sign_in") for name, path in scenario.users.items()},
        save_sign_in=scenario.save_sign_in and move(scenario.save_sign_in, "saved_sign_in"),
    )


def _moved(value: Any, move: Relocate) -> Any:
    if isinstance(value, tuple):
        return tuple(_moved(item, move) for item in value)
    if not dataclasses.is_dataclass(value) or isinstance(value, type):
        return value
    fields = {it.name: _moved(getattr(value, it.name), move) for it in dataclasses.fields(value)}
    match value:
        case Upload(file=file) if not isinstance(file, Template):
            fields["file"] = str(move(Path(file), "upload"))
        case Target(image=Path() as image):
            fields["image"] = move(image, "image")
        case LooksLike(baseline=baseline):
            fields["baseline"] = move(baseline, "baseline")
    return replace(value, **fields)
