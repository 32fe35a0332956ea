"""Which items of a page a target matches."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from surefoot.core.names import NameMatch, counts_alike, has_words
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.pixels import sections
from surefoot.tools.pixels.fuzzy_text import fit, is_state_word, shows_words, state_in
from surefoot.tools.pixels.items import FIELDS, TEXTS, TOGGLES, WORDS, ScreenItem, ScreenModel
from surefoot.tools.pixels.ocr_result import in_reading_order
from surefoot.tools.pixels.rect import Rect
from surefoot.tools.pixels.templates import find_template, load_template

_LOOKS = {
    **dict.fromkeys(("checkbox", "switch", "menuitemcheckbox"), frozenset({"checkbox", "switch"})),
    **dict.fromkeys(("radio", "menuitemradio"), frozenset({"radio"})),
    **dict.fromkeys(("textbox", "searchbox", "spinbutton"), frozenset({"textbox"})),
    **dict.fromkeys(("combobox", "listbox"), FIELDS),
    "cell": WORDS,
    "heading": frozenset({"heading", "text"}),
    "button": WORDS - {"heading"},
}
"""What an element of each role may look like. Any other role may be any words."""
_KINDS_FOR = {
    Purpose.TOGGLE: TOGGLES,
    Purpose.TYPE: FIELDS,
    Purpose.SELECT: frozenset({"combobox"}),
}
"""The uses that only a control will do for."""
_CLOSE_LABEL = 14

_Ranked: TypeAlias = tuple[tuple[int, int], ScreenItem]
"""How well an item suits the use, and how well its name fits. Higher is better."""


def find(page: ScreenModel, query: ElementQuery, within: Rect | None = None) -> list[ScreenItem]:
    """The equally good matches, in reading order. Those `within` a dialog hide all others."""
    target = query.target
    ranked = list(_candidates(page, query))
    if query.use not in (Purpose.SEE, Purpose.READ):
        tooltips = page.ocr.tooltips
        ranked = [pair for pair in ranked if not any(t.holds(pair[1].rect) for t in tooltips)]
    if target.inside:
        items = [item for _, item in ranked]
        kept = [
            item
            for anchor in _anchors(page, target.inside)
            for item in sections.inside(page, anchor, items)
        ]
        ranked = [(rank, item) for rank, item in ranked if item in kept]
    if within:
        ranked = [pair for pair in ranked if within.has(pair[1].rect.center)] or ranked
    if target.near:
        ranked = _by_likeness_alone(ranked)
    best = max((rank for rank, _ in ranked), default=None)
    items = [item for rank, item in ranked if rank == best or query.use is Purpose.COUNT]
    if target.near:
        items = sections.nearest_to(_anchors(page, Target.named(target.near)), items)
    items = in_reading_order(items)
    return items[target.nth - 1 : target.nth] if target.nth else items


def _by_likeness_alone(ranked: list[_Ranked]) -> list[_Ranked]:
    """The twin in the right row must not lose to another for looking less like a button."""
    labels = {item.caption.rect for _, item in ranked if item.caption and item.role not in WORDS}
    return [((0, rank[1]), item) for rank, item in ranked if item.rect not in labels]


def _anchors(page: ScreenModel, target: Target) -> list[ScreenItem]:
    plain = replace(target, role=None) if target.names or target.has_pattern else target
    found = find(page, ElementQuery(plain, Purpose.COUNT))
    found = found or find(page, ElementQuery(plain, Purpose.SEE))
    return [item for item in found if item.role == "heading" or not _adds_count(item, target)]


def _adds_count(item: ScreenItem, target: Target) -> bool:
    """Whether its text has a name only with a count after it, as "Report (1)" has "Report"."""
    counted = (rf"{re.escape(name)} ?[(\[]\d" for name in target.names)
    return any(re.search(pattern, item.text, re.IGNORECASE) for pattern in counted)


def _may_carry_count(page: ScreenModel, item: ScreenItem) -> bool:
    """A count is data in a choice whose neighbours have none, and in the text that opens a row."""
    toggles = (o for o in page.items if o.role in TOGGLES and o.caption)
    item = next((toggle for toggle in toggles if toggle.caption == item.caption), item)
    if item.role in TOGGLES:
        others = [other.name for other in page.items if other.role == item.role and other != item]
        return not others or counts_alike(item.name, others)
    if item.role not in ("text", "link"):
        return True
    row = [other for other in page.items if other != item and other.rect.in_row_with(item.rect)]
    opens_row = all(other.rect.left > item.rect.left or other.role in TOGGLES for other in row)
    return not (opens_row and any(other.role == "button" for other in row))


def _candidates(page: ScreenModel, query: ElementQuery) -> Iterator[_Ranked]:
    target = query.target
    if target.css or target.test_id:
        return
    if target.at:
        yield from (((0, 0), item) for item in _at(page, query))
    elif target.image:
        for rect in find_template(load_template(target.image), page.ocr.image):
            yield (0, 0), ScreenItem("img", (target.image.stem,), rect)
    elif target.has_pattern:
        yield from _by_pattern(page, query)
    elif not target.names:
        kinds = _nameless_kinds(query)
        fitting = (item for item in page.items if item.role in kinds)
        yield from ((_plainness(page, item, target.role), item) for item in fitting)
    else:
        named = list(_by_name(page, query)) or _by_words(page, query)
        yield from (pair for pair in named if not _symbol_in_doubt(page, pair[1], target))


def _symbol_in_doubt(page: ScreenModel, item: ScreenItem, target: Target) -> bool:
    lines = page.ocr.lines_in(item.rect) if item.role in WORDS else [item.caption]
    return any(
        all(line.may_show_other_symbol(name) for name in target.names) for line in lines if line
    )


def _nameless_kinds(query: ElementQuery) -> frozenset[str]:
    if role := query.target.role:
        return frozenset({role}) if role in WORDS else _LOOKS.get(role, frozenset())
    return _KINDS_FOR.get(query.use, WORDS)


def _plainness(page: ScreenModel, item: ScreenItem, role: str | None) -> tuple[int, int]:
    """With no name to go by, an empty stretch of the page must lose to a real field."""
    framed = Rect.whole(page.ocr.image).holds(item.rect.grown(1))
    return item.role == role, item.role not in FIELDS or (framed and item.rect.height >= 17)


def _at(page: ScreenModel, query: ElementQuery) -> list[ScreenItem]:
    point = query.target.at
    assert point is not None
    if not Rect.whole(page.ocr.image).has(point):
        return []
    kinds = _nameless_kinds(query) if query.use in _KINDS_FOR else None
    there = [item for item in page.items if item.rect.grown(2).has(point)]
    there = [item for item in there if kinds is None or item.role in kinds]
    spot = ScreenItem("point", (), Rect.sized(point.x - 8, point.y - 8, 16, 16))
    return [min(there, key=lambda item: item.rect.area, default=spot)]


def _by_name(page: ScreenModel, query: ElementQuery) -> Iterator[_Ranked]:
    target, use = query.target, query.use
    for item in page.items:
        item = _as_used(page, item, use, target.role)
        suits = _suitability(item, use, target.role)
        if suits is None:
            continue
        toggle = item.role in TOGGLES or item.checked is not None
        counted = (
            use is Purpose.SEE or not item.name.endswith((")", "]")) or _may_carry_count(page, item)
        )
        fits = (
            fit(name, read, toggle=toggle, counted=counted)
            for name in target.names
            for read in item.names
        )
        likeness = max(fits, default=NameMatch.NONE)
        if likeness and not (use is Purpose.SEE and _negated_above(page, item)):
            yield (suits - _named_by_placeholder(item, target), likeness), item


def _by_pattern(page: ScreenModel, query: ElementQuery) -> list[_Ranked]:
    """Text is taken as it was read. A name that wraps counts only if no line fits."""
    target = query.target
    for items in (page.items, page.paragraphs):
        used = (_as_used(page, item, query.use, target.role) for item in items)
        ranked: list[_Ranked] = [
            ((suits, NameMatch.NORMALISED), item)
            for item in used
            if (suits := _suitability(item, query.use, target.role)) is not None
            and any(map(target.fits_pattern, item.names))
        ]
        if ranked:
            return ranked
    return []


def _named_by_placeholder(item: ScreenItem, target: Target) -> bool:
    """Pale text in a box is only perhaps a placeholder, so a caption counts for more."""
    captions = (read for read in item.names if read != item.text)
    return item.role in FIELDS and not any(fit(n, read) for read in captions for n in target.names)


def _as_used(page: ScreenModel, item: ScreenItem, use: Purpose, role: str | None) -> ScreenItem:
    """Words can stand in for a switch, and what looks like a button for a list or a number."""
    if use is Purpose.SELECT and item.role == "button" and item.caption:
        return replace(item, role="combobox", names=(item.caption.text,), value=item.text)
    if use is Purpose.TYPE and item.role == "button" and item.caption and item.text.isdigit():
        return replace(item, role="textbox", names=(item.caption.text,), value=item.text)
    if use is not Purpose.TOGGLE or item.role not in WORDS:
        return item
    if item.role == "button" and item.caption and is_state_word(item.name):
        alone = len(_state_words_in_row(page, item)) == 1
        return replace(item, names=(item.caption.text,)) if alone else item
    if item.role in TEXTS and item.caption and state_in(item.name) is None:
        word = _state_word_after(page, item)
        if word:
            return replace(word, names=item.names, checked=state_in(word.name))
    return replace(item, checked=state_in(item.name))


def _state_words_in_row(page: ScreenModel, item: ScreenItem) -> list[ScreenItem]:
    """An "On" and an "Off" side by side are two buttons, and neither says which is chosen."""
    return [o for o in page.items if o.rect.in_row_with(item.rect) and is_state_word(o.name)]


def _state_word_after(page: ScreenModel, label: ScreenItem) -> ScreenItem | None:
    row = [
        item
        for item in page.items
        if item.rect.left >= label.rect.right and item.rect.in_row_with(label.rect)
    ]
    words = _state_words_in_row(page, label)
    alone = len(words) == 1 and words[:1] == row[:1] and words[0].role in TEXTS
    return words[0] if alone else None


def _suitability(item: ScreenItem, use: Purpose, role: str | None) -> int | None:
    """Higher is better. None when this kind of item cannot be meant."""
    if role and item.role not in _LOOKS.get(role, WORDS):
        return None
    if role and item.role == role:
        return 4
    match use:
        case Purpose.TYPE:
            return {"textbox": 3, "combobox": 1}.get(item.role)
        case Purpose.SELECT:
            return {"combobox": 3, "textbox": 1}.get(item.role)
        case Purpose.TOGGLE if item.role in TOGGLES:
            return 3
        case Purpose.TOGGLE:
            return None if item.role in FIELDS else int(item.checked is not None)
        case Purpose.READ:
            return 2 if item.role in FIELDS else 1 if item.role in WORDS else 0
        case Purpose.SEE | Purpose.COUNT if not role:
            return 1 if item.role in WORDS else None
    return _for_a_click(item, explicit=role is not None)


def _for_a_click(item: ScreenItem, *, explicit: bool) -> int | None:
    if item.role in TOGGLES:
        beside = item.caption and item.caption.rect.gap_x(item.rect) <= _CLOSE_LABEL
        return 2 if explicit or beside or item.role == "switch" else None
    if item.role in FIELDS:  # What looks like a caption may be a menu above an editor.
        return 2 if explicit else None
    return {"button": 3, "link": 3, "text": 1, "heading": 0}[item.role]


def _by_words(page: ScreenModel, query: ElementQuery) -> Iterator[_Ranked]:
    """Names that are not a line of their own: wrapped, or a link within a sentence."""
    names, use = query.target.names, query.use
    looks = _LOOKS.get(query.target.role or "", WORDS)
    if use in _KINDS_FOR or looks & (FIELDS | TOGGLES):
        return
    if use in (Purpose.SEE, Purpose.READ) and query.target.role is None:
        yield from (((0, 0), item) for item in _showing(page, names))
        return
    bare = [name.rstrip(".,;") or name for name in names]  # Links are found word by word.
    lines = (line for line in page.ocr.lines if any(shows_words(line.text, n) for n in bare))
    links = [link for line in lines for link in page.links_within(line)]
    for item in (*links, *page.paragraphs):
        if any(fit(name, item.name) for name in (*names, *bare)):
            yield (0, 0), item


def _negated_above(page: ScreenModel, item: ScreenItem) -> bool:
    """Whether the line before ends in a "not", which only wrapping has parted from this one."""
    if item.role not in TEXTS:
        return False
    wrapped = (p for p in page.paragraphs if p.rect.holds(item.rect) and p.text.endswith(item.text))
    return any(not has_words(paragraph.text, item.text) for paragraph in wrapped)


def _showing(page: ScreenModel, names: tuple[str, ...]) -> list[ScreenItem]:
    def shows(item: ScreenItem) -> bool:
        return any(shows_words(item.text, name) for name in names)

    lines = [item for item in page.items if item.role in WORDS and shows(item)]
    if lines:
        return [item for item in lines if not _negated_above(page, item)]
    wrapped = [item for item in page.paragraphs if shows(item)]
    return [a for a in wrapped if not any(a is not b and a.rect.holds(b.rect) for b in wrapped)]
