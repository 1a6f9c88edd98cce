"""The search and the shrinker, where the cases are doctests that call functions on literals."""

import re

import pytest
from msgspec.structs import replace

from judge.cases.called import CalledInputs
from judge.inputs.calls.call import read_call, written
from judge.inputs.calls.known import only_call
from judge.inputs.clues import NO_CONSTANTS, Parent
from judge.model.doctests import Calls, Function

SEARCH = "def search(x, seq):\n    return sum(one < x for one in seq)\n"
PROBLEM = {
    "problems/p/problem.yaml": "reference: ref.py\n",
    "problems/p/cases/sample.doctest": ">>> search(42, (-5, 1, 3, 10))\n4\n>>> search(-1, ())\n0\n",
    "problems/p/cases/hidden.doctest": ">>> search(0, (1, 5))\n0\n",
    "solutions/p/ref.py": SEARCH,
    "ties.py": SEARCH.replace("<", "<="),
}


def made_from(*examples):
    """Returns the calls of one sweep and of their edits."""
    calls = Calls((Function("f", (), examples, hidden=examples),))
    source = CalledInputs("p", calls)
    drawn = list(filter(None, (one.make() for one in source.sweep("seed", 120))))
    edited = source.edits(list(map(Parent, drawn[::4])), 4, "seed", NO_CONSTANTS)
    return [only_call(calls, one) for one in dict.fromkeys(drawn + edited)]


@pytest.mark.parametrize(
    ("examples", "holds"),
    [
        (
            ["f(4, (-5, 1, 3))", "f(-9, [2, 2, 7, 8])", "f(9, ())"],
            lambda x, seq: type(seq) in (list, tuple) and list(seq) == sorted(seq),
        ),
        (["f([9, 1, 9, 4], 4)", "f([5, 7, 2], 0)"], lambda items, k: k <= len(items)),
        (
            ["f([('M', 35), ('F', 18), ('M', 23), ('F', 19)])", "f([])"],
            lambda rows: (
                len({age for _, age in rows}) == len(rows)
                and all(type(row) is tuple for row in rows)
            ),
        ),
        (
            ["f([[1, 0, 1], [0, 0, 1]])", "f([[1], [0], [1]])"],
            lambda grid: len(set(map(len, grid))) <= 1,
        ),
        (
            ["f('b', {'a': 1.5, 'b': 2.0})", "f('c', {'c': -1.0})"],
            lambda key, table: any(
                one == key and type(value) is float for one, value in table.items()
            ),
        ),
        (["f({1, 2, 8}, True)", "f(set(), None)"], lambda items, _: type(items) is set),
    ],
)
def test_new_calls_keep_the_types_and_shared_properties(examples, holds):
    calls = made_from(*examples)
    assert len(calls) > 15 and all(holds(*one.arguments) for one in calls)
    assert not {str(one) for one in calls} & set(examples)
    assert all(read_call(str(one)).arguments == one.arguments for one in calls)
    assert any(one.doubts() for one in calls) and not all(one.doubts() for one in calls)


def test_no_call_for_a_student_has_a_literal_of_a_hidden_case():
    hidden = "f('secret', [31415, 7, 27182])", "f('words', [])"
    calls = Calls((Function("f", (), ("f('open', [50, 2])", *hidden), hidden),))

    def made(calls):
        source = CalledInputs("p", calls)
        inputs = list(filter(None, (one.make() for one in source.sweep("seed", 120))))
        edited = source.edits(list(map(Parent, inputs[::4])), 4, "seed", NO_CONSTANTS)
        source.shrink(inputs[-1], lambda tried: edited.extend(filter(None, tried)))
        return {*inputs, *edited}

    for_student, secrets = made(replace(calls, keeps_secrets=True)), b"secret|words|3141|2718"
    assert len(for_student) > 60 and not re.search(secrets, b"".join(for_student))
    assert re.search(secrets, b"".join(made(calls)))


def test_a_call_beyond_the_examples_names_what_it_may_break():
    calls = Calls((Function("f", ("n", "day"), ("f(-2, '1-2')", "f(9, '12-1')")),))
    assert only_call(calls, b"f(3, '1-2')").doubts() == []
    assert only_call(calls, b"f(0, '1-2')").doubts() == ["n != 0"]
    assert only_call(calls, b"f(10, '--1')").doubts() == ["-2 <= n <= 9", "day in ['1-2', '12-1']"]
    assert written({"a": ({3, 1},)}) == "{'a': ({1, 3},)}"


def test_a_found_call_is_shrunk_and_saved_as_a_doctest(judge, write, tmp_path):
    write(PROBLEM)
    found = judge("stress", "p", "ties.py", "--seed=1", "--save", "--json").json
    assert found["certain"] and found["message"] == "search(0, (0,)) returned 1, expected 0"
    [saved] = (tmp_path / "testcases/p").iterdir()
    assert (saved.suffix, saved.read_text()) == (".doctest", ">>> search(0, (0,))\n0\n")
    assert judge("run", "p", "ties.py", "ref.py", "--json").verdicts == {
        "ties.py": "WA",
        "ref.py": "AC",
    }


def test_submit_judges_by_the_teachers_cases_alone(judge, write):
    write(PROBLEM)
    [graded] = judge("submit", "p", "ties.py", "--json").json["solutions"]
    assert graded["verdict"] == "AC" and not graded["search"]


def test_why_shrinks_one_statement_of_a_case_and_finds_the_fix(judge, write):
    write(PROBLEM | {"wrong.py": SEARCH.replace("<", ">")})
    explained = judge("why", "p", "wrong.py", "--fix", "--json").json
    assert explained["input"].count(">>>") == 1 and "one < x" in explained["fix"]["source"]


@pytest.mark.parametrize(
    ("described", "file", "outcome"),
    [
        ("", "large.py", (True, False)),
        ("", "crashes.py", (False, False)),
        ("input: {require: [x not in seq]}", "ties.py", (False, False)),
        (
            "input: {fields: {x: {min: 0, max: 60}, seq: {type: list, length: 2, min: 0, max: 9}}}",
            "large.py",
            (True, True),
        ),
    ],
)
def test_only_an_allowed_call_accuses(judge, write, described, file, outcome):
    write(
        PROBLEM
        | {
            "problems/p/problem.yaml": f"reference: ref.py\n{described}\n",
            "solutions/p/ref.py": SEARCH.replace("    return", "    1 / (x - 2)\n    return"),
            "large.py": SEARCH.replace("    return", "    return -1 if x > 42 else"),
            "crashes.py": SEARCH,
        }
    )
    found = judge("stress", "p", file, "--seed=1", "--runs=100", "--json").json
    assert (found["found"], found["certain"]) == outcome
    assert ("-1 <= x <= 42" in found["may_break"]) == (outcome == (True, False))
