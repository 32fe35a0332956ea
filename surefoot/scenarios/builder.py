"""Turning one document into a Scenario, with every fault found in one pass."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from surefoot.core.actions import DEFAULT_WITHIN, Step
from surefoot.core.rules import Rule
from surefoot.core.scenario import BasicAuth, Scenario
from surefoot.core.secrets import Secrets
from surefoot.core.state import StateCheck
from surefoot.scenarios.faults import Faults
from surefoot.scenarios.models.base import Context, nearest_hint
from surefoot.scenarios.models.checks import check_model
from surefoot.scenarios.models.rules import RuleModel
from surefoot.scenarios.models.scenario import ScenarioModel, VariablesModel
from surefoot.scenarios.models.steps import StepModel
from surefoot.scenarios.nodes import Document, FormatError
from surefoot.scenarios.scope import Scope

MAX_STEPS = 1000


class Builder:
    def __init__(self, document: Document, folder: Path, given: Mapping[str, str]) -> None:
        self._document = document
        self._scope = Scope(given, os.environ)
        self._context = Context(self._scope, folder)
        self._faults = Faults()
        self._secret_names: list[str] = []
        self._within = DEFAULT_WITHIN

    def build(self, *, by_hand: bool, attached: bool) -> Scenario:
        """Raises InputError."""
        head = self._head()
        if head:
            self._require(head, by_hand=by_hand, attached=attached)
            self._context.url = head.url
            steps = tuple(self._steps(head.steps or []))
            verify = tuple(self._checks(head.verify))
            variables = self._variables()
            rules = tuple(self._rules(head.rules, steps))
        if not head or self._faults:
            raise self._faults.error(self._secrets(), self._scope.late)
        file = self._document.file
        return Scenario(
            name=self._secrets().redact(head.name or (_stem(file) if file else "scenario")),
            steps=steps,
            verify=verify,
            folder=self._context.folder,
            source=file,
            url=head.url,
            app=head.app,
            display=head.display,
            viewport=head.size,
            scale=head.scale,
            auth=BasicAuth(head.auth.user, head.auth.password) if head.auth else None,
            popups=head.popups,
            ignore_requests=head.ignore_requests,
            setup=head.setup,
            rules=rules,
            tags=head.tags,
            variables=variables,
            secrets=self._secrets(),
        )

    def _fault(self, message: str, *path: str | int) -> None:
        self._faults.add(self._document, path, FormatError(message))

    def _head(self) -> ScenarioModel | None:
        data = ScenarioModel.expand(self._document.data)
        if not isinstance(data, dict):
            what = "is empty" if data is None else "is not a mapping"
            self._fault(f"the scenario {what}. It needs the keys url, steps and verify.")
            return None
        self._context.files_come_later = bool(data.get("setup"))
        with self._faults.caught(self._document):
            first = {key: data[key] for key in VariablesModel.known_keys() if key in data}
            declared = VariablesModel.model_validate(first, context=self._context)
            self._scope.written.update(declared.vars)
            self._secret_names += declared.secrets
            return ScenarioModel.model_validate(data, context=self._context)
        return None

    def _require(self, head: ScenarioModel, *, by_hand: bool, attached: bool) -> None:
        if not (attached or head.url or head.app or head.display):
            self._fault('"url" is missing: the first page. A desktop scenario has "app" instead.')
        if head.steps is None and not by_hand:
            self._fault('"steps" is missing. To run only the checks, write "steps: []".')
        if not head.verify:
            self._fault(
                "at least one state check is required: nothing else decides success.", "verify"
            )

    def _steps(self, entries: list[Any]) -> Iterator[Step]:
        if len(entries) > MAX_STEPS:
            self._fault(f"there are more than {MAX_STEPS:,} steps, which is the limit.", "steps")
            return
        ids: set[str | None] = set()
        for index, entry in enumerate(entries):
            with self._faults.caught(self._document, "steps", index):
                model = StepModel.model_validate(entry, context=self._context)
                if model.id and model.id in ids:
                    raise FormatError(f'an earlier step has the id "{model.id}" too.', "id")
                if model.read and model.read.as_ in self._secret_names:
                    raise FormatError("a secret must be known before the run.", "read", "as")
                ids.add(model.id)
                yield model.build(self._within, self._document.locate("steps", index))
            match entry:  # Even from a broken step, so that its fault is reported once.
                case {"read": {"as": str(name)}}:
                    self._scope.late.add(str(name))

    def _checks(self, entries: list[Any]) -> Iterator[StateCheck]:
        for index, entry in enumerate(entries):
            with self._faults.caught(self._document, "verify", index):
                model = check_model(entry).model_validate(entry, context=self._context)
                yield model.build(self._within, self._document.locate("verify", index))

    def _rules(self, entries: list[Any], steps: tuple[Step, ...]) -> Iterator[Rule]:
        ids, whole = [step.id for step in steps if step.id], not self._faults
        read, self._scope.late = self._scope.late, set()
        for index, entry in enumerate(entries):
            with self._faults.caught(self._document, "rules", index):
                model = RuleModel.model_validate(entry, context=self._context)
                if whole and model.after and model.after not in ids:
                    hint = nearest_hint(model.after, ids, "The ids are") if ids else "Add one."
                    raise FormatError(f'no step has the id "{model.after}". {hint}', "after")
                yield model.build(self._within, self._document.locate("rules", index))
        self._scope.late = read

    def _variables(self) -> dict[str, str]:
        values = {}
        for name in (*self._scope.written, *self._scope.given):
            with self._faults.caught(self._document, "vars", name):
                values[name] = self._scope.value(name) or ""
        return values

    def _secrets(self) -> Secrets:
        """As many as are known, since they are needed for errors too."""
        values = {}
        for name in self._secret_names:
            defaults = [value for used, value in self._scope.defaulted if used == name]
            with suppress(FormatError):
                values[name] = self._scope.value(name) or next(iter(defaults), "")
        match self._document.data:
            case {"auth": {"password": str() | int() | float() as written}}:
                with suppress(FormatError):
                    if (password := self._scope.fill(str(written))) not in values.values():
                        values["AUTH_PASSWORD"] = password
        return Secrets(values)


def _stem(file: str) -> str:
    return Path(file).stem.removesuffix(".surefoot")
