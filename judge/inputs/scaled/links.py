"""Graphs whose form, numbering and order of edges are chosen. Nodes count from 0 here."""

from collections.abc import Iterator
from itertools import chain, islice

from judge.inputs.generate.draw_links import Edge, draw_parents, with_more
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
    edges = list(zip(parents, range(1, nodes), strict=True))[:count]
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


def renumbered(rng: Rng, edges: list[Edge], nodes: int) -> list[Edge]:
    """Keeps the first and the last node, where a search often starts and ends."""
    inner = list(range(1, nodes - 1))
    rng.shuffle(inner)
    label = [0, *inner, nodes - 1]
    return [(label[tail], label[head]) for tail, head in edges]
