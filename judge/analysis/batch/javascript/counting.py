"""Makes a JavaScript program count its steps. Its memory is left to the clock."""

from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec.structs import replace

from judge.analysis.batch.javascript import adapter
from judge.analysis.batch.javascript.instrument import instrumented
from judge.analysis.batch.places import Site
from judge.judging.programs import BuiltSolution
from judge.runner.program import Program


class JavaScriptCounting:
    step_s = 5e-9
    run_s = 0.003

    def __init__(self, program: Program, sites: list[Site]) -> None:
        self.program = program
        self._sites = {str(number): site for number, site in enumerate(sites)}

    def sites(self, keys: Collection[str]) -> Mapping[str, Site]:
        return self._sites


def build(built: BuiltSolution) -> JavaScriptCounting | None:
    """Returns None for a program of several files, since the others' work would be missed."""
    program = adapter.build(built)
    if not program or len(program.shown) != 1:
        return None
    [own] = program.shown
    if not (found := instrumented(program.files[own])):
        return None
    text, sites = found
    counter = Path(__file__).with_name("counter.js").read_bytes()
    files = {own: text, "judge_counter.cjs": b"const PLACES = %d;\n%b" % (len(sites), counter)}
    return JavaScriptCounting(replace(program, files=program.files | files), sites)
