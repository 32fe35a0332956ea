"""A step whose target is gone: what can stand in for it, and the diff that says so."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import indent

from surefoot.core import actions
from surefoot.core.actions import Step
from surefoot.core.names import normalise
from surefoot.core.results import StepResult
from surefoot.core.text import decode_text
from surefoot.scenarios.writer import Writer, to_yaml

_Repairable = (
    actions.Click
    | actions.Hover
    | actions.Type
    | actions.Toggle
    | actions.Select
    | actions.Drag
    | actions.Scroll
)
_ITEM = re.compile(r"( *)- +\S")
_SAFE_ANYWHERE = re.compile(r"\w[\w .-]*")


@dataclass(frozen=True, slots=True)
class Repair:
    old: Step
    new: tuple[Step, ...]

    @classmethod
    def of(cls, old: Step, taken: Sequence[Step]) -> "Repair":
        """The last step inherits the old one's options."""
        *earlier, last = taken
        dialog = old.dialog or last.dialog
        return cls(old, (*earlier, replace(old, action=last.action, dialog=dialog)))


def is_repairable(step: Step, missed: StepResult) -> bool:
    """Only when nothing was sent: a model is no second try for an action that missed."""
    is_gone = missed.reason_code == "not_found" and not missed.history
    return is_gone and isinstance(step.action, _Repairable)


def stands_in(old: actions.Action, new: Step) -> bool:
    """Whether the new step does to its target what the old one was to do."""
    match old, new.action:
        case actions.Click(_, button, count), actions.Click() as click:
            return (click.button, click.count) == (button, count)
        case actions.Toggle(_, on), actions.Toggle() as toggle:
            return toggle.on == on
        case actions.Click(), actions.Toggle():
            return True
        case actions.Type(_, text), actions.Type() as typed:
            return typed.text == text
        case actions.Select(_, option), actions.Select() as chosen:
            return normalise(chosen.option) == normalise(option)
        case actions.Select(_, option), actions.Click(target):
            return normalise(option) in map(normalise, target.names)
    return type(old) is type(new.action)


def as_diff(repairs: Sequence[Repair], writer: Writer) -> str:
    """A patch for each file. A step that cannot be edited in place is shown by itself."""
    before: dict[str, list[str]] = {}
    after: dict[str, list[str]] = {}
    loose: list[str] = []
    # From the bottom up, so that an edit does not move the lines of the next. A shared step
    # that ran twice is edited once.
    by_place = {repair.old.location or repair: repair for repair in sorted(repairs, key=_line)}
    for repair in reversed(by_place.values()):
        file = repair.old.location.file if repair.old.location else ""
        if file not in before:
            before[file] = _lines_of(file)
        lines = after.setdefault(file, list(before[file]))
        if not (_rename(lines, repair) or _rewrite(lines, repair, writer)):
            old, new = (_written(steps, writer) for steps in ((repair.old,), repair.new))
            loose += _diff(old, new, str(repair.old.location or "step"))
    edits: list[str] = []
    for file in before:
        end = "\r\n" if b"\r\n" in _bytes_of(file) else "\n"
        old, new = ([line.replace("\n", end) for line in side[file]] for side in (before, after))
        edits += _diff(old, new, file)
    return "".join(edits + loose)


def _line(repair: Repair) -> int:
    return repair.old.location.line if repair.old.location else 0


def _bytes_of(file: str) -> bytes:
    try:
        return Path(file).read_bytes()
    except OSError:
        return b""


def _lines_of(file: str) -> list[str]:
    return re.findall(r".*\n|.+", decode_text(_bytes_of(file)))


def _written(steps: Sequence[Step], writer: Writer) -> list[str]:
    return re.findall(r".*\n", to_yaml([writer.step(step) for step in steps]))


def _diff(old: list[str], new: list[str], name: str) -> list[str]:
    unended = "\n\\ No newline at end of file\n"
    lines = difflib.unified_diff(old, new, name, name, n=1)
    return [line if line.endswith("\n") else line + unended for line in lines]


def _rename(lines: list[str], repair: Repair) -> bool:
    """When only a name differs, change just that, and leave the author's layout alone."""
    old, new = repair.old.action, repair.new[0].action
    was, now = getattr(old, "target", None), getattr(new, "target", None)
    if len(repair.new) > 1 or not (was and now and len(was.names) == len(now.names) == 1):
        return False
    renamed = replace(old, target=replace(was, names=now.names))
    at = _line(repair) - 1
    if renamed != new or not _SAFE_ANYWHERE.fullmatch(now.names[0]) or not 0 <= at < len(lines):
        return False
    whole = rf"""(:\s*["']?){re.escape(was.names[0])}(?=["']?\s*(?:[,}}#]|$))"""
    line, count = re.subn(whole, lambda found: found[1] + now.names[0], lines[at])
    if count == 1:
        lines[at] = line
    return count == 1


def _rewrite(lines: list[str], repair: Repair, writer: Writer) -> bool:
    start = _line(repair) - 1
    item = _ITEM.match(lines[start]) if 0 <= start < len(lines) else None
    if item is None:
        return False
    end = start + 1
    for at in range(start + 1, len(lines)):
        if lines[at].strip() and not lines[at].lstrip().startswith("#"):
            if not lines[at].startswith(item[1] + " "):
                break
            end = at + 1
    lines[start:end] = [indent(line, item[1]) for line in _written(repair.new, writer)]
    return True
