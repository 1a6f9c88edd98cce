"""Looks for the smallest change that makes a Python solution right."""

from collections.abc import Mapping

from msgspec import Struct

from judge.analysis.batch.python.versions import version_driver
from judge.analysis.mutants.code import code_of
from judge.cases.oracle import Oracle
from judge.features.why.evidence import Evidence
from judge.features.why.fix.checking import Check
from judge.features.why.fix.frontier import Frontier
from judge.features.why.fix.search import FixSearch
from judge.features.why.fix.trials import Candidate, Trials
from judge.inputs.bounds import greatest_values
from judge.model.progress import OnProgress
from judge.model.suite import smallest_first

_MOST_FAILING, _MOST_PASSING, _MOST_STORED = 40, 80, 30


class Fix(Struct, frozen=True):
    source: str  # the whole first file, with its own line ends and no byte-order mark
    diff: str  # unified
    lines: tuple[int, ...]  # of the solution: those changed, and those that a new line follows
    is_searched: bool  # False: the problem has no new inputs to try, so it passed only the cases


class Repair(Struct, frozen=True):
    fix: Fix | None = None
    # For a line: the best share of the failures that one change there mends, less what it breaks.
    helped: Mapping[int, float] = {}
    tried: int = 0  # changes. None are tried in another language, or where a run is slow


def find_fix(
    oracle: Oracle, evidence: Evidence, suspicion: Mapping[int, float], on_progress: OnProgress
) -> Repair:
    """`suspicion` scores from 0 to 1 each line that a failing run reached."""
    solution, problem = oracle.solution, oracle.judge.problem
    code = code_of(solution) if oracle.built.source.entry == solution.entry else None
    driver = version_driver(oracle.built) if code and evidence.failing else None
    if not (code and driver):
        return Repair()
    original = Candidate(code.text)
    trials, check = Trials(oracle, driver, original), Check(oracle, list(evidence.failing))
    known = [*evidence.failing[:_MOST_FAILING], *evidence.passing[:_MOST_PASSING]]
    stored = (one for one in oracle.judge.suite.counted if one not in known)
    known += smallest_first(stored)[:_MOST_STORED]
    cases = trials.add(smallest_first(known))
    bounds = greatest_values(problem.input_format)
    frontier = Frontier(code, bounds, may_add_cases=check.can_search)
    search = FixSearch(code, original, trials, frontier, check)
    if not (found := search.run(cases, suspicion, on_progress)):
        return Repair(None, search.helped, search.tried)
    diff, lines = code.diff(found.text, solution.entry), code.changed_lines(found.text)
    return Repair(Fix(found.text, diff, lines, check.can_search), search.helped, search.tried)
