"""A line that is read with its newline."""

import ast
from collections.abc import Iterator

from judge.analysis.mutants.code import Code, Edit
from judge.features.why.causes.cause import Cause
from judge.features.why.causes.editing import Editable, Syntax, passed_to, surrounded
from judge.features.why.causes.experiment import Experiment
from judge.judging.harness.syntax import field_text
from judge.model.wording import message

_STRIP = r"lambda s: s.rstrip(b'\r\n' if type(s) is bytes else '\r\n')"
_STRIP_EACH = f"lambda lines: list(map({_STRIP}, lines))"
_CUT = (
    "({ char *judge_s = ",
    r'; if (judge_s) judge_s[__builtin_strcspn(judge_s, "\r\n")] = 0; judge_s; })',
)


def kept_newline(experiment: Experiment, file: Editable) -> Cause | None:
    if isinstance(file, Code):
        edits, remedy = list(_stripped(file)), ".rstrip()"
    else:
        edits, remedy = list(_cut(file)), r's[strcspn(s, "\n")] = 0'
    if not (line := experiment.needed_line(file, edits)):
        return None
    sentence = message(
        "The text that line {line} reads still ends with its newline. Without that, this input "
        "passes. Remove it with `{remedy}`.",
        line=line,
        remedy=remedy,
    )
    return Cause.at(line, sentence)


def _stripped(code: Code) -> Iterator[Edit]:
    nodes = list(ast.walk(code.tree))
    readers = {
        ast.unparse(target)
        for node in nodes
        if isinstance(node, ast.Assign) and getattr(node.value, "attr", "") == "readline"
        for target in node.targets
    }
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(attr="readline" | "read")):
                yield passed_to(_STRIP, code, node)
            case ast.Call(ast.Name(name)) if name in readers:
                yield passed_to(_STRIP, code, node)
            case ast.Call(ast.Attribute(attr="readlines")):
                yield passed_to(_STRIP_EACH, code, node)
            case ast.For(iter=lines) | ast.comprehension(iter=lines):
                if ast.unparse(lines) in ("sys.stdin", "stdin", "open(0)"):
                    yield passed_to(_STRIP_EACH, code, lines)


def _cut(file: Syntax) -> Iterator[Edit]:
    for call in file.nodes("call_expression"):
        if field_text(call, "function") in ("fgets", "std::fgets"):
            yield surrounded(call, *_CUT)
