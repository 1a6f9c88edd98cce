"""Graphs whose form, numbering and order of edges are chosen. Nodes count from 0 here."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from judge.inputs.generate.draw_links import Edge, draw_parents, shuffled, with_more
from judge.inputs.parse.links import edge_range
from judge.inputs.rng import Rng
from judge.model.spec.input_format import Graph


def edges_of(rng: Rng, graph: Graph, form: str, nodes: int, count: int) -> list[Edge]:
    """Returns a tree that leads away from node 0, and then the other edges."""
    width = max(2, -(-count // max(nodes, 1)))
    if form == "layered":
        parents = [max(child - width, 0) for child in range(1, nodes)]
    else:
        parents = draw_parents(rng, form, nodes)
    children: Sequence[int] = range(1, nodes)
    if form == "random" and count < len(children):  # a few edges should still lie anywhere
        children = sorted(shuffled(rng, range(1, nodes))[:count])
    edges = [(parents[child - 1], child) for child in children[:count]]
    if len(edges) < count and form in ("path", "layered"):
        # Random edges would be shortcuts, and the graph would no longer be deep.
        taken = set(edges)
        pairs = _between_layers(nodes, width) if form == "layered" else _near(graph, nodes)
        edges += islice((pair for pair in pairs if pair not in taken), count - len(edges))
    if len(edges) < count:
        edges = with_more(rng, graph, edges, nodes, count, edge_range(graph, nodes)[1])
    return edges


def _between_layers(nodes: int, width: int) -> Iterator[Edge]:
    for tail in range(1, nodes):
        start = tail + width - (tail - 1) % width
        yield from ((tail, head) for head in range(start, min(start + width, nodes)))


def _near(graph: Graph, nodes: int) -> Iterator[Edge]:
    onward = ((node, node + step) for step in range(2, nodes) for node in range(nodes - step))
    if graph.acyclic or not graph.directed:
        return onward
    back = ((node + step, node) for step in range(2, nodes) for node in range(nodes - step))
    return chain(back, onward)


def scrambled(rng: Rng, edges: list[Edge], nodes: int, keeps_numbers: bool) -> list[Edge]:
    """The first and last node keep their numbers, since a search often starts and ends there."""
    inner = range(1, nodes - 1)
    label = array("i", [0, *(inner if keeps_numbers else shuffled(rng, inner)), nodes - 1])
    tails = array("i", [label[tail] for tail, _ in edges])
    heads = array("i", [label[head] for _, head in edges])
    return [(tails[at], heads[at]) for at in shuffled(rng, range(len(edges)))]
