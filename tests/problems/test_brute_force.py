"""Each variant's `solve` against an answer worked out another way, on seeded small inputs."""

import itertools
import random
import runpy
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).parents[2] / "solutions"


def each_solve(slug, *, wrong=()):
    paths = [path for path in sorted((SOLUTIONS / slug).glob("*.py")) if path.stem not in wrong]
    assert paths
    solvers = [pytest.param(runpy.run_path(str(path))["solve"], id=path.stem) for path in paths]
    return pytest.mark.parametrize("solve", solvers)


def small_trees():
    """Labels, children, and each node's path from the root. Sorted paths are depth-first order."""
    rng = random.Random(1)
    for _ in range(300):
        n = rng.randint(1, 14)
        reach = rng.randint(1, n)
        children = [[] for _ in range(n)]
        paths = [(0,)]
        for node in range(1, n):
            parent = rng.randrange(max(0, node - reach), node)
            children[parent].append(node)
            paths.append((*paths[parent], node))
        yield rng.choices(["A", "B", "C", "D", "E", "AB", "BA"], k=n), children, paths


@each_solve("perfect-crime", wrong=["greedy"])
def test_perfect_crime_matches_trying_every_share(solve):
    rng = random.Random(1)
    for _ in range(300):
        info = [[rng.randint(1, 3), rng.randint(1, 3)] for _ in range(rng.randint(1, 6))]
        n, m = rng.randint(1, 10), rng.randint(1, 10)
        shares = itertools.product(*([(a, 0), (0, b)] for a, b in info))
        totals = [map(sum, zip(*share, strict=True)) for share in shares]
        expected = min((a for a, b in totals if a < n and b < m), default=-1)
        assert solve(info, n, m) == expected, (info, n, m)


def shortest_hanoi(n):
    """Breadth-first search over positions: a position is the peg of each disk, smallest first."""
    moves_to = {"A" * n: []}
    queue = ["A" * n]
    for position in queue:
        for disk, target in itertools.product(range(n), "ABC"):
            source, smaller = position[disk], position[:disk]
            after = smaller + target + position[disk + 1 :]
            if source not in smaller and target not in smaller and after not in moves_to:
                moves_to[after] = [*moves_to[position], f"{source} -> {target}"]
                queue.append(after)
    return moves_to["B" * n]


@each_solve("hanoi-count")
def test_hanoi_count_matches_a_search_of_all_positions(solve):
    for n in range(1, 7):
        assert solve(n) == len(shortest_hanoi(n))


@each_solve("hanoi-moves")
def test_hanoi_moves_match_a_search_of_all_positions(solve):
    for n in range(1, 7):
        moves = solve(n)
        assert (moves.splitlines() if isinstance(moves, str) else moves) == shortest_hanoi(n)


@each_solve("tree-bfs")
def test_breadth_first_order_is_by_depth_then_path(solve):
    for labels, children, paths in small_trees():
        ordered = sorted(paths, key=lambda path: (len(path), path))
        assert solve(labels, children) == [labels[path[-1]] for path in ordered]


@each_solve("nearest-label", wrong=["iddfs_doubling", "plain_dfs"])
def test_nearest_label_is_the_least_depth_of_all_matches(solve):
    for labels, children, paths in small_trees():
        depths = [len(path) - 1 for path in paths if labels[path[-1]] == "A"]
        assert solve(labels, children, "A") == min(depths, default=-1)


def trace_from_paths(labels, paths, limits, target):
    for limit in limits:
        reached = sorted(path for path in paths if len(path) - 1 <= limit)
        seen = [labels[path[-1]] for path in reached]
        if target in seen:
            stop = seen.index(target)
            yield " ".join([f"{limit}:", *seen[: stop + 1]])
            yield f"found {len(reached[stop]) - 1}"
            return
        yield " ".join([f"{limit}:", *seen])
        if len(reached) == len(paths):
            yield "absent"
            return


@each_solve("iddfs-trace")
@pytest.mark.parametrize(("mode", "limits"), [("step", range(1, 15)), ("double", [1, 2, 4, 8, 16])])
def test_trace_matches_sorted_paths(solve, mode, limits):
    for labels, children, paths in small_trees():
        expected = list(trace_from_paths(labels, paths, limits, "A"))
        assert solve(labels, children, mode, "A") == expected


@each_solve("addition-chain")
def test_addition_chain_matches_trying_every_step(solve):
    fewest = {1: 0}
    chains = {frozenset([1])}
    for steps in range(1, 8):
        chains = {chain | {x + y} for chain in chains for x in chain for y in chain}
        fewest = dict.fromkeys(map(max, chains), steps) | fewest
    # 47 is the first number that takes eight steps.
    assert [solve(n) for n in range(1, 47)] == [fewest[n] for n in range(1, 47)]


@each_solve("guess-number", wrong=["linear_search"])
def test_binary_search_finds_every_secret_within_its_bound(solve):
    def guesses_for(n, secret):
        guesses = []

        def ask(guess):
            guesses.append(guess)
            assert len(guesses) <= n.bit_length()
            return "higher" if secret > guess else "lower" if secret < guess else "correct"

        solve(n, ask)
        return guesses

    for n in range(1, 40):
        for secret in range(1, n + 1):
            assert guesses_for(n, secret)[-1] == secret
