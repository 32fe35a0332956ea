"""Choosing from a list that opens in a window of its own."""

from surefoot.core.names import nearest
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.accessibility.finder import find
from surefoot.tools.accessibility.items import Item
from surefoot.tools.accessibility.reader import DesktopReader
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.gestures import Gestures

_OPENING = 2.0
_SCROLLING = 0.5
_MARGIN = 20
"""A long menu has arrows at its ends, which lie over its entries."""
_LEAST_SECONDS = 20.0


async def choose(reader: DesktopReader, gestures: Gestures, option: str) -> str | None:
    """The pointer is on the list. Gives the reason if the option could not be chosen."""
    deadline = gestures.deadline
    await gestures.click()
    tree = await reader.until(lambda it: it.menus, deadline, max(_OPENING, deadline.remaining))
    if not tree.menus:
        return "no list opened"
    query, offered = ElementQuery(Target.named(option), Purpose.OPTION), set[str]()
    give_up, directions = deadline.clock.now() + max(deadline.remaining, _LEAST_SECONDS), [1, -1]
    while tree.menus and deadline.clock.now() < give_up:
        menu, found = tree.menus[-1].rect, find(tree, query)
        offered.update(text for text, _ in _entries(tree))
        if len(found) > 1:
            break
        if found and (not directions or _is_clear(found[0], tree)):
            await gestures.move(found[0].rect.center)
            now = find(tree := await reader.read(deadline), query)
            if [it.rect for it in now] != [found[0].rect]:
                continue
            if "disabled" in found[0].node.states:
                break
            await gestures.click()
            reader.input_sent()
            await reader.until(lambda it: not it.menus, deadline, _OPENING)
            return None
        if not directions:
            break
        way = directions[0] if not found else 1 if found[0].rect.top > menu.center.y else -1
        await gestures.move(menu.center)
        await gestures.wheel(0, way * (1 if found else menu.height * 0.6))
        before = _entries(tree)
        tree = await reader.until(lambda it: _entries(it) != before, deadline, _SCROLLING)  # noqa: B023 - awaited at once
        if _entries(tree) == before:
            directions = [] if found else directions[1:]
    if tree.menus:
        await gestures.press("Escape")
        reader.input_sent()
    if found := find(tree, query):
        return f'the option "{option}" is {"there twice" if len(found) > 1 else "disabled"}'
    near = nearest(option, sorted(offered))
    return f'the list shows no option "{option}"' + (f' (nearest: "{near[0]}")' if near else "")


def _entries(tree: ScreenTree) -> list[tuple[str, int]]:
    return sorted((it.text, it.rect.top) for it in tree.top if it.text)


def _is_clear(entry: Item, tree: ScreenTree) -> bool:
    menu = entry.window.rect
    is_long = menu.height > 0.9 * tree.screen.height or not tree.screen.grown(-2).holds(menu)
    return not is_long or menu.top + _MARGIN < entry.rect.center.y < menu.bottom - _MARGIN
