"""The cells of a table that are in view. Those of a long one are found by place."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from surefoot.tools.accessibility.nodes import Node
from surefoot.tools.desktop.atspi_bus import Address, AtspiBus, address_in
from surefoot.tools.pixels.rect import Rect

_ReadNode: TypeAlias = Callable[[Address], Awaitable[Node | None]]
_Lines: TypeAlias = Sequence[Sequence[Node | None]]

_FEW_CELLS = 100
_STEP = 12
"""Less than any row is high."""
_MOST_CELLS = 2500
_MOST_HEADERS = 40
_SHEET_COLUMNS = 256
"""A table with so many is a spreadsheet, whose cells are named by their address."""


class CellSweep:
    def __init__(self, bus: AtspiBus) -> None:
        self._bus = bus
        self._empty: dict[Address, dict[tuple[Rect, int, int], Node]] = {}
        """Most of a spreadsheet is empty, and stays so while it looks the same."""

    def drop_changed(self, repainted: Sequence[Rect]) -> None:
        for table, cells in self._empty.items():
            kept = (it for it in cells.items() if not it[0][0].overlaps_any(repainted))
            self._empty[table] = dict(kept)

    async def fill(self, table: Address, node: Node, view: Rect, read: _ReadNode) -> None:
        """Give the node its headers and rows."""
        node.states |= {"scrolls"}
        count = await self._bus.get(table, "Table.NColumns") or 0
        is_sheet = count >= _SHEET_COLUMNS
        headers = [] if is_sheet else await self._headers(table, count, read)
        view = view._replace(top=max([view.top, *(it.rect.bottom for it in headers)]))
        length = 0 if is_sheet else await self._bus.get(table, "Table.NRows") or 0
        if 0 < length * count <= _FEW_CELLS:
            lines = await self._by_number(table, length, count, view, read)
        else:
            lines = await self._by_place(table, node, view, read, is_sheet=is_sheet)
        for held in (headers, *([it for it in line if it] for line in lines)):
            if held:
                rect = Rect.around(it.rect for it in held)
                node.children.append(Node(f"{held[0].handle}/row", "row", rect, children=held))
        node.role = "grid" if is_sheet else node.role

    async def _by_number(
        self, table: Address, length: int, count: int, view: Rect, read: _ReadNode
    ) -> _Lines:
        """This also finds entries that are laid out as icons, in no rows or columns."""

        async def cell(row: int, column: int) -> Node | None:
            at = address_in(await self._bus.call(table, "Table.GetAccessibleAt", "ii", row, column))
            found = await read(at) if at else None
            return found if found and found.rect.overlaps(view) else None

        numbers = itertools.product(range(length), range(count))
        return _in_lines(await asyncio.gather(*itertools.starmap(cell, numbers)), count)

    async def _by_place(
        self, table: Address, node: Node, view: Rect, read: _ReadNode, *, is_sheet: bool
    ) -> _Lines:
        rows, columns = await self._rows_and_columns(table, view)
        if len(rows) * len(columns) > _MOST_CELLS:
            node.states |= {"unread"}
            rows = rows[: _MOST_CELLS // len(columns)]
        were_empty = self._empty.pop(table, {})

        async def cell(row: tuple[int, Rect], column: tuple[int, Rect]) -> Node | None:
            place = Rect(column[1].left, row[1].top, column[1].right, row[1].bottom).clipped(view)
            if (found := were_empty.get(key := (place, row[0], column[0]))) is None:
                at = await self._at(table, int(place.center.x), int(place.center.y))
                found = await read(at) if at else None
                if found and is_sheet:
                    found = replace(found, handle=node.handle + found.name, role="gridcell")
            if found and is_sheet and found.text == "" and "focused" not in found.states:
                self._empty.setdefault(table, {})[key] = found
            return found

        cells = await asyncio.gather(*itertools.starmap(cell, itertools.product(rows, columns)))
        return _in_lines(cells, len(columns))

    async def _headers(self, table: Address, count: int, read: _ReadNode) -> list[Node]:
        async def header(column: int) -> Node | None:
            at = address_in(await self._bus.call(table, "Table.GetColumnHeader", "i", column))
            return await read(at) if at else None

        headers = await asyncio.gather(*map(header, range(min(count, _MOST_HEADERS))))
        return [it for it in headers if it and it.rect.area]

    async def _rows_and_columns(
        self, table: Address, view: Rect
    ) -> tuple[list[tuple[int, Rect]], list[tuple[int, Rect]]]:
        """For each, the number and the place of one of its cells."""
        for x in (view.left + _STEP, view.left + 6 * _STEP, int(view.center.x)):
            if rows := await self._along(table, view, x, down=True):
                y = int(rows[0][1].clipped(view).center.y)
                return rows, await self._along(table, view, y, down=False)
        return [], []

    async def _along(
        self, table: Address, view: Rect, level: int, *, down: bool
    ) -> list[tuple[int, Rect]]:
        found: dict[Rect, int] = {}
        place, end = (view.top + 2, view.bottom) if down else (view.left + 2, view.right)
        while place < end:
            at = await self._at(table, *((level, place) if down else (place, level)))
            rect = await self._bus.rect_of(at) if at else None
            if at and rect and rect.overlaps(view) and rect not in found:
                found[rect] = await self._bus.call(at, "Accessible.GetIndexInParent")
                place = max(place + 1, (rect.bottom if down else rect.right) + 3)
            else:
                place += _STEP
        return [(index, rect) for rect, index in found.items()]

    async def _at(self, table: Address, x: int, y: int) -> Address | None:
        at = address_in(
            await self._bus.call(table, "Component.GetAccessibleAtPoint", "iiu", x, y, 0)
        )
        return at if at and at.path != table.path else None


def _in_lines(cells: Sequence[Node | None], width: int) -> _Lines:
    return [cells[at : at + width] for at in range(0, len(cells), width or 1)]
