"""Which conditions a page can meet just by being incomplete."""

from collections.abc import Iterator

from surefoot.core.conditions import (
    AboutOneElement,
    AllOf,
    AnyOf,
    Checked,
    Condition,
    CountIs,
    Enabled,
    Gone,
    Leaf,
    Not,
    TextFits,
    TextPattern,
    ValueIs,
    query_of,
)
from surefoot.core.targets import ElementQuery


def rests_on_absence(condition: Condition) -> bool:
    return any(_leaves_on_absence(condition))


def rests_on_state(condition: Condition) -> bool:
    """It may hold because a control that shows has yet to get its stored state."""
    return any(isinstance(leaf, AboutOneElement) for leaf in _leaves_on_absence(condition))


def absent_queries(condition: Condition) -> frozenset[ElementQuery]:
    return frozenset(filter(None, map(query_of, _leaves_on_absence(condition))))


def _leaves_on_absence(condition: Condition, *, negated: bool = False) -> Iterator[Leaf]:
    match condition:
        case Not(part):
            yield from _leaves_on_absence(part, negated=not negated)
        case AllOf(parts) | AnyOf(parts):
            for part in parts:
                yield from _leaves_on_absence(part, negated=negated)
        case CountIs() | Enabled():
            yield condition
        case Gone() | Checked(on=False) | ValueIs(text="") | TextFits(pattern=TextPattern(text="")):
            if not negated:
                yield condition
        case _:
            if negated:
                yield condition
