"""The single values of the format. Each takes text as it was typed, with variables filled in."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from os import PathLike, fspath
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, WithJsonSchema

from surefoot.core.geometry import Size
from surefoot.core.numbers import written_number
from surefoot.core.variables import RUN_ID, Template, needing_text
from surefoot.scenarios.models.base import CUT_BY_HASH, context_of, is_blank, kind_of
from surefoot.scenarios.nodes import FormatError, Unquoted
from surefoot.scenarios.scope import NAME, unicode_only

MAX_SECONDS = 24 * 3600

TEXT_SCHEMA: dict[str, Any] = {"type": ["string", "number", "boolean"]}
WORDS_SCHEMA = {**TEXT_SCHEMA, "pattern": r"\S"}
_TOO_LATE = "this cannot use a variable that is known only during the run."
_UNITS = {"": 1.0, "ms": 0.001, "s": 1.0, "m": 60.0}
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def or_variable(*schemas: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [*schemas, {"type": "string", "pattern": r"\$\{"}]})


def as_written(value: Any) -> str:
    """A single value as text, before variables."""
    if isinstance(value, Unquoted) and value.cut:
        raise FormatError(CUT_BY_HASH)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | int | float | Decimal | PathLike) and not is_blank(value):
        return unicode_only(str(fspath(value) if isinstance(value, PathLike) else value))
    quote = " Put it in quotes if it is text." * isinstance(value, dict | list)
    raise FormatError(f"expected text, but found {kind_of(value)}.{quote}")


def text(value: Any, info: ValidationInfo) -> str:
    return context_of(info).scope.fill(as_written(value))


def words(value: Any, info: ValidationInfo) -> str:
    filled = text(value, info)
    if not filled.strip():
        cause = " once its variables are filled in" * ("${" in str(value))
        raise FormatError(f"the text is empty{cause}.")
    return needing_text(filled)


def fixed(value: Any, info: ValidationInfo) -> str:
    """Text that must be known when the scenario is loaded."""
    filled = words(value, info)
    if isinstance(filled, Template):
        raise FormatError(_TOO_LATE)
    return filled


def fixed_argv(argv: tuple[str, ...]) -> tuple[str, ...]:
    if any(isinstance(word, Template) for word in argv):
        raise FormatError(_TOO_LATE)
    return argv


def _token(value: Any, info: ValidationInfo) -> str:
    """A number or a keyword. No `#` can be part of one, so a comment may follow closely."""
    return fixed(str(value) if isinstance(value, Unquoted) else value, info).strip().lower()


def _duration(value: Any, info: ValidationInfo) -> float:
    found = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?(ms|s|m|)", _token(value, info))
    if not found:
        raise FormatError("expected a duration: 500ms, 3s, 2m, or a number of seconds.")
    seconds = round(float(found[1]) * _UNITS[found[2]], 6)
    if seconds > MAX_SECONDS:
        raise FormatError("this is longer than 24 hours, which is the limit.")
    return seconds


def _flag(value: Any, info: ValidationInfo) -> bool:
    if (word := _token(value, info)) not in _FLAGS:
        raise FormatError("expected true or false.")
    return _FLAGS[word]


def number(least: float, most: float, *, whole: bool = True) -> PlainValidator:
    def read(value: Any, info: ValidationInfo) -> float:
        try:
            found = float(_token(value, info))
        except FormatError:
            raise
        except ValueError:
            found = math.nan
        if not least <= found <= most or (whole and not found.is_integer()):
            kind = "a whole number" if whole else "a number"
            raise FormatError(f"expected {kind} from {least:,} to {most:,}.")
        return int(found) if whole else found

    return PlainValidator(read)


def bounded(least: float, most: float, kind: str = "integer") -> WithJsonSchema:
    return or_variable({"type": kind, "minimum": least, "maximum": most})


def keyword(*choices: str) -> PlainValidator:
    def read(value: Any, info: ValidationInfo) -> str:
        if (word := _token(value, info)) not in choices:
            raise FormatError(f"expected {' or '.join(choices)}.")
        return word

    return PlainValidator(read)


def _viewport(value: Any, info: ValidationInfo) -> Size:
    found = re.fullmatch(r"(\d{1,5}) *[x×] *(\d{1,5})", _token(value, info))
    if not found or not all(1 <= int(side) <= 10_000 for side in found.groups()):
        raise FormatError("expected WIDTHxHEIGHT, such as 1280x800, each at most 10000.")
    return Size(int(found[1]), int(found[2]))


def variable_name(value: Any) -> str:
    name = as_written(value)
    if not re.fullmatch(NAME, name):
        raise FormatError("expected a variable's name: letters, digits and _, with no ${ }.")
    if name == RUN_ID:
        raise FormatError(f"{RUN_ID} is set by each run. Choose another name.")
    return name


def json_value(
    value: Any, info: ValidationInfo, unquoted: Callable[[Unquoted], Any] = Unquoted.typed
) -> Any:
    """An expected value, in which unquoted text has its YAML 1.2 type."""
    scope = context_of(info).scope
    if isinstance(value, dict | list):
        read = {}
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            try:
                name = scope.fill(key) if isinstance(key, str) else key
                if name in read:
                    raise FormatError("this key is repeated once variables are filled in.")
                read[name] = json_value(item, info, unquoted)
            except FormatError as error:
                error.at = (key, *error.at)
                raise
        return read if isinstance(value, dict) else list(read.values())
    if isinstance(value, Unquoted) and not isinstance(typed := unquoted(value), str):
        if value.cut and not value:
            raise FormatError(CUT_BY_HASH)
        return typed
    if value is None or isinstance(value, bool | int | float):
        return value
    if isinstance(value, Decimal):
        return written_number(str(value))
    return scope.fill_json(as_written(value))


def _parameter(value: Any, info: ValidationInfo) -> Any:
    """`5` is a number, while `007` and `1.10` stay as typed."""

    def lossless(unquoted: Unquoted) -> Any:
        return (
            unquoted.typed()
            if unquoted == "null" or str(unquoted.typed()).lower() == unquoted
            else str(unquoted)
        )

    if isinstance(value, dict | list):
        raise FormatError(f"expected a single value, but found {kind_of(value)}.")
    return json_value(value, info, lossless)


def a_list(value: Any) -> Any:
    if not isinstance(value, list):
        raise FormatError(f"expected a list, but found {kind_of(value)}.")
    return value


def listed(value: Any) -> Any:
    """One value stands for a list of one."""
    return value if isinstance(value, list) else [value]


def not_empty(value: Any) -> Any:
    if value == []:
        raise FormatError("the list is empty.")
    return value


def _argv(value: Any, info: ValidationInfo) -> Any:
    if not isinstance(value, list) or not value:
        raise FormatError("a command is a list, such as [./reset-db, --quiet]. No shell reads it.")
    context_of(info).need("commands")
    words(value[0], info)
    return value


def one_or_more(schema: dict[str, Any], least: int = 0) -> WithJsonSchema:
    many = {"type": "array", "items": schema, "minItems": least}
    return WithJsonSchema({"anyOf": [schema, many]})


Text = Annotated[str, PlainValidator(text), WithJsonSchema(TEXT_SCHEMA)]
Words = Annotated[str, PlainValidator(words), WithJsonSchema(WORDS_SCHEMA)]
Fixed = Annotated[str, PlainValidator(fixed), WithJsonSchema(WORDS_SCHEMA)]
SomeWords = Annotated[
    tuple[Words, ...],
    BeforeValidator(listed),
    BeforeValidator(not_empty),
    one_or_more(WORDS_SCHEMA, least=1),
]
Labels = Annotated[tuple[Fixed, ...], BeforeValidator(listed), one_or_more(WORDS_SCHEMA)]
CommandWords = Annotated[
    tuple[Text, ...],
    BeforeValidator(_argv),
    WithJsonSchema({"type": "array", "items": TEXT_SCHEMA, "minItems": 1}),
]
Seconds = Annotated[
    float,
    PlainValidator(_duration),
    or_variable(
        {"type": "number", "minimum": 0, "maximum": MAX_SECONDS},
        {"type": "string", "pattern": r"^(\d+\.?\d*|\.\d+) ?(ms|s|m)?$"},
    ),
]
Flag = Annotated[bool, PlainValidator(_flag), or_variable({"type": "boolean"})]
Viewport = Annotated[
    Size, PlainValidator(_viewport), or_variable({"type": "string", "pattern": r"^\d+ *[x×] *\d+$"})
]
VariableName = Annotated[
    str,
    PlainValidator(variable_name),
    WithJsonSchema({"type": "string", "pattern": r"^[^\s${}]+$"}),
]
JsonValue = Annotated[
    Any, PlainValidator(lambda value, info: json_value(value, info)), WithJsonSchema({})
]
Parameter = Annotated[
    Any,
    PlainValidator(_parameter),
    WithJsonSchema({"type": ["string", "number", "boolean", "null"]}),
]
