"""Builds the driver that counts a Python program's work, and says what its keys stand for."""

import ast
from collections.abc import Collection, Mapping

from judge.analysis.batch.places import Place, Site
from judge.analysis.batch.python.adapter import with_driver
from judge.analysis.batch.python.calls import watch_calls
from judge.analysis.batch.python.driver.meter.costs import IO
from judge.analysis.batch.python.operations import OperationRewriter
from judge.judging.programs import BuiltSolution
from judge.judging.python_source import imported_by, parse_python
from judge.model.source import Source
from judge.runner.program import Program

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
    """Returns None if we cannot rewrite the program, or if some of it is in another file."""
    tree = parse_python(built.source)
    if not tree or _imports_own_file(tree, built.source):
        return None
    rewriter = OperationRewriter(tree)
    try:
        rewriter.visit(tree)
        functions = watch_calls(tree) if watches_calls else []
        text = ast.unparse(ast.fix_missing_locations(tree))
    except (RecursionError, ValueError):
        return None
    settings = {
        "block_ns": [block.line_ns.total() + block.counting_ns for block in rewriter.blocks],
        "operations": len(rewriter.operations),
        "variables": rewriter.variables,
        "functions": functions,
    }
    program = with_driver(built, text, settings, "meter")
    return PythonCounting(program, rewriter) if program else None


def _imports_own_file(tree: ast.Module, source: Source) -> bool:
    paths = {name.replace(".", "/") for node in ast.walk(tree) for name in imported_by(node)}
    others = source.files.keys() - {source.entry}
    return any(
        f"/{path}.py" in f"/{file}" or f"/{path}/" in f"/{file}"
        for path in paths
        for file in others
    )
