"""Drawing trees and graphs. Nodes count from 0 here."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from typing import Any

from judge.inputs.generate.draw_items import Unsatisfiable
from judge.inputs.parse.links import edge_range
from judge.inputs.rng import Rng
from judge.model.spec.input_format import Graph
from judge.model.wording import message

Edge = tuple[int, int]


def draw_parents(rng: Rng, form: str, nodes: int) -> list[int]:
    """The parent of each node from 1 on, always a smaller node."""
    children, handle = range(1, nodes), max(nodes // 2, 1)
    match form:
        case "path":
            return [child - 1 for child in children]
        case "star":
            return [0] * len(children)
        case "broom":
            return [min(child, handle) - 1 for child in children]
        case "binary":
            return [(child - 1) // 2 for child in children]
        case "caterpillar":
            return [child - 1 if child < handle else child % handle for child in children]
    pairs = zip(children, rng.fractions(len(children)), strict=True)
    if form == "deep":  # a uniform choice of parent gives a depth of only about ln(nodes)
        return [child - 1 - word % min(child, 3) for child, word in pairs]
    return [word % child for child, word in pairs]


def draw_depths(rng: Rng, form: str, nodes: int) -> list[int]:
    """The depth of each node of a binary tree, from left to right."""
    depths, pending = [0] * nodes, [(0, nodes, 0)]
    words = rng.fractions(nodes)
    while pending:
        start, stop, depth = pending.pop()
        if count := stop - start:
            word = words.pop()
            if form in ("binary", "star"):
                root = start + count // 2
            elif form in ("left", "right"):
                root = stop - 1 if form == "left" else start
            elif form == "random":
                root = start + word % count
            else:  # at one end for a path, or else near one
                skipped = 0 if form == "path" else word // 2 % min(count, 2)
                root = start + skipped if word % 2 else stop - 1 - skipped
            depths[root] = depth
            pending += (start, root, depth + 1), (root + 1, stop, depth + 1)
    return depths


def draw_edges(rng: Rng, graph: Graph, form: str, nodes: int, count: int) -> list[list[Any]]:
    """With the nodes numbered as in the input."""
    fewest, most = edge_range(graph, nodes)
    if count < fewest or (most is not None and count > most):
        raise Unsatisfiable(
            message(
                "{graph} cannot have {nodes} nodes and {count} edges",
                graph=graph.name,
                nodes=nodes,
                count=count,
            )
        )
    edges: Iterable[Edge] = ()
    in_tree = 0
    if graph.connected or form != "random" or (graph.acyclic and not graph.directed):
        parents = array("i", draw_parents(rng, form, nodes))
        order = shuffled(rng, range(len(parents)))[:count]
        edges, in_tree = ((parents[at], at + 1) for at in order), len(order)
    if in_tree < count:
        edges = with_more(rng, graph, list(edges), nodes, count, most)
        rng.shuffle(edges)
    return _relabelled(rng, graph, form, edges, nodes, count)


def shuffled(rng: Rng, numbers: range) -> array[int]:
    """Packed, since random access to a list of a million numbers is slow."""
    packed = array("i", numbers)
    rng.shuffle(packed)
    return packed


def with_more(
    rng: Rng, graph: Graph, edges: list[Edge], nodes: int, count: int, most: int | None
) -> list[Edge]:
    one_way = graph.acyclic or not graph.directed
    pairs: Iterator[Edge]
    if most is not None and count > most // 2:  # random pairs would mostly be taken already
        every = [(u, v) for u in range(nodes) for v in range(u + 1 if one_way else 0, nodes)]
        rng.shuffle(every)
        pairs = iter(every)
    else:
        pairs = _random_pairs(rng, nodes, count)
    taken = set(edges)
    while len(edges) < count:
        u, v = next(pairs)
        edge = (v, u) if one_way and v < u else (u, v)
        if (u == v and (graph.simple or graph.acyclic)) or (graph.simple and edge in taken):
            continue
        taken.add(edge)
        edges.append(edge)
    return edges


def _random_pairs(rng: Rng, nodes: int, batch: int) -> Iterator[Edge]:
    while True:
        tails, heads = rng.uniform(0, nodes - 1, batch), rng.uniform(0, nodes - 1, batch)
        yield from zip(tails, heads, strict=True)


def _relabelled(
    rng: Rng, graph: Graph, form: str, edges: Iterable[Edge], nodes: int, count: int
) -> list[list[Any]]:
    """Hides that edges were drawn from a smaller node to a larger, which solutions may not assume.

    A named form keeps its root, since a path is only at its deepest from one end.
    """
    kept = 0 if form == "random" else 1
    labels = range(graph.first, graph.first + nodes)
    label = array("i", labels[:kept]) + shuffled(rng, labels[kept:])

    flips = rng.uniform(0, 0 if graph.directed else 1, count)
    return [
        [label[v], label[u]] if flip else [label[u], label[v]]
        for (u, v), flip in zip(edges, flips, strict=True)
    ]
