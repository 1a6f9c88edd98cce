"""The meters here work out their costs from the sizes, so that no test rests on a real clock."""

import json
import math

from judge.analysis.counts.work import Place, Work
from judge.features.scale.sampling import Sampler
from judge.inputs.scaling import Size, Sized


class Lists:
    sizes = (Size("n", "count", 1, 100_000),)

    def shapes(self):
        return ["random", "sorted", "equal"]

    def describe(self, shape):
        return shape

    def make(self, requests):
        return [Sized(json.dumps([shape, at["n"]]).encode(), at) for shape, at in requests]


class Model:
    def __init__(self, work_of, is_exact):
        self._work_of, self.is_exact = work_of, is_exact

    def measure(self, cases, most_s, memory=False):
        return [self._work_of(*json.loads(case.input)) for case in cases]


def named(work_of, is_exact):
    sampler = Sampler(Model(work_of, is_exact), Lists(), 3.5)
    sampler.measure([])
    found = sampler.time().formula, sampler.memory().formula
    return [one and one.text({"n": "n"}) for one in found]


def timed(cost_s, start_up_s, memory_bytes=0):
    steps = {Place(0): round(cost_s * 1e6)}
    return Work("returned", steps, cost_s, cost_s + start_up_s, memory_bytes=memory_bytes)


def test_a_slow_start_up_leaves_the_budget_for_large_sizes():
    def pairs(shape, n):
        return timed(min(n * 5e-5, 0.2) + n * n * 1.2e-9, start_up_s=0.15)

    assert named(pairs, is_exact=False)[0] == "n^2"


def test_resident_memory_is_named_although_the_run_is_too_quick_to_time():
    def copies(shape, n):
        return timed(0.001, start_up_s=0.04, memory_bytes=min(n * 1000, 4_000_000) + 200 * n)

    assert named(copies, is_exact=False) == [None, "n"]


def test_a_shape_that_is_not_the_slowest_may_add_a_term_or_memory():
    def search(shape, n):
        pushes = round(n * math.log2(n + 1)) if shape == "sorted" else 1
        frames = n if shape == "equal" else 1
        steps = {Place(1): 50 * n, Place(2, built_in="heappush"): pushes}
        return Work("returned", steps, spent_s=n * 1e-5, memory_bytes=900 + 100 * frames)

    assert named(search, is_exact=True) == ["n log n", "n"]


def test_memory_is_never_said_to_grow_faster_than_time():
    def jumps(shape, n):
        return Work("returned", {Place(1): 9 * n}, spent_s=n * 1e-5, memory_bytes=900 + n * n)

    assert named(jumps, is_exact=True) == ["n", None]
