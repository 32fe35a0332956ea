"""What every model of the format shares."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, ValidationInfo, model_validator

from surefoot.core.text import excerpt
from surefoot.scenarios.nodes import FormatError, Unquoted
from surefoot.scenarios.scope import Scope

CUT_BY_HASH = (
    "YAML reads an unquoted # as the start of a comment. Put the value in quotes,"
    " or put a space after the # if it is a comment."
)
# Words of other tools, which spelling alone would not lead to ours.
_OTHER_WORDS = {
    "assert": ("expect", "verify"),
    "check": ("turn_on", "verify"),
    "checks": ("verify",),
    "fill": ("type",),
    "label": ("name",),
    "navigate": ("goto",),
    "open": ("goto",),
    "selector": ("css",),
    "sleep": ("pause",),
    "text": ("name", "visible", "contains"),
    "timeout": ("within",),
    "uncheck": ("turn_off",),
    "value": ("text", "option"),
}


Permission: TypeAlias = Literal["commands", "files", "environment"]
"""What a scenario may reach besides its pages. An untrusted one is loaded with less."""
ALL_PERMISSIONS: tuple[Permission, ...] = get_args(Permission)


@dataclass(slots=True)
class Context:
    """What a value needs from the scenario around it."""

    scope: Scope
    folder: Path
    url: str | None = None
    files_come_later: bool = False
    """Commands run before the first step, and may make the files that steps name."""
    permissions: Collection[Permission] = ALL_PERMISSIONS

    def need(self, kind: Permission, *at: str) -> None:
        if kind not in self.permissions:
            raise FormatError(f"this scenario was not given permission to use {kind}.", *at)


def context_of(info: ValidationInfo) -> Context:
    assert isinstance(info.context, Context)
    return info.context


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, Unquoted) and not value)


def kind_of(value: Any) -> str:
    """For messages, which never quote a value: it may be a secret."""
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    return "nothing" if is_blank(value) else "text" if isinstance(value, str) else "another type"


def nearest_hint(word: str, known: Iterable[str], listed: str = "The keys here are") -> str:
    names = list(known)
    plain = word.strip().lower()
    near = [name for name in _OTHER_WORDS.get(plain, ()) if name in names]
    near += get_close_matches(plain[:80], names, n=1)
    return f'Did you mean "{near[0]}"?' if near else f"{listed} {', '.join(names)}."


class UnknownKeyError(FormatError):
    def __init__(self, key: str, known: Iterable[str]) -> None:
        self.what = f'unknown key "{excerpt(key, 60)}"'
        self.hint = nearest_hint(key, known)
        super().__init__(f"{self.what}. {self.hint}", key)


def schema_rules(**rules: Any) -> ConfigDict:
    """Rules for the JSON Schema that a validator enforces in the loader."""
    return ConfigDict(json_schema_extra=rules)


def one_of(keys: Iterable[str]) -> list[Any]:
    return [{"required": [key]} for key in keys]


def also_written_as(short: dict[str, Any], **rules: Any) -> ConfigDict:
    """For the JSON Schema of a model that has a short form."""

    def widen(schema: dict[str, Any]) -> None:
        long = {**schema, **rules}
        schema.clear()
        schema["anyOf"] = [short, long]

    return ConfigDict(json_schema_extra=widen)


class FormatModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def expand(cls, data: Any) -> Any:
        """The long form of a shorthand."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        data, known = cls.expand(data), cls.known_keys()
        if not isinstance(data, dict):
            keys = ", ".join(known[:6]) + ", ..." * (len(known) > 6)
            raise FormatError(f"expected a mapping ({keys}), but found {kind_of(data)}.")
        for key in data:
            if key not in known:
                raise UnknownKeyError(key, known)
        for key, value in data.items():
            if isinstance(value, Unquoted) and not value and value.cut:
                raise FormatError(CUT_BY_HASH, key)
            expects_null = key == "json" and value is None
            if is_blank(value) and not expects_null:
                raise FormatError('the value is missing. For empty text, write "".', key)
        return data

    def given(self, *names: str) -> list[str]:
        """Those of the fields that were written."""
        return [name for name in names if name in self.model_fields_set]

    def exactly_one(self, what: str, names: Iterable[str]) -> str:
        names = list(names)
        match self.given(*names):
            case [name]:
                return name
            case [first, second, *_]:
                message = f'"{first}" and "{second}" are both here, but only one {what} fits.'
                raise FormatError(f'{message} Start the second with its own "-".', second)
        raise FormatError(f"there is no {what}. Give one of {', '.join(names)}.")
