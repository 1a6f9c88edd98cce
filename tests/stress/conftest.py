import pytest

SPEC = """
limits: {time: 200ms, memory: 64MB}
reference: right.py
input:
  size: n
  fields:
    n: {min: 1, max: 50}
    a: {type: list, length: n, min: 0, max: 99}
"""
READ = "n = int(input())\na = list(map(int, input().split()))\n"


@pytest.fixture
def summing(write):
    """A workspace whose one problem, `sum`, has no cases. Scripts get `n` and `a` read for them."""

    def make(more_spec="", scripts=None, files=None, spec=SPEC):
        scripts = {"solutions/sum/right.py": "print(sum(a))"} | (scripts or {})
        return write(
            {"problems/sum/problem.yaml": spec + more_spec}
            | {name: f"{READ}{body}\n" for name, body in scripts.items()}
            | (files or {})
        )

    return make
