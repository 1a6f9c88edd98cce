"""The sentence that says when a solution fails."""

import shutil

import pytest

SPEC = """
reference: right.py
generate: [{name: small}]
input:
  fields:
    n: {type: int, min: 1, max: 8}
    a: {type: list, length: n, min: -9, max: 9}
"""
READ = "input()\na = list(map(int, input().split()))\n"
PROBLEM = {
    "problems/p/problem.yaml": SPEC,
    "problems/p/cases/1.in": "2\n1 2\n",
    "problems/p/cases/1.out": "2\n",
    "solutions/p/right.py": READ + "print(max(a))",
}
NEGATIVE = "It fails exactly when all values of `a` are negative."


def test_it_names_what_the_failures_share(judge, write):
    write({**PROBLEM, "a.py": READ + "print(max(0, max(a)))"})
    assert NEGATIVE in judge("why", "p", "a.py", "--json").json["cause"]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_language_whose_runs_cost_more_gets_a_sentence_too(judge, write):
    read = "const [, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/);\n"
    write({**PROBLEM, "a.js": read + "console.log(Math.max(0, ...a));"})
    assert NEGATIVE in judge("why", "p", "a.js", "--json").json["cause"]


def test_a_stored_case_that_fails_without_the_fact_refutes_it(judge, write):
    cases = {"2.in": "1\n-1\n", "2.out": "-1\n", "3.in": "6\n3 1 4 1 5 9\n", "3.out": "9\n"}
    write({**PROBLEM, **{f"problems/p/cases/{name}": text for name, text in cases.items()}})
    second_fault = "print(max(0, max(a)) + (sum(7**i * x for i, x in enumerate(a)) == 163817))"
    write({"a.py": READ + second_fault})
    found = judge("why", "p", "a.py", "--json").json
    assert (found["verdict"], found["cause"]) == ("WA", None)
