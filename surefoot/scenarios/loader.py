"""Loading scenarios, and the steps that are added to one during a run."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from surefoot.core.actions import DEFAULT_WITHIN, Step
from surefoot.core.conditions import Condition
from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.scenarios import suites
from surefoot.scenarios.builder import Builder
from surefoot.scenarios.faults import Faults
from surefoot.scenarios.files import read_document
from surefoot.scenarios.models.base import Context, Model
from surefoot.scenarios.models.conditions import ConditionModel
from surefoot.scenarios.models.steps import StepModel
from surefoot.scenarios.models.values import as_written
from surefoot.scenarios.nodes import Document, FormatError, from_python
from surefoot.scenarios.scope import Scope

FilePath: TypeAlias = str | os.PathLike[str]
_Model = TypeVar("_Model", bound=Model)


def load(
    source: FilePath | Mapping[str, Any],
    vars: Mapping[str, str] | None = None,
    *,
    by_hand: bool = False,
    attached: bool = False,
) -> Scenario:
    """Load a file, or a mapping shaped like one. Raises InputError with every fault.

    With `by_hand`, steps may be absent. With `attached`, `url` may be absent.
    """
    document = _python(source) if isinstance(source, Mapping) else read_document(Path(source))
    return _builder(document, vars).build(by_hand=by_hand, attached=attached)


def load_all(paths: Iterable[FilePath], vars: Mapping[str, str] | None = None) -> list[Scenario]:
    """Load files, and the scenarios under folders. Raises InputError for all broken files."""
    roots = [Path(path) for path in paths]
    scenarios, errors = [], []
    for path, named in _files(roots):
        try:
            document = read_document(path)
            if named or suites.is_marked(path) or suites.is_scenario(document.data):
                scenarios.append(_builder(document, vars).build(by_hand=False, attached=False))
        except InputError as error:
            errors.append(str(error))
    if errors:
        raise InputError("\n".join(dict.fromkeys(errors)))
    if not scenarios:
        where = ", ".join(map(str, roots)) or "the paths given"
        raise InputError(f'There is no scenario in {where}: no YAML or JSON file has "verify".')
    return scenarios


def parse_step(step: Mapping[str, Any], scenario: Scenario, late: Collection[str] = ()) -> Step:
    """One more step for a scenario. `late` names the variables that have been read so far."""
    if isinstance(step, Mapping):
        step = {key: value for key, value in step.items() if value is not None}
    return _parse(StepModel, step, scenario, late).build(DEFAULT_WITHIN, None)


def parse_condition(
    condition: Mapping[str, Any], scenario: Scenario, late: Collection[str] = ()
) -> Condition:
    return _parse(ConditionModel, condition, scenario, late).build()


def _parse(model: type[_Model], data: Any, scenario: Scenario, late: Collection[str]) -> _Model:
    # No environment: the author may be a model or a client, which must not read it.
    scope = Scope({**scenario.secrets.values, **scenario.variables}, {}, late=set(late))
    document, faults = _python(data), Faults()
    with faults.caught(document):
        context = Context(scope, scenario.folder, scenario.url)
        return model.model_validate(document.data, context=context)
    raise faults.error(scenario.secrets, set())


def _files(roots: list[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file once, and whether it was named rather than found in a folder."""
    named, seen = {os.path.realpath(root) for root in roots}, set()
    for root in roots:
        for path in suites.candidates(root) if root.is_dir() else [root]:
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                yield path, real in named


def _python(data: Any) -> Document:
    try:
        return Document(from_python(data))
    except FormatError as error:
        raise InputError(str(error)) from None


def _builder(document: Document, vars: Mapping[str, str] | None) -> Builder:
    given = {}
    for name, value in (vars or {}).items():
        try:
            given[name] = as_written(value)
        except FormatError as error:
            raise InputError(f"The variable {name}: {error}") from None
    folder = Path(document.file).parent if document.file else Path()
    return Builder(document, folder.resolve(), given)
