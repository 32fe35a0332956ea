"""Loading scenarios, and the steps that are added to one during a run."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from surefoot.core.actions import Step
from surefoot.core.conditions import Condition
from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.scenarios import suites
from surefoot.scenarios.builder import Builder
from surefoot.scenarios.errors import ErrorList
from surefoot.scenarios.files import read_document
from surefoot.scenarios.models.base import ALL_PERMISSIONS, Context, Permission
from surefoot.scenarios.models.checks import ReloadModel
from surefoot.scenarios.models.steps import StepModel
from surefoot.scenarios.row_runs import has_rows, runs_of
from surefoot.scenarios.scope import Scope
from surefoot.scenarios.sign_ins import missing_sign_in, saved_by, waves
from surefoot.scenarios.sources import Origin, SourceCache, python_document


def load(
    source: Origin,
    vars: Mapping[str, str] | None = None,
    *,
    steps_optional: bool = False,
    checks_optional: bool = False,
    attached: bool = False,
    signs_in_later: bool = False,
    permissions: Collection[Permission] = ALL_PERMISSIONS,
) -> Scenario:
    """Load a file, or a mapping shaped like one. Raises InputError.

    With `steps_optional`, steps may be absent, and with `checks_optional`, checks. With
    `attached`, so may `url`, and with `signs_in_later`, the file of `sign_in_from`.
    """
    found = replace(
        SourceCache(vars, permissions).source(source),
        steps_optional=steps_optional,
        checks_optional=checks_optional,
        attached=attached,
    )
    if has_rows(found.document):
        where = found.document.locate("each_row") or "each_row"
        raise InputError(
            f"{where}: this makes a run for each row, so run it as a suite: with `surefoot run`, "
            "or with pytest as a *.surefoot.yaml file. To run one row, remove `each_row` and "
            "give its cells as `vars`."
        )
    scenario = Builder(found).build()
    _require_sign_ins([] if signs_in_later else [scenario])
    return scenario


def load_all(
    paths: Iterable[Origin], vars: Mapping[str, str] | None = None, *, attached: bool = False
) -> list[Scenario]:
    """Load files, and the scenarios under folders. Raises InputError for all broken files.

    They come in order, with mappings last, except that a scenario follows the one that saves its
    sign-in.
    """
    origins, source_cache = list(paths), SourceCache(vars)
    roots = [Path(it) for it in origins if isinstance(it, str | os.PathLike)]
    scenarios, errors = [], []
    for path, named in _files(roots):
        try:
            document = read_document(path)
            if named or suites.is_marked(path) or suites.is_scenario(document.data):
                scenarios += runs_of(replace(source_cache.source(document), attached=attached))
        except InputError as error:
            errors.append(str(error))
    if errors:
        raise InputError("\n".join(dict.fromkeys(errors)))
    for mapping in (it for it in origins if not isinstance(it, str | os.PathLike)):
        scenarios += runs_of(replace(source_cache.source(mapping), attached=attached))
    if not scenarios:
        where = ", ".join(map(str, roots)) or "the paths given"
        raise InputError(f'There is no scenario in {where}: no YAML or JSON file has "verify".')
    _require_sign_ins(scenarios)
    return [scenario for wave in waves(scenarios) for scenario in wave]


def parse_step(
    step: Mapping[str, Any],
    scenario: Scenario,
    late: Collection[str] = (),
    *,
    permissions: Collection[Permission] = ALL_PERMISSIONS,
) -> Step:
    """One more step for a scenario. `late` names the variables that have been read so far."""
    if isinstance(step, Mapping):
        step = {key: value for key, value in step.items() if value is not None}
    # No environment: the author may be a model or a client, which must not read it.
    scope = Scope(given={**scenario.secrets.values, **scenario.variables}, late=set(late))
    document, errors = python_document(step), ErrorList()
    with errors.caught(document):
        context = Context(scope, scenario.folder, scenario.url, permissions=permissions)
        return StepModel.model_validate(document.data, context=context).build(scenario.within, None)
    raise errors.error(scenario.secrets)


def parse_reload(condition: Mapping[str, Any], scenario: Scenario) -> Condition:
    """The condition that a user's check gives to `StateReader.reload`. Raises InputError."""
    document, errors = python_document({"reload": condition}), ErrorList()
    with errors.caught(document):
        context = Context(Scope(given=scenario.variables), scenario.folder, scenario.url)
        return ReloadModel.model_validate(document.data, context=context).reload.build()
    raise errors.error(scenario.secrets)


def _files(roots: list[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file once, and whether it was named rather than found in a folder."""
    named, seen = {os.path.realpath(root) for root in roots}, set()
    for root in roots:
        for path in suites.candidates(root) if os.path.isdir(root) else [root]:  # noqa: PTH112 - never raises
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                yield path, real in named


def _require_sign_ins(scenarios: list[Scenario]) -> None:
    saved = saved_by(scenarios)
    causes = [(it, missing_sign_in(it, saved)) for it in scenarios]
    lines = [f"{it.source or it.name}: {cause}" for it, cause in causes if cause]
    if lines:
        raise InputError("\n".join(dict.fromkeys(lines)))
