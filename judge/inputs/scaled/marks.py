"""Puts an odd item into a list, or walls into a grid."""

from collections.abc import Callable, Sequence
from typing import Any

from judge.inputs.bounds import Known, ends
from judge.inputs.counts import counts_of
from judge.model.spec.input_format import Choice, Field, Number, Scalar

ODD_PLACES = ("first", "middle", "last")
SYMMETRIES = ("symmetric", "reflexive")  # as the matrix of an undirected graph is

# Each says whether a cell is a wall, by its row and column, and the last row and column.
WALLS: dict[str, Callable[[int, int, int, int], bool]] = {
    "winding": lambda y, x, bottom, right: y % 2 == 1 and x != _gap(y, bottom, right),
    "walled": lambda y, x, bottom, right: bottom - y + right - x == 1,
    "checkered": lambda y, x, bottom, right: (y + x) % 2 == 1,
}


def _gap(row: int, bottom: int, right: int) -> int:
    return right if row % 4 == 1 or row == bottom else 0


def symbols_of(field: Field, item: Scalar, known: Known) -> Sequence[Any]:
    """Returns a few values of an item, without those that `count:` keeps rare."""
    symbols: Sequence[Any]
    if isinstance(item, Number):
        low, high = ends(item.range, known)
        symbols = [low, high, *range(low + 1, min(low + 4, high))]
    else:
        symbols = item.options if isinstance(item, Choice) else item.alphabet
    rare = {count.value for count in counts_of(field) if count.max is not None}
    return [symbol for symbol in symbols if symbol not in rare] or symbols


def with_odd_item(items: Sequence[Any], place: str, symbols: Sequence[Any]) -> Any:
    """Prefers a value that the list does not hold."""
    if not items:
        return items
    at = {"first": 0, "middle": len(items) // 2, "last": len(items) - 1}[place]
    held, changed = set(items), list(items)
    changed[at] = min(symbols, key=lambda symbol: (symbol in held, symbol == items[at]))
    return "".join(changed) if isinstance(items, str) else changed


def with_walls(rows: list[Any], walls: str, symbols: Sequence[Any], is_swapped: bool) -> list[Any]:
    """A description does not say which value is a wall, so either may be."""
    if not rows:
        return rows
    floor, wall = symbols[0], symbols[min(1, len(symbols) - 1)]
    if is_swapped:
        floor, wall = wall, floor
    is_wall, height, width = WALLS[walls], len(rows), len(rows[0])
    cells = [
        [wall if is_wall(y, x, height - 1, width - 1) else floor for x in range(width)]
        for y in range(height)
    ]
    return list(map("".join, cells)) if isinstance(rows[0], str) else cells


def with_symmetry(rows: list[Any], symmetry: str, symbols: Sequence[Any]) -> list[Any]:
    diagonal = symbols[min(SYMMETRIES.index(symmetry), len(symbols) - 1)]
    pairs = enumerate(zip(rows, zip(*rows, strict=True), strict=True))
    return [[*column[:at], diagonal, *row[at + 1 :]] for at, (row, column) in pairs]


def with_rare_at_corners(field: Field, rows: list[Any], floor: Any) -> list[Any]:
    """Puts the cells that occur once, such as a start and a goal, far from each other."""
    once = [count.value for count in counts_of(field) if count.min == count.max == 1]
    for symbol in once:
        rows = [_replaced(row, symbol, floor) for row in rows]
    for symbol, (y, x) in zip(once, ((0, 0), (-1, -1), (0, -1), (-1, 0)), strict=False):
        if rows and rows[y]:
            cells = list(rows[y])
            cells[x] = symbol
            rows[y] = "".join(cells) if isinstance(rows[y], str) else cells
    return rows


def _replaced(row: Any, old: Any, new: Any) -> Any:
    if isinstance(row, str):
        return row.replace(old, new)
    return [new if cell == old else cell for cell in row]
