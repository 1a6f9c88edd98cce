"""`show` with no statement, `new` for a problem that exists, and the manual's VS Code task."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
from fixtures.archives import READ

from judge.model.problem import Problem
from judge.storage.problems.starter import starter

NO_SAMPLE = {"sample_1.in": None, "sample_1.out": None}
DESCRIBED = """\
reference: reference.py
input:
  lines: [n word, a, edges]
  fields:
    n: {type: int, min: 2, max: 1e5}
    word: {type: string, length: n, alphabet: a-z}
    a: {type: list, length: n, min: -9, max: 9, sorted: true}
    edges: {type: tree, nodes: n}
"""


def shown(judge, problem):
    return json.loads(judge("show", problem, "--json").stdout)


def test_a_problem_with_no_samples_gets_examples_that_can_be_run(judge, added, write):
    # The first reference is not used, since it fails a stored case.
    wrong = {"correct_0.py": "print(0)", "fixed.in": "1\n4\n", "fixed.out": "4\n"}
    added(NO_SAMPLE | wrong)
    problem = shown(judge, "boj/1000")
    answers = [int(one["output"]) for one in problem["examples"]]
    assert answers == [max(map(int, one["input"].split()[1:])) for one in problem["examples"]]
    assert len(set(answers)) == 3 and problem["examples_are_made"] and not problem["samples"]
    printed = judge("show", "1000").stdout
    assert "judge made these examples" in printed and "problems/boj/1000/statement.md" in printed

    assert "3/3 passed" in judge("run", "boj/1000", "right.py", "--samples").stdout
    write({"none.py": "print(99)", "problems/boj/1000/statement.md": "Print the *largest*."})
    failed = judge("run", "boj/1000", "none.py", "--samples").stdout
    assert "--case example-1" in failed
    assert "0/1 passed" in judge("run", "boj/1000", "none.py", "--case", "example-1").stdout
    printed = judge("show", "1000").stdout
    assert "Print the largest." in printed and "statement.md" not in printed


def test_a_description_gives_the_format_and_a_statement_keeps_examples_away(judge, write):
    reference = "input(); print(input().split()[0])"
    write({"problems/own/problem.yaml": DESCRIBED, "solutions/own/reference.py": reference})
    problem = shown(judge, "own")
    assert problem["input_format"].splitlines() == [
        "1 line: n word",
        "  n: 2 to 100,000",
        "  word: a word, length n, made of a-z",
        "1 line: a ...",
        "  a: n integers, -9 to 9",
        "  a is in ascending order",
        "n - 1 lines: u v",
        "  u, v: 1 to n",
        "the graph has no loop and no repeated edge",
        "the graph is connected",
        "the graph has no cycle",
    ]
    assert len(problem["examples"]) == 3
    write({"problems/own/statement.md": "Guess."})
    assert shown(judge, "own")["examples"] == []


def test_an_interactors_secret_is_no_format_and_no_example(judge):
    problem = shown(judge, "guess-number")
    assert (problem["input_format"], problem["examples"]) == (None, [])


def test_new_starts_a_file_that_names_its_problem_and_hides_nothing(judge, added, tmp_path):
    added()
    assert "judge run boj_1000.py" in judge("new", "1000").stdout
    file = tmp_path / "boj_1000.py"
    assert file.read_text("utf-8").startswith("import sys\n")
    file.write_text(READ + "print(max(a))")
    again = judge("new", "boj/1000")
    assert again.returncode == 2 and "already here" in again.stderr
    assert judge("run", file.name, "--samples").returncode == 0

    assert "judge run hanoi-count.cpp" in judge("new", "hanoi-count", "-l", "c++").stdout
    code = (tmp_path / "hanoi-count.cpp").read_text("utf-8")
    assert code.startswith("// hanoi-count") and "// 1 line: n" in code
    for refused in ["boj"], ["boj/1001"], ["1000", "-l", "cobol"], ["fresh", "-l", "c"]:
        assert judge("new", *refused).returncode == 2
    assert not (tmp_path / "problems").exists()


def test_new_takes_the_language_of_the_latest_submission(judge, write, tmp_path):
    write({"pairs/1.in": "1", "pairs/1.out": "1", "broken.c": "int main( {"})
    judge("submit", "./pairs", "broken.c")
    assert "hanoi-count.c\n" in judge("new", "hanoi-count").stdout


def test_a_comment_means_nothing_to_a_compiler():
    problem = Problem(slug="", title="", folder=Path())
    comment = "Encoding: none\nmade of \\\nC:\\users\rprint(1)\x1b"
    compile(starter(problem, "python", comment).encode(), "starter", "exec")
    head = starter(problem, "java", comment).split("\n\n")[0]
    assert all(line.startswith("//") for line in head.splitlines()) and "\\" not in head


@pytest.mark.parametrize(
    ("name", "language"), [("boj_1000.py", "en"), (f"boj 1000 {'풀이 ' * 9}(1).py", "ko")]
)
def test_the_vs_code_task_links_the_lines_that_why_prints(judge, added, write, name, language):
    page = (Path(__file__).parents[2] / "docs/practising.md").read_text("utf-8")
    tasks, key = map(json.loads, re.findall(r"(?s)```json\n(.*?)```", page.partition("## VS")[2]))
    [task] = tasks["tasks"]
    assert key["args"] == task["label"]
    added()
    write({name: READ + "print(max(a)   # see a.py:9   too"})
    arguments = [one.replace("${fileBasename}", name) for one in task["args"]]
    lines = judge("--lang", language, *arguments).stdout.splitlines()

    place, reason = task["problemMatcher"]["pattern"]
    found = [
        (first[place["file"]], first[place["line"]])
        for line, following in pairwise(lines)
        if (first := re.search(place["regexp"], line)) and re.search(reason["regexp"], following)
    ]
    assert found == [(name, "3")]
