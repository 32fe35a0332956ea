"""How to write a target for each thing that a screen offers, as plainly as will do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from surefoot.core import actions
from surefoot.core.conditions import Visible
from surefoot.core.names import normalise
from surefoot.core.observation import Element, Offer
from surefoot.core.targets import Target, Use

_USES = {
    Use.TOGGLE: ("checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"),
    Use.SELECT: ("combobox", "listbox"),
    Use.TYPE: ("textbox", "searchbox", "spinbutton"),
    Use.CLICK: ("button", "link", "tab", "menuitem", "option", "treeitem", "slider"),
}
_USE_OF_ROLE = {role: use for use, roles in _USES.items() for role in roles}
_USE_OF_WIDGET = {"file": Use.UPLOAD, "native_list": Use.SELECT, "password": Use.TYPE}


def use_of(element: Element) -> Use:
    """What a step would most likely want with it."""
    fallback = Use.TYPE if element.widget == "text" else Use.SEE
    return _USE_OF_WIDGET.get(element.widget) or _USE_OF_ROLE.get(element.role, fallback)


def action_on(element: Element, target: Target) -> actions.Action:
    """That step's action, with "..." where its author has to choose."""
    match use_of(element):
        case Use.TOGGLE:
            return actions.Toggle(target, on=not element.checked or "radio" in element.role)
        case Use.SELECT:
            return actions.Select(target, "...")
        case Use.TYPE:
            return actions.Type(target, "...")
        case Use.UPLOAD:
            return actions.Upload(target, "...")
        case Use.CLICK:
            return actions.Click(target)
        case _:
            return actions.Wait(Visible(target))


def spellings(offers: Sequence[Offer]) -> list[tuple[Target, ...]]:
    """For each offer, the targets that no other offer fits. Never none; the best comes first.

    A name alone is best, then one with `role` or `inside`. `nth` is last, since it points at
    something else as soon as the page changes.
    """
    forms = [_forms(offer) for offer in offers]
    fits = [_fits(offer) for offer in offers]
    totals = Counter(key for keys in fits for key in keys)
    so_far: Counter[tuple[Use, Target]] = Counter()
    all_spellings = []
    for offer, targets, keys in zip(offers, forms, fits, strict=True):
        so_far.update(keys)
        own = {target: _key(use_of(offer.element), target) for target in targets}
        unique = [target for target in targets if totals[own[target]] == 1]
        counted = [replace(target, nth=so_far[own[target]]) for target in reversed(targets)]
        all_spellings.append(
            (*unique, *sorted(counted, key=lambda t: (not t.inside, bool(t.role))))
        )
    return all_spellings


def _forms(offer: Offer) -> list[Target]:
    element = offer.element
    name = element.name or element.text
    by_role = Target(names=(name,) if name else (), role=element.role)
    plain = [Target.named(name), by_role] if name else [by_role]
    place = Target.named(offer.inside) if offer.inside else None
    return plain + [replace(target, inside=place) for target in plain if place]


def _fits(offer: Offer) -> set[tuple[Use, Target]]:
    """Every question that it answers. Text is no rival to a control, nor a link to a field."""
    use = use_of(offer.element)
    uses = {Use.SEE} if use is Use.SEE else {use, Use.CLICK, Use.SEE}
    targets = _forms(offer)
    targets += [replace(target, names=()) for target in targets if target.role]
    return {_key(each, target) for each in uses for target in targets}


def _key(use: Use, target: Target) -> tuple[Use, Target]:
    return use, replace(target, names=tuple(map(normalise, target.names)))
