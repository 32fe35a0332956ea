"""Saving a goal's steps beside its scenario, once the state checks have passed."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import indent
from typing import Any

from surefoot.agent.drivers.model.repairs import Repair, as_diff
from surefoot.core.actions import Do, Goto, Step, describe_action
from surefoot.core.conditions import AllOf, AnyOf, Not, describe_condition
from surefoot.core.errors import InputError, SurefootError
from surefoot.core.scenario import Scenario
from surefoot.core.urls import origin_of
from surefoot.core.variables import RUN_ID, Placeholder, bind_known, join_parts, parts_of
from surefoot.scenarios.files import read_document, shortest
from surefoot.scenarios.loader import parse_step
from surefoot.scenarios.nodes import Document
from surefoot.scenarios.writer import Writer, duration_text, to_yaml
from surefoot.traces.files import write_whole
from surefoot.traces.layout import REPAIR

FORMAT = 1
_HEADER = """\
# The steps that the model took for each `do`. They are played in its place, with no model.
# Edit them freely. Delete a goal, and the model is asked again.
"""
_KEYS = {"do", "expect", "occurrence", "steps"}
_LEAK = "a secret is in it in a form that ${NAME} cannot stand for"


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

    def add(self, saved: SavedGoal) -> None:
        """Raises LeakError and SetupError."""
        assert self.path is not None
        if self._index_of(saved.goal, saved.occurrence) is not None:
            return  # Another run was quicker.
        entry = indent(to_yaml([self._entry(saved)]), "  ")
        write_whole(self.path, self._text_so_far() + entry)

    def _text_so_far(self) -> str:
        """The user's own text if an entry can follow it, so that comments are kept."""
        assert self.path is not None
        text = self.path.read_bytes().decode(errors="replace") if self._entries else ""
        if text.endswith("\n") and "\n  - do:" in text and list(self._document.data)[-1] == "goals":
            return text
        earlier = indent(to_yaml(self._entries), "  ") if self._entries else ""
        return f"{_HEADER}format: {FORMAT}\ngoals:\n{earlier}"

    def _entry(self, saved: SavedGoal) -> dict[str, Any]:
        goal, steps = saved.goal, list(saved.steps)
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
        if saved.occurrence > 1:
            entry["occurrence"] = saved.occurrence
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
            raise self._error('a file of saved goals has the keys "format" and "goals"')
        if str(data["format"]) != str(FORMAT):
            raise self._error(f"this Surefoot reads only format {FORMAT}", "format")
        entries = data.get("goals") or []
        if not isinstance(entries, list):
            raise self._error('"goals" must be a list', "goals")
        for index, entry in enumerate(entries):
            is_shaped = isinstance(entry, dict) and {"do", "steps"} <= set(entry) <= _KEYS
            if not is_shaped or not isinstance(entry["steps"], list):
                raise self._error('a goal has "do", "expect" and a list of "steps"', "goals", index)
        return entries

    def _error(self, cause: str, *at: str | int) -> InputError:
        return InputError(f"{self._document.locate(*at)}: {cause}. Correct the file, or delete it.")


class PendingSaves:
    """The goals and repairs of one run, until its verdict is known."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._variables: Mapping[str, str] = {}
        self._goals: list[tuple[int, SavedGoal, Mapping[str, str]]] = []
        self._repairs: list[Repair] = []
        self._notes: list[str] = []

    def solved(
        self, number: int, saved: SavedGoal, variables: Mapping[str, str], problem: str | None
    ) -> None:
        if path_for(self._scenario) is None:
            return
        if problem := problem or (None if saved.steps else "the model had nothing to do"):
            self._notes.append(f"Step {number} was not saved: {problem}.")
        else:
            self._goals.append((number, saved, variables))

    def repaired(self, repair: Repair, variables: Mapping[str, str], problem: str | None) -> None:
        self._variables = variables
        if problem:
            action = describe_action(repair.old.action)
            self._notes.append(f"The repair of {action} cannot be written down: {problem}.")
        else:
            self._repairs.append(repair)

    def keep(self, folder: Path | None) -> str | None:
        """For a run that passed. Gives a note for its result, and never raises."""
        notes = [self._save(*solved) for solved in self._goals]
        notes += [self._write_diff(folder)] if self._repairs else []
        return " ".join([*notes, *self._notes]) or None

    def _save(self, number: int, saved: SavedGoal, variables: Mapping[str, str]) -> str:
        try:
            file = SavedGoals(self._scenario, variables, variables)
            file.add(saved)
        except (LeakError, SurefootError, OSError) as error:
            return f"Step {number} was not saved: {str(error).rstrip('.') or _LEAK}."
        assert file.path is not None
        return f"Step {number} was saved in {shortest(file.path)}, and needs no model from now on."

    def _write_diff(self, folder: Path | None) -> str:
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
    """Writes the steps of one run so that they serve other variables too. Raises LeakError."""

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
