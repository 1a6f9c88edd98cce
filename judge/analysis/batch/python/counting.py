"""Builds the driver that counts a Python program's work, and says what its keys stand for."""

import ast
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from judge.analysis.batch.places import Place, Site
from judge.analysis.batch.python.adapter import with_driver
from judge.analysis.batch.python.calls import watch_calls
from judge.analysis.batch.python.driver.meter.costs import IO
from judge.analysis.batch.python.operations import OperationRewriter
from judge.judging.programs import BuiltSolution
from judge.judging.python_source import imported_by, parse_python
from judge.model.python_text import parse_text
from judge.model.source import Source
from judge.runner.program import Program

FILE_LINES = 1_000_000  # the lines of each further file are numbered from a multiple of this

_PYPY_RATIO = 0.15  # of the time that its compiled loops take, to CPython's
# Next to reading or printing, these only turn text into values or back.
_CONVERSIONS = {"list", "tuple", "int", "str", "split", "splitlines", "strip", "rstrip", "join"}


class PythonCounting:
    step_s = 1e-9  # the driver weighs the steps itself, so its limit is in nanoseconds
    run_s = 3e-4

    def __init__(self, program: Program, rewriter: OperationRewriter) -> None:
        self.program, self._rewriter = program, rewriter

    def sites(self, keys: Collection[str]) -> Mapping[str, Site]:
        sites = {key: self._block(int(key)) if key.isdigit() else self._call(key) for key in keys}
        return {key: site for key, site in sites.items() if site}

    def _block(self, number: int) -> Site | None:
        if not (line_ns := self._rewriter.blocks[number].line_ns):
            return None
        lines, weights = zip(*sorted(line_ns.items()), strict=True)
        ratio = _PYPY_RATIO if self.program.toolchain.is_pypy else 1
        place = Place(lines[0], number, lines=lines, weights=weights)
        return Site(place, ratio * sum(weights) / 1e9, 0)

    def _call(self, key: str) -> Site:
        number, _, name = key.partition(" ")
        operation = self._rewriter.operations[int(number)]
        converts = operation.is_near_io and name.rpartition(".")[2] in _CONVERSIONS
        return Site(Place(operation.line, int(number), name, is_io=converts or name in IO), 0, 0)


def build(built: BuiltSolution, *, watches_calls: bool = False) -> PythonCounting | None:
    """Returns None if we cannot rewrite the program.

    Only a profile, which watches calls, takes a program that imports a file of its own. Memory is
    measured on the program as it was written, and there is no room for two copies of such a file.
    """
    if not (tree := parse_python(built.source)):
        return None
    has_others = _imports_own_file(tree, built.source)
    if has_others and not watches_calls:
        return None
    others = _other_modules(built.source) if has_others else {}
    modules = [tree, *others.values()]
    whole = ast.Module([statement for module in modules for statement in module.body], [])
    rewriter = OperationRewriter(whole)
    try:
        for module in modules:
            rewriter.visit(module)
        functions = watch_calls(whole) if watches_calls else []
        text, *texts = (ast.unparse(ast.fix_missing_locations(module)) for module in modules)
    except (RecursionError, ValueError):
        return None
    settings = {
        "block_ns": [block.line_ns.total() + block.counting_ns for block in rewriter.blocks],
        "operations": len(rewriter.operations),
        "variables": rewriter.variables,
        "functions": functions,
    }
    if not (program := with_driver(built, text, settings, "meter")):
        return None
    rewritten = dict(zip(others, map(str.encode, texts), strict=True))
    return PythonCounting(replace(program, files=program.files | rewritten), rewriter)


def _other_modules(source: Source) -> dict[str, ast.Module]:
    names = sorted(name for name in source.files if name.endswith(".py") and name != source.entry)
    return {
        name: ast.increment_lineno(tree, number * FILE_LINES)
        for number, name in enumerate(names, 1)
        if (tree := parse_text(source.files[name]))
    }


def _imports_own_file(tree: ast.Module, source: Source) -> bool:
    paths = {name.replace(".", "/") for node in ast.walk(tree) for name in imported_by(node)}
    others = source.files.keys() - {source.entry}
    return any(
        f"/{path}.py" in f"/{file}" or f"/{path}/" in f"/{file}"
        for path in paths
        for file in others
    )
