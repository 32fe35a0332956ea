"""What counts as a fault of an app, whatever it is for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from surefoot.core.conditions import (
    AnyOf,
    Condition,
    Gone,
    Requested,
    TextFits,
    TextPattern,
    Threw,
    Visible,
)
from surefoot.core.page_log import NetworkRequest, PageException
from surefoot.core.rules import Never, Rule, describe_rule
from surefoot.core.snapshot import Snapshot
from surefoot.core.targets import Target
from surefoot.core.urls import path_pattern

_NO_VALUE = re.compile(r"(?<![^\W\d])(?:NaN|undefined)+(?:px)?(?![^\W\d])")
_WORDS_AROUND = 2
_LEAST_STABLE, _LONGEST_TEXT = 12, 120

ANYTHING_DRAWN = Target(css="img, svg, canvas, video, iframe, embed, input, button")
NOT_BLANK: Condition = AnyOf(
    (TextFits(Target(css="body"), TextPattern("matches", r"\S")), Visible(ANYTHING_DRAWN))
)


@dataclass(frozen=True, slots=True)
class AppFault:
    """Equal ones are the same fault."""

    kind: Literal["response", "exception", "blank", "text", "rule"]
    key: tuple[str, ...]
    reason: str = field(compare=False)
    rule: Rule | None = field(default=None, compare=False)
    """One that it breaks."""
    check: Condition = field(default=NOT_BLANK, compare=False)
    """What the page must be like afterwards."""


def fault_in(entry: PageException | NetworkRequest) -> AppFault | None:
    if isinstance(entry, PageException):
        text = _stable_start(entry.text)
        place = re.sub(r"\?[^:)]*|\w+://[^/]*", "", entry.stack.partition("\n")[0])
        key = text, re.sub(r"/[^/:]*\d[^/:]*", "/*", place)
        return AppFault("exception", key, f'the page threw "{text}"', Never(Threw(text)))
    if (entry.status or 0) < 500:
        return None
    method, path = entry.method, path_pattern(entry.url)
    reason = f"{method} {path} was answered {entry.status}"
    return AppFault("response", (method, path), reason, Never(Requested(method, path, "5xx")))


def _stable_start(text: str) -> str:
    """A number or a quoted value may differ in the next run, and may be a credential."""
    line = text.strip().partition("\n")[0][:_LONGEST_TEXT]
    start = re.split(r"\S*\d", line, maxsplit=1)[0].rstrip()
    return start if len(start) >= _LEAST_STABLE else re.split(r"\S{20,}", line)[0].rstrip()


def blank_page(place: str) -> AppFault:
    return AppFault("blank", (place,), f"the page at {place} is blank")


def broken_rule(rule: Rule, number: int) -> AppFault:
    return AppFault("rule", (str(number),), f"the rule that {describe_rule(rule)} was broken", rule)


def missing_values(snapshot: Snapshot) -> Iterator[AppFault]:
    """Each is named by the words beside it, so that it is told from the same word in code."""
    for item in (it for it in snapshot.items if not it.has_code):
        words = item.element.name.split()
        at = next((at for at, word in enumerate(words) if _NO_VALUE.search(word)), None)
        if at is not None and not _is_prose(words, at):
            start, end = at, at + 1
            while at - start < _WORDS_AROUND and start and not re.search(r"\d", words[start - 1]):
                start -= 1
            while end - at <= _WORDS_AROUND and words[end:] and not re.search(r"\d", words[end]):
                end += 1
            text = " ".join(words[start:end])
            yield AppFault(
                "text", (text,), f'the page shows "{text}"', check=Gone(Target.named(text))
            )


def _is_prose(words: list[str], at: int) -> bool:
    """A long sentence is likelier to speak of the word, as is a quotation of it."""
    return len(words) > 12 or words[at].startswith(('"', "“", "`", "‘"))
