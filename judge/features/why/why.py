"""Explains one solution's failure."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.counts.meters import meter_of
from judge.cases.find import structured_source
from judge.cases.oracle import Oracle
from judge.cases.shrinking import whole_output
from judge.cases.source import StructuredSource
from judge.features.prepare.problem import prepare
from judge.features.session import Session
from judge.features.why import stalls
from judge.features.why.causes.slow import cause_of_limit
from judge.features.why.causes.wrong import cause_of_failure
from judge.features.why.clues.reports import compile_error_clues
from judge.features.why.condition import condition_of
from judge.features.why.evidence import gather
from judge.features.why.failure import Tried, smallest_failure
from judge.features.why.fixing import Repair, find_fix
from judge.features.why.lines import Suspect, clues_for, coverage_of, ranked, repair_clues
from judge.judging.programs import Judge
from judge.model.problem import Problem
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message


class Explanation(Struct, frozen=True):
    problem: Problem
    solution: Solution
    tried: Tried
    output: bytes | None = b""  # of a wrong answer. None: a second run did not repeat it
    condition: Wording = ""  # what the failing inputs share
    cause: Wording = ""  # a known kind of mistake, which a run has shown
    lines: tuple[Suspect, ...] = ()  # the likeliest first
    repair: Repair = Repair()

    @property
    def failure(self) -> Result | None:
        return self.tried.failure

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.AC

    @property
    def is_certain(self) -> bool:
        return not self.failure or (self.failure.counts and not self.tried.is_marginal)


def why(session: Session, name: str, file: str) -> Explanation:
    problem, [solution] = session.workspace.load_with_solutions(name, [file])
    return explain(prepare(session, problem), solution, session.on_progress)


def explain(judge: Judge, solution: Solution, on_progress: OnProgress) -> Explanation:
    oracle, source = Oracle(judge, solution, judge.problem.reference), structured_source(judge)
    on_progress(message("judging the smallest inputs"))
    results = stalls.try_small_inputs(oracle, source)
    known = [one for one in results if one.verdict is not Verdict.TLE]
    if stall := next(filter(stalls.is_stall, results), None):
        with stalls.judged_meanwhile(oracle, stall.case, on_progress) as meanwhile:
            with suppress(stalls.NoStall):
                tried = Tried(stall, tuple(results))
                found = _explained(oracle, source, tried, meanwhile.on_progress)
                if stalls.exceeds_limit(failure := meanwhile.result()):
                    return replace(found, tried=replace(tried, failure=failure))
            known.append(meanwhile.result())
    tried = smallest_failure(oracle, source, on_progress, known)
    return _explained(oracle, source, tried, on_progress)


def _explained(
    oracle: Oracle, source: StructuredSource | None, tried: Tried, on_progress: OnProgress
) -> Explanation:
    built, solution, failure = oracle.built, oracle.solution, tried.failure
    bare = Explanation(oracle.judge.problem, solution, tried)
    if not failure or failure.verdict is Verdict.JE:
        return bare
    if failure.verdict is Verdict.CE:
        return replace(bare, lines=ranked(solution, compile_error_clues(solution, failure)))
    if cause := cause_of_limit(built, failure, on_progress):
        return replace(bare, cause=cause.sentence, lines=cause.lines)

    on_progress(message("comparing failing and passing runs"))
    output = whole_output(built, failure)
    evidence = gather(oracle, source, failure, tried.results)
    condition = condition_of(oracle, source, failure, evidence, tried.results)
    cause = cause_of_failure(built, failure, evidence)
    coverage = coverage_of(meter_of(built), evidence, failure)
    clues = clues_for(built, failure, output or b"", evidence, coverage)
    repair = find_fix(oracle, evidence, coverage.suspicion, on_progress)
    lines = cause.before(ranked(solution, [*clues, *repair_clues(repair)]))
    return replace(
        bare, output=output, condition=condition, cause=cause.sentence, lines=lines, repair=repair
    )
