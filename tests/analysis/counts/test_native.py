import shutil
import sys

import pytest
from fixtures.batched import built_for

from judge.analysis.counts.meters import meter_of
from judge.model.function import Signature
from judge.model.problem import Case

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not (shutil.which("g++") and shutil.which("objdump")),
    reason="needs Linux, g++ and objdump",
)

SCRIPT = r"""#pragma GCC optimize("O3")
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char text[3000000];
int grid[2000][2000], kind, n;
inline int deep(int n) { return n ? deep(n - 1) + 1 : 0; }
int main(void) {
    scanf("%d %d %s", &kind, &n, text);
    if (kind == 0)
        for (int i = 0; i < n; i++)
            kind = 0;
    if (kind == 1)
        for (int i = 0; i < strlen(text); i++) {}
    if (kind == 2)
        n = deep(n);
    if (kind == 3)
        for (int i = 0; i < n * n; i++) grid[i / n][i % n] = 1;
    if (kind == 4)
        abort();
    for (int i = 0; kind == 5 && i < n; i++)
        printf("%99d\n", i);
    for (int i = 0; kind == 6 && i < 3; i++) free(malloc(n));
    return 0;
}
"""
FUNCTION = """#include <algorithm>
#include <vector>
std::vector<int> solution(std::vector<int> all) {
    if (all[0] == 0) return {};
    std::vector<int> copy = all, kept;
    std::sort(all.begin(), all.end(), [&](int a, int b) {
        return copy[a] < copy[b];
    });
    for (int item : all) kept.push_back(item);
    while (all.size() > 1) all.erase(all.begin());
    return kept;
}
"""


@pytest.fixture(scope="module")
def script():
    with built_for("풀이.c", SCRIPT) as built:
        yield meter_of(built)


def measure(meter, *inputs, most_s=1):
    return meter.measure([Case("case", text.encode()) for text in inputs], most_s, memory=True)


def steps(work, line, built_in=""):
    places = (one for one in work.steps if (one.line, one.built_in) == (line, built_in))
    return max((work.steps[place] for place in places), default=0)


def test_a_loop_that_does_nothing_is_counted_in_each_run(script):
    first, _, again = measure(script, "0 1000", "0 5", "0 1000")
    assert [count for place, count in first.steps.items() if 12 in place.lines] == [1000]
    assert first == again


def test_the_library_is_charged_to_the_line_that_calls_it(script):
    [work] = measure(script, "1 0 " + "a" * 800)
    assert steps(work, 14, "strlen") == 801 * 800 // 8
    assert steps(work, 14) == 801


def test_a_run_is_stopped_by_its_counts(script):
    loop, inside = measure(script, "0 2000000000", "1 0 " + "a" * 2_000_000, most_s=0.003)
    for work in loop, inside:
        assert work.ending == "stopped"
        assert work.spent_s == pytest.approx(0.003, rel=0.3)


def test_a_crash_keeps_the_lines_that_were_reached(script):
    [work] = measure(script, "4 0")
    assert work.ending == "crashed"
    assert work.lines == {8, 9, 10, 13, 15, 17, 19, 20}


def test_long_output_is_io_and_takes_no_memory(script):
    [work] = measure(script, "5 2000")
    assert work.ending == "returned"
    assert {place.line: n for place, n in work.steps.items() if place.is_io} == {9: 1, 22: 2000}
    assert work.output.startswith(b"%99d\n" % 0)
    assert work.memory_bytes < 1000


def test_memory_is_the_stack_the_heap_and_what_is_used_of_arrays(script):
    deep, grid, heap = measure(script, "2 500000", "3 100", "6 50000")
    assert deep.ending == "returned"
    assert deep.memory_bytes > 500_000 * 16
    assert grid.memory_bytes == pytest.approx(4 * 100 * 100, abs=1000)
    assert heap.memory_bytes == pytest.approx(50_000, abs=1000)


def test_a_function_pays_for_templates_and_not_for_its_arguments():
    n = 1024
    mixed = [(i * 77 + 1) % n for i in range(n)]
    with built_for("a.cpp", FUNCTION, Signature("solution", ("all",))) as built:
        idle, work = measure(meter_of(built), f"{[0] * 50_000}\n", f"{mixed}\n")
    assert sum(idle.steps.values()) < 10
    assert work.lines == set(range(3, 13))
    assert idle.memory_bytes < 2000
    assert steps(work, 6, "sort") == 10 * n
    assert steps(work, 10, "vector::erase") == 4 * n * (n - 1) // 2 // 8
    assert not steps(work, 9, "vector::push_back")
    assert work.memory_bytes > 8 * n
    assert work.answer_bytes == pytest.approx(4 * n, abs=100)
