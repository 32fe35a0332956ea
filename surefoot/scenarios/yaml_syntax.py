"""YAML text to nodes. Built from parser events, so no value is converted or constructed."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scanner import Scanner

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

MAX_ALIASES = 1000

_HASH_IN_TEXT = re.compile(r"[ \t]*#[^\s]")
# No-break spaces, as a copy from a web page has them, where YAML needs plain ones.
_LINE_START = re.compile(r"^[ \xa0]*+(?:-[ \xa0]++)*+(?:\w++:\xa0)?", re.MULTILINE)
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"|(?<!\w)'[^']*'""")
_QUOTE_IT = "Put the value in quotes"
_HINTS = (
    (r"^ *\t", "It mixes tabs and spaces. Indent with spaces alone."),
    (r"[\[{].*\$\{", f'{_QUOTE_IT}, as in "${{NAME}}": YAML misreads ${{ inside brackets.'),
    (r"[\[{].*[\s\[{,]#\S", f'{_QUOTE_IT}, as in "#id": an unquoted # starts a comment.'),
    (r"(?:: |- |[\[{,] ?)[*&!%@`|>]", f"{_QUOTE_IT}: it starts with a mark that YAML reserves."),
    (r"^[^\[{]*: [^\[{]*:(?: |$)", f"{_QUOTE_IT}: it holds a colon, which would start a key."),
)


def parse_yaml(text: str) -> Any:
    """The one document of the text, or None if there is none. Raises FormatError."""
    text = _LINE_START.sub(lambda found: found[0].replace("\xa0", " "), _spaces_for_tabs(text))
    try:
        return _Builder(text).document()
    except MarkedYAMLError as error:
        raise _explain(error, text.split("\n")) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise FormatError("a control character is here. Is this a text file?", line=line) from None
    except FormatError:
        raise
    except (AssertionError, OverflowError, ValueError):
        raise FormatError("this is not valid YAML: it has a bad directive or escape.") from None


def _spaces_for_tabs(text: str) -> str:
    """Tabs can stand for indentation only if no line is indented with spaces."""
    if re.search(r"^  +[^\s#]", text, re.MULTILINE):
        return text
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)


def _explain(error: MarkedYAMLError, lines: list[str]) -> FormatError:
    """The parser's own text would quote the line, which may hold a secret."""
    marks = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
    unclosed = "quoted" in (error.context or "") or "simple key" in (error.context or "")
    flow = "flow" in (error.context or "")
    suspects = marks[-1:] if unclosed else marks if flow else marks[:1]
    for number in suspects:
        written = _QUOTED.sub('""', lines[min(number, len(lines) - 1)][:2000])
        for pattern, hint in _HINTS:
            if re.search(pattern, written):
                return FormatError(f"this is not valid YAML. {hint}", line=number + 1)
    if "escape" in (error.problem or ""):
        cause = "in double quotes, a backslash starts an escape. Use single quotes"
    elif "quoted" in (error.context or ""):
        cause = "a quote is opened here and never closed"
    elif flow:
        cause = "a bracket is not closed, or a value inside brackets needs quotes"
        suspects = marks[-1:]
    else:
        cause = f"{error.problem}. Check the indentation and the quotes"
    return FormatError(f"this is not valid YAML: {cause}.", line=(suspects or [0])[0] + 1)


class _TabScanner(Scanner):
    """YAML allows a tab between tokens and at the end of a line, which the library does not."""

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        while self.reader.peek() == "\t":
            width = 1
            while self.reader.peek(width) in " \t":
                width += 1
            if self.allow_simple_key and self.reader.peek(width) not in "#\n\0":
                return
            self.reader.forward(width)
            super().scan_to_next_token()


class _Builder:
    def __init__(self, text: str) -> None:
        self._text = text
        yaml = YAML(typ="safe", pure=True)
        yaml.Scanner = _TabScanner
        self._events: Iterator[Any] = yaml.parse(text)
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        """A node, with its count of values and its height: an alias counts as a copy."""
        self._values = self._aliases = self._deepest = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if not isinstance(event, events.DocumentStartEvent):
                continue
            node = self._node(next(self._events), 0)
            if node == "":
                continue
            if found is not None:
                raise _error_at(event, "a second YAML document starts here. A file holds one.")
            found = node
        return found

    def _node(self, event: Any, depth: int) -> Any:
        if isinstance(event, events.AliasEvent):
            return self._alias(event, depth)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise _error_at(event, f"YAML tags are not read. {_QUOTE_IT} if it starts with !.")
        before, outer, self._deepest = self._values, self._deepest, 0
        self._count(event, 1, depth)
        node: Any
        if isinstance(event, events.ScalarEvent):
            node = self._scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            node = Items()
            for item in self._until(events.SequenceEndEvent):
                node.put(self._node(item, depth + 1), _line(item))
        else:
            node = self._mapping(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = (node, self._values - before, self._deepest - depth)
        self._deepest = max(outer, self._deepest)
        return node

    def _count(self, event: Any, values: int, depth: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH or self._values > MAX_VALUES:
            raise _error_at(event, TOO_DEEP if depth > MAX_DEPTH else TOO_MANY)

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise _error_at(
                event, f"this alias names no anchor above it. {_QUOTE_IT} if * is text."
            )
        self._aliases += 1
        if self._aliases > MAX_ALIASES:
            raise _error_at(
                event, f"there are more than {MAX_ALIASES:,} aliases, which is the limit."
            )
        node, values, height = self._anchors[event.anchor]
        self._count(event, values, depth + height)
        return node

    def _scalar(self, event: Any) -> str:
        if event.style or event.tag:
            return join_surrogates(event.value)
        unquoted = Unquoted(event.value)
        unquoted.cut = bool(_HASH_IN_TEXT.match(self._text, event.end_mark.index))
        return unquoted

    def _mapping(self, start: Any, depth: int) -> Entries:
        entries, merged = Entries(), list[Any]()
        for event in self._until(events.MappingEndEvent):
            key = self._node(event, depth + 1)
            if not isinstance(key, str):
                raise _error_at(
                    event, f"a key must be text. {_QUOTE_IT} if it starts with a bracket."
                )
            value = self._node(next(self._events), depth + 1)
            if isinstance(value, Unquoted) and not value:
                after_key = self._text[event.end_mark.index :][:200]
                value.cut = bool(re.match(r"\s*:[ \t]+#\S", after_key))
                if start.flow_style and not after_key.lstrip().startswith(":"):
                    cause = f"{_QUOTE_IT} if it holds a comma, and put a space after each colon."
                    raise _error_at(event, f"a key inside braces has no value. {cause}")
            if key == "<<" and isinstance(key, Unquoted):
                merged += [(event, one) for one in (value if isinstance(value, list) else [value])]
            else:
                entries.put(str(key), value, _line(event))
        for event, source in merged:
            if not isinstance(source, Entries):
                raise _error_at(event, "<< merges a mapping, or a list of mappings.")
            for key in [key for key in source if key not in entries]:
                entries.put(key, source[key], source.lines[key])
        return entries


def join_surrogates(text: str) -> str:
    """Two escapes such as `\\ud83d\\ude00` spell one character. A lone half spells none."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _error_at(event: Any, message: str) -> FormatError:
    return FormatError(message, line=_line(event))
