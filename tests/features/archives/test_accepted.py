"""A learner's accepted solutions as references and as second opinions."""

import pytest
from fixtures.archives import READ
from fixtures.saved import FOLDER, PAGE, PROGRAMMERS, SOLUTION

RIGHT, WRONG = READ + "print(sorted(a)[-1])", READ + "print(max(0, *a))"
# With `input:`, cases are drawn with no compiler. None of the archive's own inputs has a 10.
DESCRIBED = """input:
  lines: [n, a]
  fields:
    n: {type: int, min: 1, max: 3}
    a: {type: list, length: n, min: 9, max: 10}
"""


@pytest.fixture
def joined(archive, judge, write):
    def add(changes, files):
        write({f"{FOLDER}/README.md": PAGE} | files)
        for folder in "hub", archive(changes):
            assert judge("archive", "add", folder).returncode == 0

    return add


def said(outcome):
    return " ".join((outcome.stdout + outcome.stderr).split())


def test_the_first_that_passes_the_known_answers_is_the_reference(joined, judge):
    other = SOLUTION.replace("hub/", "hub/A/")
    page = f"{FOLDER}/README.md".replace("hub/", "hub/A/")
    joined({"correct_a.py": None}, {SOLUTION: RIGHT, other: "print(1)", page: PAGE})
    outcome = judge("run", "1000", "right.py", "wrong.py", "--json")
    assert outcome.verdicts == {"right.py": "AC", "wrong.py": "WA"}
    assert [one["reason"] for one in outcome.json["dropped"]] == [
        "it got WA on sample_1, so it gives no answers"
    ]


def test_one_that_fails_a_known_answer_gives_none(joined, judge):
    joined({"correct_a.py": None}, {SOLUTION: "print(1)"})
    outcome = judge("run", "1000", "right.py", "--json")
    assert (outcome.returncode, outcome.json["coverage"]) == (0, "samples")
    assert judge("stress", "1000", "right.py").returncode == 2


def test_the_limits_of_its_evidence_are_told_and_adopt_replaces_it(joined, judge):
    joined({"correct_a.py": None, "sample_1.out": None}, {SOLUTION: WRONG})
    own = said(judge("run", SOLUTION))
    assert "is the only evidence" in own
    assert "This is the solution that gave the answers" in own
    assert "it may be wrong there" in said(judge("run", "1000", "right.py", "--fail-fast"))
    assert judge("adopt", "1000", "right.py").returncode == 0
    assert judge("run", SOLUTION, "--json").returncode == 1


@pytest.mark.parametrize("saved", [WRONG, READ + "print(max(a)); assert n < 4"], ids=["WA", "RE"])
def test_a_wrong_second_opinion_costs_none_of_the_archives_cases(joined, judge, saved):
    joined({}, {SOLUTION: saved})
    outcome = judge("run", "1000", "right.py", SOLUTION, "--json")
    [unused] = outcome.json["dropped"]
    assert unused["name"] == "hub/가장 큰 수!.py"
    assert [verdict == "AC" for verdict in outcome.verdicts.values()] == [True, False]


def test_a_drawn_case_that_it_disputes_is_shown_and_not_counted(joined, judge):
    joined(
        {"correct_a.py": READ + "print(min(9, max(a)))", "generator_random.py": None},
        {SOLUTION: RIGHT, "problems/boj/1000/problem.yaml": DESCRIBED},
    )
    outcome = judge("run", "1000", "right.py")
    assert outcome.returncode == 0
    assert "two accepted solutions disagree" in said(outcome)
    found = judge("stress", "1000", "right.py", "--runs=40", "--json").json
    assert (found["found"], found["certain"]) == (True, False)


def test_a_saved_example_does_not_overrule_the_archives_reference(joined, judge):
    pairs = {"input1": "1\n2", "output1": "2", "input2": "1\n3", "output2": "4"}
    joined({"sample_1.out": None}, {f"{FOLDER}/{name}.txt": text for name, text in pairs.items()})
    outcome = judge("run", "1000", "right.py", "--json")
    assert (outcome.returncode, outcome.cases[0]["name"]) == (0, "sample-1")
    assert [one["name"] for one in outcome.json["dropped"]] == ["sample-2"]


def test_it_stands_in_for_a_reference_that_fails(joined, judge):
    joined({"correct_a.py": "print(1)"}, {SOLUTION: RIGHT})
    assert judge("run", "1000", "wrong.py", "--fail-fast").returncode == 1


def test_a_programmers_problem_has_hidden_cases(judge, write, own_archives):
    write(
        {
            "hub/a/README.md": PROGRAMMERS,
            "hub/a/두 배.py": "def solution(n):\n    return 2 * n",
            "hub/a/square.py": "def solution(n):\n    return n * n",
        }
    )
    assert judge("archive", "add", "hub").returncode == 0
    outcome = judge("run", "hub/a/square.py", "--json", "--fail-fast")
    assert (outcome.json["problem"], outcome.returncode) == ("programmers/120001", 1)
