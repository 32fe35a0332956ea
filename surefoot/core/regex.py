"""Regular expressions whose time is linear in the text, so that none can hang a run or a page.

An expression becomes a list of states, which `search` and `js/src/dom/regex.ts` step through.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

MAX_LENGTH = 300
MAX_STATES = 500
MAX_GROUPS = 50

_ESCAPE = r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[dDwWsSbBtn]|[^0-9a-zA-Z])"
_TEST = re.compile(rf"\[\^?+(?:{_ESCAPE}|[^\\\[\]])+\]|{_ESCAPE}|[.^$]")
_REPEAT = re.compile(r"(?:([*+?])|\{(?!\})([0-9]*)(,?)([0-9]*)\})\??")
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}

State: TypeAlias = tuple[str, list[int]]
"""A test of one character or position, empty for none, and the states that may follow."""
_Part: TypeAlias = Callable[[int], int]
"""Adds a part's states before the given one, and returns the first of them."""


@dataclass(frozen=True, slots=True)
class Regex:
    states: list[State]
    """It starts at the last, and has matched at the first."""
    ignore_case: bool

    def search(self, text: str) -> bool:
        return bool(self.search_within(text, math.inf))

    def search_within(self, text: str, most_steps: float) -> bool | None:
        """None if it takes more steps, each of which tries one state at one character."""
        waiting: list[int] = []
        for at in range(len(text) + 1):
            todo, waiting, seen = [*waiting, len(self.states) - 1], [], set()
            while todo:
                if (state := todo.pop()) == 0:
                    return True
                if state not in seen:
                    seen.add(state)
                    test, following = self.states[state]
                    if found := _compiled(test, ignore_case=self.ignore_case).match(text, at):
                        (waiting if found[0] else todo).extend(following)
            if (most_steps := most_steps - len(seen)) < 0:
                return None
        return False


@lru_cache(maxsize=2 * MAX_STATES)
def _compiled(test: str, *, ignore_case: bool) -> re.Pattern[str]:
    as_in_javascript = re.ASCII if re.search(r"\\[dwb]", test, re.IGNORECASE) else 0
    return re.compile(test, as_in_javascript | (re.IGNORECASE if ignore_case else 0))


@lru_cache(maxsize=256)
def compile_regex(source: str) -> Regex:
    """Raises ValueError, with a cause that does not quote the expression."""
    if len(source) > MAX_LENGTH:
        raise ValueError(f"it is longer than {MAX_LENGTH} characters, which is the limit")
    if source.count("(") > MAX_GROUPS:
        raise ValueError(f"it has over {MAX_GROUPS} groups")
    parser = _Parser(source.removeprefix("(?i)"))
    whole = parser.alternatives()
    try:
        re.compile(source)
    except (re.error, OverflowError) as error:
        raise ValueError(getattr(error, "msg", str(error))) from None
    parser.add("", [whole(0)])
    return Regex(parser.states, source.startswith("(?i)"))


class _Parser:
    """It refuses what needs backtracking, and leaves other mistakes to `re`."""

    def __init__(self, source: str) -> None:
        self.states: list[State] = [("", [])]
        self._rest = source

    def add(self, test: str, following: list[int]) -> int:
        if len(self.states) >= MAX_STATES:
            raise ValueError(f"with its repeats written out it has over {MAX_STATES} parts")
        self.states.append((test, following))
        return len(self.states) - 1

    def alternatives(self) -> _Part:
        branches = [self._sequence()]
        while self._take(r"\|"):
            branches.append(self._sequence())
        return lambda after: self.add("", [branch(after) for branch in branches])

    def _take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := re.match(pattern, self._rest):
            self._rest = self._rest[found.end() :]
        return found

    def _sequence(self) -> _Part:
        parts = []
        while self._rest and self._rest[0] not in "|)":
            parts.append(self._repeated(self._single()))

        def build(after: int) -> int:
            for part in reversed(parts):
                after = part(after)
            return after

        return build

    def _single(self) -> _Part:
        if self._take(r"\((?:\?:|(?!\?))"):
            group = self.alternatives()
            self._take(r"\)")
            return group
        if found := self._take(_TEST):
            return lambda after: self.add(found[0], [after])
        char, self._rest = self._rest[0], self._rest[1:]
        if char in "*+?":
            raise ValueError(f'"{char}" has nothing to repeat')
        if char == "[":
            raise ValueError("a set in [ ] is not closed, or has a bare [ or an unknown escape")
        if char in "(\\":
            raise ValueError("lookarounds, backreferences and rare escapes are not supported")
        return lambda after: self.add(re.escape(char), [after])

    def _repeated(self, part: _Part) -> _Part:
        if not (found := self._take(_REPEAT)):
            return part
        sign, low, comma, high = found.groups()
        high = high if comma else low
        least, most = _BOUNDS[sign] if sign else (int(low or 0), int(high) if high else None)

        def build(after: int) -> int:
            first = after
            if most is None:
                first = self.add("", [after])
                self.states[first][1].append(part(first))
            for _ in range((most or least) - least):
                first = self.add("", [part(first), after])
            for _ in range(least):
                first = part(first)
            return first

        return build
