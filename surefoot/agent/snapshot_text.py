"""A snapshot as an agent reads it: whole at first, and from then on as what has changed.

All that the app wrote is quoted, on one line, so that it cannot pose as a line of ours.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from surefoot.core.observation import Element
from surefoot.core.snapshot import REFERENCE, Snapshot, SnapshotItem, ancestors, parents_of
from surefoot.core.targets import Purpose
from surefoot.core.text import excerpt
from surefoot.policies.selectors import use_of

_LONGEST_NAME = 300
_LONGEST_FOUND = 2000
_LONGEST_OPTION = 80
_MOST_OPTIONS = 12
_MOST_FOUND_OPTIONS = 50
_MOST_MESSAGES = 5
_MOST_GONE = 4
_MOST_IN_LINE = 30
_CELLS = ("cell", "gridcell", "rowheader", "columnheader")
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"')
_LINE = re.compile(
    rf'\s*(?:([a-z]+) )?(?:"" )*(?:= "" )?(?:\((on|off)?.*?\) )?\[({REFERENCE.pattern})\]'
)
_UNSEEN = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class _TreeLine:
    """An item. A row is on one line with its cells."""

    item: SnapshotItem
    text: str
    is_header: bool = False


@dataclass(frozen=True, slots=True)
class ScreenChanges:
    complaints: list[str]
    """The app's own errors and alerts, which a reader should get first."""
    lines: list[str]

    def __str__(self) -> str:
        return "\n".join([*self.complaints, *self.lines])


class SnapshotWriter:
    """Writes the snapshots of one run for one reader, and knows what that reader has seen."""

    def __init__(
        self, most_characters: int, holds_secret: Callable[[Element], bool] = lambda _: False
    ) -> None:
        self._most = most_characters
        self._holds_secret = holds_secret
        self._last = Snapshot(None, None, ())
        self._lines: set[str] = set()
        self._left_out: set[str] = set()

    def whole(self, snapshot: Snapshot, containing: str | None = None) -> str:
        """With `containing`, only what has those words, and with less of it cut."""
        if containing:
            lines = self._lines_of(snapshot.containing(containing), is_found=True)
            body, _ = self._fitted(lines, range(len(lines)))
            return "\n".join([*_heading(snapshot), *(body or ["Nothing has those words."])])
        lines = self._lines_of(snapshot)
        body, self._left_out = self._fitted(lines, range(len(lines)))
        self._last, self._lines = snapshot, {line.text for line in lines}
        return "\n".join([*_heading(snapshot), *(body or ["Nothing shows."])])

    def changes(self, snapshot: Snapshot, *, missed: bool = False) -> ScreenChanges:
        """After a step that `missed`, the app's earlier complaints are told again."""
        before, now = self._last, {item.ref for item in snapshot.items}
        known = {item.ref for item in before.items}
        lines = self._lines_of(snapshot)
        changed = [
            index
            for index, line in enumerate(lines)
            if line.text not in self._lines or (line.item.in_view and line.text in self._left_out)
        ]
        gone = [item for item in before.items if item.ref not in now]
        messages = _messages(snapshot, set() if missed or not (changed or gone) else known)
        if known.isdisjoint(now):
            return ScreenChanges(messages, [self.whole(snapshot)])
        body, left_out = self._fitted(lines, changed)
        told = _heading(snapshot, before)
        told += ["New or changed:", *body] if body else []
        told += [_gone(gone, before, snapshot)] if gone else []
        self._left_out = (self._left_out - {lines[at].text for at in changed}) | left_out
        self._last, self._lines = snapshot, {line.text for line in lines}
        told += [] if body or gone else ["Nothing changed on the screen."]
        return ScreenChanges(messages, list(filter(None, told)))

    def _fitted(
        self, lines: Sequence[_TreeLine], wanted: Iterable[int]
    ) -> tuple[list[str], set[str]]:
        """Those that fit, with what holds them, and those that do not. What is in view is first."""
        parents = parents_of([line.item.depth for line in lines])
        headers = {parents[at]: at for at in reversed(range(len(lines))) if lines[at].is_header}
        kept: set[int] = set()
        room, left_out = self._most, set()
        for index in sorted(wanted, key=lambda at: not lines[at].item.in_view):
            header = (
                headers.get(parents[index], index)
                if lines[index].item.element.role == "row"
                else index
            )
            needed = {index, header, *ancestors(parents, index)} - kept
            room -= sum(lines[at].item.depth + len(lines[at].text) + 1 for at in needed)
            if room >= 0:
                kept |= needed
            else:
                left_out.add(lines[index].text)
        body = [" " * lines[at].item.depth + lines[at].text for at in sorted(kept)]
        if left_out:
            body.append(f"{len(left_out)} more lines are left out: look for a word, or scroll.")
        return body, left_out

    def _lines_of(self, snapshot: Snapshot, *, is_found: bool = False) -> list[_TreeLine]:
        items, lines, index = snapshot.items, [], 0
        while index < len(items):
            item, end = items[index], index + 1
            while (
                end < len(items) and items[end].depth > item.depth and end - index <= _MOST_IN_LINE
            ):
                end += 1
            inner, text = items[index + 1 : end], self._spelled(item, is_found)
            is_flat = all(it.element.role != "row" and it.depth <= item.depth + 2 for it in inner)
            if item.element.role == "row" and inner and is_flat and len(inner) < _MOST_IN_LINE:
                for cell in inner:
                    text += " | " if cell.depth == item.depth + 1 else " "
                    text += self._spelled(cell, is_found) if _says_something(cell) else ""
                is_header = any(it.element.role == "columnheader" for it in inner)
                lines.append(_TreeLine(item, text.replace("|  ", "| "), is_header))
                index = end
            else:
                lines.append(_TreeLine(item, text))
                index += 1
        return lines

    def _spelled(self, item: SnapshotItem, is_found: bool) -> str:
        element, most = item.element, _LONGEST_FOUND if is_found else _LONGEST_NAME
        name, text = excerpt(element.name, most), excerpt(element.text, most)
        is_plain = name and element.role in ("text", *_CELLS)
        parts = [] if is_plain else [_role(element)]
        parts += [_quoted(name)] if name else []
        is_more = text.replace(" ", "") not in element.name.replace(" ", "") and not element.value
        parts += [_quoted(excerpt(text, 80))] if is_more and len(name) < most else []
        is_hidden = element.widget == "password" or self._holds_secret(element)
        values = element.chosen or ((element.value,) if element.value else ())
        if values and not is_hidden and (element.chosen or element.widget != "native_list"):
            shown = (
                it if len(it) <= most else f"{it[: most - 1]}…" for it in values[:_MOST_OPTIONS]
            )
            parts += ["=", *map(_quoted, shown)]
        states = [
            *_switch_state(element),
            *(["filled"] if values and is_hidden else []),
            *item.states,
        ]
        parts += [f"({', '.join(states)})"] if states else []
        parts.append(f"[{item.ref}]")
        if options := item.options:
            kept = options[: _MOST_FOUND_OPTIONS if is_found else _MOST_OPTIONS]
            parts += ["options:", *(_quoted(excerpt(it, _LONGEST_OPTION)) for it in kept)]
            parts += [f"and {len(options) - len(kept)} more"] if len(kept) < len(options) else []
        return " ".join(parts)


