"""Turning one document into a Scenario, and collecting its errors on the way."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from surefoot.checks.state.user import UserCheck
from surefoot.core.actions import DEFAULT_WITHIN, Step
from surefoot.core.browser_settings import BrowserSettings
from surefoot.core.checks import StateCheck
from surefoot.core.geometry import Size
from surefoot.core.interception import Mock
from surefoot.core.rules import Rule
from surefoot.core.scenario import DEFAULT_VIEWPORT, AppServer, BasicAuth, Scenario
from surefoot.core.secrets import Secrets
from surefoot.core.setup import SetupEntry
from surefoot.core.urls import local_port
from surefoot.core.variables import RUN_ID, Placeholder, parts_of
from surefoot.scenarios.errors import ErrorList
from surefoot.scenarios.models.base import Context, Permission, nearest_hint
from surefoot.scenarios.models.checks import check_model
from surefoot.scenarios.models.mocks import MockModel
from surefoot.scenarios.models.rules import RuleModel
from surefoot.scenarios.models.scenario import ScenarioModel, SettingsModel, VariablesModel
from surefoot.scenarios.models.setup import names_read, setup_entry
from surefoot.scenarios.models.values import as_written, listed
from surefoot.scenarios.nodes import Document, FormatError
from surefoot.scenarios.project import Project
from surefoot.scenarios.scope import Scope, TableRow
from surefoot.scenarios.secret_values import secrets_of
from surefoot.scenarios.step_lists import StepList


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """A document, and all else that decides what it means."""

    document: Document
    folder: Path
    given: Mapping[str, str]
    project: Project
    read: Callable[[Path], Document]
    permissions: Collection[Permission]
    steps_optional: bool = False
    checks_optional: bool = False
    attached: bool = False


class Builder:
    """For one use: `early_path` or `build`. Both raise InputError."""

    def __init__(self, source: Source, row: TableRow | None = None) -> None:
        self._source = source
        self._document = source.document
        self._scope = Scope(
            given=source.given,
            row=row,
            environment=os.environ if "environment" in source.permissions else {},
            defaults=source.project.variables,
        )
        self._context = Context(self._scope, source.folder, permissions=source.permissions)
        self._errors = ErrorList()
        self._secret_names = list(source.project.secrets)
        self._steps = StepList(self._errors, source.read)
        self._read_by_setup: set[str] = set()
        self._proxy_password: str | None = None

    def early_path(self, key: str, resolve: Callable[[str, Context], Path]) -> Path:
        """One key's file, without the other keys, whose variables may not be known yet."""
        with self._errors.caught(self._document):
            data = self._declare()
            with self._errors.caught(self._document, key):
                return resolve(self._scope.fill(as_written(data.get(key))), self._context)
        raise self._errors.error(self._secrets())

    def build(self) -> Scenario:
        with self._errors.caught(self._document):
            head = ScenarioModel.model_validate(self._declare(), context=self._context)
            self._require(head)
            scenario = self._assemble(head)
            if not self._errors:
                return scenario
        raise self._errors.error(self._secrets(), self._scope.late, self._scope.row)

    def _declare(self) -> dict[str, Any]:
        data = ScenarioModel.expand(self._document.data)
        if not isinstance(data, dict):
            what = "is empty" if data is None else "is not a mapping"
            raise FormatError(f"the scenario {what}. It needs the keys url, steps and verify.")
        declared = VariablesModel.among(data, self._context)
        self._scope.written.update(declared.vars)
        self._secret_names += declared.secrets
        self._context.files_come_later = bool(data.get("setup"))
        self._read_by_setup = names_read(*listed(data.get("setup")))
        self._scope.late = set(self._read_by_setup)
        return data

    def _assemble(self, head: ScenarioModel) -> Scenario:
        defaults, file = self._source.project.settings, self._document.file
        within = next(it for it in (head.within, defaults.within, DEFAULT_WITHIN) if it is not None)
        self._context.url = head.url
        self._scope.late = set()
        setup = tuple(self._entries("setup", head.setup))
        mocks = tuple(self._mocks(head.mocks))
        self._steps.add(head.steps or [], self._document, self._context, within)
        steps = tuple(self._steps.steps)
        stem = Path(file).stem.removesuffix(".surefoot") if file else "scenario"
        shared = self._shared_settings(head)
        settings = head.browser_settings(shared.browser_settings(BrowserSettings()))
        self._proxy_password = settings.proxy.password if settings.proxy else None
        viewport, scale = _screen(head, shared, defaults)
        return Scenario(
            name=head.name or stem,
            steps=steps,
            verify=tuple(self._checks(head.verify, within)),
            rules=tuple(self._rules(head.rules, steps, within)),
            folder=self._source.folder,
            source=file,
            url=head.url,
            app=head.app,
            display=head.display,
            viewport=viewport,
            scale=scale,
            browser_settings=settings,
            headers={**shared.headers, **head.headers},
            mocks=mocks,
            auth=BasicAuth(head.auth.user, head.auth.password) if head.auth else None,
            popups=(*head.popups, *defaults.popups),
            ignore_requests=(*head.ignore_requests, *defaults.ignore_requests),
            allowed_origins=head.allowed_origins,
            setup=setup,
            teardown=tuple(self._entries("teardown", head.teardown)),
            tags=head.tags,
            within=within,
            serve=self._server(head),
            sign_in_from=head.sign_in_from,
            users={name: it.sign_in_from for name, it in head.users.items() if it.sign_in_from},
            save_sign_in=head.save_sign_in,
            safe_to_rerun=head.safe_to_rerun,
            variables=self._variables(),
            secrets=self._known_secrets(),
            notes=self._scope.row.notes if self._scope.row else (),
        )

    def _add_error(self, message: str, *path: str | int) -> None:
        self._errors.add(self._document, path, FormatError(message))

    def _require(self, head: ScenarioModel) -> None:
        if not (self._source.attached or head.url or head.app or head.display):
            self._add_error(
                '"url" is missing: the first page. A desktop scenario has "app" instead.'
            )
        if head.steps is None and not self._source.steps_optional:
            self._add_error('"steps" is missing. To run only the checks, write "steps: []".')
        if not (head.verify or self._source.checks_optional):
            self._add_error(
                "a state check is required, since nothing else decides success.", "verify"
            )
        if head.headers and not head.url:
            self._add_error('they go to the origin of "url", which is missing.', "headers")
        if head.display:
            self._context.need("commands", "display")

    def _shared_settings(self, head: ScenarioModel) -> SettingsModel:
        """The project's settings for a browser, unless the run starts none."""
        is_elsewhere = self._source.attached or head.app or head.display
        return Project().settings if is_elsewhere else self._source.project.settings

    def _entries(self, key: str, entries: list[Any]) -> Iterator[SetupEntry]:
        for index, entry in enumerate(entries):
            with self._errors.caught(self._document, key, index):
                yield setup_entry(entry, self._context, self._document.locate(key, index))
            self._scope.late |= names_read(entry)

    def _mocks(self, entries: list[Any]) -> Iterator[Mock]:
        for index, entry in enumerate(entries):
            with self._errors.caught(self._document, "mocks", index):
                model = MockModel.model_validate(entry, context=self._context)
                yield model.build(self._document.locate("mocks", index))

    def _checks(self, entries: list[Any], within: float) -> Iterator[StateCheck[Any]]:
        for index, entry in enumerate(entries):
            with self._errors.caught(self._document, "verify", index):
                model = check_model(entry).model_validate(entry, context=self._context)
                check = model.build(within, self._document.locate("verify", index))
                if isinstance(check, UserCheck):  # A result's `kind` is not redacted later.
                    check = replace(check, kind=self._secrets().redact(check.kind))
                yield check

    def _rules(self, entries: list[Any], steps: tuple[Step, ...], within: float) -> Iterator[Rule]:
        ids = [step.id for step in steps if step.id]
        all_known = not (self._errors or self._source.steps_optional)
        read, self._scope.late = self._scope.late, set(self._read_by_setup)
        for index, entry in enumerate(entries):
            with self._errors.caught(self._document, "rules", index):
                model = RuleModel.model_validate(entry, context=self._context)
                if all_known and model.after and model.after not in ids:
                    hint = nearest_hint(model.after, ids, "The ids are") if ids else "Add one."
                    raise FormatError(f'no step has the id "{model.after}". {hint}', "after")
                yield model.build(within, self._document.locate("rules", index))
        self._scope.late = read

    def _server(self, head: ScenarioModel) -> AppServer | None:
        """The project's server is left out for a scenario that is aimed somewhere else."""
        if head.serve:
            return head.serve.build(self._source.folder, head.url)
        shared = self._source.project.serve
        return shared if shared and shared.port == local_port(head.url or "") else None

    def _variables(self) -> dict[str, str]:
        scope, values = self._scope, {}
        for name in (*scope.defaults, *(scope.row.cells if scope.row else ())):
            with suppress(FormatError):  # Another scenario of the project may be the one in need.
                values[name] = scope.value(name) or ""
        for name in (*scope.written, *scope.given):
            with self._errors.caught(self._document, "vars", name):
                values[name] = scope.value(name) or ""
        return values

    def _known_secrets(self) -> Secrets:
        secrets, scopes = self._secrets(), [self._scope, *self._steps.scopes]
        declared = {*self._secret_names, *self._steps.secret_names}
        for name in sorted(declared - {*secrets.values, *self._source.project.secrets}):
            with self._errors.caught(self._document, "secrets"):
                # A typo in this list would leave the variable that was meant unhidden.
                optional = name in dict(self._scope.fallbacks)
                if not optional and all(scope.value(name) is None for scope in scopes):
                    raise self._scope.unset(name)
        for name, value in secrets.values.items():
            late = {part.name for part in parts_of(value) if isinstance(part, Placeholder)}
            if late - {RUN_ID, *self._read_by_setup}:
                self._add_error(
                    f'{name} comes from a "read" step, too late to be hidden.', "secrets"
                )
        return secrets

    def _secrets(self) -> Secrets:
        others = {"PROXY_PASSWORD": self._proxy_password} if self._proxy_password else {}
        match self._document.data:
            case {"auth": {"password": written}}:
                with suppress(FormatError):
                    others["AUTH_PASSWORD"] = self._scope.fill(as_written(written))
        names = (*self._secret_names, *self._steps.secret_names)
        return secrets_of(names, [self._scope, *self._steps.scopes], others)


def _screen(
    own: SettingsModel, shared: SettingsModel, project: SettingsModel
) -> tuple[Size, float]:
    """A key beats the device beside it, and the scenario beats its project."""
    layers = [layer for layer in (own, own.device, project, shared.device) if layer]
    viewport = next((layer.viewport for layer in layers if layer.viewport), DEFAULT_VIEWPORT)
    return viewport, next((layer.scale for layer in layers if layer.scale), 1.0)
