"""The answers that define each problem, from every variant that should give them."""

import subprocess
import sys
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).parents[2] / "solutions"
TREE = "\nA B C D E F G H I J K\n1 1 1 2 2 4 4 6 6 7"
BEST_RATIO_MISLEADS = "2 4 4\n2 1\n3 3"
MATCHES_AT_4_THEN_3 = "6 T\nA B C D T T\n1 2 3 4 3"

# Problem, input, answer, and the variants that are meant to fail on it.
KNOWN = [
    ("perfect-crime", "3 4 4\n1 2\n2 3\n2 1", "2", []),
    ("perfect-crime", "3 1 7\n1 2\n2 3\n2 1", "0", []),
    ("perfect-crime", "2 7 1\n3 3\n3 3", "6", []),
    ("perfect-crime", "2 6 1\n3 3\n3 3", "-1", []),
    ("perfect-crime", BEST_RATIO_MISLEADS, "2", ["greedy"]),
    ("hanoi-count", "3", "7", []),
    ("hanoi-count", "4", "15", []),
    ("hanoi-count", "20", "1048575", []),
    ("hanoi-count", "64", "18446744073709551615", ["counting_recursion"]),
    ("hanoi-moves", "3", "A -> B\nA -> C\nB -> C\nA -> B\nC -> A\nC -> B\nA -> B", []),
    ("tree-bfs", "11" + TREE, "A B C D E F G H I J K", []),
    ("tree-bfs", "1\nROOT\n", "ROOT", []),
    (
        "iddfs-trace",
        "11 double K" + TREE,
        "1: A B C D\n2: A B E F C D G H\n4: A B E F I J C D G K\nfound 3",
        [],
    ),
    (
        "iddfs-trace",
        "11 step Z" + TREE,
        "1: A B C D\n2: A B E F C D G H\n3: A B E F I J C D G K H\nabsent",
        [],
    ),
    ("nearest-label", "11 K" + TREE, "3", []),
    ("nearest-label", MATCHES_AT_4_THEN_3, "3", ["iddfs_doubling", "plain_dfs"]),
    ("addition-chain", "1", "0", []),
    ("addition-chain", "15", "5", []),
    ("addition-chain", "127", "10", ["bfs_whole_chains"]),
    ("addition-chain", "191", "11", ["bfs_whole_chains"]),
]


def output_of(path, text):
    command = [sys.executable, path]
    return subprocess.check_output(command, input=text + "\n", text=True, timeout=30)


@pytest.mark.parametrize(("slug", "text", "answer", "failing"), KNOWN)
def test_known_answer(slug, text, answer, failing):
    paths = [path for path in (SOLUTIONS / slug).glob("*.py") if path.stem not in failing]
    assert len(paths) >= 2
    for path in paths:
        assert output_of(path, text) == answer + "\n", path.name


@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("hanoi-moves/*.py")), ids=lambda p: p.stem)
def test_four_disks_start_on_the_spare_peg(path):
    moves = output_of(path, "4").splitlines()
    assert (len(moves), moves[:3]) == (15, ["A -> C", "A -> B", "C -> B"])


@pytest.mark.parametrize(
    ("variant", "text", "wrong_answer"),
    [
        ("perfect-crime/greedy.py", BEST_RATIO_MISLEADS, "3"),
        ("nearest-label/iddfs_doubling.py", MATCHES_AT_4_THEN_3, "4"),
        ("nearest-label/plain_dfs.py", MATCHES_AT_4_THEN_3, "4"),
    ],
)
def test_a_wrong_variant_makes_the_mistake_it_is_named_for(variant, text, wrong_answer):
    assert output_of(SOLUTIONS / variant, text) == wrong_answer + "\n"
