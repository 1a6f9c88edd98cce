"""Checks the input on standard input against FORMAT, the description at the end of this file.

It exits with 42 if the input is valid. A bound is a number, the name of an earlier field, or a list
of an operator and its two operands. The bounds of a decimal are in units of its last place.
"""

# ruff: noqa: B905  # zip has no `strict` before Python 3.10
from __future__ import annotations

import importlib
import json
import operator
import re
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import Any

VALID, INVALID = 42, 43
MOST_ITEMS = 20_000_000
ROW_KINDS = ("Ragged", "Matrix", "Table", "BinaryTree", "Graph", "Repeat")
OPERATORS: dict[str, Any] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "min": min,
    "max": max,
}
NODE = {"kind": "Number", "name": "a node", "places": 0}


def need(condition: object, field: Any, rule: str) -> None:
    if not condition:
        raise ValueError(f"{field['name']} {rule}")


def evaluate(bound: Any, known: Any) -> Any:
    if isinstance(bound, list):
        return OPERATORS[bound[0]](evaluate(bound[1], known), evaluate(bound[2], known))
    return known[bound] if isinstance(bound, str) else bound


def is_within(number: Any, span: Any, known: Any) -> Any:
    return evaluate(span["min"], known) <= number <= evaluate(span["max"], known)


def is_exact(span: Any) -> Any:
    return span["min"] == span["max"]


class TextReader:
    """Turns lines into values. It checks only how they are written."""

    def __init__(self, data: bytes) -> None:
        self.lines = data.splitlines()[::-1]
        while self.lines and not self.lines[0].strip():
            del self.lines[0]

    def take(self) -> bytes:
        return self.lines.pop() if self.lines else b""

    def block(self, format: Any, outer: Any) -> list[Any]:
        known = dict(outer)
        for names in format["lines"]:
            first = format["fields"][names[0]]
            if first["kind"] in ROW_KINDS or first.get("vertical"):
                known[names[0]] = self.rows(first, known)
            elif first["kind"] == "Text" and len(names) == 1:
                known[names[0]] = self.whole_line(first)
            else:
                words = self.take().split()
                for name in names:
                    known[name] = take_from(words, format["fields"][name], known)
                need(not words, first, "is on a line that has too many values")
        return [known[name] for name in format["fields"]]

    def whole_line(self, text: Any) -> str:
        return (self.take() if " " in text["alphabet"] else self.take().strip()).decode()

    def row(self, field: Any, columns: list[Any]) -> list[Any]:
        words = self.take().split()
        need(len(words) == len(columns), field, f"needs {len(columns)} value(s) on each line")
        return list(map(value_of, columns, words))

    def rows(self, field: Any, known: Any) -> Any:
        def times(bound: Any) -> range:
            return range(count_of(field, bound, known))

        kind = field["kind"]
        if kind == "Series":
            item, length = field["item"], field["length"]
            lines = times(
                length["min"] if is_exact(length) else ["max", length["min"], len(self.lines)]
            )
            is_text = item["kind"] == "Text"
            return [self.whole_line(item) if is_text else self.row(field, [item])[0] for _ in lines]
        if kind == "Ragged":
            lines_of_words = (self.take().split() for _ in times(field["rows"]))
            return [[value_of(field["row"]["item"], one) for one in row] for row in lines_of_words]
        if kind == "BinaryTree":
            item, words = field["values"]["item"], self.take().split()
            return [None if word == b"null" else value_of(item, word) for word in words]
        if kind == "Repeat":
            return [self.block(field["block"], known) for _ in times(field["times"])]
        if kind == "Graph":
            columns = [NODE, NODE, *filter(None, [field["weight"]])]
            return [self.row(field, columns) for _ in times(field["edges"])]
        if kind == "Matrix":
            columns = [field["item"] for _ in times(field["columns"])]
        else:
            columns = list(field["columns"].values())
        rows = [self.row(field, columns) for _ in times(field["rows"])]
        return rows[0] if field.get("single") else rows


def count_of(field: Any, bound: Any, known: Any) -> Any:
    count = evaluate(bound, known)
    need(0 <= count <= MOST_ITEMS, field, f"cannot have {count} items")
    return count


def take_from(words: list[bytes], field: Any, known: Any) -> Any:
    """Removes a field from the front of a line, and returns its value."""
    if field["kind"] not in ("Series", "Parents"):
        need(words or field["kind"] == "Text", field, "is missing")
        return value_of(field, words.pop(0) if words else b"")
    if field["kind"] == "Parents":
        count = count_of(field, ["-", field["nodes"], 1], known)
    elif is_exact(field["length"]):
        count = count_of(field, field["length"]["max"], known)
    else:
        count = len(words)
    items = [value_of(field.get("item", NODE), word) for word in words[:count]]
    del words[:count]
    return items


