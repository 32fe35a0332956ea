"""What `http`, `file` and `command` checks share: `contains`, `json` and `nothing_else`."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from surefoot.checks.json_changes import SideEffects
from surefoot.checks.json_match import ABSENT, differences, first_few, relevant, show
from surefoot.core.checks import StateCheck
from surefoot.core.evidence import CheckOutcome, Json, Unreadable
from surefoot.core.numbers import printed_number
from surefoot.core.text import excerpt, unix_lines

_Evidence = TypeVar("_Evidence")


@dataclass(frozen=True, slots=True)
class JsonShape:
    """What a JSON document must contain."""

    value: Json
    nothing_else: bool = False
    ignore: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ContentCheck(StateCheck[_Evidence]):
    json: JsonShape | None = None
    contains: tuple[str, ...] = ()

    @property
    def _needs_text(self) -> bool:
        return bool(self.json or self.contains)

    def _expected_content(self) -> list[str]:
        parts = []
        if shape := self.json:
            others = f" but {', '.join(shape.ignore)}" if shape.ignore else ""
            parts.append(f"JSON with {show(shape.value, 300)}")
            parts += [f"nothing else changed{others}"] * shape.nothing_else
        if self.contains:
            parts.append(f"the text {_quoted(self.contains)}")
        return parts

    def _judge_text(self, text: str, earlier: str | Unreadable | None, bare: str) -> CheckOutcome:
        """`earlier` is empty if nothing was stored. `bare` is said if no content is expected."""
        for part in self.contains:
            if not part.strip():
                return CheckOutcome(False, "the text to look for is empty, which proves nothing")
            if unix_lines(part) not in text:
                content = f'it is "{excerpt(text, 200)}"' if text.strip() else "it is empty"
                return CheckOutcome(False, f'"{excerpt(part)}" is not in the text: {content}')
        found = [f"the text has {_quoted(self.contains)}"] if self.contains else []
        if self.json is None:
            return CheckOutcome(True, found[0] if found else bare)
        try:
            outcome = self._judge_json(self.json, text, earlier)
        except RecursionError:
            return CheckOutcome(None, "the JSON is nested too deeply to compare")
        return CheckOutcome(outcome.holds, "; ".join([outcome.seen, *found]))

    def _judge_json(
        self, shape: JsonShape, text: str, earlier: str | Unreadable | None
    ) -> CheckOutcome:
        actual = self._parse(text)
        if actual is ABSENT:
            return CheckOutcome(False, f'it is not JSON: "{excerpt(text)}"')
        # `nothing_else` alone names no key: the whole document must stay, be it a mapping or not.
        wanted = ABSENT if shape.nothing_else and shape.value == {} else shape.value
        if wanted is not ABSENT and (wrong := first_few(differences(wanted, actual))):
            return CheckOutcome(False, wrong)
        seen = f"the JSON has {show(relevant(shape.value, actual), 300)}"
        if not shape.nothing_else or earlier is None:
            return CheckOutcome(True, seen)
        unknown = f"{seen}, but nothing_else needs the state before the run, when"
        if isinstance(earlier, Unreadable):
            return CheckOutcome(None, f"{unknown} {earlier.cause}")
        empty: Json = [] if isinstance(actual, list) else {}
        before = self._parse(earlier) if earlier.strip() else empty
        if before is ABSENT:
            return CheckOutcome(None, f"{unknown} it was not JSON")
        if changed := first_few(SideEffects(shape.ignore).find(wanted, before, actual)):
            return CheckOutcome(False, f"{seen}, but {changed}")
        return CheckOutcome(True, f"{seen}, and nothing else changed")

    def _parse(self, text: str) -> Json:
        try:
            return json.loads(text, parse_float=printed_number)
        except ValueError:
            return ABSENT


def _quoted(parts: Iterable[str]) -> str:
    return " and ".join(f'"{excerpt(part)}"' for part in parts)
