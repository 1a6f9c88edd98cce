"""A learner's accepted solutions as references and as second opinions."""

import shlex

import pytest
from fixtures.archives import READ
from fixtures.saved import FOLDER, PAGE, PROGRAMMERS, SOLUTION
from fixtures.served import Server

from judge.report.terminal.commands import windows_word
from judge.report.terminal.text import visible_data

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
    for command in ["run", "--fail-fast"], ["why"]:
        report = said(judge(*command, "1000", "right.py"))
        assert "it may be wrong there" in report
        assert "`judge adopt boj/1000 FILE`" in report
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


@pytest.fixture
def only_saved(judge, write, own_archives):
    """No other archive has the problem, and its saved solution misses its one example."""
    files = {"README.md": PAGE, "input1.txt": "1\n2", "output1.txt": "1 2"}
    root = write({f"{FOLDER}/{name}": text for name, text in files.items()})
    write({SOLUTION: "print(2, 1)"})
    assert judge("archive", "add", "hub").returncode == 0
    return root


def test_a_wa_by_a_guessed_check_is_doubted_until_the_user_sets_one(only_saved, judge, write):
    doubt = "How the site checked this problem is not known"
    assert doubt in said(judge("run", SOLUTION))
    assert "it may still be right" in said(judge("run", "hub"))
    with Server(only_saved) as server:
        visitor, code = server.visitor(), "print(2, 1)"
        assert doubt in visitor.submit(code, problem="boj/1000").text
        assert doubt in visitor.settled("/run/boj/1000", code=code, language="python").text
    write({"problems/boj/1000/problem.yaml": "check: lines"})
    outcome = judge("run", SOLUTION)
    assert (outcome.returncode, doubt in said(outcome)) == (1, False)


def test_a_saved_files_name_can_be_read_pasted_and_typed(only_saved, judge):
    printed = judge("run", SOLUTION).stdout
    assert "U+2005" not in printed
    rerun = next(line for line in printed.split("\n") if line.startswith("    rerun"))
    assert judge(*shlex.split(rerun)[2:]).returncode == 1
    assert judge("run", SOLUTION.replace("\u2005", " ")).returncode == 1
    assert windows_word("a\u2005b.py") == '"a\u2005b.py"'
    assert visible_data("1\u20052") == "1<U+2005>2"
