"""Comparing JSON with what a check expects."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from surefoot.core.evidence import Json
from surefoot.core.numbers import ExactNumber, same_number
from surefoot.core.text import excerpt

JsonPath: TypeAlias = tuple[str | int, ...]

ABSENT: Any = object()


def show(value: Json, most: int = 120) -> str:
    return "absent" if value is ABSENT else excerpt("".join(islice(_parts(value), 2 * most)), most)


def _parts(value: Json) -> Iterator[str]:
    """The JSON, bit by bit. `json.dumps` would round a long decimal."""
    if isinstance(value, dict):
        yield "{"
        for index, (key, item) in enumerate(value.items()):
            yield f"{', ' if index else ''}{json.dumps(key, ensure_ascii=False)}: "
            yield from _parts(item)
        yield "}"
    elif isinstance(value, list | tuple):
        yield "["
        for index, item in enumerate(value):
            yield ", " if index else ""
            yield from _parts(item)
        yield "]"
    elif isinstance(value, ExactNumber):
        yield f"{value.exact:f}" if abs(value.exact.adjusted()) < 40 else str(value.exact)
    else:
        yield json.dumps(value, ensure_ascii=False)


def spell_path(path: JsonPath) -> str:
    return excerpt(".".join(map(str, path)), 80) if path else "the JSON"


def is_has(expected: Json) -> bool:
    return isinstance(expected, dict) and list(expected) == ["has"]


def same_value(one: Json, other: Json) -> bool:
    """Equality in which 1 is 1.0, but true is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same_value(one[k], other[k]) for k in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_value, one, other))
    both_nan = one != one and other != other
    if both_nan or isinstance(one, bool) != isinstance(other, bool):
        return bool(both_nan)
    are_numbers = isinstance(one, int | float) and isinstance(other, int | float)
    return same_number(one, other) if are_numbers else bool(one == other)


def matches(expected: Json, actual: Json) -> bool:
    return next(_mismatches(expected, actual, ()), None) is None


def differences(expected: Json, actual: Json, path: JsonPath = ()) -> Iterator[str]:
    """One phrase for each place where the value does not match."""
    for where, wanted, found in _mismatches(expected, actual, path):
        place = spell_path(where)
        if is_has(wanted) and isinstance(found, list):
            yield f"{place} has no item like {show(wanted['has'])}: it is {show(found)}"
        elif isinstance(wanted, list) and isinstance(found, list):
            yield f"{place} has a length of {len(found)}, not {len(wanted)}: it is {show(found)}"
        else:
            yield f"{place} is {show(found)}, not {show(wanted)}{type_hint(wanted, found)}"


def type_hint(wanted: Json, found: Json) -> str:
    """For the commonest surprise: a variable, or a quoted value, is text."""
    if isinstance(wanted, str) and isinstance(found, int | float) and show(found) == wanted:
        return " (text was expected; leave out the quotes, or write ${NAME:json})"
    if isinstance(found, str) and not isinstance(wanted, str) and show(wanted) == found:
        return " (it is text; put the expected value in quotes)"
    return ""


def _mismatches(
    expected: Json, actual: Json, path: JsonPath
) -> Iterator[tuple[JsonPath, Json, Json]]:
    if is_has(expected) and isinstance(actual, list):
        if not any(matches(expected["has"], item) for item in actual):
            yield path, expected, actual
    elif expected and isinstance(expected, dict) and isinstance(actual, dict):  # {} means empty.
        for key, value in expected.items():
            yield from _mismatches(value, actual.get(key, ABSENT), (*path, key))
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, (value, item) in enumerate(zip(expected, actual, strict=True)):
            yield from _mismatches(value, item, (*path, index))
    elif not same_value(expected, actual):
        yield path, expected, actual


def relevant(expected: Json, actual: Json) -> Json:
    """The part of a matching value that the expectation speaks of."""
    if is_has(expected) and isinstance(actual, list):
        return [relevant(expected["has"], it) for it in actual if matches(expected["has"], it)]
    if isinstance(expected, dict):
        return {key: relevant(value, actual[key]) for key, value in expected.items()}
    return list(map(relevant, expected, actual)) if isinstance(expected, list) else actual


def first_few(phrases: Iterable[str], most: int = 5) -> str:
    first = list(islice(phrases, most + 1))
    return "; ".join(first[:most] + ["and more"] * (len(first) > most))