def value_of(field: Any, token: bytes) -> Any:
    word = token.decode()
    if field["kind"] == "Number":
        places = field["places"]
        fraction = rf"(\.[0-9]{{1,{places}}})?" if places else ""
        need(
            re.fullmatch(f"-?[0-9]+{fraction}", word), field, "is not written as its kind of number"
        )
        return Decimal(word) if places else int(word)
    return json.loads(word) if field.get("literal") and word in field["options"] else word


def check_block(format: Any, values: Any, outer: Any) -> Any:
    """Returns the values by name, with those of the blocks around it."""
    known = dict(outer)
    for (name, field), value in zip(
        format["fields"].items(), items_of(values, len(format["fields"]))
    ):
        CHECKS[field["kind"]](field, value, known)
        known[name] = value
    return known


def items_of(value: Any, count: int | None = None) -> Any:
    if not isinstance(value, list) or count not in (None, len(value)):
        raise ValueError("a list is missing, or has the wrong number of items")
    return value


def check_number(field: Any, value: Any, known: Any) -> Any:
    places = field["places"]
    need(type(value) in ((int, Decimal) if places else (int,)), field, "is not such a number")
    units = Fraction(value) * 10**places if places else value
    need(units.denominator == 1, field, "has too many places")
    need(is_within(units, field["range"], known), field, "is outside its bounds")
    need(units != evaluate(field["other_than"], known), field, "has the value that it may not have")
    return value


def check_choice(field: Any, value: Any, known: Any) -> Any:
    word = json.dumps(value, default=str) if field["literal"] else value
    need(word in field["options"], field, "is not one of its options")
    return word


def check_text(field: Any, value: Any, known: Any) -> Any:
    need(isinstance(value, str), field, "is not a string")
    need(is_within(len(value), field["length"], known), field, "has the wrong length")
    need(not value.strip(field["alphabet"]), field, "has a letter outside its alphabet")
    pattern = field["pattern"]
    need(pattern is None or re.fullmatch(pattern, value, re.ASCII), field, "breaks its pattern")
    check_counts(field, value)
    return value


def check_counts(field: Any, cells: Any) -> None:
    if field["counts"]:
        found = Counter("".join(cells) if field.get("item", field)["kind"] == "Text" else cells)
        for count in field["counts"]:
            times, most = found[count["value"]], count["max"]
            is_allowed = count["min"] <= times and (most is None or times <= most)
            need(is_allowed, field, f"has {count['value']!r} too often or too rarely")


def check_cells(field: Any, values: Any, known: Any) -> Any:
    item = field["item"]
    cells = [CHECKS[item["kind"]](item, value, known) for value in values]
    need(not field["distinct"] or len(set(cells)) == len(cells), field, "repeats an item")
    check_counts(field, cells)
    return cells


def check_total(field: Any, total: Any, amounts: Any, known: Any) -> None:
    need(total is None or sum(amounts) <= evaluate(total, known), field, "is above its total")


def check_series(field: Any, value: Any, known: Any) -> None:
    need(is_within(len(items_of(value)), field["length"], known), field, "has the wrong length")
    cells, order = check_cells(field, value, known), field["order"]
    need(not order or cells == sorted(cells, reverse=order == "descending"), field, "is not sorted")
    is_text = field["item"]["kind"] == "Text"
    check_total(field, field["total"], map(len, cells) if is_text else cells, known)


def check_ragged(field: Any, value: Any, known: Any) -> None:
    for row in items_of(value, evaluate(field["rows"], known)):
        check_series(field["row"], row, known)
    check_total(field, field["total"], map(len, value), known)


def check_matrix(field: Any, value: Any, known: Any) -> None:
    rows, width = items_of(value, evaluate(field["rows"], known)), evaluate(field["columns"], known)
    check_cells(field, [cell for row in rows for cell in items_of(row, width)], known)


def check_table(field: Any, value: Any, known: Any) -> None:
    rows = items_of([value] if field["single"] else value, evaluate(field["rows"], known))
    for row in rows:
        check_block({"fields": field["columns"]}, row, known)
    need(not field["distinct"] or len(set(map(tuple, rows))) == len(rows), field, "repeats a row")


def check_repeat(field: Any, value: Any, known: Any) -> None:
    rows = items_of(value, evaluate(field["times"], known))
    blocks = [check_block(field["block"], row, known) for row in rows]
    for name, total in field["totals"].items():
        check_total(field, total, (block[name] for block in blocks), known)


