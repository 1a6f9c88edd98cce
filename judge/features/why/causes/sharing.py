"""Rows that are one shared list, in Python."""

import ast
from collections.abc import Iterator

from judge.analysis.mutants.code import Code, Edit
from judge.features.why.causes.cause import Cause
from judge.features.why.causes.editing import Editable, passed_to
from judge.features.why.causes.experiment import Experiment
from judge.model.wording import message

_COPY = "lambda x: __import__('copy').deepcopy(x) if type(x) in (list, set, dict) else x"
_COPY_EACH = f"lambda rows: list(map({_COPY}, rows)) if type(rows) is list else rows"


def shared_list(experiment: Experiment, file: Editable) -> Cause | None:
    if not isinstance(file, Code):
        return None
    if line := experiment.needed_line(file, list(_repeated(file))):
        sentence = message(
            "The rows that line {line} makes are one shared list, so a change to one shows in "
            "all. Make each row anew, as in `[[0] * m for _ in range(n)]`.",
            line=line,
        )
    elif line := experiment.needed_line(file, list(_copied(file))):
        sentence = message(
            "The copy on line {line} shares its rows with the original, so a change to one shows "
            "in both. Copy each row, as in `[row[:] for row in rows]`.",
            line=line,
        )
    elif line := experiment.needed_line(file, list(_appended(file))):
        sentence = message(
            "Line {line} appends a shared list and not a copy, so later changes show in it too. "
            "Append a copy or a new list.",
            line=line,
        )
    else:
        return None
    return Cause.at(line, sentence)


def _repeated(code: Code) -> Iterator[Edit]:
    for node in ast.walk(code.tree):
        match node:
            case ast.BinOp(ast.List(items), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.List(items)):
                if not all(isinstance(item, ast.Constant | ast.UnaryOp) for item in items):
                    yield passed_to(_COPY_EACH, code, node)


def _copied(code: Code) -> Iterator[Edit]:
    for node in ast.walk(code.tree):
        match node:
            case (
                ast.Subscript(slice=ast.Slice(None, None, None), ctx=ast.Load())
                | ast.Call(ast.Attribute(attr="copy") | ast.Name("copy"))
                | ast.Call(ast.Name("list"), [ast.Name()])
            ):
                yield passed_to(_COPY_EACH, code, node)


def _appended(code: Code) -> Iterator[Edit]:
    for node in ast.walk(code.tree):
        match node:
            case ast.Call(ast.Attribute(attr="append"), [ast.Name() as item]):
                yield passed_to(_COPY, code, item)
