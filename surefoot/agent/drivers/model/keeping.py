"""What is kept of the model's work, once the state checks have passed."""

from collections.abc import Mapping
from pathlib import Path

from surefoot.agent.drivers.model.repairs import Repair, as_diff
from surefoot.agent.drivers.model.saved_steps import SavedGoal, SavedGoals, path_for
from surefoot.agent.drivers.model.templates import (
    LeakError,
    TemplateWriter,
    always_variable,
    variables_in,
)
from surefoot.core.actions import describe_action
from surefoot.core.conditions import describe_condition
from surefoot.core.errors import SurefootError
from surefoot.core.scenario import Scenario
from surefoot.scenarios.files import shortest
from surefoot.traces.files import write_whole
from surefoot.traces.layout import REPAIR

_LEAK = "a secret is in it in a form that ${NAME} cannot stand for"


class PendingSaves:
    def __init__(self, scenario: Scenario, variables: Mapping[str, str]) -> None:
        """`variables` are the run's own, and grow as it goes."""
        self._scenario = scenario
        self._variables = variables
        self._solutions: list[tuple[int, SavedGoal, dict[str, str]]] = []
        self._repairs: list[Repair] = []
        self._notes: list[str] = []

    def solved(self, number: int, solution: SavedGoal, problem: str | None) -> None:
        if path_for(self._scenario) is None:
            return
        if problem := problem or (None if solution.steps else "the model had nothing to do"):
            self._notes.append(f"Step {number} was not saved: {problem}.")
        else:
            self._solutions.append((number, solution, dict(self._variables)))

    def repaired(self, repair: Repair, problem: str | None) -> None:
        if problem:
            action = describe_action(repair.old.action)
            self._notes.append(f"The repair of {action} cannot be written down: {problem}.")
        else:
            self._repairs.append(repair)

    def keep(self, folder: Path | None) -> str | None:
        """For a run that passed. Gives a note for its result, and never raises."""
        notes = [self._save(*solved) for solved in self._solutions]
        notes += [self._offer(folder)] if self._repairs else []
        return " ".join([*notes, *self._notes]) or None

    def _save(self, number: int, solution: SavedGoal, variables: Mapping[str, str]) -> str:
        try:
            saved = SavedGoals(self._scenario, variables, variables)
            saved.add(solution)
        except (LeakError, SurefootError, OSError) as error:
            return f"Step {number} was not saved: {str(error).rstrip('.') or _LEAK}."
        assert saved.path is not None
        return f"Step {number} was saved in {shortest(saved.path)}, and needs no model from now on."

    def _offer(self, folder: Path | None) -> str:
        scenario, repairs = self._scenario, self._repairs
        changes = "; ".join(
            f"{describe_action(it.old.action)} became "
            + ", then ".join(describe_action(step.action) for step in it.new)
            for it in repairs
        )
        note = f"This passed only with a model's repair: {changes}."
        values = {**scenario.variables, **self._variables}
        words = [describe_action(it.old.action) for it in repairs]
        words += [describe_condition(it.old.expect) for it in repairs if it.old.expect]
        used = variables_in("\n".join(words), values) | always_variable(values)
        if folder is None:
            return note
        try:
            diff = as_diff(repairs, TemplateWriter(scenario, used))
            write_whole(folder / REPAIR, scenario.secrets.redact(diff))
        except (LeakError, SurefootError) as error:
            return f"{note} Its diff was not written: {str(error).rstrip('.') or _LEAK}."
        return f"{note} No file was changed; the diff is {folder / REPAIR}."
