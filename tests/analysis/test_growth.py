"""Names classes from exact counts, which are made up here from known formulas."""

import math
import random

import pytest
from msgspec.structs import replace

from judge.analysis.counts.work import Place
from judge.analysis.growth.fit import growth
from judge.analysis.growth.predict import BYTES, MICROSECONDS, STEPS, factors_of
from judge.analysis.growth.samples import Sample, Samples

WIDE = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]
NARROW = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20]
VALUES = [1, 3, 97, 997, 9973, 99991, 999983, 999999937]
LETTERS = {"n": "n", "m": "m", "a": "max(a)"}


def lg(x):
    return x.bit_length()


def samples(*places, sizes=WIDE, base=256):
    """Each place is a function of n and m, and of a number `a` that is held at its largest."""

    def sample(n=base, m=base // 4, a=VALUES[-1]):
        costs = {Place(at): place(n, m, a) for at, place in enumerate(places)}
        return Sample({"n": n, "m": m, "a": a}, costs)

    numbers = [sample(8, 8, a) for a in VALUES]
    alone = {"n": [sample(n=x) for x in sizes], "m": [sample(m=x) for x in sizes], "a": numbers}
    together = [sample(x, max(1, x // 4)) for x in sizes]
    top = sizes[-1]
    corners = [sample(top // 4, top // 4), sample(top, max(1, top // 16))]
    return Samples(alone, together, held=["a"], numbers=numbers, corners=corners)


def named(*shapes, precision=STEPS, forced=()):
    found = growth(shapes, precision, forced)
    return found.formula.text(LETTERS) if found.formula else found.reason


@pytest.mark.parametrize(
    ("expected", "places"),
    [
        ("1", [lambda n, m, a: 100_000, lambda n, m, a: n % 2]),
        ("log n", [lambda n, m, a: lg(n)]),
        ("sqrt n", [lambda n, m, a: math.isqrt(100 * n)]),
        ("n", [lambda n, m, a: 26 * n, lambda n, m, a: 10**6]),
        ("n log n", [lambda n, m, a: 26 * n, lambda n, m, a: n * (lg(n) - 2.2) + 3]),
        ("n^2", [lambda n, m, a: n * (n - 1) // 2]),
        ("n^2 log n", [lambda n, m, a: n * n, lambda n, m, a: n * n * lg(n)]),
        ("n·m", [lambda n, m, a: (n + 1) * (m + 1), lambda n, m, a: n]),
        ("n + m", [lambda n, m, a: n + 2 * m]),
        ("(n + m) log n", [lambda n, m, a: n * lg(n), lambda n, m, a: m * lg(n)]),
        ("n log max(a)", [lambda n, m, a: n * lg(a)]),
        ("n + log max(a)", [lambda n, m, a: n + lg(a)]),
        ("n·m", [lambda n, m, a: max(0, n - m + 1) * m]),  # a naive search
        ("n", [lambda n, m, a: 2 * n, lambda n, m, a: 2 * min(n, a)]),  # the items of a set
        ("n", [lambda n, m, a: n if n == 4 * m else 0]),  # it leaves unless the lengths match
        ("n", [lambda n, m, a: n, lambda n, m, a: n * n // 10_000]),  # those seen before
    ],
)
def test_each_place_gives_a_term(expected, places):
    assert named(samples(*places)) == expected


@pytest.mark.parametrize(
    ("expected", "place"),
    [
        ("n^3", lambda n, m, a: math.comb(n, 3)),
        ("2^n", lambda n, m, a: 2 ** (n + 1) - 1),
        ("n·2^n", lambda n, m, a: n * 2**n),
        ("n!", lambda n, m, a: round(math.e * math.factorial(n))),
        ("1.62^n", lambda n, m, a: round(1.618**n)),
    ],
)
def test_steep_classes_are_told_apart_at_small_sizes(expected, place):
    assert named(samples(place, sizes=NARROW, base=12)) == expected


def test_a_term_is_dropped_only_if_the_bounds_force_it_to_be_smaller():
    shape = samples(lambda n, m, a: n * lg(n), lambda n, m, a: 3 * n * lg(m), lambda n, m, a: 5 * m)
    assert named(shape) == "n log n + n log m + m"
    assert named(shape, forced=[("m", "n")]) == "n log n"


def test_the_worst_shape_decides():
    exits_early, scans = samples(lambda n, m, a: 50), samples(lambda n, m, a: n)
    assert named(exits_early, scans) == named(scans, exits_early) == "n"


@pytest.mark.parametrize(
    "place",
    [
        lambda n, m, a: n * (n if n >= WIDE[-1] else 1),  # only the held-out size disagrees
        lambda n, m, a: n**2.6,
        lambda n, m, a: n * n * (lg(n) % 2),
    ],
)
def test_what_no_class_predicts_is_undecided(place):
    assert named(samples(place)) == "no class fits"


def test_a_few_steps_that_vary_by_chance_get_no_steep_class():
    counts = {12: 22, 16: 42, 20: 131, 24: 124, 32: 199, 48: 343, 64: 564, 100: 1120}  # of a sort
    assert factors_of([*counts.items()], STEPS) == []


def test_a_place_that_only_small_runs_reach_adds_no_term():
    def sample(n):
        return Sample({"n": n}, {Place(0): n} | ({Place(1): n * n} if n <= 32 else {}))

    line = [*map(sample, WIDE)]
    assert named(Samples({"n": line}, line)) == "n"


def test_a_run_that_was_stopped_refutes_a_class():
    shape = samples(lambda n, m, a: n)
    stopped = Sample({"n": 4096, "m": 1024, "a": 1}, {Place(0): 10**6})
    assert named(Samples(shape.alone, shape.together, [stopped])) == "no class fits"


def test_memory_may_grow_in_jumps():
    table = samples(lambda n, m, a: 900 + 32 * 2 ** lg(3 * n * m // 2))
    assert named(table, precision=BYTES) == "n·m"


def test_memory_may_follow_a_held_number_or_the_depth_of_a_sort():
    assert named(samples(lambda n, m, a: 600 + 8 * a), precision=BYTES) == "max(a)"
    frames = samples(lambda n, m, a: 600 + 80 * (lg(n) + lg(n) % 3 // 2))
    assert named(frames, precision=BYTES) == "log n"


def test_memory_is_a_sum_although_its_items_are_larger_in_the_largest_runs():
    row = samples(lambda n, m, a: 900 + 20 * n + m * (400 if n * m > 600_000 else 80))
    grown = [
        Sample(one.sizes, {Place(0): 900 + 20 * one.sizes["n"] + 400 * one.sizes["m"]})
        for one in row.corners
    ]
    assert named(replace(row, corners=grown), precision=BYTES) == "n + m"


def test_a_table_that_fills_up_is_not_named_by_its_start():
    memo = samples(lambda n, m, a: 900 + 100 * min(n**3, n * m), sizes=[*NARROW, 32, 48, 64, 100])
    assert named(memo, precision=BYTES) in ("n·m", "no class fits")


def test_the_length_of_a_number_is_no_term_of_memory():
    shape = samples(lambda n, m, a: 900 + 8 * n + 100 * lg(m))
    assert named(shape, precision=BYTES) == "n + log m"
    assert named(replace(shape, digits=["m"]), precision=BYTES) == "n"


def test_a_table_of_letters_that_has_filled_is_not_the_stack_of_a_sort():
    sizes = [12, 16, 24, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]
    peaks = [1100, 1100, 1400, 1400, 1800, 1800, 1800, 2256, 2256, 2256, 2256, *[3088] * 4]
    assert [one.logs for one in factors_of([*zip(sizes, peaks, strict=True)], BYTES)] in ([], [0])


def test_a_small_array_is_not_constant():
    shape = samples(lambda n, m, a: 800 + 4 * n, sizes=[*NARROW, 24, 32, 48, 64, 100], base=24)
    assert named(shape, precision=BYTES) == "n"


def test_a_warm_up_does_not_flatten_a_timed_class():
    sizes = [3, 6, 24, 512, 4096, 8192, 11585, 16384]
    line = [Sample({"n": n}, {Place(0): min(60 * n, 250_000) + n * n / 380}) for n in sizes]
    assert named(Samples({"n": line}, line), precision=MICROSECONDS) == "n^2"


def test_noise_never_makes_the_clock_name_a_wrong_class():
    noise = random.Random(1).uniform
    found = [
        named(
            samples(lambda n, m, a: 9 * n * n * noise(1, 1.25) + noise(0, 5000)),
            precision=MICROSECONDS,
        )
        for _ in range(30)
    ]
    assert "n^2" in found and set(found) <= {"n^2", "no class fits"}
    assert named(samples(lambda n, m, a: noise(0, 5000)), precision=MICROSECONDS) == "too small"
