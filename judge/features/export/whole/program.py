"""Joins a function-style file, its harness and a starting file."""

import json
import re
from pathlib import Path, PurePosixPath

from judge.features.export.whole.reading import CannotWrap, statements
from judge.judging.programs import BuiltSolution
from judge.model.data import has_several_lines, read_data
from judge.model.source import HARNESS_FOLDERS, Source
from judge.storage.icpc.writing.programs import as_one_file

_HERE = Path(__file__).parent


def whole_program(built: BuiltSolution) -> Source:
    """Returns a program that reads a case and prints the result. Raises CannotWrap."""
    language = HARNESS_FOLDERS[PurePosixPath(built.source.entry).suffix.lower()]
    joiners = {"python": _python, "javascript": _javascript, "cpp": _cpp, "java": _java}
    files = joiners[language](built)
    return Source(built.solution.name, files, next(iter(files)))


def _start(built: BuiltSolution, name: str, declaration: str) -> str:
    problem, cases = built.problem, built.judge.suite.counted
    # The harness is told for each case how its answer is laid out. One layout must do for all.
    case = next((one for one in cases if has_several_lines(one.answer)), cases[0])
    header = read_data(built.stdin(case)).decode().partition("\n")[0]
    text = (_HERE / name).read_text("utf-8").replace('"HEADER"', json.dumps(f"{header}\n"))
    if problem.has_json_cases:
        return text
    assert problem.function and problem.input_format
    lines = statements(problem.input_format, problem.function.parameters, declaration)
    return re.sub(
        r"( +)return rest\(\);?", lambda call: "\n".join(call[1] + one for one in lines), text
    )


def _quoted_lines(text: str) -> str:
    """Writes a list of strings for Python or JavaScript, in which the code can still be read."""
    lines = re.findall(r".*\n|.+", text)
    return "[\n" + "".join(f"    {json.dumps(one, ensure_ascii=False)},\n" for one in lines) + "]"


def _python(built: BuiltSolution) -> dict[str, bytes]:
    from judge.judging.harness.python.adapter import CALL, preloaded_for
    from judge.judging.harness.python.preloaded import SORTED_CONTAINERS

    assert built.definition and built.problem.function
    if any(SORTED_CONTAINERS in name for name in built.program.files):
        raise CannotWrap.saying("it needs {library}", library=SORTED_CONTAINERS)
    preloaded = preloaded_for(built.source, built.definition, built.problem.function)
    paths = {"judge_call": CALL, "judge_calls": CALL.with_name("judge_calls.py")}
    if "judge_nodes" in dict(preloaded or ()):
        paths["judge_nodes"] = CALL.with_name("judge_nodes.py")
    modules = (
        f"{name!r}: {_quoted_lines(path.read_text('utf-8'))}" for name, path in paths.items()
    )
    parts = [
        "#!/usr/bin/env python3\n" + _start(built, "start.py", ""),
        f"HARNESS = {{{', '.join(modules)}}}",
        f"SOLUTION = {_quoted_lines(built.source.text)}",
        f"main(HARNESS, {preloaded!r}, SOLUTION)\n",
    ]
    return {"main.py": "\n\n".join(parts).encode()}


def _javascript(built: BuiltSolution) -> dict[str, bytes]:
    program = built.program
    if any(name.endswith(".mjs") for name in program.files):
        raise CannotWrap.saying("it is an ES module")
    harness = (
        program.files[program.entry]
        .decode()
        .replace('fs.readFileSync(0, "utf8")', "judgeRequest")
        .replace('fs.readFileSync(file, "utf8")', 'SOLUTION.join("")')
    )
    solution = f"const SOLUTION = {_quoted_lines(built.source.text)};\n"
    return {"main.js": "\n".join([_start(built, "start.js", "const "), solution, harness]).encode()}


def _cpp(built: BuiltSolution) -> dict[str, bytes]:
    files = built.program.files | {"judge_start.cpp": _start(built, "start.cpp", "auto ").encode()}
    return {"main.cpp": as_one_file(files, "judge_start.cpp")}


def _java(built: BuiltSolution) -> dict[str, bytes]:
    files = built.program.files
    if "." in built.program.main_class or any("/" in name for name in files):
        raise CannotWrap.saying("it needs a package of its own, or of JavaFX")
    if re.search(r"\bclass\s+Main\b", built.source.text):
        raise CannotWrap.saying("it has a class named Main")
    # DOMjudge starts the first class in which it finds `main`.
    harness = files["JudgeHarness.java"].replace(b"void main(", b"void run(")
    start = _start(built, "Main.java", "String ").encode()
    return {"Main.java": start} | files | {"JudgeHarness.java": harness}
