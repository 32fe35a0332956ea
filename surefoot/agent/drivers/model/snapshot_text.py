"""The screen in words, kept small however large the page is."""

import json

from surefoot.agent.guards.secret_fields import SecretFieldGuard
from surefoot.agent.snapshot import ScreenView
from surefoot.core.geometry import Box, Size
from surefoot.core.names import normalise
from surefoot.core.observation import Element, ListedElement
from surefoot.core.targets import Purpose, Target
from surefoot.core.text import excerpt
from surefoot.policies.selectors import spellings, use_of
from surefoot.scenarios.writer import target_data

_MOST_CHARACTERS = {"Controls": 4500, "Text": 2000}
_LONGEST_NAME = 120


async def describe_screen(
    screen: ScreenView, secrets: SecretFieldGuard, viewport: Size, find: str = ""
) -> str:
    """What is in view comes first. All that the page wrote is quoted, on one line."""
    seen, listed = await screen.page(), await screen.list_elements()
    view = Box(0, 0, viewport.width, viewport.height)
    named = [pair for pair in zip(listed, spellings(listed), strict=True) if _has(pair[0], find)]
    named.sort(key=lambda pair: not view.contains(pair[0].element.box.center))

    def quoted(text: str) -> str:
        return json.dumps(excerpt(secrets.mask(text), _LONGEST_NAME), ensure_ascii=False)

    def state(element: Element) -> str:
        if element.checked is not None:
            return " (on)" if element.checked else " (off)"
        if element.value and (element.widget == "password" or secrets.holds_secret(element)):
            return " (filled)"
        value = element.chosen[0] if element.chosen else element.value
        return f" holds {quoted(value)}" if value else ""

    controls, texts = [], []
    for item, targets in named:
        element = item.element
        if use_of(element) is Purpose.SEE and item.inside is None:
            texts.append(quoted(element.name))
            continue
        written = quoted(element.name) if _is_long(targets[0]) else _as_json(targets[0])
        away = "" if view.contains(element.box.center) else " (out of view)"
        controls.append(f"{excerpt(element.role, 30)} {written}{state(element)}{away}")
    about = {"URL": seen.url, "Title": seen.title}
    lines = [f"{label}: {quoted(text)}" for label, text in about.items() if text]
    return "\n".join([*lines, *_section("Controls", controls), *_section("Text", texts)])


def _has(item: ListedElement, words: str) -> bool:
    said = normalise(f"{item.element.role} {item.element.name} {item.inside or ''}")
    return all(word in said for word in normalise(words).split())


def _is_long(target: Target) -> bool:
    return len(str(target)) > 2 * _LONGEST_NAME


def _as_json(target: Target) -> str:
    return json.dumps(target_data(target), ensure_ascii=False)


def _section(title: str, lines: list[str]) -> list[str]:
    room = _MOST_CHARACTERS[title]
    kept = [line for line in lines if (room := room - len(line) - 1) >= 0]
    if left_out := len(lines) - len(kept):
        kept.append(f"({left_out} more: use `find`, or scroll)")
    return [f"{title}:", *kept] if lines else [f"{title}: none"]