def step_of_line(line: str) -> dict[str, str] | None:
    """What a line of the tree asks for, when it is given as a step. None for any other text."""
    found = _LINE.fullmatch(_QUOTED.sub('""', line).rstrip())
    if found is None:
        return None
    role, state, ref = found.groups()
    if state is None:
        return {"click": ref}
    return {"turn_off" if state == "on" and "radio" not in (role or "") else "turn_on": ref}


def _quoted(text: str) -> str:
    plain = json.dumps(text, ensure_ascii=False)
    return _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", plain)


def _role(element: Element) -> str:
    """A page may give any text as a role."""
    return element.role if re.fullmatch("[a-z]{1,20}", element.role) else "element"


def _switch_state(element: Element) -> list[str]:
    if element.mixed:
        return ["mixed"]
    return [] if element.checked is None else ["on" if element.checked else "off"]


def _says_something(item: SnapshotItem) -> bool:
    """A cell that is empty, or only holds other items, is told by the bars around it."""
    return bool(item.element.role not in _CELLS or item.element.name or item.states)


def _heading(snapshot: Snapshot, before: Snapshot | None = None) -> list[str]:
    lines = [f"Meanwhile, {excerpt(snapshot.late_dialog, 300)}."] if snapshot.late_dialog else []
    page = [excerpt(it, _LONGEST_NAME) for it in (snapshot.title, snapshot.url) if it]
    is_same = before and (before.title, before.url) == (snapshot.title, snapshot.url)
    return lines + ([f"Page: {' '.join(map(_quoted, page))}"] if page and not is_same else [])


def _messages(snapshot: Snapshot, known: set[str]) -> list[str]:
    items = snapshot.items
    parents = parents_of([item.depth for item in items])
    errors, alerts = [], []
    for index, item in enumerate(items):
        if item.ref in known or not item.element.name or use_of(item.element) is not Purpose.SEE:
            continue
        said = _quoted(excerpt(item.element.name, _LONGEST_NAME))
        if "error" in item.states:
            errors.append(f"Error on the page: {said}")
        elif any(items[at].element.role == "alert" for at in (index, *ancestors(parents, index))):
            alerts.append(f"Alert on the page: {said}")
    return list(dict.fromkeys(errors + alerts))[:_MOST_MESSAGES]


def _gone(gone: Sequence[SnapshotItem], before: Snapshot, now: Snapshot) -> str:
    """The outermost of them. One that was only drawn again is among the new lines."""
    refs = {item.ref for item in gone}
    fewer = Counter((it.element.role, it.element.name) for it in before.items)
    fewer.subtract((it.element.role, it.element.name) for it in now.items)
    parents = parents_of([item.depth for item in before.items])
    named = [
        replace(item.element, name=excerpt(item.element.name, 40))
        for item, parent in zip(before.items, parents, strict=True)
        if item.ref in refs and (parent is None or before.items[parent].ref not in refs)
        if fewer[item.element.role, item.element.name] > 0
    ]
    told = [
        f"{_role(it)} {_quoted(it.name)}" if it.name else _role(it) for it in named[:_MOST_GONE]
    ]
    told += [f"{len(named) - _MOST_GONE} more"] if len(named) > _MOST_GONE else []
    return f"Gone: {', '.join(told)}" if told else ""
