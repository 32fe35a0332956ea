"""JSON text to nodes. The standard parser judges the syntax; this adds the lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from surefoot.core.text import plain_json
from surefoot.scenarios.nodes import (
    MAX_DEPTH,
    MAX_VALUES,
    TOO_DEEP,
    TOO_MANY,
    Entries,
    FormatError,
    Items,
    Unquoted,
)
from surefoot.scenarios.yaml_syntax import join_surrogates

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}\n]|[^\s\[\]{}:,"]+')


def parse_json(text: str) -> Any:
    """Comments and trailing commas are allowed. Raises FormatError."""
    text = plain_json(text)
    if not text.strip():
        return None
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise FormatError(f"this is not valid JSON: {cause}.", line=error.lineno) from None
    except RecursionError:
        raise FormatError(TOO_DEEP) from None
    tokens = _tokens(text)
    return _node(*next(tokens), tokens, 0)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line, values = 1, 0
    for found in _TOKEN.finditer(text):
        if found[0] == "\n":
            line += 1
            continue
        if found[0].lstrip("-") in ("NaN", "Infinity"):
            raise FormatError(f"this is not valid JSON: it has no {found[0]}.", line=line)
        values += found[0] not in "]}"
        if values > MAX_VALUES:
            raise FormatError(TOO_MANY, line=line)
        yield found[0], line


def _node(token: str, line: int, rest: Iterator[tuple[str, int]], depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise FormatError(TOO_DEEP, line=line)
    if token == "[":
        items = Items()
        while (item := next(rest))[0] != "]":
            items.put(_node(*item, rest, depth + 1), item[1])
        return items
    if token == "{":
        entries = Entries()
        while (key := next(rest))[0] != "}":
            entries.put(_string(key[0]), _node(*next(rest), rest, depth + 1), key[1])
        return entries
    if token.startswith('"'):
        return _string(token)
    return None if token == "null" else Unquoted(token)


def _string(token: str) -> str:
    return join_surrogates(json.loads(token))
