"""Whether a condition that holds is the effect of an action, or was only left over."""

from collections.abc import Iterable
from dataclasses import replace

from surefoot.checks.conditions import baseline_match_of, combine, judge, matches_of
from surefoot.core.conditions import (
    AllOf,
    AnyOf,
    Condition,
    Downloaded,
    Gone,
    Leaf,
    LooksLike,
    Not,
    Requested,
    Threw,
    UrlHas,
    Visible,
    queries_of,
)
from surefoot.core.evidence import CheckOutcome
from surefoot.core.geometry import Box
from surefoot.core.observation import Effects, Element, Matches, Observation
from surefoot.core.targets import ElementQuery


class FreshChange:
    """Judges one expected condition over the looks that follow one action."""

    def __init__(self, condition: Condition, before: Observation) -> None:
        self._condition = condition
        self._before = before
        self._seen_false: set[tuple[Leaf, bool]] = set()
        self._judge(condition, before, negated=False)

    def judge(self, now: Observation) -> CheckOutcome:
        outcome, fresh = self._judge(self._condition, now, negated=False)
        if outcome.holds and not fresh:
            return CheckOutcome(False, f"{outcome.seen}, but not as an effect of this action")
        return outcome

    def _judge(
        self, part: Condition, now: Observation, *, negated: bool
    ) -> tuple[CheckOutcome, bool]:
        match part:
            case Not(inner):
                return self._judge(inner, now, negated=not negated)
            case AllOf(parts) | AnyOf(parts):
                judged = [self._judge(inner, now, negated=negated) for inner in parts]
                need_all = isinstance(part, AllOf) != negated
                whole = combine([outcome for outcome, _ in judged], need_all=need_all)
                return whole, any(outcome.holds and fresh for outcome, fresh in judged)
        outcome = judge(part, now, negated=negated)
        if outcome.holds is False:
            self._seen_false.add((part, negated))
        turned = (part, negated) in self._seen_false
        if outcome.holds and isinstance(part, Gone) and not negated and not turned:
            return CheckOutcome(False, f"{part.target} was not there to go"), False
        by_absence = negated != isinstance(part, Gone)
        if (by_absence or isinstance(part, UrlHas)) and _led_to_error_page(now):
            return outcome, False  # It has the address that was asked for, and lacks everything.
        return outcome, self._is_fresh(part, now, turned=turned, negated=negated)

    def _is_fresh(self, leaf: Leaf, now: Observation, *, turned: bool, negated: bool) -> bool:
        if isinstance(leaf, Requested | Downloaded | Threw):
            return not negated or now.effects.reacted  # These count only since the action.
        if isinstance(leaf, LooksLike) and baseline_match_of(leaf, now).recorded:
            return now.effects.reacted  # Any screen is accepted, so the one before held too.
        matches = matches_of(leaf, now)
        earlier = matches_of(leaf, self._before)
        own_doing = bool(matches.elements) and all(e.self_changing for e in matches.elements)
        if turned and (now.effects.reacted or not own_doing):
            return True
        if now.effects.reacted and not own_doing and not negated:
            handles = {element.handle for element in earlier.elements}
            replaced = any(element.handle not in handles for element in matches.elements)
            if replaced or (isinstance(leaf, Visible) and _shows_more(leaf, matches, earlier)):
                return True
        return _write_was_accepted(now)


def _shows_more(leaf: Visible, now: Matches, before: Matches) -> bool:
    """Letter case does not count for a match, but a change to the wanted case is a change."""

    def is_spelled(matches: Matches) -> bool:
        return any(name in it.text for it in matches.elements for name in leaf.target.names)

    def words(matches: Matches) -> list[str]:
        return [it.text.casefold() for it in matches.elements]

    recased = words(now) == words(before) and is_spelled(now) and not is_spelled(before)
    return recased or now.count > before.count


def came_since(condition: Condition, before: Observation, now: Observation) -> bool:
    """For a condition that `before` was not asked about, so that only its text can answer."""
    if not (before.forms and before.forms.complete and now.forms):
        return False
    then, since = (_letters(it.text for it in page.texts) for page in (before.forms, now.forms))

    def matches_then(query: ElementQuery) -> Matches:
        names = [_letters([name]) for name in query.target.names]
        was_shown, is_shown = (any(name in text for name in names) for text in (then, since))
        if was_shown == is_shown:
            return Matches(incomplete_because="it was not looked for")
        element = Element("", "text", query.target.names[0], Box(0, 0, 0, 0))
        return Matches((element,), 1) if was_shown else Matches()

    found = {query: matches_then(query) for query in queries_of(condition)}
    before = replace(before, found=found, effects=Effects())
    was_false = judge(condition, before).holds is False
    return was_false and bool(FreshChange(condition, before).judge(now).holds)


def _letters(texts: Iterable[str]) -> str:
    return "".join(filter(str.isalnum, "".join(texts).casefold()))


def _led_to_error_page(now: Observation) -> bool:
    pages = [write for write in now.effects.writes if write.navigation]
    return bool(pages) and all(page.refused for page in pages)


def _write_was_accepted(now: Observation) -> bool:
    """An accepted write does not make an old message count while another is open or has failed."""
    traced = [write for write in now.effects.writes if write.traced]
    spoilt = any(w.open or w.refused or (w.failure and not w.is_lookup) for w in traced)
    return any(w.accepted for w in traced) and not spoilt
