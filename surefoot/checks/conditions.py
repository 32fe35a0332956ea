"""Whether a condition holds in one observation."""

from collections.abc import Sequence
from typing import assert_never
from urllib.parse import unquote, urlsplit

from surefoot.checks.elements import judge_element
from surefoot.core.conditions import (
    AboutOneElement,
    AllOf,
    AnyOf,
    AttributeFits,
    Checked,
    Condition,
    CountIs,
    Downloaded,
    Enabled,
    Focused,
    Gone,
    Leaf,
    LooksLike,
    Not,
    Requested,
    TextFits,
    Threw,
    TitleHas,
    UrlHas,
    ValueIs,
    Visible,
    query_of,
)
from surefoot.core.downloads import name_fits
from surefoot.core.evidence import CheckOutcome
from surefoot.core.names import tidy
from surefoot.core.observation import BaselineMatch, Effects, Element, Matches, Observation
from surefoot.core.targets import Target
from surefoot.core.text import excerpt

_NOT_LOOKED_FOR = Matches(incomplete_because="it was not looked for")
_NOT_COMPARED = BaselineMatch(None, "the picture was not compared")


def judge(condition: Condition, seen: Observation, *, negated: bool = False) -> CheckOutcome:
    """Negation goes down to the leaves, so that `not: {checked: X}` fails when X is missing."""
    match condition:
        case Not(part):
            return judge(part, seen, negated=not negated)
        case AllOf(parts) | AnyOf(parts):
            outcomes = [judge(part, seen, negated=negated) for part in parts]
            return combine(outcomes, need_all=isinstance(condition, AllOf) != negated)
    if isinstance(condition, AboutOneElement):
        matches = matches_of(condition, seen)
        if unclear := not_one(condition.target, matches):
            return unclear
        if isinstance(condition, Checked) and matches.elements[0].mixed:
            return judge_checked(matches.elements[0], condition.on)
    outcome = _judge_leaf(condition, seen)
    return (
        outcome if outcome.holds is None else CheckOutcome(outcome.holds != negated, outcome.seen)
    )


def combine(outcomes: Sequence[CheckOutcome], *, need_all: bool) -> CheckOutcome:
    """Three-valued "and" or "or". Only the parts that settle it are quoted."""
    order = (False, None, True) if need_all else (True, None, False)
    holds = next(value for value in order if any(each.holds is value for each in outcomes))
    return CheckOutcome(
        holds, "; ".join(dict.fromkeys(each.seen for each in outcomes if each.holds is holds))
    )


def matches_of(leaf: Leaf, seen: Observation) -> Matches:
    query = query_of(leaf)
    return seen.found.get(query, _NOT_LOOKED_FOR) if query else Matches()


def baseline_match_of(leaf: LooksLike, seen: Observation) -> BaselineMatch:
    query = query_of(leaf)
    return seen.baseline_matches.get(query, _NOT_COMPARED) if query else _NOT_COMPARED


def not_one(target: Target, matches: Matches) -> CheckOutcome | None:
    """Why the state of this target cannot be judged, if it has not exactly one match."""
    if matches.count > 1:
        return CheckOutcome(False, f"{matches.count} elements match {target}")
    return None if matches.only else _absent(target, matches)


def _absent(target: Target, matches: Matches) -> CheckOutcome:
    if matches.incomplete_because:
        return CheckOutcome(None, f"{target} is not observable: {matches.incomplete_because}")
    return CheckOutcome(False, f"{target} does not show")


