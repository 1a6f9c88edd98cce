"""The sentence that says when a solution fails."""

SPEC = """
reference: right.py
generate: [{name: small}]
input:
  fields:
    n: {type: int, min: 1, max: 8}
    a: {type: list, length: n, min: -9, max: 9}
"""
READ = "input()\na = list(map(int, input().split()))\n"


def test_it_names_what_the_failures_share(judge, write):
    cases = {"problems/p/cases/1.in": "2\n1 2\n", "problems/p/cases/1.out": "2\n"}
    write(
        {"problems/p/problem.yaml": SPEC, "solutions/p/right.py": READ + "print(max(a))", **cases}
    )
    write({"a.py": READ + "print(max(0, max(a)))"})
    cause = judge("why", "p", "a.py", "--json").json["cause"]
    assert "It fails exactly when all values of `a` are negative." in cause
