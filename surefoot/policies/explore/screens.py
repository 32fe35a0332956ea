"""A screen as a state of the app, with the moves that it offers."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from surefoot.core.observation import Element
from surefoot.core.snapshot import Snapshot, SnapshotItem, ancestors, parents_of
from surefoot.core.targets import Purpose
from surefoot.core.urls import path_pattern
from surefoot.policies.crawl import signs_out
from surefoot.policies.explore.values import values_for
from surefoot.policies.selectors import use_of

_MOST_ALIKE = 6
_MOST_OPTIONS = 8
_MOST_FILLED = 12
_MOST_SUBMITS = 2
_REPEATS = 4
_OF_THE_STATE = frozenset({"disabled", "selected", "expanded"})

InputKind: TypeAlias = Literal["click", "type", "fill", "select", "turn_on", "turn_off", "enter"]
"""To fill is to type only if the field holds nothing, or a value from an edge."""


@dataclass(frozen=True, slots=True, order=True)
class Control:
    """The same on every screen that has it."""

    role: str
    name: str
    nth: int = 0
    """Among those with this role and name, which may differ in their numbers."""

    def __str__(self) -> str:
        return f'{self.role} "{self.name}"' if self.name else f"an unnamed {self.role}"


@dataclass(frozen=True, slots=True)
class MoveInput:
    kind: InputKind
    control: Control
    value: str = ""


@dataclass(frozen=True, slots=True)
class Move:
    """Inputs that mean something only together, such as an edge value and then "Save"."""

    inputs: tuple[MoveInput, ...]
    cost: float = 0.0
    """Lower comes sooner."""
    cost_again: float = 3.0
    """What each earlier try, on any screen, adds."""


@dataclass(frozen=True, slots=True)
class AppScreen:
    state: Hashable
    """Its place, its controls and their states."""
    wording: int
    """Of its text, in which all numbers but 0 count as the same."""
    names: int
    """Of all its text, as it is."""
    place: str
    heading: str
    items: Mapping[Control, SnapshotItem]
    moves: tuple[Move, ...]
    behind_dialog: frozenset[Control]
    avoided: Mapping[Control, str]
    """With the reason."""


def screen_of(snapshot: Snapshot, *, types_passwords: bool) -> AppScreen:
    counts: Counter[Control] = Counter()
    items, texts, in_dialog = {}, [], set()
    parents = parents_of([item.depth for item in snapshot.items])
    for index, item in enumerate(snapshot.items):
        element = item.element
        name = _without_numbers(element.name or element.text)
        if use_of(element) is Purpose.SEE and element.role != "clickable":
            texts.append(name)
            continue
        counts[first := Control(element.role, name[:60])] += 1
        if counts[first] <= _MOST_ALIKE:
            items[control := Control(first.role, first.name, counts[first] - 1)] = item
            if any("dialog" in snapshot.items[at].element.role for at in ancestors(parents, index)):
                in_dialog.add(control)
    reasons = {it: _why_avoided(item, types_passwords) for it, item in items.items()}
    avoided = {control: why for control, why in reasons.items() if why}
    place = _place(snapshot.url or "")
    headings = (it.element.name for it in snapshot.items if it.element.role == "heading")
    return AppScreen(
        state=(place, tuple((it, _state_of(item)) for it, item in items.items() if it.nth < 2)),
        wording=hash(tuple(texts)),
        names=hash(tuple(item.element.name for item in snapshot.items)),
        place=place,
        heading=next(headings, snapshot.title or ""),
        items=items,
        moves=tuple(_moves({it: item for it, item in items.items() if it not in avoided})),
        behind_dialog=frozenset(items.keys() - in_dialog if in_dialog else ()),
        avoided=avoided,
    )


def _place(url: str) -> str:
    route = urlsplit(url).fragment
    return path_pattern(url) + (f"#{path_pattern(route)}" if route.startswith(("/", "!")) else "")


def _without_numbers(text: str) -> str:
    return re.sub(r"\d+", lambda number: "0" if number[0] == "0" else "#", " ".join(text.split()))


def _state_of(item: SnapshotItem) -> Hashable:
    element = item.element
    return element.checked, element.chosen, _OF_THE_STATE.intersection(item.states)


def _why_avoided(item: SnapshotItem, types_passwords: bool) -> str | None:
    element = item.element
    if signs_out(element.name or element.text):
        return "it signs out"
    if element.widget == "password" and not types_passwords:
        return "it could change a password"
    if element.widget == "file" or element.role == "slider":
        return "files and sliders are not explored"
    return "it is read-only" if "readonly" in item.states else None


def _moves(items: Mapping[Control, SnapshotItem]) -> Iterator[Move]:
    controls = list(items)
    fields = [it for it in controls if _is_field(items[it].element)]
    for at, (control, item) in enumerate(items.items()):
        element, later = item.element, 1.5 * min(control.nth, 2)
        if "disabled" in item.states:
            continue
        if control in fields:
            yield from _typing(control, fields, controls[at + 1 :], items)
        elif element.widget == "native_list" or (
            use_of(element) is Purpose.TOGGLE and element.checked is not None
        ):
            button = next((it for it in controls[at + 1 :] if it.role == "button"), None)
            for rank, setting in enumerate(_settings(control, item)):
                cost = later + rank / 2
                yield Move((setting,), cost + 3 * bool(button), 9)
                if button:
                    yield Move((setting, MoveInput("click", button)), cost, 9)
        elif element.role in ("link", "tab"):
            yield Move((MoveInput("click", control),), later + 0.5, 9)
        else:
            yield Move((MoveInput("click", control),), later)
            if not control.nth:  # As to fill a cart, or to empty a list.
                yield Move((MoveInput("click", control),) * _REPEATS, 3, 12)


def _settings(control: Control, item: SnapshotItem) -> Iterator[MoveInput]:
    """The other states of a list or a switch."""
    element = item.element
    if element.widget == "native_list":
        others = (it for it in item.options[:_MOST_OPTIONS] if it not in element.chosen)
        yield from (MoveInput("select", control, option) for option in others)
    elif not (element.checked and "radio" in element.role):
        yield MoveInput("turn_off" if element.checked else "turn_on", control)


def _is_field(element: Element) -> bool:
    return element.widget in ("text", "password")


def _typing(
    field: Control,
    fields: Sequence[Control],
    later: Sequence[Control],
    items: Mapping[Control, SnapshotItem],
) -> Iterator[Move]:
    """Each value, with ordinary ones in the fields around it, and then a button that follows."""
    buttons = [it for it in later if it.role == "button"][:_MOST_SUBMITS]
    order = list(items)
    for rank, button in enumerate(buttons or [field]):
        before = (it for it in fields if it != field and order.index(it) < order.index(button))
        usable = [it for it in before if "disabled" not in items[it].states][-_MOST_FILLED:]
        fills = [MoveInput("fill", it, values_for(items[it].element)[0]) for it in usable]
        submit = MoveInput("click" if buttons else "enter", button)
        for edge, value in enumerate(values_for(items[field].element)):
            if edge or field == max([*usable, field], key=order.index):
                cost = 4 * rank + 1.5 * min(field.nth, 2) + (1 + edge / 2 if edge else 0)
                inputs = (*fills, MoveInput("type", field, value), submit)
                yield Move(inputs, cost, 12 if edge else 4)