def _judge_leaf(leaf: Leaf, seen: Observation) -> CheckOutcome:
    matches = matches_of(leaf, seen)
    match leaf:
        case Visible(target):
            return (
                CheckOutcome(True, f"{target} shows") if matches.count else _absent(target, matches)
            )
        case Gone(target):
            return judge(Visible(target), seen, negated=True)
        case UrlHas(text):
            return _judge_url(text, seen.url)
        case TitleHas(text):
            return _judge_title(text, seen)
        case Checked(_, on):
            return judge_checked(matches.elements[0], on)
        case ValueIs(_, text):
            return _judge_value(matches.elements[0], text)
        case Enabled() | Focused() | TextFits() | AttributeFits():
            return judge_element(leaf, matches.elements[0])
        case Threw(text):
            return _judge_exception(text, seen.effects)
        case CountIs(target, count):
            if matches.incomplete_because and matches.count <= count:
                return _absent(target, matches)
            return CheckOutcome(matches.count == count, f"the count of {target} is {matches.count}")
        case Requested():
            return _judge_request(leaf, seen.effects)
        case Downloaded(pattern):
            names = seen.effects.downloads
            holds = any(name_fits(pattern, name) for name in names)
            return CheckOutcome(holds, f"downloaded: {', '.join(names) or 'nothing'}")
        case LooksLike():
            baseline_match = baseline_match_of(leaf, seen)
            return CheckOutcome(baseline_match.holds, baseline_match.seen)
        case _:
            assert_never(leaf)


def judge_checked(element: Element, on: bool) -> CheckOutcome:
    if element.mixed:
        return CheckOutcome(False, f"{element} is mixed: neither on nor off")
    if element.checked is None:
        return CheckOutcome(None, f"{element} shows no state that can be read")
    return CheckOutcome(element.checked == on, f"{element} is {'on' if element.checked else 'off'}")


def _judge_value(element: Element, text: str) -> CheckOutcome:
    if element.value is None and element.widget in ("text", "password"):
        return CheckOutcome(None, f"the value of {element} cannot be read")
    value = element.text if element.value is None else element.value
    holds = tidy(text) in map(tidy, (value, *element.chosen))
    return CheckOutcome(holds, describe_value(element))


def describe_value(element: Element) -> str:
    value = element.text if element.value is None else element.value
    if element.widget == "password":
        return f"{element} holds {len(value)} hidden characters"
    return f'{element} holds "{excerpt(value)}"'


def _judge_title(text: str, seen: Observation) -> CheckOutcome:
    if seen.title is None:
        return CheckOutcome(None, "the title cannot be read")
    holds = tidy(text) in tidy(seen.title)
    if seen.uncertain_because and not holds:
        return CheckOutcome(None, f"the title proves nothing: {seen.uncertain_because}")
    return CheckOutcome(holds, f'the title is "{excerpt(seen.title)}"')


def _judge_url(text: str, url: str | None) -> CheckOutcome:
    if url is None:
        return CheckOutcome(None, "the URL cannot be read")
    compared = url
    if "?" not in text and "=" not in text:
        # "/login?next=/dashboard" is not the dashboard, whether or not the app routes by hash.
        parts = urlsplit(url)
        compared = parts._replace(query="", fragment=parts.fragment.partition("?")[0]).geturl()
    return CheckOutcome(
        text in compared or text in unquote(compared), f"the URL is {excerpt(url, 200)}"
    )


def _judge_exception(text: str, effects: Effects) -> CheckOutcome:
    """The error is not quoted, since it may hold credentials. The trace has it without them."""
    if effects.exceptions is None:
        return CheckOutcome(None, "this surface cannot see a page's exceptions")
    holds = any(text in thrown for thrown in effects.exceptions)
    which = text and f' with "{text}"'
    return CheckOutcome(holds, f"the page threw {'an' if holds else 'no'} uncaught error{which}")


def _judge_request(wanted: Requested, effects: Effects) -> CheckOutcome:
    fitting = [write for write in effects.writes if wanted.fits(write.method, write.url)]
    if not fitting:
        return CheckOutcome(False, f"no {wanted.method or 'request to'} {wanted.url} was sent")
    if accepted := [write for write in fitting if not write.open and wanted.accepts(write.status)]:
        return CheckOutcome(True, f"{accepted[0]} was answered {accepted[0].status}")
    last = fitting[-1]
    return CheckOutcome(
        False, f"{last} " + (f"got {last.status}" if last.status else "has no answer")
    )
