"""Reading a scenario's steps in order, with each `use` replaced by the steps of its file."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from surefoot.core.actions import Step
from surefoot.scenarios.errors import ErrorList
from surefoot.scenarios.models.base import Context
from surefoot.scenarios.models.scenario import BlockModel, SharedModel, UseModel
from surefoot.scenarios.models.steps import ConditionalModel, StepModel
from surefoot.scenarios.nodes import Document, FormatError, KeyPath
from surefoot.scenarios.scope import Scope

MAX_STEPS = 1000
MAX_USES_DEEP = 10


class StepList:
    def __init__(self, errors: ErrorList, read: Callable[[Path], Document]) -> None:
        self.steps: list[Step] = []
        self.scopes: list[Scope] = []
        """One for each `use`."""
        self.secret_names: list[str] = []
        """Those that shared files declare."""
        self._errors = errors
        self._read = read
        self._count = 0
        self._open: list[str] = []

    def add(self, entries: list[Any], document: Document, context: Context, within: float) -> None:
        self._open.append(document.file or "")
        section: KeyPath = ("steps",) if isinstance(document.data, dict) else ()
        self._add(entries, document, section, context, within)
        self._open.pop()

    def _add(
        self,
        entries: list[Any],
        document: Document,
        section: KeyPath,
        context: Context,
        within: float,
    ) -> None:
        for index, entry in enumerate(entries):
            self._count += 1
            if self._count > MAX_STEPS + 1:
                break
            with self._errors.caught(document, *section, index):
                if self._count > MAX_STEPS:
                    raise FormatError(f"there are over {MAX_STEPS:,} steps, which is the limit.")
                if isinstance(entry, dict) and "use" in entry:
                    use = UseModel.model_validate(entry, context=context)
                    with self._sharing_if(use):
                        self._use(use, context, within)
                elif isinstance(entry, dict) and "steps" in entry:
                    block = BlockModel.model_validate(entry, context=context)
                    with self._sharing_if(block):
                        inner = (*section, index, "steps")
                        self._add(block.steps, document, inner, context, within)
                else:
                    model = StepModel.model_validate(entry, context=context)
                    self._append(model.build(within, document.locate(*section, index)))
            match entry:  # Even from a broken step, so that its error is reported once.
                case {"read": {"as": str(name)}}:
                    context.scope.late.add(str(name))
                    context.scope.passed.pop(name, None)

    @contextmanager
    def _sharing_if(self, block: ConditionalModel) -> Iterator[None]:
        start, only_if = len(self.steps), block.only_if(self._count)
        yield
        self.steps[start:] = [
            replace(it, only_if=only_if + it.only_if) for it in self.steps[start:]
        ]

    def _append(self, step: Step) -> None:
        if step.id and any(step.id == earlier.id for earlier in self.steps):
            raise FormatError(f'an earlier step has the id "{step.id}" too.', "id")
        self.steps.append(step)

    def _use(self, use: UseModel, outer: Context, within: float) -> None:
        self._refuse_circle(use.use)
        document = self._read(use.use)
        data = {"steps": document.data} if isinstance(document.data, list) else document.data
        if not isinstance(data, dict):
            raise FormatError(f"{use.use.name} holds no list of steps.")
        if "verify" in data:
            raise FormatError(
                f"{use.use.name} is a whole scenario. Move the steps to share into their own file."
            )
        scope = replace(outer.scope, passed={**outer.scope.passed, **use.vars})
        context = replace(outer, scope=scope, folder=use.use.parent)
        self.scopes.append(scope)
        with self._errors.caught(document):
            shared = SharedModel.model_validate(data, context=context)
            scope.written = {**shared.vars, **scope.written}
            self.secret_names += shared.secrets
            self.add(shared.steps, document, context, within)

    def _refuse_circle(self, path: Path) -> None:
        real = [os.path.realpath(file) for file in self._open]
        if os.path.realpath(path) in real:
            circle = [*self._open[real.index(os.path.realpath(path)) :], str(path)]
            names = " -> ".join(Path(file).name for file in circle)
            raise FormatError(f"these files use each other in a cycle: {names}.")
        if len(self._open) > MAX_USES_DEEP:
            raise FormatError(
                f"files use others more than {MAX_USES_DEEP} deep, which is the limit."
            )
