import pytest

ADDITION = {
    "problem.yaml": "name: Addition\n",
    ".timelimit": "5\n",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/big.in": "500 600\n",
    "data/secret/big.ans": "1100\n",
    "submissions/accepted/add.py": "print(sum(map(int, input().split())))\n",
}


@pytest.fixture
def package(write):
    """Writes a sound legacy package with these changes, where None leaves a file out."""

    def write_package(changes=None, at="add"):
        files = ADDITION | (changes or {})
        kept = {f"{at}/{name}": text for name, text in files.items() if text is not None}
        return write(kept) / at

    return write_package


@pytest.fixture
def verified(judge, package):
    """What `judge verify` says of such a package, with its solutions by name."""

    def verify(changes=None):
        outcome = judge("verify", package(changes), "--json")
        [problem] = outcome.json["problems"]
        solutions = {one["name"]: one for one in problem["solutions"]}
        return problem | {"solutions": solutions, "status": outcome.returncode}

    return verify
