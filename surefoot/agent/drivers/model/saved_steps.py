"""The file beside a scenario that holds the steps which its goals came to."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import indent
from typing import Any

from surefoot.agent.drivers.model.templates import TemplateWriter, always_variable, variables_in
from surefoot.core.actions import Do, Step
from surefoot.core.conditions import AllOf, AnyOf, Not, describe_condition
from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.core.variables import bind_known
from surefoot.scenarios.files import read_document
from surefoot.scenarios.loader import parse_step
from surefoot.scenarios.nodes import Document
from surefoot.scenarios.writer import to_yaml
from surefoot.traces.files import write_whole

FORMAT = 1
_HEADER = """\
# The steps that Claude took for each `do`. They are played in its place, with no model.
# Edit them freely. Delete a goal, and Claude is asked again.
"""
_KEYS = {"do", "expect", "occurrence", "steps"}


@dataclass(frozen=True, slots=True)
class SavedGoal:
    goal: Step
    occurrence: int
    """Counts equal goals within one run, from 1."""
    steps: tuple[Step, ...]


def words_of(goal: Step) -> str:
    """All that the model is told of a goal, and so all that its steps can depend on."""
    assert isinstance(goal.action, Do)
    return goal.action.goal + (f"\n{describe_condition(goal.expect)}" if goal.expect else "")


def path_for(scenario: Scenario) -> Path | None:
    if scenario.source is None:
        return None
    name = Path(scenario.source).stem.removesuffix(".surefoot")
    return scenario.folder / f"{name}.do.yaml"


class SavedGoals:
    """Raises InputError for a broken file, which is then never written over."""

    def __init__(
        self, scenario: Scenario, late: Collection[str], values: Mapping[str, str]
    ) -> None:
        """`late` names the run's own variables, and `values` has those that are known by now."""
        self.path = path_for(scenario)
        self._scenario = scenario
        self._late = late
        self._values = values
        exists = self.path is not None and self.path.exists()
        self._document = read_document(self.path) if self.path and exists else Document(None)
        self._entries = self._checked_entries()

    def steps_for(self, goal: Step, occurrence: int) -> list[Step] | None:
        index = self._index_of(goal, occurrence)
        if index is None:
            return None
        steps = []
        for at, data in enumerate(self._entries[index]["steps"]):
            location = self._document.locate("goals", index, "steps", at)
            try:
                step = self._parse(data)
            except InputError as error:
                raise InputError(f"{location}: {error}") from None
            if isinstance(step.action, Do):
                raise InputError(f"{location}: a saved step cannot be a `do`.")
            steps.append(replace(step, location=location))
        return steps

    def add(self, solution: SavedGoal) -> None:
        """Raises LeakError and SetupError."""
        assert self.path is not None
        if self._index_of(solution.goal, solution.occurrence) is not None:
            return  # Another run was quicker.
        entry = indent(to_yaml([self._entry(solution)]), "  ")
        write_whole(self.path, self._text_so_far() + entry)

    def _text_so_far(self) -> str:
        """The user's own text if an entry can follow it, so that comments are kept."""
        assert self.path is not None
        text = self.path.read_bytes().decode(errors="replace") if self._entries else ""
        if text.endswith("\n") and "\n  - do:" in text and list(self._document.data)[-1] == "goals":
            return text
        earlier = indent(to_yaml(self._entries), "  ") if self._entries else ""
        return f"{_HEADER}format: {FORMAT}\ngoals:\n{earlier}"

    def _entry(self, solution: SavedGoal) -> dict[str, Any]:
        goal, steps = solution.goal, list(solution.steps)
        assert isinstance(goal.action, Do)
        # A part of a compound change may have come with an earlier step.
        is_simple = not isinstance(goal.expect, AllOf | AnyOf | Not)
        last = None
        if is_simple and steps and not steps[-1].expect:
            last = replace(steps[-1], expect=goal.expect, within=max(steps[-1].within, goal.within))
        values = {**self._scenario.variables, **self._values}
        always = always_variable(values)
        writer = TemplateWriter(self._scenario, variables_in(words_of(goal), values) | always)
        written = [writer.step(step) for step in steps]
        # A variable that no step spells out may have decided which steps there are. It stays a
        # value in the goal, so that another value is another goal.
        writer = TemplateWriter(self._scenario, writer.used | always)
        entry: dict[str, Any] = {"do": writer.text(goal.action.goal)}
        if goal.expect:
            entry["expect"] = writer.condition(goal.expect)
        if solution.occurrence > 1:
            entry["occurrence"] = solution.occurrence
        return {**entry, "steps": [*written[:-1], writer.step(last)] if last else written}

    def _index_of(self, goal: Step, occurrence: int) -> int | None:
        for index, entry in enumerate(self._entries):
            if str(entry.get("occurrence", 1)) == str(occurrence) and self._fits(entry, goal):
                return index
        return None

    def _fits(self, entry: Mapping[str, Any], goal: Step) -> bool:
        # A goal from the command line has no expected change, which the format insists on.
        try:
            saved = self._parse({"do": entry["do"], "expect": entry.get("expect") or {"url": "/"}})
        except InputError:
            return False  # It needs a variable that this run does not have.
        expect = saved.expect if "expect" in entry else None
        return words_of(replace(saved, expect=expect)) == words_of(goal)

    def _parse(self, data: Any) -> Step:
        return bind_known(parse_step(data, self._scenario, self._late), self._values)

    def _checked_entries(self) -> list[dict[str, Any]]:
        data = self._document.data
        if data is None:
            return []
        if not isinstance(data, dict) or "format" not in data or set(data) - {"format", "goals"}:
            raise self._fault('a file of saved goals has the keys "format" and "goals"')
        if str(data["format"]) != str(FORMAT):
            raise self._fault(f"this Surefoot reads only format {FORMAT}", "format")
        entries = data.get("goals") or []
        if not isinstance(entries, list):
            raise self._fault('"goals" must be a list', "goals")
        for index, entry in enumerate(entries):
            is_shaped = isinstance(entry, dict) and {"do", "steps"} <= set(entry) <= _KEYS
            if not is_shaped or not isinstance(entry["steps"], list):
                raise self._fault('a goal has "do", "expect" and a list of "steps"', "goals", index)
        return entries

    def _fault(self, cause: str, *at: str | int) -> InputError:
        return InputError(f"{self._document.locate(*at)}: {cause}. Correct the file, or delete it.")
