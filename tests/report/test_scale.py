import pytest

from judge.analysis.growth.fit import Growth, with_unseen_log
from judge.analysis.growth.formula import LINEAR, Factor, sum_of
from judge.features.scale.scale import Curve, Scaling
from judge.features.scale.timing import Point
from judge.inputs.scaling import Size
from judge.model.limits import MB, Limits
from judge.model.source import Solution
from judge.report.scale.terminal import print_scaling
from judge.report.terminal.text import cells
from judge.storage.workspace import Workspace

SIZES = [Size("k", "count", 1, 100), Size("len(words)", "count", 1, 1000)]
DOUBLING = Growth(sum_of({"k": Factor(base=2)}), None)
PRODUCT = Growth(sum_of({"k": LINEAR, "len(words)": LINEAR}), None)


def curve(name, seconds, sizes, **found):
    points = tuple(Point(k, {"k": k}, 0.005 + seconds(k), 0, 0.005, 0) for k in sizes)
    return Curve(Solution(name, {name: b""}, name), "random", points, label=name, **found)


@pytest.fixture
def shown(capsys, monkeypatch, tmp_path):
    def show(*curves, columns=80):
        monkeypatch.setenv("COLUMNS", str(columns))
        problem = Workspace.around(tmp_path).load("hanoi-count")
        print_scaling(Scaling(problem, SIZES, curves))
        return capsys.readouterr().out

    return show


def test_the_table_and_the_plot_fit_eighty_columns(shown):
    out = shown(
        curve("느린 풀이.py", lambda k: 1e-7 * 2**k, range(1, 21), time=DOUBLING, time_limit_at=24),
        curve("x" * 60, lambda k: 1e-4 * k, [1, 10, 100], time=PRODUCT),
    )
    assert "2^k" in out and "TLE at k ≈ 24" in out and "x" * 60 in out
    assert "k·n" in out and "n = len(words) ≤ 1,000" in out
    assert "1 s ┤╌" in out and " 10 ms ┤" in out
    assert max(map(cells, out.splitlines())) < 80


def test_doubt_is_told(shown):
    out = shown(
        curve("a.java", lambda k: 0, [1, 100], time=Growth(None, "too small")),
        curve("b.java", lambda k: 0, [1, 100], time=with_unseen_log(PRODUCT, ["k"])),
    )
    assert "too quick to time, even at k = 100" in out and "k·n or k·n log k" in out
    assert "┤" not in out


def test_no_limit_is_drawn_that_holds_for_only_some_curves(shown):
    one, other = (
        curve("a", lambda k: 1e-3 * k, [1, 100], limits=Limits(cpu_s=limit, memory_bytes=256 * MB))
        for limit in (1, 3)
    )
    assert "╌" in shown(one) and "╌" not in shown(one, other)


@pytest.mark.parametrize("columns", [40, 200])
def test_a_single_size_can_be_drawn(shown, columns):
    assert "Too few sizes" in shown(curve("a.c", lambda k: 3.0, [1]), columns=columns)
