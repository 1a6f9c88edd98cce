"""The search for the input that costs a solution most."""

import math

import pytest
from click.testing import CliRunner

from judge.analysis.counts.meters import meter_of
from judge.cases.find import structured_source
from judge.cases.finding import find_failure
from judge.cases.oracle import Oracle
from judge.cases.search import Budget
from judge.cases.worst import Worst, find_worst, largest_share, largest_within, scaled
from judge.cases.worst_case import scaling_of, worst_case
from judge.cli import main
from judge.judging.programs import Judge
from judge.model.progress import no_progress
from judge.model.source import Solution
from judge.runner.runner import Runner, RunOptions
from judge.storage.languages.built_in import BUILT_IN
from judge.storage.workspace import Workspace

TEXTS = """
reference: right.py
limits: {time: 300ms}
input:
  fields:
    text: {type: string, length: {min: 1, max: 20000}, alphabet: abcdefgh}
    word: {type: string, length: {min: 1, max: 20000}, alphabet: abcdefgh}
"""
ITEMS = "input: {fields: {n: {min: 1, max: %s}, a: {type: list, length: n, min: 1, max: 9}}}"
QUICK = "text, word = input(), input()\nprint(int(text.endswith(word)))\n"
NAIVE = """
text, word = input(), input()
found = 0
for start in range(len(text) - len(word) + 1):
    at = 0
    while at < len(word) and text[start + at] == word[at]:
        at += 1
    found = int(at == len(word))
print(found)
"""
SUBSETS = "f = lambda n: 1 if n == 0 else f(n - 1) + f(n - 1)\nprint(f(int(input())))\n"


@pytest.fixture(scope="module")
def runner():
    with Runner(RunOptions(languages=BUILT_IN, jobs=1)) as runner:
        yield runner


@pytest.fixture
def judge_of(write, runner):
    def judge_of(spec, reference=QUICK):
        root = write({"problems/p/problem.yaml": spec, "solutions/p/right.py": reference})
        return Judge(Workspace.around(root).load_with_solutions("p", [])[0], runner)

    return judge_of


def solution(code):
    return Solution("mine.py", {"mine.py": code.encode()}, "mine.py")


def searched(judge, code):
    return find_failure(
        Oracle(judge, solution(code), judge.problem.reference, batches=False),
        structured_source(judge),
        0,
        Budget(runs=1),
        no_progress,
        shrinking_s=1,
        tries_worst=True,
    )


def test_a_solution_that_is_slow_only_on_a_pattern_fails_on_its_worst_input(judge_of):
    finding = searched(judge_of(TEXTS), NAIVE)
    assert (finding.failure.verdict, finding.failure.counts) == ("TLE", True)
    assert not finding.is_marginal
    assert str(finding.worst).endswith("len(text) = 20,000, len(word) = 10,000")
    assert len(set(finding.failure.case.input.replace(b"\n", b""))) <= 2


def test_where_no_shape_matters_the_worst_is_random_and_far_from_the_limit(judge_of):
    judge = judge_of(ITEMS % 1000)
    meter = meter_of(judge.build(solution("input()\nprint(sum(map(int, input().split())))\n")))
    found = find_worst(meter, scaling_of(judge), 0.2)
    assert (str(found[0].description), found[0].is_typical, found[0].sizes["n"]) == (
        "random",
        True,
        1000,
    )
    assert 1e-5 < found[0].cost_s < 0.01
    assert find_worst(meter, scaling_of(judge), 0.2) == found


def test_an_exponential_solution_has_no_forecast_and_a_small_largest_input(judge_of):
    judge = judge_of(ITEMS % 100)
    meter, inputs = meter_of(judge.build(solution(SUBSETS))), scaling_of(judge)
    worst = find_worst(meter, inputs, 0.1)[0]
    assert (worst.cost_s, worst.sizes["n"]) == (math.inf, 100)
    made, work = largest_within(meter, inputs, worst, 0.02)
    assert (8 <= made.sizes["n"] <= 18, work.ending) == (True, "returned")


def test_the_case_is_made_smaller_until_the_reference_passes_it(judge_of):
    greedy = "n = int(input())\nroom = b'x' * (n > 600) * 2**27\nprint(n)\n"
    judge = judge_of("reference: right.py\nlimits: {memory: 64MB}\n" + ITEMS % 1000, greedy)
    inputs = scaling_of(judge)
    sizes = {size.name: size.most for size in inputs.sizes}
    made = worst_case(judge, inputs, Worst(inputs.shapes()[0], sizes, "random"))
    assert 300 < made.sizes["n"] <= 600
    assert int(made.case.answer) == made.sizes["n"]


def test_an_input_stays_short_enough_to_keep(judge_of):
    inputs = scaling_of(judge_of((ITEMS % "2e7").replace("max: 9", "max: 1e18")))
    worst = Worst(inputs.shapes()[0], {size.name: size.most for size in inputs.sizes}, "random")
    assert 5e5 < scaled(inputs, worst, largest_share(inputs, worst))["n"] < 2e6


def test_submit_keeps_the_worst_input_and_names_its_shape(judge, write):
    write(
        {
            "problems/p/problem.yaml": TEXTS,
            "problems/p/cases/sample-1.in": "ab\nb\n",
            "problems/p/cases/sample-1.out": "1\n",
            "solutions/p/right.py": QUICK,
            "naive.py": NAIVE,
        }
    )
    [naive] = judge("submit", "p", "naive.py", "--json").json["solutions"]
    assert (naive["verdict"], naive["search"]["found"]) == ("TLE", True)
    assert "len(word) = 10,000" in naive["search"]["worst"]
    [quick] = judge("submit", "p", "right.py", "--json").json["solutions"]
    assert (quick["verdict"], quick["search"]["worst"]) == ("AC", None)
    assert any(case["name"].startswith("found-") for case in quick["cases"])


def test_a_crash_of_our_search_does_not_lose_the_verdict(write, monkeypatch):
    cases = {"problems/p/cases/sample-1.in": "1\n1\n", "problems/p/cases/sample-1.out": "1\n"}
    spec = "reference: right.py\n" + ITEMS % 2
    monkeypatch.chdir(
        write(cases | {"problems/p/problem.yaml": spec, "solutions/p/right.py": "print(1)"})
    )
    monkeypatch.setattr("judge.cases.finding.find_failure", lambda *_, **__: 1 / 0)
    done = CliRunner().invoke(main, ["submit", "p", "right.py"])
    assert done.exit_code == 0
    assert "ZeroDivisionError" in done.output
