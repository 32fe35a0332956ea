"""Dropping steps until each that is left is needed."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

_Item = TypeVar("_Item")


async def shrink(
    items: tuple[_Item, ...], still_fails: Callable[[tuple[_Item, ...]], Awaitable[bool]]
) -> tuple[_Item, ...]:
    """Long runs of items go first. It ends when no single one can go."""
    size = max(len(items) // 2, 1) if len(items) > 6 else 1
    while True:
        before, at = items, 0
        while at < len(items):
            if await still_fails(fewer := items[:at] + items[at + size :]):
                items = fewer
            else:
                at += size
        if size == 1 and items == before:
            return items
        size = max(size // 2, 1)
