"""What a comparison says, on made-up times."""

import random
from pathlib import Path

from msgspec.structs import replace

from judge.analysis.statistics import Estimate, Timing, ranks, ratio
from judge.features.compare.comparison import Candidate, Comparison, Input, Outcome, Ranking, Rounds
from judge.model.problem import Case, Problem
from judge.model.result import Judgement, Result
from judge.model.source import Solution
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.report.compare.as_markdown import comparison_markdown
from judge.report.compare.conclusion import conclusion
from judge.report.compare.figures import with_interval

TYPICAL = Input(Case("typical", b""), "typical", sizes={"n": 1000})
SORTED = Input(Case("worst-1", b""), "worst", "`a`: ascending", {"n": 1000})


def timing(*seconds):
    return Timing(tuple(one + 0.002 for one in seconds), (0.002,) * len(seconds))


def comparison(**seconds):
    """Takes each solution's seconds on the typical and the sorted input. The first is the best."""
    worst = [timing(*[pair[1]] * 12) for pair in seconds.values()]
    candidates = []
    for (name, pair), own, rank in zip(seconds.items(), worst, ranks(worst), strict=True):
        outcomes = {
            input.name: Outcome(input, Result(input.case, Verdict.AC), timing(*[one] * 12))
            for input, one in zip((TYPICAL, SORTED), pair, strict=True)
        }
        times = ratio(own, worst[0]) if candidates else None
        ranking = Ranking(rank, own, times, Estimate(1, 1, 1))
        judgement = Judgement(Solution(name, {name: b""}, name), ())
        candidates.append(Candidate(name, judgement, outcomes, SORTED, ranking))
    problem = Problem(slug="p", title="Sort", folder=Path())
    return Comparison(problem, Suite(()), tuple(candidates), (TYPICAL, SORTED), Rounds(12))


def test_both_orders_are_told_where_they_differ():
    assert conclusion(comparison(merge=(0.1, 0.1), quick=(0.05, 2.5))) == (
        "On the worst inputs found, merge is the fastest: quick, the next, takes 25 times as long. "
        "On a typical input (n = 1,000) the order differs: quick takes 50 ms, and merge 100 ms."
    )
    assert "differs" not in conclusion(comparison(merge=(0.1, 0.1), quick=(0.099, 2)))


def test_a_post_says_which_input_hurts_whom():
    lines = comparison_markdown(comparison(merge=(0.1, 0.1), quick=(0.05, 2))).splitlines()
    assert any(
        line.startswith("| 2 | quick | AC | a: ascending; n = 1,000 | 2.0") for line in lines
    )
    assert "| typical; n = 1,000 | 100 ms | 50 ms |" in lines


def test_the_interval_of_a_ratio_is_positive_and_mostly_holds_the_truth():
    rng, found = random.Random(0), []
    for _ in range(300):
        slow, quick = (
            timing(*(mean * rng.lognormvariate(0, 0.6) for _ in range(6))) for mean in (1, 0.002)
        )
        found.append(ratio(slow, quick))
    assert all(0 < one.low <= one.value < one.high for one in found)
    assert sum(one.low <= 500 <= one.high for one in found) > 0.9 * len(found)


def test_a_wide_interval_is_given_by_its_ends():
    assert with_interval(Estimate(764, 367.9, 1587.2), "x") == "764x (367\N{EN DASH}1,588)"
    assert with_interval(Estimate(52, 49.5, 54.5), " ms") == "52 ± 3 ms"


def test_a_rival_that_did_not_finish_is_slower_only_if_it_ran_out_of_time():
    def said(verdict):
        whole = comparison(merge=(0.1, 0.1), quick=(1, 2))
        merge, quick = whole.candidates
        ranking = replace(quick.ranking, unfinished=Result(SORTED.case, verdict))
        return conclusion(replace(whole, candidates=(merge, replace(quick, ranking=ranking))))

    assert "merge is the fastest" in said(Verdict.TLE)
    assert "fastest" not in said(Verdict.MLE) + said(Verdict.RE)
