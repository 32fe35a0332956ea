"""A scenario that is made of one goal and a file of state checks."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from surefoot.checks.state.page import PageCheck
from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.core.text import excerpt
from surefoot.scenarios.files import read_document
from surefoot.scenarios.loader import load
from surefoot.scenarios.models.checks import WRITTEN_KINDS
from surefoot.scenarios.nodes import Document, Entries


def load_goal(
    goal: str, url: str | None, checks: Path, expect: str | None, vars: Mapping[str, str]
) -> Scenario:
    """The file holds one check, a list of them, or a scenario without steps. Raises InputError."""
    if not goal.strip():
        raise InputError("The goal is empty. Say in words what is to be done.")
    document = read_document(checks)
    data = _as_scenario(document.data)
    if "steps" in data:
        raise InputError(f"{document.locate('steps')}: this file has steps. Use `surefoot run`.")
    # The format insists on `expect`. Without one, the stand-in is taken out again below.
    data["steps"] = [{"do": goal, "expect": {"visible": expect or "-"}}]
    if url is not None:
        is_local = "://" not in url and os.path.exists(url)  # noqa: PTH110 - never raises
        data["url"] = Path(url).resolve().as_uri() if is_local else url
    scenario = load(Document(data, document.file), vars)
    if not expect and all(isinstance(check, PageCheck) for check in scenario.verify):
        raise InputError(f"{checks}: `page` checks alone cannot judge a goal. Add --expect TEXT.")
    step = replace(scenario.steps[0], location=None)
    name = scenario.name if "name" in data else excerpt(goal, 80)
    return replace(scenario, name=name, steps=(step if expect else replace(step, expect=None),))


def _as_scenario(data: Any) -> dict[str, Any]:
    if isinstance(data, dict) and data.keys().isdisjoint(WRITTEN_KINDS):
        return data
    wrapped = Entries()
    wrapped.put("verify", [data] if isinstance(data, dict) else data, 1)
    return wrapped
