"""The bundled problems as a whole: their verdicts, their scoring groups and their size."""

from fnmatch import fnmatchcase
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]

FAILING = {
    ("addition-chain", "bfs_whole_chains.py"): "MLE",
    ("guess-number", "linear_search.py"): "WA",
    ("guess-number", "no_flush.py"): "TLE",
    ("hanoi-count", "counting_recursion.py"): "TLE",
    ("nearest-label", "iddfs_doubling.py"): "WA",
    ("nearest-label", "plain_dfs.py"): "WA",
    ("perfect-crime", "dfs_naive.py"): "TLE",
    ("perfect-crime", "greedy.py"): "WA",
    ("tree-bfs", "recursion_per_node.py"): "RE",
}


def test_every_problem_verifies(judge):
    done = judge("verify", "--json")
    assert done.returncode == 0, done.stdout
    verdicts = {
        (problem["problem"], solution["name"]): solution["verdict"]
        for problem in done.json["problems"]
        for solution in problem["solutions"]
    }
    for path in ROOT.glob("solutions/*/*.py"):
        variant = (path.parent.name, path.name)
        assert verdicts[variant] == FAILING.get(variant, "AC"), variant


def test_perfect_crime_cases_are_in_the_first_group_whose_condition_they_meet():
    problem = ROOT / "problems" / "perfect-crime"
    groups = yaml.safe_load((problem / "problem.yaml").read_bytes())["groups"]
    assert [group["points"] for group in groups] == [15, 40, 45]
    used = set()
    for path in [*problem.glob("cases/*.in"), *ROOT.glob("testcases/perfect-crime/*.in")]:
        if path.stem.startswith("sample"):
            continue
        k, _, _, *traces = map(int, path.read_text().split())
        deserved = "b-is-1" if set(traces[1::2]) == {1} else "k-up-to-20" if k <= 20 else "the-rest"
        given = next(
            group["name"]
            for group in groups
            if any(fnmatchcase(path.stem, pattern) for pattern in group.get("cases", ["*"]))
        )
        assert given == deserved, path.name
        used.add(given)
    assert len(used) == len(groups)


def test_committed_data_is_under_two_megabytes():
    paths = [*ROOT.glob("problems/**/*"), *ROOT.glob("testcases/**/*")]
    assert 0 < sum(path.stat().st_size for path in paths if path.is_file()) < 2_000_000
