"""How to write a target for each thing on a screen, as plainly as will do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from surefoot.core import actions
from surefoot.core.conditions import Visible
from surefoot.core.names import normalise
from surefoot.core.observation import Element, ListedElement
from surefoot.core.targets import Purpose, Target

_USES = {
    Purpose.TOGGLE: ("checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"),
    Purpose.SELECT: ("combobox", "listbox"),
    Purpose.TYPE: ("textbox", "searchbox", "spinbutton"),
    Purpose.CLICK: ("button", "link", "tab", "menuitem", "option", "treeitem", "slider"),
}
_USE_OF_ROLE = {role: use for use, roles in _USES.items() for role in roles}
_USE_OF_WIDGET = {"file": Purpose.UPLOAD, "native_list": Purpose.SELECT, "password": Purpose.TYPE}


def use_of(element: Element) -> Purpose:
    """What a step would most likely want with it."""
    fallback = Purpose.TYPE if element.widget == "text" else Purpose.SEE
    return _USE_OF_WIDGET.get(element.widget) or _USE_OF_ROLE.get(element.role, fallback)


def action_on(element: Element, target: Target) -> actions.Action:
    """That step's action, with "..." where its author has to choose."""
    match use_of(element):
        case Purpose.TOGGLE:
            return actions.Toggle(target, on=not element.checked or "radio" in element.role)
        case Purpose.SELECT:
            return actions.Select(target, "...")
        case Purpose.TYPE:
            return actions.Type(target, "...")
        case Purpose.UPLOAD:
            return actions.Upload(target, "...")
        case Purpose.CLICK:
            return actions.Click(target)
        case _:
            return actions.Wait(Visible(target))


def spellings(listed: Sequence[ListedElement]) -> list[tuple[Target, ...]]:
    """For each item, the targets that no other item fits. Never none; the best comes first.

    A name alone is best, then one with `role` or `inside`. `nth` is last, since it points at
    something else as soon as the page changes.
    """
    forms = [_forms(item) for item in listed]
    fits = [_fits(item) for item in listed]
    totals = Counter(key for keys in fits for key in keys)
    so_far: Counter[tuple[Purpose, Target]] = Counter()
    all_spellings = []
    for item, targets, keys in zip(listed, forms, fits, strict=True):
        so_far.update(keys)
        own = {target: _key(use_of(item.element), target) for target in targets}
        unique = [target for target in targets if totals[own[target]] == 1]
        counted = [replace(target, nth=so_far[own[target]]) for target in reversed(targets)]
        all_spellings.append(
            (*unique, *sorted(counted, key=lambda t: (not t.inside, bool(t.role))))
        )
    return all_spellings


def _forms(item: ListedElement) -> list[Target]:
    element = item.element
    name = element.name or element.text
    by_role = Target(names=(name,) if name else (), role=element.role)
    plain = [Target.named(name), by_role] if name else [by_role]
    place = Target.named(item.inside) if item.inside else None
    return plain + [replace(target, inside=place) for target in plain if place]


def _fits(item: ListedElement) -> set[tuple[Purpose, Target]]:
    """Every question that it answers. Text is no rival to a control, nor a link to a field."""
    use = use_of(item.element)
    uses = {Purpose.SEE} if use is Purpose.SEE else {use, Purpose.CLICK, Purpose.SEE}
    targets = _forms(item)
    targets += [replace(target, names=()) for target in targets if target.role]
    return {_key(each, target) for each in uses for target in targets}


def _key(use: Purpose, target: Target) -> tuple[Purpose, Target]:
    return use, replace(target, names=tuple(map(normalise, target.names)))