def check_parents(field: Any, value: Any, known: Any) -> None:
    first = field["first"]
    for last, parent in enumerate(items_of(value, evaluate(field["nodes"], known) - 1), first):
        need(
            type(parent) is int and first <= parent <= last, field, "has a parent that comes later"
        )


def check_binary_tree(field: Any, value: Any, known: Any) -> None:
    places = [place for place, item in enumerate(items_of(value)) if item is not None]
    need(all(place <= 2 * node for node, place in enumerate(places)), field, "has an orphan")
    node_at = {place: node for node, place in enumerate(places)}
    above: list[int] = []
    in_order, place = [], 0
    while place in node_at or above:
        while place in node_at:
            above.append(place)
            place = 2 * node_at[place] + 1
        place = above.pop()
        in_order.append(value[place])
        place = 2 * node_at[place] + 2
    check_series(field["values"], in_order, known)


def check_graph(field: Any, value: Any, known: Any) -> None:
    nodes = range(field["first"], field["first"] + count_of(field, field["nodes"], known))
    edges = []
    for row in items_of(value, evaluate(field["edges"], known)):
        u, v, *weights = items_of(row, 3 if field["weight"] else 2)
        need(all(type(one) is int and one in nodes for one in (u, v)), field, "has no such node")
        for weight in weights:
            check_number(field["weight"], weight, known)
        edges.append((u, v) if field["directed"] else (min(u, v), max(u, v)))
    is_simple = len(set(edges)) == len(edges) and all(u != v for u, v in edges)
    need(is_simple or not field["simple"], field, "has a loop or a repeated edge")
    joins = count_joins(edges)
    need(joins >= len(nodes) - 1 or not field["connected"], field, "is not connected")
    if field["acyclic"]:
        need(is_acyclic(edges) if field["directed"] else joins == len(edges), field, "has a cycle")


def count_joins(edges: list[tuple[int, int]]) -> int:
    """Counts the edges that join two components."""
    leader: dict[int, int] = {}

    def find(node: int) -> int:
        while node in leader:
            leader[node] = leader.get(leader[node], leader[node])
            node = leader[node]
        return node

    for u, v in edges:
        if find(u) != find(v):
            leader[find(v)] = find(u)
    return len(leader)


def is_acyclic(edges: list[tuple[int, int]]) -> bool:
    waiting = Counter(head for _, head in edges)
    successors: dict[int, list[int]] = {}
    for tail, head in edges:
        successors.setdefault(tail, []).append(head)
    ready = [node for node in successors if not waiting[node]]
    for node in ready:
        for successor in successors.get(node, ()):
            waiting[successor] -= 1
            if not waiting[successor]:
                ready.append(successor)
    return not any(waiting.values())


CHECKS: dict[str, Any] = {
    "Number": check_number,
    "Choice": check_choice,
    "Text": check_text,
    "Series": check_series,
    "Ragged": check_ragged,
    "Matrix": check_matrix,
    "Table": check_table,
    "Repeat": check_repeat,
    "Parents": check_parents,
    "BinaryTree": check_binary_tree,
    "Graph": check_graph,
}


def read_arguments(format: Any, data: bytes) -> list[Any]:
    """Reads one JSON value a line. A field that only counts their items is worked out."""
    names = format["arguments"]
    lines = items_of([line for line in data.splitlines() if line.strip()], len(names))
    known = {name: json.loads(line, parse_float=Decimal) for name, line in zip(names, lines)}
    for name, field in format["fields"].items():
        counter = format["counters"].get(name)
        if not counter:
            continue
        counted = known[counter["argument"]]
        if counter["of_row"] and not counted:  # a matrix with no rows does not show its width
            known[name] = evaluate(field["range"]["min"], known)
        else:
            length = len(counted[0] if counter["of_row"] else counted)
            known[name] = length // counter["factor"] + counter["offset"]
    return [known[name] for name in format["fields"]]


def validate(format: Any, data: bytes) -> None:
    if format["arguments"] is None:
        reader = TextReader(data)
        values = reader.block(format, {})
        need(not reader.lines, {"name": "the input"}, "goes on after its last field")
    else:
        values = read_arguments(format, data)
    known = check_block(format, values, {})
    for expression in format["require"]:
        names = {name: importlib.import_module(name) for name in format["modules"]}
        names.update(json.loads(json.dumps(known, default=float)))
        need(eval(expression, names), {"name": expression}, "is false")


def main(description: str) -> int:
    try:
        validate(json.loads(description), sys.stdin.buffer.read())
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        print(error, file=sys.stderr)
        return INVALID
    return VALID
