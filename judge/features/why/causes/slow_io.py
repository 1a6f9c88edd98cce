"""Slow reading and printing."""

import ast
from collections.abc import Mapping

from judge.analysis.mutants.code import Code, Edit
from judge.features.why.causes.cause import Cause
from judge.features.why.causes.editing import Editable, Syntax, line_of, replaced, surrounded
from judge.features.why.causes.experiment import Experiment
from judge.judging.harness.syntax import text_of
from judge.model.data import data_size
from judge.model.wording import Wording, message

_MANY_BYTES = 100_000
_SUGGESTED = ("sys.stdin.readline", "std.ios.sync_with_stdio", "java.io.BufferedReader")
_READLINE = "input = lambda read=__import__('sys').stdin.readline: read().rstrip('\\n')\n"
_UNTIE = "std::ios::sync_with_stdio(false); std::cin.tie(0);"
_SCANNER = """
class JudgeScanner {
    java.io.BufferedReader in;
    java.util.StringTokenizer words = new java.util.StringTokenizer("");
    JudgeScanner(java.io.InputStream from) {
        in = new java.io.BufferedReader(new java.io.InputStreamReader(from));
    }
    String next() {
        try {
            while (!words.hasMoreTokens()) words = new java.util.StringTokenizer(in.readLine());
        } catch (java.io.IOException error) {
            throw new RuntimeException(error);
        }
        return words.nextToken();
    }
    int nextInt() { return Integer.parseInt(next()); }
    long nextLong() { return Long.parseLong(next()); }
    void close() {}
}
"""

Remedy = tuple[list[Edit], Wording]


def slow_io(experiment: Experiment, file: Editable, shares: Mapping[int, float]) -> Cause | None:
    """`shares` has each line's part of the time, where that is known."""
    case = experiment.failure.case
    if data_size(case.input) + data_size(case.answer) < _MANY_BYTES:
        return None
    if experiment.judge.problem.rules.forbids(*_SUGGESTED):
        return None
    if isinstance(file, Code):
        edits, sentence = _in_python(file)
    else:
        edits, sentence = _in_cpp(file) if file.grammar == "cpp" else _in_java(file)
    lines = [edit.line for edit in edits if edit.line]
    if not (lines and experiment.mends(file, edits)):
        return None
    return Cause.at(max(lines, key=lambda line: shares.get(line, 0)), sentence)


def _in_python(code: Code) -> Remedy:
    names = [one for one in ast.walk(code.tree) if isinstance(one, ast.Name) and one.id == "input"]
    is_built_in = all(isinstance(name.ctx, ast.Load) for name in names)
    edits = [Edit(0, ((0, 0, _READLINE),)), *(Edit(name.lineno, ()) for name in names)]
    return edits if is_built_in else [], message(
        "`input()` is too slow for so many lines. With `sys.stdin.readline()`, this input passes."
    )


def _in_cpp(file: Syntax) -> Remedy:
    main, names = file.main(), file.nodes("identifier")
    edits = [Edit(line_of(one), ()) for one in names if text_of(one) in ("cin", "cout")]
    for name in (one for one in names if text_of(one) == "endl"):
        is_qualified = name.parent and name.parent.type == "qualified_identifier"
        edits.append(replaced(name.parent if name.parent and is_qualified else name, r"'\n'"))
    if main and (body := main.child_by_field_name("body")):
        edits.append(Edit(0, surrounded(body.children[0], "", _UNTIE).spans))
    return edits, message(
        "Reading and printing take too long. With `ios::sync_with_stdio(false)`, `cin.tie(0)` "
        "and no `endl`, this input passes."
    )


def _in_java(file: Syntax) -> Remedy:
    uses = (one for one in file.nodes("type_identifier") if text_of(one) == "Scanner")
    edits = [*(replaced(one, "JudgeScanner") for one in uses), file.appended(_SCANNER)]
    return edits, message(
        "`Scanner` is too slow for so much input. With a `BufferedReader`, this input passes."
    )
