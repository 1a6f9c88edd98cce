"""Ranks a solution's lines by how likely each is to hold the fault."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from judge.analysis.counts.work import Meter
from judge.features.why.clues import reports
from judge.features.why.clues.clue import Clue
from judge.features.why.clues.printing import printing_clues, unprinted_lines
from judge.features.why.evidence import Evidence
from judge.features.why.fixing import Repair
from judge.judging.programs import BuiltSolution
from judge.model.data import read_data
from judge.model.result import Result
from judge.model.source import Solution, standards_of
from judge.model.wording import Wording, message

MOST_LINES = 5
_RUN_S = 0.05
_MOST_COMPARED = 64 * 1024  # bytes of an output
_FIX, _HELP = 10, 2
_GUARD = 0.9  # of the score of the likeliest line under a condition
_SKIPPED_PRINT = 0.4
_OPERATION, _MOST_OPERATIONS = 0.03, 4


class Suspect(Struct, frozen=True):
    line: int
    why: Wording
    file: str = ""  # a key of the solution's files. Empty: its entry
    is_sure: bool = False  # a cause or a fix is there, as a run has shown


class Coverage(Struct, frozen=True):
    """Holds the lines that each run reached. It is empty where they cannot be counted."""

    failing: tuple[frozenset[int], ...] = ()
    passing: tuple[frozenset[int], ...] = ()
    shown: frozenset[int] | None = None  # on the input that the user sees

    @property
    def suspicion(self) -> dict[int, float]:
        """Scores from 0 to 1 each line that a failing run reached, by Ochiai's formula."""
        failed, passed = _runs_by_line(self.failing), _runs_by_line(self.passing)
        return {
            line: times / math.sqrt(len(self.failing) * (times + passed[line]))
            for line, times in failed.items()
        }

    def words_for(self, line: int) -> Wording:
        failed, passed = (_runs_by_line(runs)[line] for runs in (self.failing, self.passing))
        if not self.passing:
            return message("Failing runs reach it.")
        if not passed:
            return message("Only failing runs reach it.")
        return message(
            "{failed} of {failing} failing runs reach it, and {passed} of {passing} passing ones.",
            failed=failed,
            failing=len(self.failing),
            passed=passed,
            passing=len(self.passing),
        )


def coverage_of(meter: Meter, evidence: Evidence, failure: Result) -> Coverage:
    if not meter.is_exact:
        return Coverage()
    cases = [failure.case, *evidence.failing, *evidence.passing]
    shown, *reached = (work.lines for work in meter.measure(cases, _RUN_S))
    count = len(evidence.failing)
    return Coverage(tuple(reached[:count]), tuple(reached[count:]), shown or None)


def clues_for(
    built: BuiltSolution, failure: Result, output: bytes, evidence: Evidence, coverage: Coverage
) -> list[Clue]:
    """`output` is what the solution printed on the failure's input."""
    solution = built.solution
    clues = reports.crash_clues(solution, failure)
    tools: list[Callable[[], list[Clue]]] = [
        partial(reports.sanitizer_clues, built, failure),
        partial(reports.warning_clues, built),
    ]
    for found in built.runner.map(lambda tool: tool(), tools):
        clues += found
    cases = failure.case, *evidence.failing, *evidence.passing
    printed, *answers = (
        read_data(data, _MOST_COMPARED).decode(errors="replace")
        for data in (output, *(case.answer for case in cases))
    )
    if not built.is_called:  # what a function prints is not judged
        clues += printing_clues(solution.text, failure, answers, printed, coverage.shown)
    if standards_of(solution.entry):
        unprinted = unprinted_lines(solution.text, answers[0], printed) - (coverage.shown or set())
        return [*clues, *_c_clues(solution.text, coverage, unprinted)]
    scores = coverage.suspicion
    return clues + [Clue(line, scores[line], coverage.words_for(line)) for line in scores]


def repair_clues(repair: Repair) -> Iterator[Clue]:
    """Where a change helps says more than what runs reach."""
    for line in repair.fix.lines if repair.fix else ():
        yield Clue(line, _FIX, message("A fix changes the code here."))
    for line, share in repair.helped.items():
        why = message("A change to this line mends some of the failures.")
        yield Clue(line, _HELP * share, why)


def ranked(solution: Solution, clues: Iterable[Clue]) -> tuple[Suspect, ...]:
    """A line's clues add up, and the weightiest gives the reason."""
    by_place: defaultdict[tuple[str, int], list[Clue]] = defaultdict(list)
    for clue in clues:
        if line_text(solution, clue.file, clue.line):
            by_place[clue.file, clue.line].append(clue)
    places = sorted(by_place, key=lambda at: (-sum(one.weight for one in by_place[at]), at))
    best = (max(by_place[at], key=lambda one: one.weight) for at in places[:MOST_LINES])
    return tuple(Suspect(one.line, one.why, one.file, one.weight == _FIX) for one in best)


def line_text(solution: Solution, file: str, line: int) -> str:
    """Returns nothing for a line that the file lacks, such as one of a harness."""
    lines = solution.files[file or solution.entry].splitlines()[line - 1 : line]
    return b"".join(lines).decode("utf-8-sig", "replace").strip()


def _c_clues(code: str, coverage: Coverage, unprinted: set[int]) -> Iterator[Clue]:
    """No changes are tried in C, so what a line does must break the ties of coverage."""
    from judge.features.why.clues.c_statements import read_statements

    statements, scores = read_statements(code), coverage.suspicion
    for line, operations in statements.operations.items():
        if line not in scores:
            continue
        score, why = scores[line], coverage.words_for(line)
        under = statements.guarded.get(line, range(0))
        inner = [scores.get(one, 0) for one in under if one in statements.operations]
        if (inherited := _GUARD * max(inner, default=0)) > score:
            score, why = inherited, message("It decides whether the suspicious lines run.")
        if unprinted.intersection(under):
            score += _SKIPPED_PRINT
            why = message("It decides whether the expected text is printed.")
        yield Clue(line, score + _OPERATION * min(operations, _MOST_OPERATIONS), why)


def _runs_by_line(runs: Sequence[frozenset[int]]) -> Counter[int]:
    return Counter(line for lines in runs for line in lines)
