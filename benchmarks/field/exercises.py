"""Makes problems of Refactory's questions and of QuixBugs' programs."""

import ast
import difflib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from benchmarks.field.command import Judge

_SPECS = Path(__file__).with_name("specs")

Test = tuple[list[Any], Any]  # the arguments and the result


@dataclass(frozen=True)
class Exercise:
    """A problem in the workspace."""

    slug: str
    suffix: str = ""  # a wrapper of ours, which is added to each program

    def completed(self, program: Path) -> str:
        text = program.read_text("utf-8")
        return f"{text}\n\n{self.suffix}" if self.suffix else text


def refactory_question(judge: Judge, folder: Path, *, with_rules: bool = False) -> Exercise:
    """Each of the course's tests is a call and its result, and so becomes a doctest as it is."""
    slug = folder.name.replace("_", "-")
    spec = {"reference": "reference.py", **_specs("refactory")[folder.name]}
    if not with_rules:
        spec.pop("rules", None)
    for given in folder.glob("code/global.py"):
        spec["given"] = judge.copy_in(given, f"problems/{slug}/helpers.py").name
    lines = yaml.safe_dump(spec, default_flow_style=None, sort_keys=False, width=200)
    judge.write(f"problems/{slug}/problem.yaml", lines)
    judge.copy_in(folder / "code/reference/reference.py", f"solutions/{slug}/reference.py")
    for file in folder.glob("ans/input_*.txt"):
        answer = file.with_name(file.name.replace("input", "output"))
        call, result = (one.read_text("utf-8").strip() for one in (file, answer))
        name = file.stem.replace("input_", "test-")
        judge.write(f"problems/{slug}/cases/{name}.doctest", f">>> {call}\n{result}\n")
    return Exercise(slug)


def quixbugs_names() -> list[str]:
    return list(_specs("quixbugs"))


def quixbugs_program(judge: Judge, root: Path, name: str) -> Exercise:
    spec = _specs("quixbugs")[name]
    lines = (root / "json_testcases" / f"{name}.json").read_text("utf-8").splitlines()
    longest = spec.pop("longest_test", None)
    tests = [
        json.loads(line) for line in lines if line.strip() and len(line) <= (longest or len(line))
    ]
    if spec.pop("as_text", False):
        tests = [([json.dumps(one) for one in arguments], result) for arguments, result in tests]
    exercise = Exercise(name.replace("_", "-"), spec.pop("wrapper", ""))
    if checker := spec.pop("checker", None):
        spec["check"] = {
            "program": judge.write(f"problems/{exercise.slug}/checker.py", checker).name
        }
    _write(judge, exercise, spec, root / "correct_python_programs" / f"{name}.py", tests)
    return exercise


def faulty_lines(wrong: Path, right: Path) -> set[int]:
    """Returns the lines that the right program changes, and both neighbours of one that it adds."""
    numbers, old = zip(*_code_lines(wrong), strict=True)
    new = [text for _, text in _code_lines(right)]
    faulty: set[int] = set()
    for kind, start, end, _, _ in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            faulty.update(numbers[start:end] or numbers[max(start - 1, 0) : start + 1])
    return faulty


def _code_lines(program: Path) -> Iterator[tuple[int, str]]:
    """Yields each line's number and text, without blanks, comments and the text around the code."""
    text = program.read_text("utf-8")
    lines = text.splitlines()
    for node in ast.parse(text).body:
        if not isinstance(node, ast.Expr):
            for number in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                if code := "".join(lines[number - 1].partition("#")[0].split()):
                    yield number, code


def _specs(name: str) -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load((_SPECS / f"{name}.yaml").read_text("utf-8")))


def _write(
    judge: Judge, exercise: Exercise, spec: dict[str, Any], reference: Path, tests: list[Test]
) -> None:
    slug = exercise.slug
    description = {"lines": "json", "fields": spec.pop("fields")}
    description |= {"require": spec.pop("require")} if "require" in spec else {}
    spec |= {"reference": "reference.py", "input": description}
    judge.write(f"problems/{slug}/problem.yaml", json.dumps(spec, indent=2))
    judge.write(f"solutions/{slug}/reference.py", exercise.completed(reference))
    for number, (arguments, result) in enumerate(tests, 1):
        case = f"problems/{slug}/cases/test-{number:02}"
        judge.write(f"{case}.in", "".join(f"{json.dumps(one)}\n" for one in arguments))
        judge.write(f"{case}.out", f"{json.dumps(result)}\n")
