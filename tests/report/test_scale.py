import pytest
from judge.analysis.growth.classify import Point

from judge.analysis.growth.fit import Growth
from judge.features.scale.scale import Curve, Scaling
from judge.model.source import Solution
from judge.report.scale.terminal import print_scaling
from judge.report.terminal.text import cells
from judge.storage.workspace import Workspace


def curve(name, seconds, sizes, **found):
    points = tuple(Point(size, 0.005 + seconds(size), 0, 0.005, 0) for size in sizes)
    return Curve(Solution(name, {name: b""}, name), "random", points, label=name, **found)


@pytest.fixture
def shown(capsys, monkeypatch, tmp_path):
    def show(*curves, columns=80):
        monkeypatch.setenv("COLUMNS", str(columns))
        problem = Workspace.around(tmp_path).load("hanoi-count")
        print_scaling(Scaling(problem, "k", 100, curves))
        return capsys.readouterr().out

    return show


def test_the_table_and_the_plot_fit_eighty_columns(shown):
    doubling = Growth("exp", base=2.0)
    out = shown(
        curve("느린 풀이.py", lambda k: 1e-7 * 2**k, range(1, 21), time=doubling, time_limit_at=24),
        curve("x" * 60, lambda k: 1e-4 * k, [1, 10, 100], time=Growth("n log n", 1.12)),
    )
    assert "exp     (2.00^k)" in out and "k log k (1.12)" in out and "x" * 60 in out
    assert "break the time limit near k = 24, and k goes up to 100" in out
    assert "1 s ┤╌" in out and " 10 ms ┤" in out
    assert max(map(cells, out.splitlines())) < 80


def test_doubt_is_told(shown):
    out = shown(
        curve("a.c", lambda k: 0, [1, 100]),
        curve("b.c", lambda k: 0, [1, 100], time=Growth("n", 1.1, candidates=("n", "n log n"))),
    )
    assert "too quick to time, even at k = 100" in out and "k or k log k" in out
    assert "┤" not in out


def test_a_growth_between_two_classes_is_not_given_either_name(shown):
    between = Growth(exponent=2.2, candidates=("n^2", "n^3"))
    out = shown(curve("a.py", lambda k: 1e-5 * k**2.2, [1, 10, 100], time=between))
    assert "k^2 to k^3 (2.20)" in out
    assert "Up to k = 100, its growth lies between two classes" in out


@pytest.mark.parametrize("columns", [40, 200])
def test_a_single_size_can_be_drawn(shown, columns):
    assert "fit no class" in shown(curve("a.c", lambda k: 3.0, [1]), columns=columns)
