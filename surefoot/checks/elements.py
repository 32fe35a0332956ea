"""The state, text and attributes of one element."""

from functools import lru_cache
from typing import assert_never

from surefoot.core.conditions import AttributeFits, Enabled, Focused, TextFits, TextPattern
from surefoot.core.evidence import CheckOutcome
from surefoot.core.names import tidy
from surefoot.core.observation import Element
from surefoot.core.regex import compile_regex
from surefoot.core.text import excerpt

_MOST_READ = 100_000
"""A surface may cut an element's text at so many characters."""
_MOST_REGEX_STEPS = 1_000_000


def judge_element(
    leaf: Enabled | Focused | TextFits | AttributeFits, element: Element
) -> CheckOutcome:
    match leaf:
        case Enabled(_, on):
            if element.enabled is None:
                return CheckOutcome(None, f"this surface cannot tell if {element} is enabled")
            state = "enabled" if element.enabled else "disabled"
            return CheckOutcome(element.enabled == on, f"{element} is {state}")
        case Focused():
            if element.focused is None:
                return CheckOutcome(None, f"this surface cannot tell if {element} has the focus")
            verb = "has" if element.focused else "does not have"
            return CheckOutcome(element.focused, f"{element} {verb} the focus")
        case TextFits(_, pattern):
            return _judge_text(element, pattern)
        case AttributeFits(_, name, wanted):
            return _judge_attribute(element, name, wanted)
        case _:
            assert_never(leaf)


def _judge_text(element: Element, pattern: TextPattern) -> CheckOutcome:
    """The text of a field is what it holds."""
    is_field = element.widget in ("text", "password", "native_list")
    text = element.value if is_field else element.text or element.value or ""
    if text is None:
        return CheckOutcome(None, f"the text of {element} cannot be read")
    wanted = pattern.text if pattern.kind == "matches" else tidy(pattern.text)
    drawn = " ".join(text.split()) if pattern.kind == "matches" else tidy(text)
    holds = fits(TextPattern(pattern.kind, wanted), drawn)
    may_be_cut = len(text) >= _MOST_READ and not (holds and pattern.kind == "contains")
    if holds is None or may_be_cut:
        return CheckOutcome(None, f"the text of {element} is too long to compare")
    return CheckOutcome(holds, f"the text of {element} is {_quoted(element, text)}")


def _judge_attribute(element: Element, name: str, pattern: TextPattern | None) -> CheckOutcome:
    read = dict(element.attributes)
    if name not in read:
        return CheckOutcome(None, f"this surface cannot read the attributes of {element}")
    if (value := read[name]) is None:
        return CheckOutcome(False, f"{element} has no attribute {name}")
    if (holds := fits(pattern, value) if pattern else True) is None:
        return CheckOutcome(None, f"the {name} of {element} is too long to compare")
    shown = _quoted(element, value) if name.lower() == "value" else f'"{excerpt(value, 200)}"'
    return CheckOutcome(holds, f"the {name} of {element} is {shown}")


def _quoted(element: Element, text: str) -> str:
    is_hidden = element.widget == "password"
    return f"{len(text)} hidden characters" if is_hidden else f'"{excerpt(text, 200)}"'


def fits(pattern: TextPattern, text: str) -> bool | None:
    """None if a regular expression would take too long."""
    if pattern.kind == "matches":
        return _search(pattern.text, text)
    return text == pattern.text if pattern.kind == "is" else pattern.text in text


@lru_cache(maxsize=32)  # Each poll asks again.
def _search(source: str, text: str) -> bool | None:
    return compile_regex(source).search_within(text, _MOST_REGEX_STEPS)
