"""Statements about the screen, and about what happened since an action."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias, assert_never

from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.core.urls import url_fits


@dataclass(frozen=True, slots=True)
class Visible:
    target: Target


@dataclass(frozen=True, slots=True)
class Gone:
    target: Target


@dataclass(frozen=True, slots=True)
class UrlHas:
    text: str


@dataclass(frozen=True, slots=True)
class TitleHas:
    text: str


@dataclass(frozen=True, slots=True)
class Checked:
    target: Target
    on: bool


@dataclass(frozen=True, slots=True)
class ValueIs:
    target: Target
    text: str


@dataclass(frozen=True, slots=True)
class CountIs:
    target: Target
    count: int


@dataclass(frozen=True, slots=True)
class Enabled:
    target: Target
    on: bool


@dataclass(frozen=True, slots=True)
class Focused:
    target: Target


@dataclass(frozen=True, slots=True)
class TextPattern:
    kind: Literal["is", "contains", "matches"]
    text: str

    def __str__(self) -> str:
        return f'{self.kind} "{self.text}"'


@dataclass(frozen=True, slots=True)
class TextFits:
    target: Target
    pattern: TextPattern


@dataclass(frozen=True, slots=True)
class AttributeFits:
    target: Target
    name: str
    pattern: TextPattern | None
    """None for any value."""


@dataclass(frozen=True, slots=True)
class Threw:
    text: str
    """A part of an uncaught error, such as "TypeError: cart is undefined". Empty for any."""


@dataclass(frozen=True, slots=True)
class Requested:
    method: str | None
    """Upper case; None for any."""
    url: str
    """A path or a whole URL, in which `*` stands for any text."""
    status: str | None = None
    """Three digits, where x stands for any. None for a status under 400."""

    def fits(self, method: str, url: str) -> bool:
        return self.method in (None, method) and url_fits(self.url, url)

    def accepts(self, status: int | None) -> bool:
        if status is None or self.status is None:
            return status is not None and status < 400
        return str(status).startswith(self.status.rstrip("x"))


@dataclass(frozen=True, slots=True)
class Downloaded:
    pattern: str


@dataclass(frozen=True, slots=True)
class LooksLike:
    baseline: Path
    """An absolute path to a PNG of the viewport. It need not exist before the first update."""
    masks: tuple[Target, ...] = ()


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: "tuple[Condition, ...]"


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: "tuple[Condition, ...]"


@dataclass(frozen=True, slots=True)
class Not:
    part: "Condition"


AboutOneElement: TypeAlias = Checked | ValueIs | Enabled | Focused | TextFits | AttributeFits
"""Each is false, under `not` too, unless its target has exactly one match."""
Leaf: TypeAlias = (
    Visible
    | Gone
    | UrlHas
    | TitleHas
    | AboutOneElement
    | CountIs
    | Requested
    | Downloaded
    | Threw
    | LooksLike
)
Condition: TypeAlias = Leaf | AllOf | AnyOf | Not


@dataclass(frozen=True, slots=True, kw_only=True)
class PictureQuery(ElementQuery):
    """Asks whether the screen is like a baseline. The runner answers it, so no surface sees one."""

    like: LooksLike


def leaves(condition: Condition) -> Iterator[Leaf]:
    match condition:
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from leaves(part)
        case Not(part):
            yield from leaves(part)
        case _:
            yield condition


def query_of(leaf: Leaf) -> ElementQuery | None:
    """What a surface must look for so that this leaf can be judged."""
    match leaf:
        case Visible(target) | Gone(target):
            return ElementQuery(target, Purpose.SEE)
        case Checked(target):
            return ElementQuery(target, Purpose.TOGGLE)
        case Enabled(target) | Focused(target):
            return ElementQuery(target, Purpose.CLICK)
        case AttributeFits(target, name):
            return ElementQuery(target, Purpose.CLICK, attribute=name)
        case ValueIs(target) | TextFits(target):
            return ElementQuery(target, Purpose.READ)
        case CountIs(target):
            return ElementQuery(target, Purpose.COUNT)
        case LooksLike():
            return PictureQuery(Target(), Purpose.SEE, like=leaf)
        case UrlHas() | TitleHas() | Requested() | Downloaded() | Threw():
            return None
        case _:
            assert_never(leaf)


def queries_of(condition: Condition | None) -> tuple[ElementQuery, ...]:
    found = map(query_of, leaves(condition)) if condition else ()
    return tuple(dict.fromkeys(wanted for wanted in found if wanted))


def describe_condition(condition: Condition) -> str:  # noqa: C901 - one flat case per condition
    match condition:
        case Visible(target):
            return f"{target} shows"
        case Gone(target):
            return f"{target} is gone"
        case UrlHas(text):
            return f'the URL has "{text}"'
        case TitleHas(text):
            return f'the title has "{text}"'
        case Checked(target, on):
            return f"{target} is {'on' if on else 'off'}"
        case ValueIs(target, text):
            return f'{target} holds "{text}"'
        case CountIs(target, count):
            return f"the count of {target} is {count}"
        case Enabled(target, on):
            return f"{target} is {'enabled' if on else 'disabled'}"
        case Focused(target):
            return f"{target} has the focus"
        case TextFits(target, pattern):
            return f"the text of {target} {pattern}"
        case AttributeFits(target, name, wanted):
            return f"the attribute {name} of {target} {wanted or 'is set'}"
        case Threw(text):
            return "the page throws an uncaught error" + (text and f' with "{text}"')
        case Requested(method, url, status):
            return f"{method or 'a request to'} {url} is answered {status or ''}".rstrip()
        case Downloaded(pattern):
            return f'a file like "{pattern}" is downloaded'
        case LooksLike(baseline):
            return f'the screen looks like "{baseline.name}"'
        case AllOf(parts):
            return " and ".join(map(describe_condition, parts))
        case AnyOf(parts):
            return "either " + " or ".join(map(describe_condition, parts))
        case Not(part):
            return f"not ({describe_condition(part)})"
        case _:
            assert_never(condition)
