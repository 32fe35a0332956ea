"""A state check. Its kind is the key that says what to read."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from surefoot.checks.state.command import CommandCheck
from surefoot.checks.state.content import JsonShape
from surefoot.checks.state.download import DownloadCheck
from surefoot.checks.state.file import FileCheck
from surefoot.checks.state.function import FunctionCheck
from surefoot.checks.state.http import HttpCheck
from surefoot.checks.state.page import PageCheck
from surefoot.checks.state.reload import ReloadCheck
from surefoot.checks.state.sql import SqlCheck
from surefoot.checks.state.user import UserCheck
from surefoot.core.actions import Location
from surefoot.core.checks import StateCheck
from surefoot.core.conditions import Downloaded, LooksLike, Requested, Threw
from surefoot.core.text import excerpt
from surefoot.scenarios.models.base import FormatModel, UnknownKeyError, kind_of
from surefoot.scenarios.models.conditions import ConditionModel
from surefoot.scenarios.models.http import Headers
from surefoot.scenarios.models.paths import LocalName, PageUrl, WebUrl
from surefoot.scenarios.models.values import (
    CommandWords,
    Flag,
    JsonValue,
    Labels,
    Parameter,
    Seconds,
    SomeWords,
    Words,
    a_list,
    as_written,
    bounded,
    number,
)
from surefoot.scenarios.nodes import FormatError


class CheckModel(FormatModel):
    within: Seconds | None = Field(None, description="How long the state may take to be right.")
    must_change: Flag = Field(False, description="Fail if it held before the run.")

    def build(self, within: float, location: Location | None) -> StateCheck[Any]:
        within = within if self.within is None else self.within
        return self._build(within=within, must_change=self.must_change, location=location)

    def _build(self, **common: Any) -> StateCheck[Any]:
        raise NotImplementedError


class _ContentModel(CheckModel):
    json_: JsonValue = Field(None, alias="json", description="What the JSON must contain.")
    contains: SomeWords = Field((), description="Text, or several texts, that must be there.")
    nothing_else: Flag = Field(False, description="All other keys are as before the run.")
    ignore: Labels = Field((), description="Keys or dotted paths that nothing_else leaves out.")

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if self.ignore and not self.given("nothing_else"):
            raise FormatError('this has no effect without "nothing_else: true".', "ignore")
        return self

    def _content(self) -> dict[str, Any]:
        shape = None
        if self.given("json_") or self.nothing_else:
            value = self.json_ if self.given("json_") else {}
            shape = JsonShape(value, self.nothing_else, self.ignore)
        return {"json": shape, "contains": self.contains}


class HttpModel(_ContentModel):
    http: WebUrl = Field(description="A URL to GET, with the browser's cookies.")
    headers: Headers = Field({})
    status: Annotated[int, number(100, 599), bounded(100, 599)] | None = Field(
        None, description="By default any 2xx."
    )

    def _build(self, **common: Any) -> StateCheck[Any]:
        return HttpCheck(
            url=self.http, headers=self.headers, status=self.status, **self._content(), **common
        )


def _query(value: Any) -> str:
    query = as_written(value)
    if re.search(r"(?<!\$)\$\{", query):
        raise FormatError(
            "a variable in SQL text could change the query. Write :name in its place,"
            ' and add params: {name: "${NAME}"}.'
        )
    if not query.strip():
        raise FormatError("the query is empty.")
    return query.replace("$${", "${")


def _database(url: str) -> str:
    if not re.match(r"[\w+]+://", url):
        raise FormatError("expected a SQLAlchemy URL, such as sqlite:///app.db.")
    return url


def _row(value: Any) -> Any:
    if not isinstance(value, list) or not value:
        raise FormatError("each row is a list of its cells, as in rows: [[1, Ann]].")
    return value


SqlText = Annotated[
    str,
    PlainValidator(_query),
    WithJsonSchema({"type": "string", "pattern": r"\S", "not": {"pattern": r"(^|[^$])\$\{"}}),
]
ExpectedRow = Annotated[tuple[JsonValue, ...], Field(min_length=1), BeforeValidator(_row)]


class SqlModel(CheckModel):
    sql: SqlText = Field(description="A query that only reads. Values go through params.")
    database: Annotated[LocalName, AfterValidator(_database)] = Field(
        description="A SQLAlchemy URL."
    )
    params: dict[str, Parameter] = Field({}, description="A value for each :name in the query.")
    rows: Annotated[tuple[ExpectedRow, ...], BeforeValidator(a_list)] = Field(
        description="Every row, in order."
    )

    def _build(self, **common: Any) -> StateCheck[Any]:
        return SqlCheck(
            query=self.sql, database=self.database, params=self.params, rows=self.rows, **common
        )


class FileModel(_ContentModel):
    file: LocalName = Field(description="A file that must exist.")

    def _build(self, **common: Any) -> StateCheck[Any]:
        return FileCheck(path=self.file, **self._content(), **common)


class DownloadModel(_ContentModel):
    download: Words = Field(description="A pattern for the name of a file that the run downloads.")

    def _build(self, **common: Any) -> StateCheck[Any]:
        return DownloadCheck(pattern=self.download, **self._content(), **common)


class CommandModel(_ContentModel):
    command: CommandWords = Field(
        description="A command that must exit with 0. It is run many times."
    )

    def _build(self, **common: Any) -> StateCheck[Any]:
        return CommandCheck(argv=self.command, **self._content(), **common)


def _about_the_page(model: ConditionModel) -> ConditionModel:
    if model.uses(Requested, Downloaded):
        raise FormatError(
            'a fresh page has no "request", "response" or "download". Put it in "expect".'
        )
    if model.uses(Threw):
        raise FormatError('"reload" cannot use "exception". Put it in a rule or in "expect".')
    if model.uses(LooksLike):
        raise FormatError('"reload" cannot use "looks_like". Put it in a step or a "page" check.')
    return model


class ReloadModel(CheckModel):
    reload: Annotated[ConditionModel, AfterValidator(_about_the_page)] = Field(
        description="A condition on the page, fetched again in a new tab."
    )
    url: PageUrl | None = Field(None, description="By default the page on which the run ended.")

    def _build(self, **common: Any) -> StateCheck[Any]:
        return ReloadCheck(condition=self.reload.build(), url=self.url, **common)


class PageModel(CheckModel):
    page: ConditionModel = Field(description="The screen as it stands: the weakest evidence.")

    def _build(self, **common: Any) -> StateCheck[Any]:
        return PageCheck(condition=self.page.build(), **common)


def _function(value: Any) -> Any:
    if not callable(value):
        raise FormatError("expected a Python function. A file can use a command check.")
    return value


class FunctionModel(CheckModel):
    function: Annotated[Callable[[], Any], PlainValidator(_function)]

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"function": data} if callable(data) else data

    def _build(self, **common: Any) -> StateCheck[Any]:
        return FunctionCheck(function=self.function, **common)


def _user_check(value: Any) -> UserCheck:
    if isinstance(value, type):
        raise FormatError(f"expected a check, but found its class. Write {value.__name__}().")
    for name in ("describe", "read", "judge"):
        if not callable(getattr(value, name, None)):
            raise FormatError(f"expected a Python object with the method `{name}` of a Check.")
    kind = getattr(value, "kind", None)
    if not (isinstance(kind, str) and re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", kind)):
        raise FormatError('a check needs a `kind`: one lower-case word, such as "mail".')
    if kind in _KINDS:
        raise FormatError(f'the kind "{kind}" is built in. Give the check another `kind`.')
    try:
        subject = value.describe()
    except Exception as error:
        raise FormatError(f"`describe` raised {excerpt(repr(error), 300)}.") from None
    if not isinstance(subject, str):
        raise FormatError("`describe` must return text.")
    return UserCheck(
        kind=kind, subject=excerpt(subject, 300), user_read=value.read, user_judge=value.judge
    )


class UserCheckModel(CheckModel):
    check: Annotated[Any, PlainValidator(_user_check)]

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"check": data}

    def _build(self, **common: Any) -> StateCheck[Any]:
        check: UserCheck = self.check
        return replace(check, **common)


_KINDS: dict[str, type[CheckModel]] = {
    "http": HttpModel,
    "sql": SqlModel,
    "file": FileModel,
    "download": DownloadModel,
    "command": CommandModel,
    "reload": ReloadModel,
    "page": PageModel,
    "function": FunctionModel,
    "check": UserCheckModel,
}
WRITTEN_KINDS = tuple(kind for kind in _KINDS if kind not in ("function", "check"))
WrittenCheck = (
    HttpModel | SqlModel | FileModel | DownloadModel | CommandModel | ReloadModel | PageModel
)


def check_model(data: Any) -> type[CheckModel]:
    """The model for one entry of `verify`."""
    if hasattr(data, "judge"):
        return UserCheckModel
    if callable(data):
        return FunctionModel
    choose = f"A check has one of {', '.join(WRITTEN_KINDS)}."
    if not isinstance(data, dict):
        raise FormatError(f"expected a mapping, but found {kind_of(data)}. {choose}")
    match [key for key in data if key in _KINDS]:
        case [kind]:
            return _KINDS[kind]
        case [first, second, *_]:
            message = f'"{first}" and "{second}" are two checks. Start each with its own "-".'
            raise FormatError(message, second)
    options = {key for model in _KINDS.values() for key in model.known_keys()}
    for key in data:
        if key in ConditionModel.known_keys() and key not in options:
            raise FormatError(f'"{key}" is a condition. Put it under "reload" or "page".', key)
        if key not in options:
            raise UnknownKeyError(key, WRITTEN_KINDS)
    raise FormatError(f"nothing says what to read. {choose}")
