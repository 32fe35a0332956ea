"""Scenarios that start from a browser state that another one saves."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.scenarios.storage_state import load_storage_state


def saved_by(scenarios: Sequence[Scenario]) -> set[Path]:
    """The files that these can create. One that only renews its own file cannot."""
    return {
        it.save_sign_in
        for it in scenarios
        if it.save_sign_in and it.save_sign_in not in it.sign_ins
    }


def waves(scenarios: Sequence[Scenario]) -> list[list[Scenario]]:
    """Groups to run one after another, so that each sign-in is saved before it is used.

    Within a group the order is kept, and does not matter. Raises InputError for a cycle.
    """
    groups, waiting = [], list(scenarios)
    while waiting:
        unsaved = saved_by(waiting)
        ready = [it for it in waiting if unsaved.isdisjoint(it.sign_ins)]
        if not ready:
            names = ", ".join(dict.fromkeys(it.source or it.name for it in waiting))
            raise InputError(f"These scenarios wait for each other's sign-in: {names}.")
        groups.append(ready)
        waiting = [it for it in waiting if not unsaved.isdisjoint(it.sign_ins)]
    return groups


def missing_sign_in(scenario: Scenario, to_come: Collection[Path] = ()) -> str | None:
    """Why the scenario cannot start, if a `sign_in_from` file is absent or broken."""
    problems = (_problem_with(path) for path in scenario.sign_ins if path not in to_come)
    return next(filter(None, problems), None)


def _problem_with(path: Path) -> str | None:
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        return f"there is no sign-in at {path}. The scenario that saves it must pass first."
    try:
        load_storage_state(path)
    except InputError as error:
        return f"the sign-in cannot be used: {error}"
    return None
